"""Keys that come too fast or too late, and screens that the game moves on behind."""

import random
import threading
from itertools import cycle, takewhile

import pytest

from mackenzie_calibration import books
from mackenzie_cli.simulated import taught_book
from mackenzie_engine.notation import read_card
from mackenzie_simulation.cards import printed
from mackenzie_table.conversation.replies import Typed
from mackenzie_table.files.saves import GameFile, usual_path
from mackenzie_table.game.entries import Correct
from mackenzie_table.running.commands import CameraMode
from mackenzie_tui.screens.play import PlayScreen
from mackenzie_tui.widgets import answer_line
from tests.films import FedSource, Hands, MjpegServer, jpeg
from tests.tui.pilot import calibrated, playing


@pytest.fixture
def no_pause_is_long_enough(monkeypatch):
    monkeypatch.setattr(answer_line, "PAUSE", 600)
    monkeypatch.setattr(answer_line, "LONG_PAUSE", 600)


@pytest.mark.slow
async def test_the_end_form_follows_a_throw_that_wins_a_card_behind_it():
    calibrated()
    hands = Hands()
    async with playing(source=FedSource()) as player:
        await player.press("enter")
        await player.types("RM")
        await player.press("e")
        await player.sees("I know all of his pile")
        await player.press("1")
        await player.shows(hands.rest(), hands.throw("red footprints, blue horseshoe, grey journal"))
        await player.sees("only these cards on his pile: one river and one mountain")
        await player.press("4", "enter", "enter", "enter")
        await player.sees("Discoveries 0 14")
        await player.press("enter", "7", "enter", "enter", "enter", "9", "enter", "enter", "enter")
        await player.sees("Discoveries 7 9")
        await player.press("f6", "enter")
        await player.sees("Which discovery")
        assert (len(player.app.screen_stack), player.game.turns) == (2, 0)


async def test_the_end_asks_once_for_all_missing_tepees():
    async with playing() as player:
        await player.press("enter")
        player.host.send(Typed("set pile " + "wary, friendly, " * 6 + "RR 2 t1"))
        await player.types("RM 2")
        await player.press("e")
        await player.sees("His tepees")
        assert "His points" not in player.screen
        await player.bursts(*"17", "enter", *"30", "tab", "enter", *"17", "enter")
        await player.sees("Discoveries 2 30", "Tepees 12 6")


@pytest.mark.usefixtures("no_pause_is_long_enough")
@pytest.mark.parametrize("line", ["RR 5", "leer", "r"])
@pytest.mark.slow
async def test_typing_just_after_the_camera_has_answered_plays_nothing(line):
    calibrated()
    books.change(books.SHELF.named("default"), lambda book: taught_book({read_card("RM 3")}))
    hands = Hands()
    async with playing(source=FedSource()) as player:
        await player.press("enter")
        await player.shows(hands.rest(), hands.show(printed(read_card("RM 3"))))
        await player.sees("I take the discovery with one river and one")
        game = player.game
        await player.press(*line, "enter")
        await player.sees("! ")
        assert (player.game, type(player.app.screen)) == (game, PlayScreen)


@pytest.mark.usefixtures("no_pause_is_long_enough")
@pytest.mark.slow
async def test_words_that_begin_with_a_key_are_answers_and_a_key_with_enter_is_a_key():
    async with playing() as player:
        await player.press("enter", *"leer", "enter")
        await player.sees("No discovery is left")
        await player.press("u", "enter", *"empty", "enter", *"undo", "enter", "e", "enter")
        await player.sees("End of the game")
        assert player.game.needs == "discovery"


@pytest.mark.usefixtures("no_pause_is_long_enough")
@pytest.mark.slow
async def test_line_modes_entries_can_be_typed_on_the_play_screen():
    async with playing() as player:
        await player.press("enter")
        await player.types("RRM")
        await player.press(*"t133")
        await player.types("correct blue horseshoe", "set pile RR 3", "undo", "set card RMM", "dice-only on")
        game = player.game
        assert [str(die) for die in game.last.roll.dice] == ["red footprints", "blue horseshoe", "grey journal"]
        assert (game.standing.pile, str(game.standing.expedition.card), game.dice_only) == ((), "RMM", True)


async def test_a_value_typed_after_quick_tabs_replaces_that_of_its_own_field():
    async with playing() as player:
        await player.press("enter", "f5")
        await player.bursts(*["tab"] * 14, "5", "escape")
        await player.sees("Which discovery")
        assert (player.game.rules.handicap, player.game.rules.tepee_points) == (5, (12, 6))


async def test_a_burst_of_keys_counts_once():
    async with playing() as player:
        await player.press("enter")
        await player.types("RRRRRR")
        await player.bursts(*"t3333", "escape")
        assert player.game.turns == 1
        await player.bursts(*"c122")
        await player.sees("To put right")
        assert sum(isinstance(entry, Correct) for entry in player.host.session.table.log.entries) == 1


async def test_a_working_address_brings_the_wizard_forward():
    serving = [True]
    frames = takewhile(lambda frame: serving, cycle([jpeg(picture) for picture in Hands().rest(1)]))
    with MjpegServer() as server:
        threading.Thread(target=server.play, args=(frames,), daemon=True).start()
        async with playing() as player:
            await player.press("d")
            await player.sees("IP camera")
            assert player.host.snapshot.camera.mode is CameraMode.HOLD
            await player.types(server.address)
            await player.sees("showing FOOTPRINTS")
            assert player.host.snapshot.camera.mode is CameraMode.WIZARD
        serving.clear()


KEYS = [*"ltrcuxeo?vasidpRM12345 ", *(f"f{number}" for number in range(2, 7)), "tab", "down", "delete", "backspace"]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
async def test_random_bursts_of_keys_crash_nothing_and_the_saved_game_is_the_one_shown(seed, monkeypatch):
    monkeypatch.setattr(answer_line, "PAUSE", 0.01)
    monkeypatch.setattr("mackenzie_table.running.camera.open_source", lambda *given: FedSource())
    monkeypatch.setattr("mackenzie_voice.speaker.Speaker.say", lambda *given: None)
    rng = random.Random(seed)
    words = [[*line, "enter"] for line in ("RM", "wary", "roll", "roll")] + [["enter"]] * 6 + [["escape"]] * 8
    async with playing(source=FedSource() if seed % 2 else None) as player:
        await player.press("escape")
        for _ in range(30):
            burst = [rng.choice(words) if rng.random() < 0.5 else [rng.choice(KEYS)] for _ in range(rng.randint(1, 8))]
            await player.bursts(*(key for keys in burst for key in keys))
            assert player.app.failure is None
        while not isinstance(player.app.screen, PlayScreen):  # Settings that are refused would hold Escape.
            await player.app.pop_screen()
        await player.sees("Ctrl+Q")
        await player.catches_up()
        assert player.host.snapshot.camera.mode in (CameraMode.PLAY, CameraMode.RELIGHT)
    file = GameFile(usual_path())
    assert file.open().game == player.game
    file.close()


async def test_a_slow_w_at_a_second_tribe_begins_a_word_and_takes_no_card_back(monkeypatch):
    monkeypatch.setattr(answer_line, "LONG_PAUSE", 0.01)
    async with playing() as player:
        await player.press("enter")
        await player.types("RRM 4", "red native, blue native, grey journal", "friendly t1")
        line = player.app.screen.query_one("#answer")
        earlier_timer = line._timer
        await player.press("w")
        assert (line.value, line._timer) == ("w", earlier_timer)
        await player.types("ary t2")
        assert (len(player.game.standing.pile), str(player.game.standing.claim.card)) == (1, "wary t2")
