"""The real app, driven with Pilot at 80×24."""

from dataclasses import replace

import pytest

from mackenzie_calibration import books, profiles
from mackenzie_engine.dice import Colour, Die, Face
from mackenzie_engine.notation import read_card
from mackenzie_simulation.cards import printed
from mackenzie_simulation.scene import row_of
from mackenzie_table.files import results, settings
from mackenzie_table.running.host import Host
from mackenzie_table.running.opening import Options, open_game
from mackenzie_tui.app import MacKenzieApp
from mackenzie_tui.widgets.preview import Preview
from tests.films import RIG, FedSource, Hands, write_video
from tests.tui.pilot import ROLL, calibrated, playing


@pytest.mark.slow
async def test_a_game_on_video_from_set_up_to_the_end_screen(tmp_path):
    calibrated()
    video = write_video(tmp_path / "rolls.mp4", Hands().turns(ROLL, "red native, blue footprints, grey journal"))
    async with playing(str(video)) as player:
        await player.sees("a box lid", "Reclaim")
        await player.press("enter", *"rrm")
        await player.sees("Which discovery", "≈ ≈ ▲")
        await player.press("enter")
        await player.sees("Which tribe", "Turn 1", "footprints native horseshoe", "Rf", "Bn", "Gh")
        await player.press("2")
        await player.sees("Turn 2", "Which discovery", "L I took that tribe")
        await player.types("none")
        await player.sees("last turn")
        await player.press("e")
        await player.sees("one more turn", "only these cards on his pile: wary; 2 rivers and one mountain")
        await player.types("4", "bird", "2", "20", "fish", "1")
        await player.sees("Discoveries 4 20", "Species sets 3 3", "Tepees 12 6", "Total 19 29", "You win")
    assert [(each.mackenzie, each.player) for each in results.load()] == [(19, 29)]


@pytest.mark.slow
async def test_the_wizard_needs_no_key_catches_a_mistake_and_its_profile_plays(monkeypatch):
    monkeypatch.setattr("mackenzie_table.running.modes.calibrating.VERDICT_SECONDS", 1.5)
    hands, colours = Hands(replace(RIG, style=4)), tuple(Colour)[:4]
    async with playing(source=FedSource()) as player:
        await player.sees("Just throw")
        await player.press("d")
        for face in Face:
            await player.sees(f"showing {face.upper()}")
            row = row_of(face, RIG, colours)
            if face is Face.JOURNAL:
                await player.shows(
                    hands.lay([replace(row[0], die=Die(Colour.RED, Face.NATIVE)), *row[1:]]), hands.rest(0.7)
                )
                await player.sees("Red shows another face")
            await player.shows(hands.lay(row), hands.rest(0.7))
        await player.shows(hands.scoop(), hands.turns(ROLL, ROLL), hands.throw(ROLL))
        await player.sees("Calibrated", "3.")
        await player.sees("Press Enter to start")
        await player.press("enter")
        await player.shows(hands.rest())
        await player.types("RRM")
        assert player.game.turns == 0
        await player.shows(hands.scoop(), hands.throw("red footprints, blue journal, grey horseshoe"))
        await player.sees("Turn 1", "put red on a river")
    assert len(profiles.load(profiles.SHELF.named("default")).samples) == 16


