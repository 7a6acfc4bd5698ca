"""Makes the scenes, trains the three networks, and writes their ONNX files."""

from dataclasses import replace
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from rich.console import Console
from rich.progress import Progress

from mackenzie_vision.crops import FACE_SIDE, POSE_SIDE

from . import artwork, finder, photos, pose, repainting, scenes, symbol
from .fitting import Training, export

_PARTS, _FINDER_STEPS, _POSE_STEPS, _SYMBOL_STEPS = 13, 11000, 14000, 10000
_ROUGH_STEPS = 2500
_REPAINTINGS = 3
_PRINTS_PER_PART = 500
_FOLDER = click.Path(file_okay=False, path_type=Path)
_EXISTING = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.argument("tables", type=_EXISTING)
@click.option("--from", "earlier", type=_EXISTING, help="Starts from the ONNX files in this folder.")
@click.option("--keep-symbol", is_flag=True, help="Leaves the symbol network as it is.")
@click.option("--clip-art", type=_EXISTING, default=artwork.CLIP_ART, show_default=True)
@click.option("--seed", default=3, show_default=True)
@click.option("--work", type=_FOLDER, default="build/training", help="For scenes and checkpoints. A run resumes.")
@click.option("--out", type=_FOLDER, default="training/weights", show_default=True)
@click.option("--effort", default=1.0, show_default=True, help="Scales the number of scenes and steps.")
def main(
    tables: Path,
    earlier: Path | None,
    keep_symbol: bool,
    clip_art: Path,
    seed: int,
    work: Path,
    out: Path,
    effort: float,
) -> None:
    if not (tables / "train.csv").is_file():
        raise click.BadParameter(f"{tables} has no train.csv")
    work = work / f"seed-{seed}-effort-{effort:g}{'-from-earlier' if earlier else ''}"
    for folder in work, out:
        folder.mkdir(parents=True, exist_ok=True)
    parts, *steps = (max(1, round(effort * full)) for full in (_PARTS, _FINDER_STEPS, _POSE_STEPS, _SYMBOL_STEPS))
    _use_one_core()
    torch.manual_seed(seed)
    with Progress(console=Console(stderr=True)) as progress:
        for part in progress.track(range(parts), description="scenes"):
            scenes.make_part(work, tables, clip_art, seed, part)
        training = _with_repainted_photos(
            Training(scenes.Scenes(work, parts), photos.load(tables), work, seed, progress, earlier)
        )
        finding = finder.train(training, steps[0])
        export(finding, 64, ["maps"], out / "finder.onnx", any_size=True)
        rng, art = np.random.default_rng(seed), artwork.load(clip_art)
        prints = [scenes.print_scene(rng, photos.load(tables), art) for _ in range(parts * _PRINTS_PER_PART)]
        negatives = pose.false_positives(training, finding, prints)
        posing = pose.train(training, steps[1], negatives)
        pose.fine_tune(training, posing, max(1, steps[1] * 3 // 4), negatives)
        export(posing, POSE_SIDE, ["pose"], out / "pose.onnx")
        if not keep_symbol:
            export(symbol.train(training, steps[2]), FACE_SIDE, ["vector", "ink"], out / "symbol.onnx")


def _use_one_core() -> None:
    """The networks are too small to gain much from a second."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _with_repainted_photos(training: Training) -> Training:
    rough = pose.train(training, 0 if training.earlier else _ROUGH_STEPS, [], "rough pose")
    rng = np.random.default_rng(training.seed)
    plain = [repainting.with_tops(photo, rough) for photo in training.photos]
    painted = [repainting.repainted(rng, photo) for photo in plain * _REPAINTINGS]
    return replace(training, photos=plain * 2 + painted)
