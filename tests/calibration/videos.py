"""The test videos, which are not part of the project, as poor cameras would show them. That needs ffmpeg."""

import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mackenzie_calibration.profiles import Profile
from mackenzie_table.conversation.events import Ask, Event
from mackenzie_table.files.memory import Memory
from mackenzie_table.game.events import Note, Rolled
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.sources import open_source
from mackenzie_vision.tracking.rolls import RollTracker
from tests.calibration.dice_sets import DATA, taught
from tests.support import Seat

FILMS = Path(tempfile.gettempdir()) / "mackenzie-cameras"
"""They are kept, since making them takes longer than reading them."""
_SHAKE = "crop=iw-{1}:ih-{1}:{1}/2+{0}*sin(t*19):{1}/2+{0}*cos(t*13):exact=1"
_FOCUS = "split[a][b];[b]gblur=sigma={0}[c];[a][c]overlay=enable='lt(mod(t,{1}),{1}/2)'"
_BANDS = "geq=lum='lum(X,Y)*(0.88+0.12*sin(Y/25+T*31))':cb='cb(X,Y)':cr='cr(X,Y)':interpolation=nearest"
POOR_CAMERAS = {
    "as filmed": "",
    "4 frames a second, repeated": "fps=4,fps=30",
    "8 frames a second": "fps=8",
    "frozen for 0.3 s in each throw": "{freezes}",
    "shaking by 2 pixels": _SHAKE.format(2, 16),
    "shaking by 5 pixels": _SHAKE.format(5, 16),
    "noise": "noise=alls=22:allf=t",
    "flicker bands": _BANDS,
    "hunting focus": _FOCUS.format(4, 1.3),
    "dim, warm and noisy": "colorchannelmixer=rr=0.6:gg=0.45:bb=0.3,format=yuv420p,noise=alls=9:allf=t",
    "mirrored, at 10 frames a second, shaking and noisy": f"hflip,fps=10,{_SHAKE.format(3, 16)},noise=alls=12:allf=t",
}
PHONES = {
    "as filmed": "",
    "mirrored": "hflip",
    "turned": "transpose=1",
    "upside down": "hflip,vflip",
    "15 frames a second": "fps=15",
    "half the size": "scale=iw/2:ih/2",
}


@dataclass(frozen=True)
class Throw:
    dice: list[str]
    settled: float
    gone: float


def through(video: Path, effect: str) -> Path:
    if not effect:
        return video
    name = "".join(letter if letter.isalnum() else "-" for letter in f"{video.parent.name} {video.stem} {effect}")
    path = FILMS / f"{name[:180]}.mp4"
    if not path.exists():
        FILMS.mkdir(exist_ok=True)
        encoding = "-an", "-preset", "veryfast", "-crf", "23", "-pix_fmt", "yuv420p", "-f", "mp4"
        draft = path.with_suffix(".part")
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", video, "-vf", effect, *encoding, draft], check=True)
        draft.replace(path)
    return path


def throws_of(kit: str) -> list[Throw]:
    rolls = json.loads((DATA / kit / "rolls.json").read_text())
    return [Throw([" ".join(die) for die in roll["dice"]], roll["settled"], roll["gone"]) for roll in rolls]


def kit_through(kit: str, effect: str) -> Path:
    spells = (f"between(t,{throw.settled - 0.4:.2f},{throw.settled - 0.08:.2f})" for throw in throws_of(kit))
    return through(DATA / kit / "rolls.mp4", effect.replace("{freezes}", f"select='not({'+'.join(spells)})',fps=15"))


def told_in_a_game(kit: str, video: Path) -> Iterator[tuple[float, Event]]:
    """A question about a die is taken back at once, so that the film goes on."""
    seat = Seat(dice_only=True, memory=Memory(Profile(taught(kit).samples)), source=open_source(str(video)))
    while seat.host.step():
        frame = seat.session.camera.frame
        yield from ((frame.time if frame else 0, event) for event in seat.events)
        if seat.game.doubt:
            seat.say("undo")
        seat.events.clear()


def played(kit: str, effect: str) -> tuple[Counter[str], list[float]]:
    """Counts of `right` and `wrong` turns, `questions` and `notes`; and the seconds from rest to each right turn."""
    counts, delays, waiting = Counter[str](), [], throws_of(kit)
    for time, event in told_in_a_game(kit, kit_through(kit, effect)):
        counts.update(questions=isinstance(event, Ask), notes=isinstance(event, Note))
        if isinstance(event, Rolled):
            dice = [str(die) for die in event.dice]
            throw = next((each for each in waiting if each.settled <= time < each.gone + 1 and each.dice == dice), None)
            counts["right" if throw else "wrong"] += 1
            if throw:
                waiting.remove(throw)
                delays.append(time - throw.settled)
    return counts, delays


def real_throws() -> dict[str, list[int]]:
    return {**json.loads((DATA / "photos/throws/faces.json").read_text()), "shaky.mp4": [1, 2, 2, 3, 3]}


def rolls_in(video: str, effect: str) -> list[list[int]]:
    tracker = RollTracker(Reader(taught("photos/throws")))
    source = open_source(str(through(DATA / "photos/throws" / video, effect)))
    looks = [*(tracker.see(frame) for frame in iter(source.read, None)), tracker.finish()]
    rolls = [at_rest.roll for at_rest in looks if at_rest and any(die.solid for die in at_rest.roll)]
    return [sorted(int(die.face) for die in roll if die.solid or die.familiar) for roll in rolls]
