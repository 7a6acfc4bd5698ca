import re
import shutil
import statistics
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from mackenzie_engine import errors
from mackenzie_engine.dice import Bank, Colour
from mackenzie_engine.notation import read_card
from mackenzie_engine.rules import Rules
from mackenzie_engine.score import Totals
from mackenzie_engine.steps import Choose, Journal
from mackenzie_storage.errors import UnwritableError
from mackenzie_table.conversation.events import Ask
from mackenzie_table.conversation.questions.new_in_row import NewInRow
from mackenzie_table.conversation.replies import ChangeSettings, FinalTotals, NewGame
from mackenzie_table.game.events import Moved, Note, Refusal, Remark
from mackenzie_table.game.race import Race
from mackenzie_table.game.records import LANGUAGES
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.running.speech import Speech
from mackenzie_table.speaking.announcer import Announcer
from mackenzie_table.speaking.pronouncing import speakable_part
from mackenzie_table.telling import language, sentences, trouble
from mackenzie_table.telling.listening import ListeningStatus
from mackenzie_table.telling.names import which_route
from mackenzie_vision.sources import CameraFault
from mackenzie_voice.speaker import Sound
from tests.support import Seat, play, says
from tests.table import spoken_games

ROLL = "red footprints, blue footprints, grey journal"
NOTATION = re.compile(r"\b[RMFB]{2,}\b|\bt\d|[/\\#{}]")


class Ear:
    """A voice that never gets to the end of anything, so that all that has not been dropped still waits."""

    def __init__(self):
        self.waiting = []

    def say(self, what, tongue="en", topic=None):
        self.waiting.append((what, topic))

    def hush(self, topic=None):
        self.waiting = [each for each in self.waiting if topic not in (None, each[1])]

    @property
    def text(self):
        return " ".join(what for what, _ in self.waiting if isinstance(what, str))


class Listener(Seat):
    def __init__(self, *lines, **rules):
        super().__init__(**rules)
        self.speech = self.session.speech
        self.speech.on, self.speech.speaker = True, Ear()
        self.ear = self.speech.speaker
        self.say(*lines)

    def hears(self, *lines):
        self.ear.hush()
        self.say(*lines)
        return self.ear.text


def test_a_kind_of_move_is_explained_once_and_then_said_in_a_few_words():
    seat = Listener("RRRRRR")
    assert seat.hears(ROLL) == (
        "Return grey to my pool, with one more grey from the fuller bank, if that has one. "
        "On my card, put red and blue on rivers. Your turn."
    )
    assert seat.hears(ROLL) == "Grey back, with one more. Red and blue on rivers. Your turn."
    assert seat.ear.waiting[0][0] is Sound.TAKEN
    assert seat.hears("red horseshoe, blue footprints, grey journal") == (
        "Grey back, with one more. Blue on a river. No space: put red in the footprints bank. Your turn."
    )


def test_explain_gives_the_long_form_and_repeat_the_same_words():
    seat = Listener("RRRRRR", ROLL)
    brief = seat.hears(ROLL)
    long = seat.hears("explain")
    assert long.startswith("Red shows footprints, blue shows footprints, grey shows journal. Return grey to my pool")
    assert seat.say("explain").texts("note") == [long]
    assert seat.hears("repeat") == brief


def test_settings_keep_the_long_form_and_set_the_speed():
    seat = Listener("RRRRRR", ChangeSettings({"always_explain": True, "speech_speed": 130}))
    assert seat.hears(ROLL) == seat.hears(ROLL) != ""
    assert "from the fuller bank" in seat.ear.text
    assert seat.ear.speed == 130


def test_what_was_explained_in_silence_is_explained_again():
    seat = Listener("RRRRRR", "mute", ROLL, "mute")
    assert "from the fuller bank" in seat.hears(ROLL)


def test_the_rule_for_choosing_comes_with_the_first_question_only():
    assert "The shortest route, then the rarest animal" in Seat().session.speech.said[-1].text
    assert "The shortest route, then the rarest animal" in Seat(dice_only=True).session.speech.said[-1].text
    seat = Listener("RRRRRR")
    assert seat.hears("red native, blue native, grey footprints") == (
        "Which tribe do I visit? A friendly one before a wary one, then most tepees."
    )
    assert seat.hears("friendly").endswith("put red in the journal bank. Which tribe?")


