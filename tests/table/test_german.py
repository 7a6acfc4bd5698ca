import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from mackenzie_engine.notation import read_card
from mackenzie_table.telling import language
from mackenzie_table.telling.names import card_name
from tests.support import Seat

ROOT = Path(__file__).parents[2]
SOURCES = [path for folder in ("table", "tui", "cli") for path in sorted((ROOT / folder).rglob("*.py"))]
SHOWN_BY = {"Note", "NotNowError", "Refusal", "Text", "Field", "Tick", "Words", "note", "notify"}


def calls(names):
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            called = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None))
            if called in names and node.args and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


def marked_texts():
    return list(dict.fromkeys(calls({"_", "N_"})))


@pytest.fixture(scope="module")
def german():
    with (ROOT / "table/mackenzie_table/de.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file) if message.id}


def test_every_text_has_a_translation_and_none_is_left_over(german):
    assert [text for text in marked_texts() if not german.get(text)] == []
    assert set(german) - set(marked_texts()) == set()


def test_no_words_are_shown_unmarked():
    assert [text for text in calls(SHOWN_BY) if re.search("[a-z]{3}", text)] == []


def test_translations_keep_their_placeholders(german):
    def names(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    assert [text for text in german if names(text) != names(german[text])] == []


@pytest.mark.parametrize("card", ["RRRM/MM 3 bird t1", "MR 0 mammal", "wary t2", "friendly", "RM"])
def test_a_card_shown_in_german_can_be_typed_back(card):
    language.use("de")
    assert str(read_card(card_name(read_card(card)))) == card


def test_a_turn_is_typed_and_told_in_german():
    language.use("de")
    seat = Seat("FFB 4 Vogel")
    assert seat.say("Rot Fußspuren, blau Hufeisen, grau Fussspuren").steps[0] == (
        "Lege auf seiner Karte rot und grau auf Flüsse, blau auf einen Berg."
    )
    assert seat.say("zurück").state["expedition"]["card"] == "RRM 4 bird"


@pytest.mark.parametrize(("variable", "expected"), [("de_AT.UTF-8", "de"), ("en_GB.UTF-8", "en"), ("fr_FR", "en")])
def test_the_system_language_is_followed(monkeypatch, variable, expected):
    monkeypatch.setenv("LANGUAGE", variable)
    language.use(None)
    assert language.current() == expected
