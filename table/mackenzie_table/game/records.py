"""What outlasts a game, as values: the player's choices, and results."""

from dataclasses import dataclass, field

from mackenzie_engine.errors import BadSettingError
from mackenzie_engine.rules import Rules

LANGUAGES = ("en", "de")
SPEECH_SPEEDS = range(50, 201)


@dataclass(frozen=True)
class Settings:
    language: str | None = None
    """Switches the language. With None, the system's is used."""
    speech: bool = True
    speech_speed: int = 100
    """In percent of the voice's usual speed."""
    always_explain: bool = False
    """He says every move in full, and not only the first of its kind."""
    microphone: str | None = None
    """None: he does not listen."""
    large_view: bool = False
    camera: str | None = None
    profile: str = "default"
    book: str = "default"
    dice_only: bool = False
    rules: Rules = field(default_factory=Rules)
    """For new games, as is `dice_only`."""
    wizard_offered: bool = False
    """Nothing reads it. It is here because stored settings have it."""


def read_speed(written: object) -> int:
    digits = str(written).strip().removesuffix("%").strip().removesuffix(".0")
    if digits not in map(str, SPEECH_SPEEDS):
        raise BadSettingError(written)
    return int(digits)


@dataclass(frozen=True)
class Result:
    game: str
    date: str
    mackenzie: int
    player: int
    turns: int
