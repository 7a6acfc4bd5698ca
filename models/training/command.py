"""Makes the scenes, trains the three networks, and writes their ONNX files."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import cv2
import torch
from rich.console import Console
from rich.progress import Progress

from mackenzie_vision.crops import FACE_SIDE, POSE_SIDE

from . import finder, photos, pose, scenes, symbol
from .fitting import Run, export

_PARTS, _FINDER_STEPS, _POSE_STEPS, _SYMBOL_STEPS = 30, 10000, 22000, 14000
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
    work = work / f"seed-{seed}-effort-{effort:g}"
    for folder in work, out:
        folder.mkdir(parents=True, exist_ok=True)
    parts, *steps = (max(1, round(effort * full)) for full in (_PARTS, _FINDER_STEPS, _POSE_STEPS, _SYMBOL_STEPS))
    _use_one_core()
    pool = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), _use_one_core)
    with pool, Progress(console=Console(stderr=True)) as progress:
        made = pool.map(partial(scenes.make_part, work, tables, seed), range(parts))
        list(progress.track(made, parts, description="scenes"))
        start = partial(_start_run, tables, work, parts, seed)
        symbols = pool.submit(_make_symbol_network, start, steps[2], out)
        run = start(progress)
        finding = finder.train(run, steps[0])
        export(finding, 64, ["maps"], out / "finder.onnx", any_size=True)
        false = pose.false_finds(run, finding)
        posing = pose.train(run, steps[1], false)
        pose.polish(run, posing, max(1, steps[1] // 4), false)
        export(posing, POSE_SIDE, ["pose"], out / "pose.onnx")
        for future in progress.track([symbols], description="symbol, on the other core"):
            future.result()


def _use_one_core() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _start_run(tables: Path, work: Path, parts: int, seed: int, progress: Progress) -> Run:
    torch.manual_seed(seed)
    return Run(scenes.Scenes(work, parts), photos.load(tables), work, seed, progress)


def _make_symbol_network(start: Callable[[Progress], Run], steps: int, out: Path) -> None:
    """A rough pose network of its own straightens the photographs, so that it need not wait for the real one."""
    run = start(Progress(disable=True))
    rough = pose.train(run, max(1, steps // 6), [], "rough pose")
    export(symbol.train(run, steps, rough), FACE_SIDE, ["vector", "ink"], out / "symbol.onnx")
