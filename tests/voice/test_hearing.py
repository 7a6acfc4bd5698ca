"""From sound to entries, with the real model."""

import json
import subprocess
from itertools import islice

import numpy as np
import pytest
import soundfile

from mackenzie_simulation.room import rattle
from mackenzie_table.hearing.phrases import ABOUT, expectation_for
from mackenzie_voice.microphones import AudioChunk
from mackenzie_voice.recognizer import Recognizer
from mackenzie_voice.sounds import RATE
from tests.films import RIG, Hands, write_video
from tests.support import COMMAND, lines_of, play
from tests.tui.pilot import calibrated
from tests.voice import cases, talked_games, trials
from tests.voice.recordings import sound, wav


def heard(told):
    return [(each["entry"], each["sure"]) for each in told.of("heard")]


@pytest.mark.slow
def test_hear_gives_a_line_a_file_and_goes_on_after_a_broken_one(model, run, tmp_path):
    whole = wav(tmp_path / "whole.wav", "Three mountains, or one river, two mountains, bird, one tent.")
    paused = wav(tmp_path / "paused.wav", "Two rivers,", 2.5, "one mountain,", 1.5, "four points.")
    spelled = wav(tmp_path / "spelled.wav", "River, river, mountain.")
    soundfile.write(soft := tmp_path / "soft.wav", sound("Three rivers and a mountain.") / 30, RATE, "FLOAT")
    dice = wav(tmp_path / "dice.wav", rattle(np.random.default_rng(1)))
    (broken := tmp_path / "broken.wav").write_text("RIFF")
    result = run("hear", whole, broken, paused, spelled, soft, dice, "--about", "discovery", "--json")
    assert (result.returncode, "broken.wav" in result.stderr) == (2, True)
    result.returncode = 0
    assert [(line["source"], line["entry"], line["sure"]) for line in lines_of(result)] == [
        (str(whole), "MMM/RMM 0 bird t1", True),
        (str(paused), "RRM 4", True),
        (str(spelled), "RRM", False),
        (str(soft), "RRRM", True),
        (str(dice), None, False),
    ]


@pytest.mark.slow
def test_german_is_heard(model, run, tmp_path):
    path = wav(tmp_path / "de.wav", "Misstrauisch, zwei Zelte.", voice="espeak:de")
    assert run.json("hear", path, "--about", "tribe", "--lang", "de")[0]["entry"] == "wary t2"


@pytest.mark.slow
def test_cards_in_a_noisy_room(matcher, data):
    counts = trials.measure(matcher, trials.synthetic(cases.card, "en", ["flite:rms", "flite:kal16"], 8))
    assert (counts["phrases"], counts["wrong"]) == (16, 0)
    assert counts["sure"] >= 13


@pytest.mark.slow
def test_people_saying_digits(matcher, data):
    counts = trials.measure(matcher, trials.digits("*_2.wav"))
    assert counts["phrases"] == 30
    assert counts["right"] >= 28


@pytest.mark.slow
def test_talk_is_no_answer(matcher, data):
    counts = trials.measure(matcher, trials.talk(["number", "nothing"], most=10))
    assert (counts["phrases"], counts["right"], counts["sorry"]) == (20, 20, 0)


@pytest.mark.slow
def test_a_murmur_in_the_kitchen_is_no_yes(matcher, data):
    assert listen(matcher, AudioChunk(trials.kitchen_noise()), about="die") == []


def listen(matcher, *pieces, about="discovery"):
    """Each entry with whether it is sure, and "sorry" for each miss."""
    ear = Recognizer(matcher, lambda: expectation_for(ABOUT[about], "en"))
    said = [each.match for piece in pieces for each in ear.feed(piece)] + [each.match for each in ear.finish()]
    return [(each.meaning.entry, each.sure) if each.meaning else "sorry" for each in said]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("about", "parts", "wanted"),
    [
        ("nothing", ["MacKenzie, what's the score?"], [("score", True)]),
        ("nothing", ["MacKenzie,", 1.0, "how many cards have we got left?"], [("deck", True)]),
        ("discovery", ["Two rivers, no wait, three rivers, four points."], [("RRR 4", True)]),
        ("nothing", ["MacKenzie, where did you leave the umbrella?", 3], ["sorry"]),
        ("nothing", ["MacKenzie."], ["sorry"]),
        ("discovery", ["It has a bird and a tent."], ["sorry"]),
        ("discovery", ["Where did you leave the umbrella?"], []),
    ],
)
def test_own_words_are_understood_and_only_other_talk_gets_nothing(matcher, about, parts, wanted):
    assert listen(matcher, AudioChunk(sound(*parts)), about=about) == wanted


