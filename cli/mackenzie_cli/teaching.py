"""The commands that make, adapt and score profiles."""

from dataclasses import replace
from pathlib import Path

import click

from mackenzie_calibration import evaluation, teaching
from mackenzie_calibration import profiles as stored
from mackenzie_calibration.areas import Areas
from mackenzie_calibration.errors import CalibrationError, RelightError, TableError
from mackenzie_calibration.profiles import Profile
from mackenzie_calibration.sheets import read_sheet
from mackenzie_cli import options
from mackenzie_cli.output import complain, emit, on_signals, with_progress
from mackenzie_cli.watching import frames_of, opened
from mackenzie_storage.text import read_json, read_text, without_title
from mackenzie_table.files import settings
from mackenzie_table.files.taught import book_path, load_profile, profile_path
from mackenzie_table.game.records import Settings
from mackenzie_table.telling import trouble
from mackenzie_table.telling.language import _
from mackenzie_vision import pictures
from mackenzie_vision.dice.reader import Reader
from mackenzie_vision.dice.reference import Reference
from mackenzie_vision.errors import SourceError
from mackenzie_vision.sources import Source, ask_permission
from mackenzie_vision.tracking.stills import StillDetector


@click.command()
@click.option(
    "--from", "sheet", type=options.PATH, metavar="SHEET", help="Learn from labelled pictures, without the wizard."
)
@options.camera
@options.profile
@options.listen
@options.lang
def calibrate(sheet: Path | None, camera: str | None, profile: str | None, listen: str | None, lang: str | None) -> int:
    """Teach the program your dice."""
    chosen = options.load_settings(lang)
    path = profile_path(profile, chosen)
    stored.FORMAT.check(path)
    if sheet is None:
        from mackenzie_cli.page import connect, page_at
        from mackenzie_cli.playing import show_screens
        from mackenzie_table.running.host import Host
        from mackenzie_table.running.opening import open_for_calibrating

        ask_permission(camera or chosen.camera)
        page = page_at(listen)
        host = Host(open_for_calibrating(camera, path, chosen, page))
        connect(page, host)
        show_screens(host)
        return 0
    labelled = with_progress(read_sheet(sheet).items(), "Teaching")
    reference = teaching.teach(labelled, lambda fault: complain(trouble.explain(fault)))
    for each in reference.outvoted:
        looks_like = reference.symbols.match(each.symbol).face
        complain(f"a die labelled {each.sample.face} looks just like the face {looks_like}, so its face is not learned")
    samples = reference.samples
    stored.replace_dice(path, samples)
    faces, colours = (sorted({getattr(each, part) for each in samples} - {None}) for part in ("face", "colour"))
    emit(f"Saved {path}: {len(samples)} dice. Faces: {', '.join(faces)}. Colours: {', '.join(colours) or 'none'}.")
    return 0


@click.command()
@click.argument("image", type=options.PATH, required=False)
@options.camera
@options.profile
@options.listen
def relight(image: Path | None, camera: str | None, profile: str | None, listen: str | None) -> None:
    """Adapt a profile to a new light, table or camera position, from one die of each colour."""
    chosen = options.load_settings()
    reference = load_profile(profile, chosen).reference
    if image:
        relit = teaching.relight(reference, pictures.load(image))
    else:
        with opened(camera, chosen, listen, _("Throw one die of each colour.")) as source:
            if source is None:
                raise SourceError("no camera was found: give a picture, or --camera")
            relit = _relight_from(source, reference)
    path = profile_path(profile, chosen)
    stored.change(path, lambda old: replace(old, samples=relit.samples))
    emit(f"Adapted {path} to the new light.")


def _relight_from(source: Source, reference: Reference) -> Reference:
    complain(_("Throw one die of each colour under the camera."))
    stills, failure = StillDetector(0), RelightError("no dice came to rest in {camera}", camera=source.name)
    on_signals(source.close)
    for frame in frames_of(source):
        if stills.is_new(frame):
            try:
                return teaching.relight(reference, frame.picture)
            except RelightError as error:
                failure = error
                if source.live:
                    complain(trouble.explain(error))
    raise failure


@click.command()
@click.argument("sheet", type=options.PATH)
@options.profile
@options.as_json
def evaluate(sheet: Path, profile: str | None, as_json: bool) -> None:
    """Score a profile on a sheet of labelled pictures."""
    reader = Reader(load_profile(profile, options.load_settings()).reference)
    scored = evaluation.evaluate(reader, with_progress(read_sheet(sheet).items(), "Reading"))
    counts, shares = scored.counts(), scored.shares()
    if as_json:
        emit({**counts, "shares": shares, "confusion": {part: scored.confusion(part) for part in ("colour", "face")}})
        return
    for name, count in counts.items():
        emit(f"{name:8}{count:6}" + ("" if shares.get(name) is None else f"{shares[name]:8.1%}"))


@click.command()
@click.argument("file", type=options.PATH, required=False)
@click.option("--find", "image", type=options.PATH, metavar="IMAGE", help="Find them in a picture of the set-up.")
@options.profile
@options.book
def areas(file: Path | None, image: Path | None, profile: str | None, book: str | None) -> None:
    """Find the table's areas in a picture, or set them from JSON: {name: [[x, y], …]}, in picture pixels."""
    chosen = options.load_settings()
    if image and not file:
        marked = _found_in(image, book, chosen, load_profile(profile, chosen).areas)
    elif file and not image:
        marked = _written_in(file)
        load_profile(profile, chosen)
    else:
        raise click.UsageError("Give either a JSON file, or --find with a picture.")
    stored.change(profile_path(profile, chosen), lambda old: Profile(old.samples, marked))
    emit(f"Areas: {', '.join(marked.outlines) or 'none'}.")


def _written_in(file: Path) -> Areas:
    try:
        return Areas.from_json(read_json(without_title(read_text(file))))
    except (ValueError, CalibrationError) as error:
        raise CalibrationError("{path}: {cause}", path=file, cause=error) from None


def _found_in(image: Path, book: str | None, chosen: Settings, earlier: Areas) -> Areas:
    from mackenzie_calibration import books
    from mackenzie_calibration.finding import find_areas
    from mackenzie_table.running.table_search import row_of

    path = book_path(book, chosen)
    if book not in (None, books.DEFAULT_NAME) and not path.exists():
        raise CalibrationError("there is no card book {name}: start it with `mackenzie cards add`", name=repr(book))
    try:
        return find_areas(pictures.load(image), books.reader_of(books.load(path)), row_of, earlier)
    except TableError as error:
        raise CalibrationError("{path}: {cause}", path=image, cause=error) from None


@click.group(invoke_without_command=True)
@click.pass_context
def profiles(context: click.Context) -> None:
    """List, choose and remove profiles."""
    if context.invoked_subcommand is None:
        context.invoke(list_profiles)


@profiles.command("list")
def list_profiles() -> None:
    """List them. A star marks the one in use."""
    chosen, names = options.load_settings().profile, stored.SHELF.names()
    for name in names:
        emit(f"{'*' if name == chosen else ' '} {name}")
    if chosen not in names:
        emit(f"* {stored.BUILT_IN.stem}")


@profiles.command()
@click.argument("name")
def use(name: str) -> None:
    """Use this profile from now on."""
    stored.load(stored.SHELF.named(name))
    settings.change(profile=name)


@profiles.command()
@click.argument("name")
def remove(name: str) -> None:
    """Take a profile off the list. Its file is renamed, not deleted."""
    emit(f"Removed. Its file is now {stored.remove(name)}.")
