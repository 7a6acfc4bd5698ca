"""What outlasts a game, as values: the player's choices, and results."""

from dataclasses import dataclass, field

from mackenzie_engine.rules import Rules

LANGUAGES = ("en", "de")


@dataclass(frozen=True)
class Settings:
    language: str | None = None
    """None follows the system."""
    speech: bool = True
    large_view: bool = False
    camera: str | None = None
    profile: str = "default"
    book: str = "default"
    dice_only: bool = False
    rules: Rules = field(default_factory=Rules)
    """For new games, as is `dice_only`."""
    wizard_offered: bool = False


@dataclass(frozen=True)
class Result:
    game: str
    date: str
    mackenzie: int
    player: int
    turns: int
