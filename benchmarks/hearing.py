"""How well phrases are heard: synthetic voices in an echoing room with kitchen noise, and people's recordings."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from mackenzie_models.whisper import AUDIO_POSITIONS, Whisper
from mackenzie_voice import install
from mackenzie_voice.matching import Matcher
from mackenzie_voice.spectrum import window_of
from tests.voice import cases, voices
from tests.voice.trials import Trials, digits, measure, synthetic, talk


def _sets(tuning: bool, count: int) -> Iterator[tuple[str, str, Trials]]:
    english, german = (voices.TUNING, voices.GERMAN_TUNING) if tuning else (voices.REPORTING, voices.GERMAN_REPORTING)
    for voice in english:
        yield f"cards, {voice}", "en", synthetic(cases.card, "en", [voice], count)
    yield "other phrases", "en", synthetic(cases.other, "en", english, count // 2)
    yield "German cards", "de", synthetic(cases.card, "de", german, count // 2)
    yield "German other phrases", "de", synthetic(cases.other, "de", german, count // 2)
    yield "people's digits", "en", digits("*_[01].wav" if tuning else "*.wav")
    yield "people's talk", "en", talk(most=10 if tuning else None)


def _matcher(size: str | None, whole_window: bool) -> Matcher:
    window = partial(window_of, silent_positions=2 * AUDIO_POSITIONS) if whole_window else window_of
    if size is None:
        return Matcher(install.checked_folder(), window=window)
    from huggingface_hub import hf_hub_download

    with tempfile.TemporaryDirectory() as graphs:
        subprocess.run([sys.executable, "-m", "training.whisper_graphs", "--size", size, "--into", graphs], check=True)
        whisper = Whisper(Path(hf_hub_download(f"openai/whisper-{size}", install.WEIGHTS)), Path(graphs))
    return Matcher(install.checked_folder(), whisper, window)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the voices to tune with, and each miss")
    parser.add_argument("--count", type=int, default=40, help="cards for each voice")
    parser.add_argument("--only", default="", help="the rows whose names start like this")
    parser.add_argument("--model", choices=["tiny", "base", "small"], help="another size of Whisper")
    parser.add_argument("--whole-window", action="store_true", help="all 30 seconds, as Whisper is usually run")
    given = parser.parse_args()
    matcher = _matcher(given.model, given.whole_window)
    print("| Set | Phrases | Right | Sure | Sure and wrong | CPU seconds each |\n|---|---|---|---|---|---|")
    for name, language, trials in _sets(given.tuning, given.count):
        if name.startswith(given.only):
            counts = measure(matcher, trials, language, given.tuning)
            cells = [counts[key] for key in ("phrases", "right", "sure", "wrong")]
            seconds = counts["milliseconds"] / counts["phrases"] / 1000
            print(f"| {name} | {' | '.join(map(str, cells))} | {seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
