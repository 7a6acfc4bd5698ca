"""What outlasts a game, as values: the player's choices, and results."""

from dataclasses import dataclass, field

from mackenzie_engine.dice import Colour, Face
from mackenzie_engine.errors import BadSettingError
from mackenzie_engine.rules import Rules
from mackenzie_engine.score import Totals

SIDES = "mackenzie", "player"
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
    remarks: bool = True
    """He remarks on the race now and then."""
    microphone: str | None = None
    """None: he does not listen."""
    large_view: bool = False
    camera: str | None = None
    no_camera: bool = False
    """The player has said that there is none. With neither this nor a `camera`, the next start asks."""
    serves_page: bool = False
    """The page has been served, so each start in a terminal serves it again."""
    page_here: bool = False
    """It has been opened on this computer, too."""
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
class Parts:
    """Of one side's score: the points on cards, those for species sets, and the number of tepees."""

    points: int
    species: int
    tepees: int

    @classmethod
    def of(cls, totals: Totals) -> "Parts":
        return cls(totals.points, totals.set_points, totals.tepees)


@dataclass(frozen=True)
class Result:
    game: str
    date: str
    mackenzie: int
    player: int
    turns: int
    level: str | None = None
    """None in a result of version 1, which has none of what follows either."""
    parts: dict[str, Parts] | None = None
    """For each of the `SIDES`."""
    own_rules: bool = False
    """The player had changed a setting of the level, or changed the level during the game."""
    faces: dict[Colour, dict[Face, int]] = field(default_factory=dict)
    """How often each was thrown with real dice."""

    @property
    def outcome(self) -> int:
        """1 if the player won, -1 if they lost, and 0 for a draw."""
        return (self.player > self.mackenzie) - (self.player < self.mackenzie)
