"""A meter made of text."""

from rich.text import Text


def bar(share: float, width: int, ink: str = "green") -> Text:
    filled = round(share * width)
    return Text.assemble(("█" * filled, ink), ("░" * (width - filled), "dim"))
