"""The commands about listening."""

from pathlib import Path

import click

from mackenzie_cli import options
from mackenzie_cli.output import InputFiles, complain, emit, progress_bar
from mackenzie_table.hearing.phrases import ABOUT, phrases_for
from mackenzie_table.telling import language
from mackenzie_table.telling.language import _
from mackenzie_voice import install as model
from mackenzie_voice.devices import list_microphones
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
    matcher, files = Matcher(model.checked_folder()), InputFiles(sounds, read_sound)
    phrases = phrases_for(ABOUT[about], language.current())
    for name, sound in files:
        speech = extract_speech(sound)
        match = PhraseMatch() if speech is None else matcher.match(speech, phrases)
        entry = match.meaning.entry if match.meaning else None
        in_words = _("nothing") if entry is None else entry + ("" if match.sure else f" {_('(unsure)')}")
        emit({"source": name, "entry": entry, "sure": match.sure} if as_json else f"{name}: {in_words}")
    return files.status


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
    with progress_bar(f"{model.MEGABYTES} MB") as progress:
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