def test_dice_that_fill_his_card_are_given_no_place():
    seat = Listener("RR", ROLL, "RR/RRM")
    assert seat.hears(ROLL) == "Grey back, with one more. Red and blue fill my card. Next card?"


def test_an_answer_drops_its_question_but_not_the_moves_before_it():
    seat = Listener("RRRRRR", ROLL)
    assert seat.hears("red journal, blue native, grey footprints", "wary t2") == (
        "Red back, with one more. Put blue on the wary tribe with 2 tepees. Grey on a river. Your turn."
    )


def test_a_new_roll_drops_all_that_was_left_and_a_camera_that_is_back_drops_its_fault():
    seat = Listener("RRRRRR", ROLL)
    assert seat.hears("red journal, blue journal, grey journal", ROLL).count("back") == 1
    seat.ear.hush()
    seat.speech.announce([Note(Remark.CAMERA_FAULT, {"fault": CameraFault.LOST, "camera": "cam"})], seat.question)
    seat.speech.announce([Note(Remark.CAMERA_BACK)], seat.question)
    assert seat.ear.text == "The camera works again."


def test_a_view_with_its_own_voice_gets_the_lines_and_what_they_overtake():
    seat = Seat("RRRRRR", "red journal, blue native, grey footprints", "wary")
    said = seat.session.speech.said[-4:]
    assert [(each.interrupts, each.subject, each.text[:6]) for each in said] == [
        (True, None, "Return"),
        (False, "question", "Which "),
        (False, "question", ""),
        (False, None, "Put bl"),
    ]
    assert [each.number - said[0].number for each in said] == [0, 1, 2, 3]


def test_a_question_that_is_left_to_the_camera_is_asked_only_when_the_patience_ends():
    now, ear, question = [0], Ear(), Seat().question
    speech = Speech(on=True, speaker=ear, clock=lambda: now[0])
    speech.announce([Ask(question)], question, patience=20)
    now[0] = 19
    speech.announce([], question, patience=20)
    assert ear.text == ""
    for now[0] in 20, 21:
        speech.announce([], question, patience=20)
    assert ear.text.count("Which discovery") == 1


def test_a_question_that_is_answered_at_once_is_not_asked_and_the_card_is_named():
    seat, announcer = Seat("RR", ROLL, "RR"), Announcer()
    for _ in range(2):
        seat.say(ROLL, "RR 3")
        text = announcer.announce(seat.events, seat.question).text
    assert text.endswith("Red and blue fill my card. I take the discovery with 2 rivers, 3 points. Your turn.")


def test_a_row_that_the_camera_cannot_read_asks_at_once():
    ear, question = Ear(), Seat().question
    in_row = NewInRow(question.game, question.kind, 0)
    speech = Speech(on=True, speaker=ear, clock=lambda: 0)
    speech.announce([Ask(question)], question, patience=20)
    speech.announce([Ask(in_row)], in_row, patience=20)
    speech.announce([], in_row, patience=0)
    assert ear.text.startswith("Discovery 1 in the row is new to me. What is it?")
    assert ear.text.count("?") == 1


@pytest.mark.parametrize(
    ("card", "main", "other"),
    [
        ("RRRM/MM", "short route", "long route"),
        ("RMM/RRM", "route with more rivers", "route with more mountains"),
        ("RM/MR", "route that starts with a river", "route that starts with a mountain"),
        ("RMR/RRM", "route with a mountain as space 2", "route with a river as space 2"),
        ("RM/RM", "first route", "second route"),
    ],
)
def test_the_two_routes_are_told_apart(card, main, other):
    assert [which_route(read_card(card), rank) for rank in (0, 1)] == [main, other]


def test_a_route_is_named_wherever_the_die_could_go_on_both():
    seat = Listener("RRRRRR/RRRRMMM", ROLL)
    assert seat.hears("red footprints, blue horseshoe, grey journal") == (
        "Grey back, with one more. Short route: red on a river. Blue on a mountain. Your turn."
    )


