"""How well phrases are heard: synthetic voices in an echoing room with kitchen noise, and people's recordings."""

import argparse
import subprocess
import sys
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import DATA, hearing_phrases, voices
from benchmarks.hearing_phrases import Case
from mackenzie_models.whisper import SOUND_PLACES, Whisper
from mackenzie_simulation import room
from mackenzie_simulation.wording import Wording
from mackenzie_table.game.hearing import ABOUT
from mackenzie_table.hearing.phrases import phrases_for
from mackenzie_voice import install
from mackenzie_voice.matching import Matcher, PhraseMatch
from mackenzie_voice.sounds import Samples, read_sound
from mackenzie_voice.spectrum import window_of
from mackenzie_voice.vad import extract_speech

SPEECH = DATA / "speech"
Trials = Iterable[tuple[Case, Samples]]


def synthetic(kind: Callable[[Wording], Case], language: str, names: Iterable[str], count: int) -> Trials:
    noise = read_sound(SPEECH / "kitchen.wav")
    for voice in names:
        for number, case in enumerate(hearing_phrases.cases(kind, language, voice, count)):
            rng = np.random.default_rng([number, zlib.crc32(voice.encode())])
            yield case, room.in_a_room(voices.spoken(f"{case.text}.", voice), noise, rng)


def digits(pattern: str = "*.wav") -> Trials:
    return (
        (Case(path.name, "number", path.name[0]), read_sound(path)) for path in sorted(SPEECH.glob(f"digits/{pattern}"))
    )


def talk(abouts: Iterable[str] = ABOUT, most: int | None = None) -> Trials:
    paths = sorted(SPEECH.glob("talk/*.wav"))[:most]
    return ((Case(path.name, about, None), read_sound(path)) for about in abouts for path in paths)


def measure(matcher: Matcher, trials: Trials, language: str = "en", shows_misses: bool = False) -> Counter[str]:
    counts = Counter[str]()
    for case, samples in trials:
        speech, start = extract_speech(samples), time.process_time()
        match = PhraseMatch() if speech is None else matcher.match(speech, phrases_for(ABOUT[case.about], language))
        is_right = match.meaning == case.entry
        milliseconds = round(1000 * (time.process_time() - start))
        counts.update(phrases=1, right=is_right, sure=is_right and match.sure, wrong=match.sure and not is_right)
        counts.update(milliseconds=milliseconds)
        if shows_misses and not (is_right and (match.sure or case.entry is None)):
            figures = f"gap {match.logit_gap:.1f}, posterior {match.posterior:.2f}, cost {match.token_cost:.1f}"
            print(f"  {case.text} -> {match.words} = {match.meaning}{'' if match.sure else '?'} ({figures})")
    return counts


def _sets(tuning: bool, count: int) -> Iterator[tuple[str, str, Trials]]:
    english, german = (voices.TUNING, voices.GERMAN_TUNING) if tuning else (voices.REPORTING, voices.GERMAN_REPORTING)
    for voice in english:
        yield f"cards, {voice}", "en", synthetic(hearing_phrases.card, "en", [voice], count)
    yield "other phrases", "en", synthetic(hearing_phrases.other, "en", english, count // 2)
    yield "German cards", "de", synthetic(hearing_phrases.card, "de", german, count // 2)
    yield "German other phrases", "de", synthetic(hearing_phrases.other, "de", german, count // 2)
    yield "people's digits", "en", digits("*_[01].wav" if tuning else "*.wav")
    yield "people's talk", "en", talk(most=10 if tuning else None)


def _matcher(size: str | None, whole_window: bool) -> Matcher:
    window = partial(window_of, silent_places=2 * SOUND_PLACES) if whole_window else window_of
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
