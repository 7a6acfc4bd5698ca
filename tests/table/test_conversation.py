"""The open question as a value, and what falls between the camera, the voice and the keys."""

import threading
from dataclasses import dataclass, replace

import pytest

from mackenzie_cli.line_mode import as_objects
from mackenzie_engine.dice import Colour
from mackenzie_engine.notation import read_card, read_dice
from mackenzie_engine.score import Totals
from mackenzie_simulation.cards import printed
from mackenzie_table.conversation import dialogue
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Question
from mackenzie_table.conversation.replies import ChangeSettings, Chosen, FinalTotals, Seen, Typed
from mackenzie_table.conversation.settings import settings_form
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.conversation.totals_form import totals_form
from mackenzie_table.game.entries import Roll, Undo
from mackenzie_table.game.records import Settings
from mackenzie_table.hearing.meanings import meaning_of
from mackenzie_table.running.commands import CameraMode, UseMode
from mackenzie_table.telling import language
from mackenzie_vision.cards.recognition import CardReader
from mackenzie_web.view.offers import Offers
from mackenzie_web.view.whole import whole_view
from tests.films import CameraSeat
from tests.support import Seat, says

NATIVE = "red native, blue journal, grey journal"
JOURNALS = "red journal, blue journal, grey journal"
WALK = "red footprints, blue journal, grey journal"


def thrown(dice, *unsure):
    return Seen(Roll(read_dice(dice), unsure=unsure))


def test_the_default_answers_the_question_that_is_shown():
    seat = Seat("RRM 4", thrown(JOURNALS, Colour.RED))
    says(seat, "footprints", sure=False)
    assert seat.question.words() == "Did you say footprints?"
    assert seat.say(seat.question.default(), question=seat.question.number).rolls == [WALK]


def test_a_yes_for_a_question_that_has_lapsed_lands_on_no_other():
    seat = Seat("RRM 4", thrown(JOURNALS, Colour.RED))
    says(seat, "footprints", sure=False)
    lapsed = seat.question.number
    says(seat, "native", sure=False)
    assert seat.say("yes", question=lapsed).kinds[0] == "error"


def test_a_roll_that_the_camera_has_read_meanwhile_is_not_played_again():
    seat = Seat("RRRRR")
    before = seat.question.number
    seat.say(thrown(WALK))
    assert seat.say(WALK, question=before).kinds == ["error"]
    assert says(seat, WALK).events == [{"event": "heard", "entry": WALK, "sure": False}]
    assert seat.game.turns == 1


@pytest.mark.parametrize("take_back", ["no", "wrong"])
def test_a_kept_throw_is_kept_again_when_the_answer_before_it_is_taken_back(take_back):
    seat = Seat("RRM 4", NATIVE, thrown(WALK))
    assert says(seat, "wary t2").rolls == [WALK]
    assert "Put red on the wary tribe with 2 tepees." in seat.host.snapshot.news.lines()
    told = seat.say(take_back)
    assert "Move red from my card to my pool." in told.steps
    assert ("I keep this throw until the question is answered." in told.texts("note"), told.asks) == (True, ["tribe"])
    assert (says(seat, "friendly t1").rolls, seat.game.turns) == ([WALK], 2)


def test_of_many_throws_during_a_question_the_last_is_kept_and_the_question_is_repeated():
    seat = Seat("RRM 4", NATIVE, thrown(JOURNALS))
    for roll in NATIVE, WALK:
        told = seat.say(thrown(roll))
        assert (told.texts("note"), told.asks) == (["This throw takes the place of the one before."], ["tribe"])
        assert seat.host.snapshot.said[-1].text.endswith("Which tribe?")
    assert seat.say("friendly").rolls == [WALK]


@pytest.mark.parametrize("line", ["undo", "end 4"])
def test_a_kept_throw_that_cannot_be_played_is_given_up_aloud(line):
    told = Seat("RRM 4", NATIVE, thrown(WALK)).say(line)
    assert (told.rolls, any("is not played" in note for note in told.texts("note"))) == ([], True)


def test_after_the_score_his_figures_can_be_changed_too():
    seat = Seat("R", WALK, "MM 3", FinalTotals(Totals(9), Totals(4)))
    form = totals_form(seat.game)
    assert (form.values["his-points"], form.values["own-points"]) == (4, 9)
    assert seat.say(form.make({**form.values, "his-points": 14})).of("score") == [
        {"event": "score", "mackenzie": 14, "player": 9}
    ]


