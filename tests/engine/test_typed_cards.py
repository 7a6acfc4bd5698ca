"""Cards as people type them: read as meant, or refused with two meanings, but never misread."""

from contextlib import suppress
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mackenzie_engine.cards import Discovery, Kind, Species, Tribe
from mackenzie_engine.errors import AmbiguousCardError, NotACardError, RuleError, TooLargeError, WrongKindError
from mackenzie_engine.notation import MAX_CARDS, MAX_NUMBER, MAX_ROUTE, read_card, read_cards, read_totals

fuzz = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def written(row):
    return ", ".join(map(str, row))


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("2 rivers, 1 mountain", "RRM"),
        ("2 Flüsse, 1 Berg, 4 Punkte", "RRM 4"),
        ("zwei Flüsse und ein Berg, vier Punkte, ein Vogel und einem Zelt.", "RRM 4 bird t1"),
        ("Two rivers, a mountain, and a river with 5 pts", "RRMR 5"),
        ("3 rivers, one mountain, or 2 mountains, 3 points, bird, (one tepee)", "RRRM/MM 3 bird t1"),
        ("2 Flüsse oder 1 Berg", "RR/M"),
        ("river, river, mountain", "RRM"),
        ("0 rivers, 2 mountains", "MM"),
        ("2 points, 2 rivers, 1 mountain", "RRM 2"),
        ("RRM, 4 points, bird, 1 tepee", "RRM 4 bird t1"),
        ("RRM, 4 points, 1 bird, no tepees", "RRM 4 bird"),
        ("RRM 2 tepees 4 points", "RRM 4 t2"),
        ("RRM 4 tepees 2", "RRM 4 t2"),
        ("RRM points 4 tepees 2", "RRM 4 t2"),
        ("RRM, 4", "RRM 4"),
        ("RRM a bird", "RRM 0 bird"),
        ("RRM 1 bird", "RRM 1 bird"),
        ("wary, 2 tepees", "wary t2"),
        ("misstrauisch (ein Zelt)", "wary t1"),
        ("2 tepees wary", "wary t2"),
        ("4 RRM", "RRM 4"),
        ("4 points RM", "RM 4"),
        ("R2 M1 4", "RRM 4"),
        ("R2 M1, 4 points", "RRM 4"),
        ("R3/M2", "RRR/MM"),
        ("3r1m 4", "RRRM 4"),
        ("3 R 1 M 4", "RRRM 4"),
        ("2RM 4", "RRM 4"),
        ("R 2M 4", "RMM 4"),
        ("river 2 mountains 4", "RMM 4"),
        ("4 R", "RRRR"),
    ],
)
def test_one_card_is_read_as_meant_alone_and_as_a_row(typed, card):
    assert str(read_card(typed)) == card
    assert written(read_cards(typed)) == card


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("", ""),
        ("RRM, RM", "RRM, RM"),
        ("1, 2", "friendly, wary"),
        ("2, RRM", "wary, RRM"),
        ("RRM 4, 2", "RRM 4, wary"),
        ("RRM 4 RM 3", "RRM 4, RM 3"),
        ("rrm4 rm3 mm2", "RRM 4, RM 3, MM 2"),
        ("3r1m 4 2m 3", "RRRM 4, MM 3"),
        ("3r1m, 2m", "RRRM, MM"),
        ("RRM 4 bird RM 3 t1 MM", "RRM 4 bird, RM 3 t1, MM"),
        ("2 rivers; 1 mountain", "RR, M"),
        ("2 rivers, 1 mountain, 4 points, 3 mountains, fish, 1 river", "RRM 4, MMM 0 fish, R"),
        ("2 rivers 1 mountain, 3 rivers 1 mountain", "RRM, RRRM"),
        ("wary, 2 tepees, friendly, 1 tepee", "wary t2, friendly t1"),
        ("wary t2 friendly t1", "wary t2, friendly t1"),
        ("wary, t1 friendly", "wary, friendly t1"),
        ("RRM and RM", "RRM, RM"),
    ],
)
def test_a_row_is_read_as_meant_and_is_not_one_card(typed, row):
    assert written(read_cards(typed)) == row
    with pytest.raises(RuleError):
        read_card(typed)


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("R2 M1", ("RRM", "R 2, M 1")),
        ("R2, M1", ("RRM", "R 2, M 1")),
        ("R2M 4", ("RRM 4", "RMM 4")),
        ("R3", ("RRR", "R 3")),
        ("Flüsse 2 Berge 1", ("RRM", "R 2, M 1")),
        ("4 RM", ("RM 4", "RRRRM")),
        ("RR 2 M 1", ("RR 2, M 1", "RRMM 1")),
        ("RRM4RM3", ("RRM 4, RM 3", "RRMRRRRM 3")),
        ("RRM fish 4 RM 3", ("RRM 4 fish, RM 3", "RRM 0 fish, RRRRM 3")),
        ("RRM 4 b", ("RRM 4 bird", "RRMMMMM")),
        ("RRM 4 tepee", ("RRM 0 t4", "RRM 4 t1")),
        ("RRM, 1 bird", ("RRM 1 bird", "RRM 0 bird")),
        ("RRM, 2", ("RRM 2", "RRM, wary")),
        ("2R, 1M", ("RRM", "RR, M")),
        ("2 rivers, 3 rivers", ("RRRRR", "RR, RRR")),
        ("2 rivers and 1 mountain, 3 rivers and 1 mountain", ("RRMRRRM", "RRM, RRRM")),
    ],
)
def test_two_meanings_are_both_named(typed, meanings):
    with pytest.raises(AmbiguousCardError) as refusal:
        read_cards(f" {typed} ")
    assert (refusal.value.subject, refusal.value.meanings) == (typed, meanings)