async def test_a_whole_game_by_keys_with_correction_undo_and_resume():
    async with playing() as player:
        await player.press("1", "enter")
        await player.types("[b]RRM")
        await player.sees('"[b]RRM" is not a card')
        await player.types("RRM 4")
        await player.sees("Give his roll")
        await player.press(*"tfn3")
        await player.sees("Which tribe")
        await player.press("2")
        await player.sees("may reclaim", "[□blue] [□]", "[≈red]", "L I took that tribe")
        await player.press(*"crh")
        await player.sees("To put right", "Move red from a river on my card", "[▲red]")
        await player.press("l")
        await player.sees("Move blue from the wary tribe")
        await player.press("u")
        await player.sees("[□blue]")
        await player.press("x", "tab", "tab", "tab")
        await player.types("RR 2 fish")
        await player.sees("His pile: 1 (5 points)")
        await player.press("ctrl+q")
        assert not player.app.is_running or player.app._exit
    async with playing(size=(140, 45)) as player:
        await player.sees("Turn 1", "[□blue]", "His pile: 1", "put red on a mountain")
        assert player.app.title == "MacKenzie"
        await player.press("v", "enter")
        await player.sees("RED horseshoe")
        assert "His pile" not in player.screen
    assert (settings.load().large_view, settings.load().rules.reclaim) == (True, True)


@pytest.mark.slow
async def test_settings_are_remembered_and_switch_language_and_mode_in_a_game():
    async with playing() as player:
        await player.press("enter")
        await player.press("f5", "enter", "down", "down", "enter", *["tab"] * 4, "space", "escape")
        await player.sees("Spiel deinen Zug", "Nur Würfel")
        await player.press("r")
        await player.sees("Zug 1")
    assert (settings.load().language, settings.load().dice_only) == ("de", True)


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (["question_mark"], "Help and rules"),
        (["o", "f4"], "No game has ended"),
        (["p"], "New profile"),
        (["d"], "makes your phone the camera"),
    ],
)
async def test_every_page_opens_and_closes(keys, text):
    async with playing() as player:
        await player.press("enter")
        await player.sees("Which discovery")
        await player.press(*keys)
        await player.sees(text)
        await player.press("escape", "escape")
        await player.sees("Which discovery")


@pytest.mark.slow
async def test_the_book_screen_teaches_corrects_and_removes():
    calibrated()
    hands, path = Hands(), books.SHELF.named("default")
    async with playing(source=FedSource()) as player:
        await player.press("enter", "f2")
        for name in "RR 2", "wary t1":
            await player.shows(hands.take_away(), hands.show(printed(read_card(name))))
            await player.sees("Which card is this?")
            await player.types(name)
        await player.sees("I know 2 of 110 sides")
        await player.press("tab", "enter", "backspace", "3", "enter")
        await player.sees("2 rivers, 3 points", "I know 2")
        assert [page.name for page in books.load(path)] == ["RR 3", "wary t1"]
        await player.press("tab", "delete")
        await player.sees("I know 1 of")
        assert [page.name for page in books.load(path)] == ["wary t1"]


@pytest.mark.slow
async def test_areas_are_marked_on_the_preview_and_stay_unless_marked_anew():
    calibrated()
    async with playing(source=FedSource()) as player:
        await player.press("enter", "f3")
        await player.shows(Hands().rest())
        await player.sees("the tray")
        while player.app.screen.query_one(Preview)._cells is None:
            await player.pilot.pause(0.05)
        for offset in (25, 3), (50, 14):
            await player.pilot.click(Preview, offset=offset)
        await player.sees("footprints bank")
        await player.press("enter")
        await player.sees("Which discovery")
        await player.press("f3")
        await player.sees("the tray")
        await player.press("enter")
        await player.sees("Which discovery")
    assert list(profiles.load(profiles.SHELF.named("default")).areas.outlines) == ["roll"]


async def test_a_camera_fault_stays_on_the_screen_and_a_crash_shows_no_traceback(capsys, monkeypatch):
    source = FedSource()
    source.fault = "busy"
    async with playing(source=source) as player:
        await player.press("escape")
        await player.types("RRM")
        await player.sees("test camera is busy")
    monkeypatch.setattr("mackenzie_table.telling.laying_out.checklist", lambda camera: 1 / 0)
    app = MacKenzieApp(Host(open_game(Options(no_camera=True, new=True), settings.load())))
    await app.run_async(headless=True)
    assert isinstance(app.failure, ZeroDivisionError)
    assert "Traceback" not in "".join(capsys.readouterr())
