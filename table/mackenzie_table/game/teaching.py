"""How far the calibration wizard has come, as a value that views and sentences can go by."""

from dataclasses import dataclass

from mackenzie_engine.dice import Face


@dataclass(frozen=True)
class ThrownDie:
    colour: str | None
    face: str
    sure: bool


@dataclass(frozen=True)
class WizardVerdict:
    passed: bool
    sure: int
    dice: int
    alike: tuple[str, str] | None
    whole_table: bool


@dataclass(frozen=True)
class WizardStep:
    face: Face | None
    """The one to show now, until all are taken."""
    faces: tuple[Face, ...]
    mistake: tuple[str, str] | None
    """Its kind and its subject."""
    flaws: tuple[str, ...]
    throws: tuple[tuple[ThrownDie, ...], ...]
    throws_wanted: int
    verdict: WizardVerdict | None
    not_saved: Exception | None

    @property
    def stage(self) -> int:
        """The wizard's stage, counted from 0: each face, then the free throws, then the verdict."""
        return self.faces.index(self.face) if self.face else len(self.faces) + (self.verdict is not None)