def test_what_is_asked_for_settles_a_doubt():
    assert written(read_cards("RRM, 2", Kind.DISCOVERY)) == "RRM 2"
    assert str(read_card("2R, 1M")) == "RRM"
    with pytest.raises(AmbiguousCardError):
        read_card("RRM 4 RM 3")
    with pytest.raises(WrongKindError):
        read_cards("2 rivers, 1 mountain", Kind.TRIBE)


@pytest.mark.parametrize(
    "typed",
    [
        "4 points",
        "a",
        "no",
        "RRM, 4 points, 5 points",
        "RRM; 4 points",
        "wary, bird",
        "RM 4 5",
        "2 RRM 4",
        "RRMa",
        "R4 M 5 R2/R3 M 6",
    ],
)
def test_what_is_no_row_is_refused(typed):
    with pytest.raises(NotACardError):
        read_cards(typed)


def test_an_unknown_word_is_pointed_out_by_its_part():
    with pytest.raises(NotACardError) as refusal:
        read_cards("RRM 4, RM 3 brid, MM 2")
    assert refusal.value.subject == "RM 3 brid"


def test_the_longest_row_is_read_and_a_longer_one_refused():
    card = Discovery(("R" * MAX_ROUTE, "M" * MAX_ROUTE), MAX_NUMBER, Species.MAMMAL, MAX_NUMBER)
    assert read_cards(written([card] * MAX_CARDS)) == (card,) * MAX_CARDS
    with pytest.raises(TooLargeError):
        read_cards("R, " * (MAX_CARDS + 1))
    with pytest.raises(TooLargeError):
        read_cards("20 rivers, 20 mountains")
    with pytest.raises(NotACardError):
        read_cards("R2 M1; " * 200)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("23 points, a fish, two birds and 4 tepees", "23 fish bird bird t4"),
        ("23, 4 tepees, 2 birds", "23 bird bird t4"),
        ("23 tepees 4", "23 t4"),
    ],
)
def test_totals_take_the_same_words(typed, total):
    assert str(read_totals(typed)) == total


