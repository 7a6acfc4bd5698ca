"""Talking over him, with his voice 10 dB below the player's in a noisy room, and his speech alone."""

import argparse
import os
import random
import tempfile
import time
from collections import Counter

from mackenzie_table.telling import language
from mackenzie_voice import install
from mackenzie_voice.matching import Matcher
from tests.voice import voices
from tests.voice.interruptions import Monologue
from tests.voice.own_words import wordings
from tests.voice.trials import kitchen_noise, talk

_HIS_VOICES = "espeak:en", "flite:rms"
"""His usual voice on Linux, and a more human one."""
_COLUMNS = "phrases", "stopped", "right", "sure", "wrong"


def interrupted(matcher: Matcher, tuning: bool) -> None:
    chance = random.Random(0)
    named = [case for case in wordings("tuning" if tuning else "held-back") if case.about == "nothing"]
    players = voices.TUNING if tuning else voices.REPORTING
    print("| His voice | Interruptions | He stopped | And understood | Sure | Sure and wrong | Seconds to his name |")
    print("|---" * 7 + "|")
    for first, his_voice in enumerate(_HIS_VOICES):
        monologue, counts = Monologue(matcher, kitchen_noise(), his_voice), Counter[str]()
        monologue.passes(60, he_speaks=False)
        for number, case in enumerate(named, first):
            sound = voices.spoken(case.sentence, players[number % len(players)])
            counts += monologue.interrupts(case, sound, after=chance.uniform(1, 5))
        seconds = counts["milliseconds"] / counts["stopped"] / 1000
        print(f"| {his_voice} |", " | ".join(str(counts[key]) for key in _COLUMNS), f"| {seconds:.1f} |", flush=True)


def talked_over(matcher: Matcher) -> None:
    monologue, counts = Monologue(matcher, kitchen_noise(), _HIS_VOICES[0]), Counter[str]()
    for case, sound in talk(["nothing"]):
        counts += monologue.interrupts(case, sound, after=10)
    print(f"\nOf {counts['phrases']} people who talk over him, {counts['stopped']} stop him.")


def alone(matcher: Matcher, minutes: float) -> None:
    print("\n| His voice alone | Minutes | He stopped | Phrases heard | % of a core |\n" + "|---" * 5 + "|")
    for his_voice in _HIS_VOICES:
        monologue, start = Monologue(matcher, kitchen_noise(), his_voice), time.process_time()
        monologue.passes(60 * minutes / len(_HIS_VOICES))
        load = 100 * (time.process_time() - start) / monologue.room.time
        cells = his_voice, round(monologue.room.time / 60), len(monologue.hushed_at), len(monologue.heard), round(load)
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the voices and wordings to tune with")
    parser.add_argument("--minutes", type=float, default=60, help="of his speech alone")
    given = parser.parse_args()
    language.use("en")
    matcher = Matcher(install.checked_folder())
    with tempfile.TemporaryDirectory() as home:
        os.environ["MACKENZIE_HOME"] = home
        interrupted(matcher, given.tuning)
        talked_over(matcher)
        alone(matcher, given.minutes)


if __name__ == "__main__":
    main()
