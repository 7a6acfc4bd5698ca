import signal
import sys

import pytest

from mackenzie_calibration import profiles
from tests.films import RIG, Hands, MjpegServer, jpeg, profile_of
from tests.support import Running, Told, lines_of, mackenzie, play

NATIVE = "red native, blue journal, grey journal"


def test_resuming_prints_the_state_and_then_the_open_question():
    play("--no-camera", typed=["RRM 4", NATIVE, "quit", "wary"])
    told = play("--no-camera", "--rule", "handicap=2")
    assert (told.kinds, told.state["waiting"], told.state["turns"], told.asks) == (
        ["state", "ask"],
        "answer",
        0,
        ["tribe"],
    )
    assert play("--no-camera", typed=["wary", "end 1"]).of("score")[0]["mackenzie"] == 2


def test_an_ended_game_is_in_the_history_once_and_a_new_one_begins(run):
    play("--no-camera", typed=["RRM 4", "end 9", "undo", "end 8", "end 7"])
    assert play("--no-camera", typed=["RRM 4", "end 5", "undo"]).asks == ["discovery"]
    assert [(each["mackenzie"], each["player"]) for each in run.json("history")] == [(0, 7)]
    assert "   7 │  Y" in run.done("history").replace("   9 │", "").replace("   8 │", "")


def test_plain_mode_in_german_with_a_byte_order_mark():
    printed = mackenzie(
        "--plain", "--no-camera", "--lang", "de", typed="\ufeffFFB 4\r\n\r\nrot Hufeisen, blau Tagebuch\r\nende 3\r\n"
    )
    assert "  2. Auf meiner Karte: Leg Rot auf einen Berg.\n" in printed.stdout
    assert printed.stdout.endswith("Du gewinnst. Endstand: MacKenzie 0, du 3.\n")


def test_a_line_that_is_too_long_is_one_error():
    assert play("--no-camera", typed=["R" * 3_000_000, "RRM"]).kinds == [
        "state",
        "ask",
        "error",
        "ask",
        "step",
        "state",
    ]


@pytest.mark.slow
def test_the_demo_plays_a_whole_game_and_stores_nothing(home):
    told = Told(lines_of(mackenzie("demo", "--tray", "--json", "--seed", "3")))
    assert len(told.rolls) == told.state["turns"] >= 10
    assert (len(told.of("score")), told.of("error"), home.exists()) == (1, [], False)


@pytest.mark.slow
def test_a_stream_that_is_cut_hung_and_restored_gives_each_roll_once(home):
    profiles.replace_dice(profiles.SHELF.named("default"), profile_of(RIG).samples)
    rolls, hands = (
        [f"red {face}, blue journal, grey footprints" for face in ("native", "horseshoe", "journal", "footprints")],
        Hands(),
    )

    def show(*films):
        server.play([jpeg(picture) for film in films for picture in film])

    def until(kind, part=""):
        assert game.until(lambda event: event["event"] == kind and part in event.get("text", ""))

    def restore():
        server.switch("serve")
        assert server.connected.wait(30)
        show(hands.rest(1.5))
        until("note", "works again")

    with (
        MjpegServer() as server,
        Running("--camera", server.address.replace("//", "//me:hunter2@"), "--dice-only") as game,
    ):
        assert server.connected.wait(60)
        show(hands.rest(2), hands.throw(rolls[0]), hands.rest(1))
        until("roll")
        server.switch("cut")
        until("note", "lost")
        restore()  # With the played dice still lying there.
        show(hands.scoop(), hands.throw(rolls[1]), hands.rest(1))
        until("roll")
        server.switch("hang")
        until("note", "lost")
        hands.scene.dice = hands.land(rolls[2])  # Thrown while nobody could see.
        restore()
        show(hands.scoop(), hands.throw(rolls[3]), hands.rest(1))
        server.switch("hang")
        game.type("quit")
        game.until(lambda event: False)
        assert game.process.wait(30) == 0
        assert "hunter2" not in game.process.stderr.read() + str(game.heard.events)
    assert game.heard.rolls == rolls
    assert not any(b"hunter2" in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_with_a_dead_camera_typed_rolls_work_and_a_signal_ends_it(number):
    with Running("--camera", "No Such Camera", "--dice-only") as game:
        assert "not connected" in game.until(lambda event: "No Such" in event.get("text", ""))["text"]
        game.type(NATIVE)
        assert game.until()["turns"] == 1
        game.process.send_signal(number)
        assert game.process.wait(30) == 0


def test_resuming_in_mid_turn_with_dice_only_tells_the_other_moves():
    play("--no-camera", typed=["RRM 4", "red native, blue footprints, grey horseshoe"])
    told = play("--no-camera", "--dice-only")
    assert (told.kinds, told.state["turns"]) == (["step", "step", "state"], 1)
    assert "blue on a river, grey on a mountain" in told.steps[1]