def test_scoring_nothing_is_asked_about_first():
    seat = Seat("RRM 4")
    assert seat.say(FinalTotals(Totals(), Totals())).kinds == ["note"]
    assert seat.say("no").texts("note") == ["What are your points, species and tepees?"]
    assert (seat.game.player, seat.say("7").of("score")[0]["player"]) == (None, 7)
    assert Seat("RRM 4", FinalTotals(Totals(), Totals())).say("yes").of("score")[0]["player"] == 0


def test_so_is_leaving_out_his_whole_pile():
    told = Seat(WALK, dice_only=True).say(FinalTotals(Totals(20), Totals()))
    assert told.texts("note") == ["You have given nothing for my pile. Do I really score nothing?"]


def test_after_a_change_of_language_all_is_said_again_in_the_new_one():
    seat = Seat("RRM 4", WALK, "explain", ChangeSettings({"language": "de"}), "repeat")
    said = seat.host.snapshot.said[-1].text
    assert said.startswith("Rot zeigt Fußspuren")
    assert not {"his", "the", "Your", "on"} & set(said.split())
    assert seat.host.snapshot.news.notes == ()


@pytest.mark.parametrize("tongue", ["en", "de"])
def test_with_dice_only_his_first_card_and_the_tie_break_are_told(tongue):
    language.use(tongue)
    seat, rarest = Seat(dice_only=True), "Fisch, Vogel, Säugetier" if tongue == "de" else "fish, bird, mammal"
    assert rarest in seat.question.words()
    assert any(rarest in each.get("text", "") for event in seat.events for each in as_objects(event))
    assert rarest in seat.say(WALK).steps[-1]
    assert rarest not in seat.question.words()


def test_the_list_of_settings_has_every_rule_and_sends_only_what_was_changed():
    form = settings_form(Settings())
    names = {field.name for field in form.fields} | {"tepee_points"}
    assert set(vars(Settings().rules)) <= names
    assert form.make(form.values) == ChangeSettings({})
    seat = Seat("RRM", form.make({**form.values, "fewer_tepees": 5, "rarity": ["bird"], "speech_speed": 120}))
    settings = seat.host.snapshot.settings
    assert (seat.game.rules.tepee_points, seat.game.rules.rarity, settings.speech_speed) == ((12, 5), ("bird",), 120)


@dataclass(frozen=True)
class Regret(Question):
    """A kind of question that no view has heard of."""

    def words(self):
        return "Take that back?"

    def options(self):
        return {Option("back", "Gladly"): Undo()}

    def topics(self):
        return (Topic("<undo> {back}"),)


@pytest.mark.parametrize("way", ["typed", "key", "tapped", "said"])
def test_a_new_kind_of_question_needs_nothing_but_its_class(way):
    seat = Seat("RRM 4", WALK)
    table = seat.session.table
    table.conversation, events = dialogue.camera_asks(table.conversation, Regret(seat.game))
    seat.host.publish(events)
    offers = Offers("page")
    view = whole_view(seat.host.snapshot, offers)
    assert view["prompt"] == seat.host.snapshot.said[-1].text == as_objects(events[0])[0]["text"] == "Take that back?"
    replies = {
        "typed": Typed("gladly"),
        "key": next(iter(seat.question.shortcuts().values())),
        "tapped": offers.commands_for(view["answers"][-1]["buttons"][0]["offer"], {})[0],
        "said": meaning_of("back").value.reply,
    }
    assert replies["said"] == Chosen("back")
    assert seat.say(replies[way], question=seat.question.number).state["turns"] == 0


def test_dice_that_may_be_the_old_ones_are_asked_about():
    for answer, turns in ("yes", 1), ("no", 2):
        seat = CameraSeat("RRRRR")
        seat.see(seat.throw(WALK), seat.rest())
        played = list(seat.scene.dice)
        seat.see(seat.scoop())
        for count in 1, 2, 3:
            told = seat.see(
                seat.lay([replace(each, at=(3 + 2.5 * place, 9)) for place, each in enumerate(played[:count])]),
                seat.rest(),
            )
        assert told.texts("note") == ["The same dice as before?"]
        seat.say(answer)
        assert (seat.game.turns, seat.question.waits) == (turns, False)


def test_cards_are_read_on_one_thread(monkeypatch):
    threads, read = set(), CardReader.newly_laid
    monkeypatch.setattr(
        CardReader, "newly_laid", lambda *given: threads.add(threading.current_thread()) or read(*given)
    )
    seat = CameraSeat()
    seat.see(seat.show(printed(read_card("RRM 4"))), patient=False)
    seat.say("RRM 4", "set card none", UseMode(CameraMode.CARD_BOOK), UseMode(CameraMode.PLAY))
    seat.source.live = False
    seat.session.table.read_cards(waits=True)
    assert [thread.name for thread in threads] == ["mackenzie-cards_0"]
