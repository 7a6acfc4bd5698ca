"""The grammar, without sound."""

import re

import pytest

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.questions import (
    card_details,
    lacking_dice,
    new_in_row,
    totals,
    unsure_die,
    which_card,
    your_cards,
)
from mackenzie_table.conversation.replies import EndGame
from mackenzie_table.conversation.topics import Sayable
from mackenzie_table.conversation.typed import read_line
from mackenzie_table.hearing.phrases import ABOUT, phrases_for
from mackenzie_table.telling import language
from mackenzie_voice.grammar import Grammar, plain
from tests.support import Seat

ANSWERS = {
    "MY_TOTALS": totals.MY_TOTALS,
    "HIS_TOTALS": totals.HIS_TOTALS,
    "UNFINISHED": your_cards.UNFINISHED,
    "YOURS": topics.YOUR_CARDS,
    "POOL": topics.POOL,
    "MISSING": card_details.MISSING,
    **{f"{kind.name}_DETAILS": topic for kind, topic in card_details.DETAILS.items()},
    **{f"{kind.name}_IN_ROW": topic for kind, topic in new_in_row.IN_ROW.items()},
}
OTHERS = which_card.DISCOVERY, which_card.TRIBE, unsure_die.DIE, lacking_dice.LACKING_DICE, topics.YES, topics.NO
COMMANDS = topics.START, topics.ROLL, topics.LOST, topics.CORRECT, topics.UNDO, topics.REQUEST, topics.END
SAYABLE = ABOUT | {name: Sayable((topic,)) for name, topic in ANSWERS.items()}


def meanings(text, wanted, tongue="en"):
    phrases = phrases_for(wanted, tongue)
    place = phrases.start.after(*re.findall(r"\w+", plain(text)))
    return {meaning for tags in place.meanings if (meaning := phrases.read(tags))}


ENGLISH = """
discovery | Two rivers, one mountain, four points | RRM 4
discovery | Three mountains, or one river, two mountains, bird, one tepee | MMM/RMM 0 bird t1
discovery | three rivers and a mountain | RRRM
discovery | Um, he takes the one with 2 rivers, worth 3 points and a tent, please | RR 3 t1
discovery | a river | R
discovery | river, mountain, for five points | RM 5
discovery | to rivers, for points | RR 4
discovery | two rivers, one mountain, four | RRM 4
discovery | four points, two rivers and a mountain | RRM 4
discovery | one river, two mountains, one river, a plant, no tepees | RMMR 0 plant
discovery | two rivers, three points, one mountain, fish, next card three mountains | RR 3, M 0 fish, MMM
discovery | MacKenzie, two mountains | MM
discovery | there are no cards left | none
discovery | MacKenzie, undo | undo
tribe | Wary, two tepees | wary t2
tribe | friendly | friendly
tribe | none | none
tribe | it's a friendly one with no tents | friendly t0
tribe | friendly one tepee, wary three tepees, and friendly two tepees | friendly t1, wary t3, friendly t2
die | a horseshoe | horseshoe
die | No, it's a journal | journal
die | red is a native | red native
die | yes, that's right | yes
die | no | no
number | Seven | 7
number | twenty-three points | 23
number | a hundred and four | 104
nothing | MacKenzie, red footprints, blue journal, grey native | red footprints, blue journal, grey native
nothing | Hey McKenzie, gray native, red and blue journal | red journal, blue journal, grey native
nothing | MacKenzie, footprints, journal and horseshoe | red footprints, blue journal, grey horseshoe
nothing | MacKenzie, red is a journal | correct red journal
nothing | MacKenzie, change the blue die to footprints | correct blue footprints
nothing | MacKenzie, roll for him | roll
nothing | MacKenzie, I took his tribe | lost
nothing | MacKenzie, say that again | repeat
nothing | MacKenzie, explain | explain
nothing | MacKenzie, the game is over | end
nothing | MacKenzie, end the game, I have 23 points, a fish, two birds and four tents | end 23 fish bird bird t4
nothing | MacKenzie, he has thirty-one points and 12 tepees | his 31 t12
MY_TOTALS | forty | end 40
HIS_TOTALS | nine tepees, one of each, 18 points | his 18 fish bird mammal plant t9
DISCOVERY_DETAILS | four points, bird, one tepee | 4 bird t1
DISCOVERY_DETAILS | a mammal | 0 mammal
TRIBE_DETAILS | two | t2
TRIBE_DETAILS | two tepees | t2
TRIBE_DETAILS | no tepees | t0
MISSING | in all nine points, a bird, five tepees | missing 9 bird t5
DISCOVERY_IN_ROW | the second card is three rivers, two points | #2 RRR 2
YOURS | I also have a wary tribe with two tepees | yours add wary t2
YOURS | give him the three rivers | yours give RRR
POOL | your pool has two red and no blue | set pool 2 red 0 blue
"""
GERMAN = """
UNFINISHED | die letzten beiden sind unfertig | lasttwo
UNFINISHED | drei Flüsse ist nicht fertig | unfinished RRR
POOL | dein Vorrat hat zwei rote und keine blauen | set pool 2 red 0 blue
YOURS | mir gehört misstrauisch, zwei Zelte | yours take wary t2
discovery | Zwei Flüsse, ein Berg, vier Punkte | RRM 4
discovery | drei Berge oder einen Fluss und zweimal Berg, Vogel, ein Zelt | MMM/RMM 0 bird t1
discovery | die Reihe ist leer | none
tribe | misstrauisch mit zwei Zelten | wary t2
tribe | ein wohlgesonnener Stamm | friendly
die | nein, es ist ein Hufeisen | horseshoe
number | dreiundzwanzig | 23
number | einhundertvier | 104
nothing | MacKenzie, Rot Fußspuren, Blau Tagebuch, Grau Ureinwohner | red footprints, blue journal, grey native
nothing | MacKenzie, Rot ist ein Tagebuch | correct red journal
nothing | MacKenzie, würfle für ihn | roll
nothing | MacKenzie, rückgängig | undo
nothing | MacKenzie, ich habe seinen Stamm genommen | lost
nothing | MacKenzie, ich habe einunddreißig Punkte, zwei Vögel und ein Zelt | end 31 bird bird t1
"""