ROUTES = st.lists(st.text("RM", min_size=1, max_size=6), min_size=1, max_size=2).map(tuple)
SCORED = st.builds(Discovery, ROUTES, st.integers(0, 12), st.none() | st.sampled_from(Species), st.integers(0, 3))
CARDS = SCORED | st.builds(Discovery, ROUTES) | st.builds(Tribe, st.booleans(), st.none() | st.integers(0, 3))
GERMAN = {
    "R": "F",
    "M": "B",
    "fish": "Fisch",
    "bird": "Vogel",
    "mammal": "Säugetier",
    "plant": "Pflanze",
    "friendly": "wohlgesonnen",
    "wary": "misstrauisch",
}


@fuzz
@given(st.lists(CARDS, max_size=6), st.booleans())
def test_what_the_program_writes_reads_back(row, in_german):
    text = written(row)
    for english, german in GERMAN.items() if in_german else ():
        text = text.replace(english, german)
    assert read_cards(text) == tuple(row)
    assert [read_card(part) for part in text.split(",") if part] == row


NOUNS = {
    "en": {"R": "river rivers", "M": "mountain mountains", "points": "point points", "tepees": "tepee tepees"},
    "de": {"R": "Fluss Flüsse", "M": "Berg Berge", "points": "Punkt Punkte", "tepees": "Zelt Zelte"},
}
NUMBERS = {"en": {1: "a", 2: "two", 3: "three"}, "de": {1: "ein", 2: "zwei", 3: "drei"}}


def runs(route):
    return [(space, len(list(same))) for space, same in groupby(route)]


def in_words(card, language, between, spell_numbers):
    def counted(thing, count):
        number = NUMBERS[language].get(count, count) if spell_numbers else count
        return f"{number} {NOUNS[language][thing].split()[count != 1]}"

    routes = [between.join(counted(*run) for run in runs(route)) for route in card.routes]
    parts = [(" or " if language == "en" else " oder ").join(routes), counted("points", card.points)]
    if card.species:
        parts.append(card.species if language == "en" else GERMAN[card.species])
    if card.tepees:
        parts.append(counted("tepees", card.tepees))
    return between.join(parts)


@fuzz
@given(
    st.lists(SCORED, min_size=1, max_size=3),
    st.sampled_from(["en", "de"]),
    st.sampled_from([" ", ", ", " and ", " und "]),
    st.sampled_from([", ", "; "]),
    st.booleans(),
)
def test_counted_words_are_read_as_meant(row, language, within, between, spell_numbers):
    text = between.join(in_words(card, language, within, spell_numbers) for card in row)
    assert read_cards(text) == tuple(row)


def in_letters(card, stretch, between):
    routes = [between.join(stretch.format(space=space, count=count) for space, count in runs(r)) for r in card.routes]
    return " ".join(["/".join(routes), *str(card).split()[1:]])


@fuzz
@given(
    st.lists(SCORED, min_size=1, max_size=3),
    st.sampled_from(["{count}{space}", "{count} {space}", "{space}{count}", "{space} {count}"]),
    st.sampled_from(["", " "]),
    st.sampled_from([", ", " "]),
)
def test_counted_letters_are_never_misread(row, stretch, within, between):
    with suppress(RuleError):
        assert read_cards(between.join(in_letters(card, stretch, within) for card in row)) == tuple(row)


@fuzz
@given(st.lists(SCORED, min_size=2, max_size=3))
def test_a_row_without_commas_is_never_misread(row):
    with suppress(AmbiguousCardError):
        assert read_cards(" ".join(map(str, row))) == tuple(row)


PIECES = ["R", "M", "RR", "b", "1", "2", "4", "a", "rivers", "bird", "t", "tepees", "points", "wary", "or", "and"]


@fuzz
@given(st.lists(st.sampled_from([*PIECES, *"    ,,;/"]), max_size=12).map("".join))
def test_any_text_is_read_stably_or_refused_with_readable_meanings(text):
    try:
        meanings = [written(read_cards(text))]
    except AmbiguousCardError as refusal:
        meanings = refusal.meanings
    except RuleError:
        return
    assert len(set(meanings)) == len(meanings)
    assert [written(read_cards(meaning)) for meaning in meanings] == list(meanings)
