"""Measurements. Run each from the project's root, as `python -m benchmarks.NAME`."""

from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
