"""A player's own words, without sound."""

import re

import pytest

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.topics import Sayable
from mackenzie_table.hearing.lexicon import lexicon_of
from mackenzie_table.hearing.phrases import phrases_for
from mackenzie_voice.grammar import plain
from tests.voice.cases import Case
from tests.voice.own_words import SITUATIONS, is_meant, wordings

ENGLISH = """
nothing | What's the score, MacKenzie? | score
nothing | MacKenzie, why did you undo that? | why
nothing | MacKenzie, when does the game end? | deck
nothing | MacKenzie, journal on the red one, the other two are feet | red journal, blue footprints, grey footprints
nothing | MacKenzie, the red die isn't a journal, it's a horseshoe | correct red horseshoe
discovery | Two rivers, no wait, three rivers, four points | RRR 4
discovery | three rivers, five points, no, six | RRR 6
discovery | two rivers, a bird, no wait, it's a fish | RR fish
discovery | it's a fish card, three rivers and a mountain | RRRM fish
tribe | Wary with, like, three tents | wary t3
tribe | not friendly, wary, two tepees | wary t2
die | yes, no wait, no | no
die | no, not a journal, it's a horseshoe | horseshoe
row | not the bird, the left one | RR 3
row | the one with the tent | RMM 6 t1
"""
GERMAN = """
nothing | MacKenzie, wer liegt denn gerade vorne? | score
nothing | MacKenzie, was fehlt dir eigentlich noch? | needs
discovery | zwei Flüsse, nein warte, drei, vier Punkte | RRR 4
tribe | ich glaube, der ist misstrauisch und hat zwei Zelte | wary t2
row | nimm die ganz links | RR 3
"""


def read(text, sayable, tongue="en"):
    """As in a transcript, a space stands for each mark."""
    return phrases_for(sayable, tongue).read_freely(re.sub("[,.?]", " ", plain(text)))


@pytest.mark.parametrize(
    ("tongue", "line"),
    [(tongue, line) for tongue, lines in (("en", ENGLISH), ("de", GERMAN)) for line in lines.strip().splitlines()],
)
def test_corrections_hedges_and_pointing(tongue, line):
    about, text, entry = line.split(" | ")
    meaning = read(text, SITUATIONS[about], tongue).meaning
    assert (is_meant(Case(text, about, entry, in_own_words=True), meaning.value), meaning.trusted) == (True, True)


def test_the_wordings_that_it_was_tuned_on():
    readings = {case: read(case.text, SITUATIONS[case.about]).meaning for case in wordings("tuning")}
    assert [case.text for case, meaning in readings.items() if not is_meant(case, meaning and meaning.value)] == []


@pytest.mark.parametrize(
    ("about", "text", "is_missed"),
    [
        ("nothing", "MacKenzie, don't end the game", True),
        ("nothing", "MacKenzie, please don't undo that", True),
        ("nothing", "MacKenzie, how tall is that tower?", True),
        ("discovery", "it has a bird and a tent", True),
        ("nothing", "what's the score?", False),
        ("nothing", "I told her on Monday that MacKenzie would stop", False),
        ("discovery", "we hiked up a mountain last summer with the kids", False),
        ("tribe", "don't worry about it", False),
        ("die", "I don't know", False),
    ],
)
def test_what_means_nothing_is_missed_only_if_it_was_for_him(about, text, is_missed):
    reading = read(text, SITUATIONS[about])
    assert (reading.meaning, reading.named or reading.nearly_fits) == (None, is_missed)


def test_loose_words_for_no_answer_a_question_and_take_nothing_back():
    assert read("I don't think so", Sayable((topics.YES, topics.NO))).meaning.value.entry == "no"
    assert read("I don't think so", Sayable((topics.NO,))).meaning is None


@pytest.mark.parametrize(
    ("about", "text", "entry"),
    [("nothing", "MacKenzie, that's it, game's over", "end"), ("tribe", "friendly, do tepees on it", "friendly t1")],
)
def test_a_loose_ending_or_a_lost_count_is_not_trusted(about, text, entry):
    meaning = read(text, SITUATIONS[about]).meaning
    assert (meaning.value.entry, meaning.trusted) == (entry, False)


def test_both_languages_have_the_same_set_phrases():
    english, german = lexicon_of("en"), lexicon_of("de")
    assert english.examples.keys() == german.examples.keys()