def test_an_undo_and_a_correction_are_brief():
    seat = Listener("RRRR 2", ROLL, "red footprints, blue footprints, grey native", "wary t1", "MM/RRR 3 bird t1")
    assert seat.hears("undo") == (
        "Undone. Red and blue back from the footprints bank. Grey back from the wary tribe with one tepee. "
        "Discovery back to its row. Discovery from my pile to my place. "
        "Red and blue from the footprints bank onto rivers on my card."
    )
    assert "My card is 4 rivers, 2 points, with red footprints, blue footprints." in seat.hears("explain")
    assert seat.hears("correct blue journal").startswith("Corrected. Blue back from my card.")


def test_at_a_whole_table_the_exact_moves_are_brief():
    announcer = Announcer()
    journals = Journal(Colour.RED, True, Bank.TALK), Journal(Colour.BLUE, True, Bank.TALK), Journal(Colour.GREY, True)
    moved = Moved((*journals, Choose(read_card("RRR/MM 3"), 1)), Rules())
    announcer.announce([moved], None)
    assert announcer.announce([moved], None).text == ("Red and blue back plus one each. Grey back. Second card.")


def test_a_new_game_leaves_nothing_of_the_old_one_to_repeat():
    seat = Listener("RRRRRR", ROLL)
    assert seat.hears(NewGame({"dice_only": True})).startswith("You take a discovery first. Then take one for me.")
    assert "river" not in seat.hears("repeat")


def test_what_was_heard_is_read_back_first_or_asked_about():
    seat, announcer = Seat(), Announcer()

    def said(entry, sure=True):
        says(seat, entry, sure)
        return announcer.announce(seat.events, seat.question).text

    assert said("RRRRRR").startswith("6 rivers. Play your turn.")
    assert said("red native, blue journal, grey journal").startswith("Red native, blue journal, grey journal. Return")
    assert said("wary t2", sure=False) == "Did you say wary, 2 tepees?"
    assert announcer.again().endswith("Did you say wary, 2 tepees?")
    assert said("wary t2").startswith("Wary, 2 tepees. Put red on")
    seat.say("lost", "red native, blue journal")
    assert said("wary t3") == "Wary, 3 tepees. Your turn."


def test_the_score_is_spoken_at_once_with_none_of_the_questions_on_the_way():
    seat = Listener("RRM", "set pile RM, RR, wary, friendly")
    assert seat.hears(FinalTotals(Totals(9), Totals(7, (), 3))).endswith("I win. Final score: 19 for me, 9 for you.")


def test_mute_tells_the_truth_under_no_speech(home):
    assert play("--no-camera", "--no-speech", typed=["mute"]).texts("note")[0].startswith("Speech is off")
    assert not (home / "settings.json").exists()


def test_an_error_has_its_own_sound_and_no_list_of_commands():
    seat = Listener("RRM")
    assert seat.hears("nonsense") == "I do not understand that."
    assert seat.ear.waiting[0][0] is Sound.HELP


def test_muted_it_speaks_only_when_asked_to_repeat():
    seat = Listener("RRM", "mute")
    assert seat.hears("red footprints, blue footprints") == ""
    assert seat.hears("repeat") == "On my card, put red and blue on rivers. Your turn."


