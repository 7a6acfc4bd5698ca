"""Sets of recordings with known meanings, and how many of them are heard rightly."""

import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from mackenzie_simulation.room import SPEECH_LEVEL, echoing, loudness, silence
from mackenzie_simulation.wording import Wording
from mackenzie_table.hearing.phrases import ABOUT, phrases_for
from mackenzie_voice.matching import Matcher, PhraseMatch
from mackenzie_voice.sounds import Samples, read_sound
from mackenzie_voice.vad import extract_speech
from tests.support import SHARED
from tests.voice import cases, voices
from tests.voice.cases import Case

NOISE_SHARE = 10 ** (-15 / 20)
"""Noise lies 15 dB below speech."""
SPEECH = SHARED / "data" / "speech"
Trials = Iterable[tuple[Case, Samples]]


def kitchen_noise() -> Samples:
    """At the right level for a `Room`."""
    noise = read_sound(SPEECH / "kitchen.wav")
    return noise * (SPEECH_LEVEL * NOISE_SHARE / loudness(noise))


def in_a_room(speech: Samples, noise: Samples, rng: np.random.Generator) -> Samples:
    """With an echo, half a second before and after, and a stretch of `noise`."""
    heard = echoing(speech, rng, rng.uniform(0.3, 0.6), rng.uniform(0.5, 1.0))
    level = loudness(heard[: len(speech)])
    heard = np.concatenate([silence(0.5), heard, silence(0.5)])
    stretch = np.resize(np.roll(noise, -rng.integers(len(noise))), len(heard))
    heard += stretch * level / loudness(stretch) * NOISE_SHARE
    return heard * np.float32(rng.uniform(0.05, 0.8) / np.abs(heard).max())


def synthetic(kind: Callable[[Wording], Case], language: str, names: Iterable[str], count: int) -> Trials:
    noise = read_sound(SPEECH / "kitchen.wav")
    for voice in names:
        for number, case in enumerate(cases.seeded(kind, language, voice, count)):
            rng = np.random.default_rng([number, zlib.crc32(voice.encode())])
            yield case, in_a_room(voices.spoken(f"{case.text}.", voice), noise, rng)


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
        entry = match.meaning and match.meaning.entry
        is_right = entry == case.entry
        milliseconds = round(1000 * (time.process_time() - start))
        counts.update(phrases=1, right=is_right, sure=is_right and match.sure, wrong=match.sure and not is_right)
        counts.update(milliseconds=milliseconds)
        if shows_misses and not (is_right and (match.sure or case.entry is None)):
            figures = f"gap {match.logit_gap:.1f}, posterior {match.posterior:.2f}, cost {match.token_cost:.1f}"
            print(f"  {case.text} -> {match.words} = {entry}{'' if match.sure else '?'} ({figures})")
    return counts
