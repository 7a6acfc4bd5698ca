"""Plays a film with the built program as a user has it: moved to another folder, and with no Python on the path."""

import json
import os
import shutil
import ssl
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from tests.films import Hands, write_video

APP = Path(__file__).parents[1] / "dist" / "MacKenzie"
ROLLS = "red footprints, blue journal, grey native", "red horseshoe, blue footprints, grey journal"
KEPT = "SYSTEMROOT", "TEMP", "TMP", "USERPROFILE", "HOME", "MACKENZIE_HEARING_MODEL"
"""What stays of the environment. With a hearing model, and flite to speak, listening is tried too."""
PATIENCE = 120


def check(what: str, is_so: object, told: object) -> None:
    if not is_so:
        sys.exit(f"FAILED: {what}\n{told}")
    print(f"ok: {what}")


def main(folder: Path) -> None:
    program = shutil.copytree(APP, folder / "Meine Spiele ä", symlinks=True) / "mackenzie"
    spoken = folder / "card.wav"
    if "MACKENZIE_HEARING_MODEL" in os.environ:
        subprocess.run(["flite", "-voice", "slt", "-t", "two rivers, one mountain, four points", spoken], check=True)
    for name in os.environ.keys() - KEPT:
        del os.environ[name]
    os.environ |= {"PATH": "", "MACKENZIE_HOME": str(folder / "data"), "LANGUAGE": "en"}
    os.chdir(folder)

    def run(*arguments: object, typed: str = "") -> str:
        command = [str(part) for part in (program, *arguments)]
        done = subprocess.run(command, input=typed.encode(), capture_output=True, timeout=PATIENCE)
        check(f"mackenzie {arguments[0]} ends well", done.returncode == 0, done.stderr.decode(errors="replace"))
        return done.stdout.decode(errors="replace")

    if sys.platform != "win32":
        from tests.terminal import Terminal

        screen = Terminal([program, "--no-speech"] + ["--no-camera"] * (sys.platform == "darwin"))  # A Mac would ask.
        check("it shows its first screen", screen.until("Quit"), "")
        screen.quit()

    film = write_video(folder / "film.mp4", Hands().turns(*ROLLS))
    told = run("play", "--json", "--dice-only", "--camera", film, typed="yes\n" * 4 + "end 9\nhis 5\n")
    events = [json.loads(line) for line in told.splitlines()]
    rolls = [each["dice"] for each in events if each["event"] == "roll"]
    read = tuple(", ".join(f"{die['colour']} {die['face']}" for die in dice) for dice in rolls)
    check("it plays the film's throws", read == ROLLS, told)
    check("it keeps the result", '"player": 9' in run("history", "--json"), told)
    check("it speaks German", "Entdecker" in run("levels", "--lang", "de"), "")
    if "MACKENZIE_HEARING_MODEL" in os.environ:
        check("it hears", "RRM 4" in run("hear", spoken, "--about", "discovery"), "")

    command = [str(program), "play", "--json", "--no-camera", "--phone", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        url = next(json.loads(line)["url"] for line in game.stdout or () if b'"url"' in line)
        own_certificate = urllib.request.HTTPSHandler(context=ssl._create_unverified_context())
        page = urllib.request.build_opener(urllib.request.ProxyHandler({}), own_certificate).open(url).read()
        game.communicate(b"quit\n", PATIENCE)
    check("it serves the page", b"main.js" in page, page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        main(Path(temporary))
