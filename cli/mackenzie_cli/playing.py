"""The commands about games."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from mackenzie_cli import options
from mackenzie_cli.line_mode import LineMode
from mackenzie_cli.output import Warnings, complain, emit, on_signals, warnings_so_far
from mackenzie_cli.page import connect, page_at, serve_again
from mackenzie_engine import position as engine
from mackenzie_storage.files import write_atomically
from mackenzie_storage.text import read_json, read_text, without_title
from mackenzie_table.files import positions
from mackenzie_table.running.host import Host
from mackenzie_table.running.opening import Options, open_game
from mackenzie_table.telling import language, moves
from mackenzie_table.telling.language import _
from mackenzie_table.telling.trouble import explain
from mackenzie_vision.sources import ask_permission


@contextmanager
def _running(host: Host) -> Iterator[None]:
    host.start()
    try:
        yield
    finally:
        host.stop()
    if host.snapshot.failure:
        raise host.snapshot.failure


def show_screens(host: Host, skips_set_up: bool = False, page_is_known: bool = False) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("the screen needs a terminal; without one, use --plain or --json (or calibrate --from)")
    from mackenzie_tui.app import MacKenzieApp

    app = MacKenzieApp(host, skips_set_up, page_is_known)
    warnings = logging.getLogger("mackenzie")
    for text in warnings_so_far():
        app.warn(text)
    printing, warnings.handlers = warnings.handlers, [Warnings(app.warn)]
    on_signals(app.leave)
    try:
        with _running(host):
            app.run()
    finally:
        warnings.handlers = printing
    if app.failure:
        raise app.failure


def _rule(context: click.Context, parameter: click.Parameter, written: tuple[str, ...]) -> dict[str, str]:
    for each in written:
        if "=" not in each:
            raise click.BadParameter(f"{each[:60]!r} should be NAME=VALUE")
    return {name: value for name, _, value in (each.partition("=") for each in written)}


@click.command()
@options.camera
@click.option("--no-camera", is_flag=True, help="Type his rolls, or have the program roll.")
@options.profile
@options.book
@click.option("--game", type=options.PATH, metavar="FILE", help="The saved game, in place of the usual one.")
@click.option("--new", is_flag=True, help="Start a new game. The old one is kept.")
@click.option("--level", metavar="NAME", help="How well he plays. The command levels lists them.")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", callback=_rule, help="A rule setting.")
@click.option("--dice-only", is_flag=True, help="Leave his cards to the player.")
@click.option("--speech/--no-speech", default=None, help="By default, as in the settings when a terminal is used.")
@options.microphone
@options.phone
@options.listen
@options.lang
@options.plain
@options.as_json
def play(phone: bool, listen: str | None, lang: str | None, plain: bool, as_json: bool, **given: Any) -> None:
    """Play, or resume the saved game."""
    if given["camera"] and given["no_camera"]:
        raise click.UsageError("--camera and --no-camera rule each other out")
    if (level := given.pop("level")) is not None:
        given["rules"]["level"] = level
    chosen = options.load_settings(lang)
    page = page_at(listen)
    has_none = given["no_camera"] or (chosen.no_camera and not given["camera"])
    ask_permission(given["camera"] or chosen.camera, wants_camera=not has_none)
    at_a_terminal, in_lines = sys.stdout.isatty() and not as_json, plain or as_json
    host = Host(open_game(Options(**given, at_a_terminal=at_a_terminal, may_ask=not in_lines), chosen, page))
    page.leads_in = in_lines
    connect(page, host, phone)
    if at_a_terminal and chosen.serves_page:
        serve_again(page, host)
    if not in_lines:
        show_screens(host, page_is_known=chosen.serves_page and not phone)
        return
    with _running(host):
        LineMode(host, as_json).play()


@click.command()
@click.option("--seed", type=click.IntRange(0, 2**63), default=0, help="Picks the game.")
@click.option("--table/--tray", default=True, help="What the camera sees. By default, the whole table.")
@options.phone
@options.listen
@options.lang
@options.plain
@options.as_json
def demo(seed: int, table: bool, phone: bool, listen: str | None, lang: str | None, plain: bool, as_json: bool) -> None:
    """Watch a hands-free game on a simulated table. With the hearing model, the player talks."""
    from mackenzie_cli.simulated import demo_evening, demo_sounds, simulated_game

    chosen, in_lines = options.load_settings(lang), plain or as_json
    page = page_at(listen)
    evening, sounds = demo_evening(seed, table, paced=phone or not in_lines), demo_sounds()
    host, _player = simulated_game(evening, chosen, [] if sounds and not table else None, sounds=sounds, page=page)
    connect(page, host, phone)
    if not in_lines:
        show_screens(host, skips_set_up=not table)
        return
    with _running(host):
        LineMode(host, as_json).watch()


@click.command()
@click.argument("file", type=options.PATH)
@options.lang
def turn(file: Path, lang: str | None) -> int:
    """Play his exact turn on positions, one JSON object a line."""
    language.use(lang or "en")
    text = without_title(read_text(file))
    lines = text.split("\n")
    if text.lstrip().startswith("{") and not text.lstrip().partition("\n")[0].rstrip().endswith("}"):
        with suppress(ValueError):  # One position, spread over lines as an editor leaves it.
            lines = [json.dumps(read_json(text))]
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                after, steps = engine.play(*positions.read_position(read_json(line)))
            except ValueError as error:
                complain(f"{file}, line {number}: {explain(error)}")
                return 2
            emit(positions.position_json(after) | {"steps": moves.instructions(steps, after.rules)})
    return 0


@click.command()
@click.argument("file", type=options.PATH)
@options.lang
def slips(file: Path, lang: str | None) -> None:
    """Write the page of slips to print and cut up, as PDF, PNG or JPEG."""
    from mackenzie_cli.slips_page import FORMATS, page

    options.load_settings(lang)
    if file.suffix.lower() not in FORMATS:
        raise click.UsageError(f"{file} should end in one of {', '.join(FORMATS)}")
    write_atomically(file, page(file.suffix.lower()))
    emit(_("Wrote {file}.", file=file))