@pytest.mark.parametrize("tongue", LANGUAGES)
def test_no_note_refusal_or_question_in_words_has_notation(tongue):
    language.use(tongue)
    card, tribe = read_card("RRM/MM 3 bird t1"), read_card("wary t2")
    seat = Seat(str(card), "red footprints, blue horseshoe, grey native", str(tribe), "set pile RM, wary, MM")
    facts = {"standing": seat.game, "dice": (), "card": card, "text": "Text."}
    facts |= {"seen": ["red"], "wanted": ["red"], "missing": ["blue"], "doubt": "dark", "colour": "red", "line": 0}
    facts |= {"fault": CameraFault.LOST, "camera": "http://cam/video", "cause": "why", "taken": card}
    facts |= {"error": errors.UnbrokenTieError, "subject": "RM, MR"}
    facts |= {
        "tribe": tribe,
        "count": 2,
        "game": replace(seat.game, yours=()),
        "path": "there",
        "status": ListeningStatus(fault="lost"),
        "microphone": "USB",
        "race": Race.of(seat.game),
        "needs": (),
    }
    notes = [Note(remark, facts) for remark in Remark]
    refusals = [NotNowError(reason, count=1, card=card, label="Points", least=0, most=9) for reason in Reason]
    refusals += [errors.AmbiguousCardError("4 RM", ("RM 4", "RRRRM")), errors.NotACardError("RRX t1")]
    refusals += [kind(card) for kind in (errors.WrongKindError, errors.FullRouteError, errors.NotWaryError)]
    texts = [sentences.of_note(note, True) for note in notes] + [sentences.of_error(each, True) for each in refusals]
    for line in "undo", "undo", "set pile RM, wary, MM", "end 4", "3 bird":
        seat.say(line)
        texts += [seat.question.words(), seat.question.rule(), seat.session.speech.explain()[0].facts["text"]]
    assert [text for text in texts if NOTATION.search(text)] == []


@pytest.mark.parametrize(
    ("text", "aloud"),
    [
        ("Open https://192.168.1.4:8443/?key=x on the phone. It is ready.", "It is ready."),
        (
            "It is not saved: cannot write C:\\Users\\me\\a.game: The disk is full.",
            "It is not saved: The disk is full.",
        ),
        ("The camera cam.local does not answer. Check it.", "Check it."),
        ("It failed: run `mackenzie doctor`.", "It failed."),
        ("Say undo / repeat", "Say undo, repeat"),
        ("RRM 4 bird t1", "Please look at the screen."),
        ("Final score: MacKenzie 19, you 9. Which tribe?", "Final score: MacKenzie 19, you 9. Which tribe?"),
    ],
)
def test_addresses_paths_and_notation_are_kept_from_the_voice(text, aloud):
    assert speakable_part(text) == aloud


def test_a_fault_is_said_without_its_address_or_path():
    full = UnwritableError("cannot write {path}: {cause}", path="/home/me/a.game", cause=OSError(28, "No space left"))
    events = [
        Note(Remark.CAMERA_FAULT, {"fault": CameraFault.LOST, "camera": "http://192.168.1.4:8080/video"}),
        Note(Remark.NOT_SAVED, {"cause": full}),
        Refusal(full),
    ]
    text = Announcer().announce(events, None).text
    assert re.match(r"The \D+\. The game is not being saved: No space left on device\. Play goes on\.", text)
    assert "/" not in text


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize("dice_only", [False, True])
@pytest.mark.parametrize("tongue", LANGUAGES)
def test_a_whole_game_is_brief_and_loses_no_clause_on_its_way_to_the_voice(monkeypatch, tongue, dice_only):
    game = spoken_games.given_game(1, dice_only)
    assert 3 < statistics.median(spoken_games.timed(game, tongue)[1:-1]) < spoken_games.MOST_SECONDS
    said = spoken_games.said_in(game), spoken_games.said_in(game, in_full=True)
    monkeypatch.setattr("mackenzie_table.speaking.announcement.speakable_part", str)
    assert said == (spoken_games.said_in(game), spoken_games.said_in(game, in_full=True))


@pytest.mark.parametrize(
    ("platform", "manager", "advice"),
    [
        ("linux", "apt", "apt install"),
        ("linux", "dnf", "dnf install"),
        ("darwin", "apt", "say"),
        ("win32", "", "Power"),
    ],
)
def test_with_no_voice_the_advice_fits_the_system(monkeypatch, platform, manager, advice):
    monkeypatch.setattr(trouble, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(shutil, "which", lambda name: name == manager)
    assert advice in trouble.no_voice()
    assert ("apt" in trouble.no_voice()) == ("apt" in advice)


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems come with a voice")
def test_with_no_voice_it_says_how_to_get_one(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert any("Install espeak-ng" in text for text in play("--no-camera", "--speech").texts("note"))
