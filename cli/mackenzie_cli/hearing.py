"""The commands about listening."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from mackenzie_cli import options
from mackenzie_cli.output import complain, emit
from mackenzie_cli.wildcards import expanded
from mackenzie_table.hearing.phrases import ABOUT, phrases_for
from mackenzie_table.telling import language, trouble
from mackenzie_table.telling.language import _
from mackenzie_voice import install as model
from mackenzie_voice.devices import list_microphones
from mackenzie_voice.errors import VoiceError
from mackenzie_voice.matching import Matcher, PhraseMatch
from mackenzie_voice.sounds import read_sound
from mackenzie_voice.vad import extract_speech


@click.command()
@click.argument("sounds", nargs=-1, required=True)
@click.option("--about", type=click.Choice(list(ABOUT)), required=True, help="The question that is open.")
@options.lang
@options.as_json
def hear(sounds: tuple[str, ...], about: str, lang: str | None, as_json: bool) -> int:
    """Hear one phrase in each WAV file."""
    options.load_settings(lang)
    matcher, status = Matcher(model.checked_folder()), 0
    phrases = phrases_for(ABOUT[about], language.current())
    for name in expanded(sounds):
        try:
            speech = extract_speech(read_sound(Path(name)))
        except VoiceError as error:
            complain(trouble.explain(error))
            status = 2
            continue
        match = PhraseMatch() if speech is None else matcher.match(speech, phrases)
        entry = match.meaning.entry if match.meaning else None
        in_words = _("nothing") if entry is None else entry + ("" if match.sure else f" {_('(unsure)')}")
        emit({"source": name, "entry": entry, "sure": match.sure} if as_json else f"{name}: {in_words}")
    return status


@click.group()
def voice() -> None:
    """Get the hearing model, and list the microphones."""


@voice.command()
@click.option("--from", "source", type=options.PATH, metavar="FOLDER", help="Take its files from here.")
def install(source: Path | None) -> None:
    """Download the hearing model from huggingface.co."""
    options.load_settings()
    if not (source or model.is_installed()):
        notice = _("Downloading {model} ({size} MB) from huggingface.co.", model=model.REPOSITORY, size=model.MEGABYTES)
        click.echo(notice, err=True)
    with _progress_bar() as progress:
        model.install(source, progress)
    emit(_("The hearing model is in {path}.", path=model.folder()))


@voice.command()
@options.as_json
def microphones(as_json: bool) -> None:
    """List the computer's microphones."""
    options.load_settings()
    names = list_microphones()
    for name in names:
        emit({"name": name} if as_json else name)
    if not names:
        complain(_("No microphone was found."))


@contextmanager
def _progress_bar() -> Iterator[model.Progress]:
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(f"{model.MEGABYTES} MB", total=1)
        yield lambda share: bar.update(task, completed=share)