@pytest.mark.parametrize(
    ("tongue", "line"),
    [(tongue, line) for tongue, lines in (("en", ENGLISH), ("de", GERMAN)) for line in lines.strip().splitlines()],
)
def test_a_phrase_has_one_meaning(tongue, line):
    about, text, entry = line.split(" | ")
    assert [(each.value.entry, each.trusted) for each in meanings(text, SAYABLE[about], tongue)] == [(entry, True)]


@pytest.mark.parametrize(
    ("about", "text"),
    [
        ("nothing", "undo"),
        ("nothing", "two rivers"),
        ("nothing", "MacKenzie, red journal, red native"),
        ("nothing", "MacKenzie wins"),
        ("discovery", "friendly"),
        ("discovery", "two rivers and"),
        ("discovery", "MacKenzie, roll for him"),
        ("tribe", "yes"),
    ],
)
def test_what_is_not_allowed_means_nothing(about, text):
    assert meanings(text, ABOUT[about]) == set()


@pytest.mark.parametrize(
    ("about", "text", "entry"),
    [
        ("discovery", "river, river, mountain", "RRM"),
        ("discovery", "two rivers, three rivers", "RR, RRR"),
        ("nothing", "MacKenzie, red journal", "correct red journal"),
    ],
)
def test_what_is_misheard_without_doubt_is_never_trusted(about, text, entry):
    assert [(each.value.entry, each.trusted) for each in meanings(text, ABOUT[about])] == [(entry, False)]


@pytest.mark.parametrize("tongue", ["en", "de"])
@pytest.mark.parametrize("topic", [topic for topic in (*ANSWERS.values(), *OTHERS, *COMMANDS) if topic.example])
def test_every_example_on_the_screen_can_be_said(topic, tongue):
    language.use(tongue)
    wanted = Sayable(commands=(topic,)) if topic in COMMANDS else Sayable((topic,))
    example = re.search("[“„](.*)[”“]", wanted.examples())[1]
    assert meanings(example, wanted, tongue)


@pytest.mark.parametrize(
    "line", [line for line in ENGLISH.strip().splitlines() if line.startswith(("discovery", "noth"))]
)
def test_a_phrase_means_the_same_reply_as_its_entry_when_that_is_typed(line):
    about, text, entry = line.split(" | ")
    (meaning,) = meanings(text, SAYABLE[about])
    typed = read_line(entry, Seat().host.snapshot.conversation.questions)
    assert meaning.value.reply == (EndGame() if entry == "end" else typed)


def test_the_rules_notation():
    start = Grammar("<a> = (x {1} | ~ y {2})+ [z] // and so on\n;").start("<a>")
    assert start.words == {"x", "y"}
    assert start.after("x", "y", "x", "z").meanings == {"121": 1}
    assert start.meanings == start.after("z").meanings == {}
    with pytest.raises(ValueError, match="lacks"):
        Grammar("<a> = (x")
