"""Teaching the box, and passing a card book on, in words."""

from pathlib import Path

from mackenzie_table.telling.language import _, _n

SIDES = 110
"""The box has 55 cards."""


def offer() -> str:
    return _("Teach me the box: about ten minutes, once.")


def how_to_teach() -> str:
    return _("I pass over the cards that I know. You can stop at any time, and go on another day.")


def progress(sides: int) -> str:
    if sides > SIDES:
        return _("I know {count} sides.", count=sides)
    return _("I know {count} of {all} sides.", count=sides, all=SIDES)


def whose_pictures() -> str:
    return _("A card book holds pictures of the publisher's cards. Pass it only to somebody who owns the game.")


def exported(count: int, path: Path) -> str:
    return _n("Wrote one picture to {path}.", "Wrote {count} pictures to {path}.", count, path=path)


def imported(new: int, offered: int, clashes: int) -> str:
    added = _("Pictures added: {new} of {offered}.", new=new, offered=offered)
    if not (new or clashes):
        return _("Your book has all of these pictures already.")
    return f"{added} {_n('One card has two names.', '{count} cards have two names.', clashes)}" if clashes else added
