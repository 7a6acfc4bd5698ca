"""Prints the phrases that it takes to teach all 110 sides by voice, in an echoing room with kitchen noise."""

import argparse
import os
import tempfile

from mackenzie_table.conversation.questions.box import TeachBox
from mackenzie_table.telling import language
from mackenzie_voice import install
from mackenzie_voice.matching import Matcher
from tests.table.boxes import BoxSeat, whole_box
from tests.voice import voices
from tests.voice.spoken_box import Teacher
from tests.voice.trials import kitchen_noise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", nargs="*", default=voices.REPORTING, help="such as flite:slt")
    language.use("en")
    matcher = Matcher(install.checked_folder())
    print(
        "| Voice | Phrases | Tribes in one | Discoveries in one | Misheard, and taken back | Typed after three tries |"
    )
    print("|---" * 6 + "|")
    for voice in parser.parse_args().voices:
        with tempfile.TemporaryDirectory() as home:
            os.environ["MACKENZIE_HOME"] = home
            seat = BoxSeat()
            teacher = Teacher(seat, matcher, voice, kitchen_noise())
            seat.say(TeachBox())
            counts = teacher.teaches(whole_box())
        cells = voice, teacher.phrases, counts["tribe", 1], counts["discovery", 1], teacher.misheard, teacher.keys
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
