"""Checks that every dependency comes as a wheel, on each system and Python that docs/developers/building.md promises.

It installs nothing. It asks uv, because pip reads a dependency's conditions as they are on the system that it runs on.
"""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLATFORMS = {
    "Windows 10 or 11, x64": "x86_64-pc-windows-msvc",
    "macOS 13, Apple silicon": "aarch64-apple-darwin",
    "macOS 14 or later, Apple silicon": "aarch64-apple-darwin",
    "macOS 13 or later, Intel": "x86_64-apple-darwin",
    "Linux with glibc 2.28 or later, x64": "x86_64-manylinux_2_28",
    "Linux with glibc 2.28 or later, Arm": "aarch64-manylinux_2_28",
}
"""The systems in the docs' table, and uv's names for them."""
EXTRAS_FOR_DEVELOPERS = "lint", "training"
SHOWN = "opencv-python", "onnxruntime"


def promises(page: str) -> list[tuple[str, str]]:
    """Each system and Python, from rows like `| Windows 10 or 11, x64 | 3.11 to 3.14 |`."""
    rows = re.findall(r"^\| ([^|]+) \| 3\.(\d+) to 3\.(\d+) \|", page, re.MULTILINE)
    return [(system, f"3.{minor}") for system, first, last in rows for minor in range(int(first), int(last) + 1)]


def resolve(project: Path, system: str, python: str) -> subprocess.CompletedProcess[str]:
    """The newest versions that have wheels, which is what `pip install --prefer-binary` takes."""
    extras = tomllib.loads(project.read_text(encoding="utf-8"))["project"]["optional-dependencies"]
    command = [sys.executable, "-m", "uv", "pip", "compile", str(project), "--only-binary=:all:", "--no-annotate"]
    command += [f"--python={sys.executable}", f"--python-platform={PLATFORMS[system]}", f"--python-version={python}"]
    command += [f"--extra={extra}" for extra in extras if extra not in EXTRAS_FOR_DEVELOPERS]
    mac = re.match(r"macOS (\d+)", system)
    target = {"MACOSX_DEPLOYMENT_TARGET": f"{mac[1]}.0"} if mac else {}
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | target)


def main() -> int:
    promised = promises((ROOT / "docs/developers/building.md").read_text(encoding="utf-8"))
    failed = 0
    for system, python in promised:
        result = resolve(ROOT / "pyproject.toml", system, python)
        if result.returncode == 0:
            chosen = (line for line in result.stdout.splitlines() if line.partition("==")[0] in SHOWN)
            print(f"ok     {system}, Python {python}: {', '.join(chosen)}", flush=True)
        else:
            print(f"FAILED {system}, Python {python}:\n{result.stderr}", flush=True)
            failed += 1
    print(f"{len(promised) - failed} of {len(promised)} resolve.")
    return 1 if failed or not promised else 0


if __name__ == "__main__":
    sys.exit(main())
