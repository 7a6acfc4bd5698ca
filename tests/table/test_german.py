import ast
import io
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from mackenzie_calibration.advice import Flaw
from mackenzie_calibration.wizard import Wrong
from mackenzie_engine.dice import Face
from mackenzie_engine.notation import read_card
from mackenzie_storage.files import write_atomically
from mackenzie_table.files import settings
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.teaching import WizardStep
from mackenzie_table.telling import doubts, faults, language, names, sentences, teaching
from mackenzie_table.telling.names import notation
from mackenzie_vision import pictures
from mackenzie_vision.dice.doubts import Doubt
from mackenzie_vision.errors import PictureError
from mackenzie_vision.sources import CameraFault
from tests.support import Seat

ROOT = Path(__file__).parents[2]
SOURCES = sorted(ROOT.glob("*/mackenzie_*/**/*.py"))
TREES = [ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES]
SHOWN_BY = {"Text", "Labelled", "TickBox", "Words", "notify"}


def calls(names, trees=TREES):
    for tree in trees:
        for node in ast.walk(tree):
            called = isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", None))
            if called in names and node.args and isinstance(node.args[0], ast.Constant):
                yield from (argument.value for argument in node.args[: 2 if called == "_n" else 1])


def worded_errors():
    classes = [node for tree in TREES for node in tree.body if isinstance(node, ast.ClassDef)]
    found, more = set(), {"WordedError"}
    while more:
        found |= more
        more = {each.name for each in classes if found & set(map(ast.unparse, each.bases))} - found
    return found


@cache
def marked_texts():
    return list(dict.fromkeys(calls({"_", "_n", "N_", *worded_errors()})))


@pytest.fixture(scope="module")
def german():
    parts = (ROOT / "table/mackenzie_table/telling/de").glob("*.po")
    messages = [message for part in parts for message in read_po(io.BytesIO(part.read_bytes())) if message.id]
    assert [text for text, count in Counter(message.id for message in messages).items() if count > 1] == []
    singular = {each.id: each.string for each in messages if not each.pluralizable}
    return singular | {
        one: text for each in messages if each.pluralizable for one, text in zip(each.id, each.string, strict=True)
    }


def test_every_text_has_a_translation_and_none_is_left_over(german):
    assert [text for text in marked_texts() if not german.get(text)] == []
    assert set(german) - set(marked_texts()) == set()


def test_every_error_has_a_template_that_can_be_translated():
    """Only an error that wraps a sentence from `telling` may be given one that is made elsewhere."""
    errors = worded_errors()
    nodes = [node for tree in TREES for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args]
    made = [node for node in nodes if ast.unparse(node.func).split(".")[-1] in errors]
    assert len(made) > 50
    assert [ast.unparse(node) for node in made if isinstance(node.args[0], ast.JoinedStr | ast.BinOp)] == []


def test_an_error_from_below_is_shown_in_german_with_its_cause_and_stays_english_as_a_string(tmp_path):
    language.use("de")
    with pytest.raises(PictureError) as raised:
        pictures.load(missing := tmp_path / "{red}.jpg")
    assert sentences.of_error(raised.value) == f"{missing} lässt sich nicht lesen: Datei oder Ordner nicht gefunden"
    assert str(raised.value).startswith(f"cannot read {missing}: ")


def test_damaged_settings_are_named_in_german(home, caplog):
    write_atomically(home / "settings.json", b'{"speech_speed": 5, "loud": true}')
    settings.load()
    language.use("de")
    assert (
        "ist beschädigt (speech_speed: '5' ist dort keine gültige Angabe; loud: diese Einstellung gibt es nicht)."
    ) in sentences.of_error(caplog.records[0].args[0])


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("misstrauisch t2", "misstrauisch t2 ist hier die falsche Kartenart."),
        ("FB, BF", "FB, BF liegen gleichauf."),
        ("4 FB", "„4 FB“ kann „"),
    ],
)
def test_a_refusal_names_cards_in_german(line, text):
    language.use("de")
    assert Seat().say(line).texts("error")[0].startswith(text)


def test_the_german_is_the_rule_sheets(german):
    language.use("de")
    assert [text for text in german.values() if re.search("ufer", text, re.IGNORECASE)] == []
    assert names.counted(["red", "grey", "grey"]) == "einen roten und 2 graue Würfel"
    assert Seat("FF").say("rot Hufeisen, blau Hufeisen").steps == [
        "Kein Platz: Leg Rot und Blau auf die Fußspuren-Seite."
    ]


def test_no_words_are_shown_unmarked():
    screens = [tree for path, tree in zip(SOURCES, TREES, strict=True) if "mackenzie_tui" in path.parts]
    assert [text for text in calls(SHOWN_BY, screens) if re.search("[a-z]{3}", text)] == []


def test_translations_keep_their_placeholders(german):
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    assert [text for text in german if fields(text) != fields(german[text])] == []


@pytest.mark.parametrize("card", ["RRRM/MM 3 bird t1", "MR 0 mammal", "wary t2", "friendly", "RM"])
def test_a_card_shown_in_german_can_be_typed_back(card):
    language.use("de")
    assert str(read_card(notation(read_card(card)))) == card


def test_a_turn_is_typed_and_told_in_german():
    language.use("de")
    seat = Seat("FFB 4 Vogel")
    assert seat.say("Rot Fußspuren, blau Hufeisen, grau Fussspuren").steps[0] == (
        "Auf meiner Karte: Leg Rot und Grau auf Flüsse, Blau auf einen Berg."
    )
    assert seat.say("zurück").state["expedition"]["card"] == "RRM 4 bird"


@pytest.mark.parametrize(("variable", "expected"), [("de_AT.UTF-8", "de"), ("en_GB.UTF-8", "en"), ("fr_FR", "en")])
def test_the_system_language_is_followed(monkeypatch, variable, expected):
    monkeypatch.setenv("LANGUAGE", variable)
    language.use(None)
    assert language.current() == expected


def test_plurals_follow_the_catalogue():
    language.use("de")
    assert [names.tepees(count) for count in (0, 1, 2)] == ["0 Zelte", "ein Zelt", "2 Zelte"]


def test_every_doubt_fault_flaw_mistake_and_reason_has_words():
    step = WizardStep(Face.NATIVE, (), None, (), (), 3, None, None)
    facts = {"count": 1, "label": "Points", "least": 0, "most": 9}
    words = [
        *(doubts.unsure(doubt, "red") for doubt in Doubt),
        *(faults.fault(fault, "c") for fault in CameraFault),
        *teaching.problems(replace(step, flaws=tuple(Flaw))),
        *(teaching.problems(replace(step, mistake=(wrong, "red")))[0] for wrong in Wrong),
        *(sentences.of_error(NotNowError(reason, card=read_card("RM"), **facts)) for reason in Reason),
    ]
    assert all(text.endswith(".") and "{" not in text for text in words)
