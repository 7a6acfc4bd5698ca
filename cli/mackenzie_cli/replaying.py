"""The command that plays a bug report again."""

from itertools import chain
from pathlib import Path

import click

from mackenzie_cli import options
from mackenzie_cli.reading import report_roll
from mackenzie_table.files import reports
from mackenzie_table.seeing.sights import DiceSight
from mackenzie_table.seeing.table_camera import TableCamera
from mackenzie_vision.dice.reader import Reader


@click.command()
@click.argument("file", type=options.PATH)
@options.as_json
def replay(file: Path, as_json: bool) -> None:
    """Report each roll in a saved bug report, read by the profile that it holds."""
    options.load_settings()
    profile, frames = reports.load(file)
    camera = TableCamera(Reader(profile.reference), profile.areas)
    for frame in chain(frames, [None]):
        for sight in camera.see(frame) if frame else camera.finish():
            if isinstance(sight, DiceSight):
                report_roll(sight.at_rest, camera.tracker, as_json)
