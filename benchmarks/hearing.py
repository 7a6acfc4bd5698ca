"""How well phrases are heard, each after a minute of kitchen noise: synthetic voices in a room, and people."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from mackenzie_models.whisper import AUDIO_POSITIONS, Whisper
from mackenzie_table.hearing.lexicon import words_of
from mackenzie_voice import install, thresholds
from mackenzie_voice.matching import Interpretation, Matcher, Phrases
from mackenzie_voice.spectrum import window_of
from tests.voice import cases, voices
from tests.voice.own_words import wordings
from tests.voice.trials import Trials, digits, measure, noise_alone, said_by, synthetic, talk


def _sets(tuning: bool, count: int, before: float) -> Iterator[tuple[str, str, Trials]]:
    english, german = (voices.TUNING, voices.GERMAN_TUNING) if tuning else (voices.REPORTING, voices.GERMAN_REPORTING)
    for voice in english:
        yield f"own words, {voice}", "en", said_by(voice, wordings("tuning" if tuning else "held-back"), before)
    for voice in english:
        yield f"cards, {voice}", "en", synthetic(cases.card, "en", [voice], count, before)
    off_topic = (said_by(voice, wordings("off-topic"), before) for voice in english)
    yield "his name, off topic", "en", chain.from_iterable(off_topic)
    yield "other phrases", "en", synthetic(cases.other, "en", english, count // 2, before)
    yield "German own words", "de", said_by(german[0], wordings("german"), before)
    yield "German cards", "de", synthetic(cases.card, "de", german, count // 2, before)
    yield "German other phrases", "de", synthetic(cases.other, "de", german, count // 2, before)
    yield "people's digits", "en", digits("*_[01].wav" if tuning else "*.wav", before)
    yield "people's talk", "en", talk(most=10 if tuning else None, before=before)
    yield "noise alone", "en", noise_alone()


def _unheld(phrases: Phrases) -> Phrases:
    """Whisper writes freely. A transcript that happens to be in the grammar still has its meaning from there."""

    def read(text: str) -> Interpretation:
        tags = phrases.start.after(*words_of(text)).meanings if phrases.start else {}
        meaning = next(filter(None, map(phrases.read, sorted(tags, key=tags.__getitem__))), None)
        return Interpretation(meaning) if meaning else phrases.read_freely(text)

    return replace(phrases, start=None, read_freely=read)


_SEARCHES: dict[str, Callable[[Phrases], Phrases]] = {
    "both": lambda phrases: phrases,
    "held": lambda phrases: replace(phrases, vocabulary=None),
    "free": _unheld,
}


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
    parser.add_argument("--tuning", action="store_true", help="the voices and wordings to tune with")
    parser.add_argument("--misses", action="store_true", help="print each phrase that is not right and sure")
    parser.add_argument("--count", type=int, default=40, help="cards for each voice")
    parser.add_argument("--only", nargs="+", default=[""], help="the rows whose names start like this")
    parser.add_argument("--noise", type=float, default=60, help="seconds of noise before each phrase")
    parser.add_argument("--search", choices=list(_SEARCHES), default="both", help="held to the grammar, or free")
    parser.add_argument("--model", choices=["tiny", "base", "small"], help="another size of Whisper")
    parser.add_argument("--whole-window", action="store_true", help="all 30 seconds, as Whisper is usually run")
    given = parser.parse_args()
    matcher = _matcher(given.model, given.whole_window)
    unasked = max(given.noise - thresholds.LONGEST_PAUSE, 0)
    print("| Set | Phrases | Right | Sure | Sure and wrong | “Sorry?” | CPU seconds each |\n" + "|---" * 7 + "|")
    for name, language, trials in _sets(given.tuning, given.count, given.noise):
        if name.startswith(tuple(given.only)):
            counts = measure(matcher, trials, language, given.misses, _SEARCHES[given.search], unasked)
            cells = [counts[key] for key in ("phrases", "right", "sure", "wrong", "sorry")]
            seconds = counts["milliseconds"] / counts["phrases"] / 1000
            print(f"| {name} | {' | '.join(map(str, cells))} | {seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
