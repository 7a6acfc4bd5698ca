"""The commands that read dice without playing."""

from contextlib import closing
from pathlib import Path

import click

from mackenzie_cli import options
from mackenzie_cli.output import InputFiles, complain, emit, on_signals
from mackenzie_cli.watching import frames_of, opened
from mackenzie_table.files.taught import load_profile
from mackenzie_table.telling import doubts
from mackenzie_table.telling.language import _
from mackenzie_vision import pictures
from mackenzie_vision.clips import Clip
from mackenzie_vision.dice.reader import Reader, SeenDie
from mackenzie_vision.sources import list_cameras
from mackenzie_vision.tracking.rolls import DiceAtRest, RollTracker


def _in_words(dice: list[SeenDie]) -> str:
    named = (" ".join(filter(None, [die.colour, die.face, die.doubt and f"(unsure) [{die.doubt}]"])) for die in dice)
    return ", ".join(named) or "no dice"


@click.command()
@click.argument("images", nargs=-1, required=True)
@options.profile
@options.as_json
def read(images: tuple[str, ...], profile: str | None, as_json: bool) -> int:
    """Read the dice in pictures."""
    reader = Reader(load_profile(profile, options.load_settings()).reference)
    files = InputFiles(images, pictures.load)
    for name, picture in files:
        reading = reader.read(picture)
        emit(
            {"source": name, "dice": [die.as_json() for die in reading.dice]}
            if as_json
            else f"{name}: {_in_words(reading.dice)}"
        )
        if reading.new_light and any(die.possible_colours for die in reading.dice):
            complain(f"{name}: the light or the table is not the profile's; `mackenzie relight` adapts to it")
    return files.status


@click.command()
@click.argument("source")
@options.profile
@click.option(
    "--record", type=options.PATH, metavar="FILE", help="Also write the frames to a .mp4 or .avi, for a bug report."
)
@options.listen
@options.as_json
def watch(source: str, profile: str | None, record: Path | None, listen: str | None, as_json: bool) -> None:
    """Report each roll in a video, or before a camera until Ctrl+C."""
    chosen = options.load_settings()
    taught = load_profile(profile, chosen)
    tracker = RollTracker(Reader(taught.reference))
    shape: tuple[int, ...] = ()
    if record and record.resolve() == Path(source).resolve():
        raise click.UsageError("--record would overwrite the video that is being read")
    task = _("Point the camera at his tray.")
    with closing(Clip(record)) as clip, opened(source, chosen, listen, task) as camera:
        assert camera  # It is None only where none is named.
        on_signals(camera.close)
        for frame in frames_of(camera, persists=True):
            clip.add(frame)
            if frame.picture.shape != shape and "roll" in taught.areas.outlines:
                shape = frame.picture.shape
                tracker.limit_to(taught.areas.rolling_mask(shape[1], shape[0]))
            report_roll(tracker.see(frame), tracker, as_json)
        report_roll(tracker.finish(), tracker, as_json)


def report_roll(at_rest: DiceAtRest | None, tracker: RollTracker, as_json: bool) -> None:
    if at_rest is None:
        return
    dice = [die for die in at_rest.roll if tracker.is_in_area(die.centre) and (die.solid or die.familiar)]
    if any(die.solid for die in dice):
        in_words = f"{at_rest.time:.1f} s: {_in_words(dice)}"
        emit({"time": round(at_rest.time, 3), "dice": [die.as_json() for die in dice]} if as_json else in_words)
    if at_rest.trouble:
        complain(f"{at_rest.time:.1f} s: {doubts.unread(at_rest.trouble)}")


@click.command()
@options.as_json
def cameras(as_json: bool) -> None:
    """List the computer's cameras."""
    found = list_cameras()
    for camera in found:
        emit({"number": camera.number, "name": camera.name} if as_json else f"{camera.number}: {camera.name}")
    if not found:
        complain("no camera was found; your phone works too, as --camera phone")