def test_his_own_voice_is_not_heard_and_what_it_cuts_off_is_not_sure(matcher):
    card = sound("Two rivers, one mountain, four points.")
    assert listen(matcher, AudioChunk(card)) == [("RRM 4", True)]
    assert listen(matcher, AudioChunk(card, during_playback=True)) == []
    start, rest = sound("Two rivers.")[: -RATE // 4], sound("One mountain, four points.")[RATE // 3 :]
    assert listen(matcher, AudioChunk(start, during_playback=True), AudioChunk(rest)) == [("M 4", False)]
    assert listen(matcher, AudioChunk(start), AudioChunk(rest, during_playback=True)) == [("RR", False)]


@pytest.mark.slow
def test_a_game_with_no_camera_is_played_from_a_wav_file(model, tmp_path):
    phrases = [
        *("Three rivers, five points.", 2, "No.", 2),
        *("Two rivers,", 2, "one mountain, four points.", 2),
        *("Three mountains, six points.", 2),
        *("Red footprints, blue journal, grey native.", 2, rattle(np.random.default_rng(0)), 1),
        *("Who would like some tea?", 0.5, "MacKenzie, red footprints, blue journal, grey native.", 2),
        *("Friendly, two tents.", 2, "MacKenzie, red is a journal.", 2, "MacKenzie, end the game.", 2),
        "Twenty-three points, two birds, four tents.",
    ]
    told = play("--no-camera", "--microphone", wav(tmp_path / "game.wav", *phrases))
    entries = "RRR 5|no|RR|RRM 4|red footprints, blue journal, grey native|friendly t2|correct red journal|end"
    assert heard(told) == [(entry, True) for entry in [*entries.split("|"), "end 23 bird bird t4"]]
    assert told.state["expedition"]["card"] == "RRM 4"
    assert told.of("score") == [{"event": "score", "mackenzie": 6, "player": 41}]


@pytest.mark.slow
def test_a_sound_file_and_a_film_wait_for_each_other(model, tmp_path):
    calibrated()
    hands = Hands(RIG)
    films = hands.rest(1), hands.turns("red native, blue journal, grey journal"), hands.rest(1)
    film = write_video(tmp_path / "film.mp4", (picture for film in films for picture in film))
    told = play("--camera", film, "--microphone", wav(tmp_path / "a.wav", "Two rivers, three points.", 1, "Friendly."))
    assert (heard(told), told.state["pile"]) == ([("RR 3", True), ("friendly", True)], ["friendly"])


def test_without_the_model_the_game_goes_on_by_keys(tmp_path, monkeypatch):
    monkeypatch.delenv("MACKENZIE_HEARING_MODEL", raising=False)
    soundfile.write(path := tmp_path / "quiet.wav", np.zeros(RATE), RATE)
    told = play("--no-camera", "--microphone", path, typed=["RRM 4"])
    assert told.state["expedition"]["card"] == "RRM 4"
    assert sum("mackenzie voice install" in text for text in told.texts("note")) == 1


@pytest.mark.parametrize("content", [None, b"RIFF"])
def test_a_missing_or_broken_sound_file_is_refused_at_the_start(run, tmp_path, content):
    if content:
        (tmp_path / "a.wav").write_bytes(content)
    assert "a.wav" in run.refused("play", "--no-camera", "--json", "--microphone", tmp_path / "a.wav")


@pytest.mark.slow
def test_a_whole_game_needs_no_key(model, data):
    counts = talked_games.play(2, "flite:rms", cards=8)
    assert (counts["no key"], counts["exact score"], counts["unprompted"]) == (1, 1, 0)
    assert counts["learned"] >= 3


@pytest.mark.slow
def test_the_demo_talks(model):
    """Its first two answers will do, since the test above plays such a game to its end."""
    with subprocess.Popen([*COMMAND, "demo", "--tray", "--json"], stdout=subprocess.PIPE, encoding="utf-8") as demo:
        answers = list(islice((event for event in map(json.loads, demo.stdout) if event["event"] == "heard"), 2))
        demo.kill()
    assert len(answers) == 2
