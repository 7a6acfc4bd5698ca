"""Options that several commands share."""

from pathlib import Path

import click

from mackenzie_table.files import settings
from mackenzie_table.game.records import LANGUAGES, Settings
from mackenzie_table.telling import language

PATH = click.Path(path_type=Path, readable=False, allow_dash=True)
profile = click.option("--profile", metavar="P", help="A profile's name or path.")
book = click.option("--book", metavar="B", help="A card book's name or path.")
camera = click.option(
    "--camera", metavar="SOURCE", help="A camera's number or name, a video file, a stream's address, or phone."
)
microphone = click.option(
    "--microphone",
    metavar="NAME|FILE|phone",
    help="Listen: to default, a microphone by name, a WAV file, or the phone.",
)
phone = click.option("--phone", is_flag=True, help="Also serve the game's page, for a phone or tablet.")
listen = click.option("--listen", metavar="HOST:PORT", help="Where the page is served. Port 0 takes a free one.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")
plain = click.option("--plain", is_flag=True, help="Line mode, also for screen readers.")
lang = click.option(
    "--lang", type=click.Choice(LANGUAGES, case_sensitive=False), help="By default, the system's language."
)


def load_settings(tongue: str | None = None) -> Settings:
    """Also sets the language."""
    chosen = settings.load()
    language.use(tongue or chosen.language)
    return chosen
