"""Sets of recordings with known meanings, and how many of them are heard rightly."""

import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from mackenzie_simulation.room import SPEECH_LEVEL, echoing, loudness, silence
from mackenzie_simulation.wording import Wording
from mackenzie_table.hearing.phrases import ABOUT, expectation_for
from mackenzie_voice.matching import Matcher, PhraseMatch, Phrases
from mackenzie_voice.microphones import AudioChunk
from mackenzie_voice.recognizer import Expectation, Recognizer
from mackenzie_voice.sounds import RATE, Samples, read_sound
from tests.support import SHARED
from tests.voice import cases, voices
from tests.voice.cases import Case
from tests.voice.own_words import SITUATIONS, is_meant

NOISE_SHARE = 10 ** (-15 / 20)
"""Noise lies 15 dB below speech."""
SPEECH = SHARED / "data" / "speech"
Trials = Iterable[tuple[Case, Samples]]


def kitchen_noise() -> Samples:
    """At the right level for a `Room`."""
    noise = read_sound(SPEECH / "kitchen.wav")
    return noise * (SPEECH_LEVEL * NOISE_SHARE / loudness(noise))


def in_a_room(speech: Samples, noise: Samples, rng: np.random.Generator, before: float = 0.5) -> Samples:
    """With an echo and a stretch of `noise`, which begins so many seconds `before` it."""
    heard = echoing(speech, rng, rng.uniform(0.3, 0.6), rng.uniform(0.5, 1.0))
    level = loudness(heard[: len(speech)])
    heard = np.concatenate([silence(0.5), heard, silence(0.5)])
    earlier = round((before - 0.5) * RATE)
    stretch = np.resize(np.roll(noise, earlier - rng.integers(len(noise))), earlier + len(heard))
    mixed = stretch * level / loudness(stretch[-len(heard) :]) * NOISE_SHARE
    mixed[-len(heard) :] += heard
    return mixed * np.float32(rng.uniform(0.05, 0.8) / np.abs(mixed).max())


def said_by(voice: str, said: Iterable[Case], before: float = 0.5) -> Trials:
    noise = read_sound(SPEECH / "kitchen.wav")
    for number, case in enumerate(said):
        rng = np.random.default_rng([number, zlib.crc32(voice.encode())])
        yield case, in_a_room(voices.spoken(case.sentence, voice), noise, rng, before)


def synthetic(
    kind: Callable[[Wording], Case], language: str, names: Iterable[str], count: int, before: float = 0.5
) -> Trials:
    for voice in names:
        yield from said_by(voice, cases.seeded(kind, language, voice, count), before)


def digits(pattern: str = "*.wav", before: float = 0) -> Trials:
    for path in sorted(SPEECH.glob(f"digits/{pattern}")):
        yield Case(path.name, "number", path.name[0]), _after_noise(path, before)


def talk(abouts: Iterable[str] = ABOUT, most: int | None = None, before: float = 0) -> Trials:
    paths = sorted(SPEECH.glob("talk/*.wav"))[:most]
    return ((Case(path.name, about, None), _after_noise(path, before)) for about in abouts for path in paths)


def _after_noise(path: Path, seconds: float) -> Samples:
    """The recording as it is, since it has a room of its own."""
    speech, noise = read_sound(path), read_sound(SPEECH / "kitchen.wav")
    stretch = np.resize(np.roll(noise, zlib.crc32(path.name.encode())), round(seconds * RATE))
    return np.concatenate([stretch * (loudness(speech) * NOISE_SHARE / loudness(noise)), speech])


def measure(
    matcher: Matcher,
    trials: Trials,
    language: str = "en",
    shows_misses: bool = False,
    limited: Callable[[Phrases], Phrases] = lambda phrases: phrases,
    unasked: float = 0,
) -> Counter[str]:
    """Listens to each recording as to a microphone. For the first `unasked` seconds only the detector runs."""
    counts = Counter[str]()
    for case, samples in trials:
        wanted, start = expectation_for(SITUATIONS[case.about], language), time.process_time()
        wanted = replace(wanted, phrases=limited(wanted.phrases), by_name=limited(wanted.by_name))
        matches = _listen(matcher, wanted, *np.split(samples, [round(unasked * RATE)]))
        right = [each for each in matches if each.meaning and is_meant(case, each.meaning)]
        others = [each for each in matches if each.meaning and each not in right]
        is_sure, is_wrong = any(each.sure for each in right), any(each.sure for each in others)
        counts.update(phrases=1, right=bool(right) if case.entry else not others, sure=is_sure, wrong=is_wrong)
        counts.update(sorry=any(each.is_miss for each in matches))
        counts.update(milliseconds=round(1000 * (time.process_time() - start)))
        if shows_misses and (is_wrong or (not is_sure if case.entry else matches)):
            print(f"  {case.text} -> {'; '.join(map(_described, matches))}")
    return counts


def _listen(matcher: Matcher, wanted: Expectation, lead_in: Samples, rest: Samples) -> list[PhraseMatch]:
    """A phrase that goes on after a pause replaces its beginning."""
    expectation, matches = None, list[PhraseMatch]()
    recognizer = Recognizer(matcher, lambda: expectation)
    assert not list(recognizer.feed(AudioChunk(lead_in), is_late=True))
    expectation = wanted
    for said in chain(recognizer.feed(AudioChunk(rest), is_late=True), recognizer.finish()):
        matches[len(matches) - said.replaces :] = [said.match]
    return matches


def noise_alone(minutes: float = 3) -> Trials:
    noise = np.resize(kitchen_noise(), round(60 * minutes * RATE))
    return ((Case("kitchen noise", about, None), np.roll(noise, RATE * len(about))) for about in ABOUT)


def _described(match: PhraseMatch) -> str:
    entry = f"{match.meaning.entry}{'?' * (not match.sure)}" if match.meaning else "a miss"
    figures = f"gap {match.logit_gap:.1f}, posterior {match.posterior:.2f}, cost {match.token_cost:.1f}"
    return f"{match.words} = {entry} ({figures})"
