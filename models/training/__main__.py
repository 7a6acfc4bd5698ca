"""Makes the scenes, trains the three networks in turn, and writes their ONNX files."""

import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads only spin on matrices this small.

import click
import cv2
import torch
from rich.console import Console
from rich.progress import Progress

from mackenzie_vision.crops import FACE_SIDE, POSE_SIDE

from . import finder, photos, pose, scenes, symbol
from .fitting import Run, export

_PARTS, _FINDER_STEPS, _POSE_STEPS, _SYMBOL_STEPS = 30, 14000, 24000, 14000
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("tables", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seed", default=1, show_default=True)
@click.option("--work", type=_FOLDER, default="build/training", help="For scenes and checkpoints. A run resumes.")
@click.option("--out", type=_FOLDER, default="models/mackenzie_models", show_default=True)
@click.option("--effort", default=1.0, show_default=True, help="Scales the number of scenes and steps.")
def main(tables: Path, seed: int, work: Path, out: Path, effort: float) -> None:
    if not (tables / "train.csv").is_file():
        raise click.BadParameter(f"{tables} has no train.csv")
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    work = work / f"seed-{seed}-effort-{effort:g}"
    for folder in work, out:
        folder.mkdir(parents=True, exist_ok=True)
    parts, *steps = (max(1, round(effort * full)) for full in (_PARTS, _FINDER_STEPS, _POSE_STEPS, _SYMBOL_STEPS))
    with Progress(console=Console(stderr=True)) as progress:
        for part in progress.track(range(parts), description="scenes"):
            scenes.make_part(work, tables, seed, part)
        run = Run(scenes.Scenes(work, parts), photos.load(tables), work, seed, progress)
        torch.manual_seed(seed)
        finding = finder.train(run, steps[0])
        export(finding, 64, ["maps"], out / "finder.onnx", any_size=True)
        posing = pose.train(run, steps[1], finding)
        export(posing, POSE_SIDE, ["pose"], out / "pose.onnx")
        export(symbol.train(run, steps[2], posing), FACE_SIDE, ["vector", "ink"], out / "symbol.onnx")


if __name__ == "__main__":
    main()
