"""Teaching the box, and passing a card book on, in words."""

from pathlib import Path

from mackenzie_table.telling.language import _, _n


def whose_pictures() -> str:
    return _("A card book holds pictures of the publisher's cards. Pass it only to somebody who owns the game.")


def exported(count: int, path: Path) -> str:
    return _n("Wrote one picture to {path}.", "Wrote {count} pictures to {path}.", count, path=path)


def imported(new: int, offered: int, clashes: int) -> str:
    added = _("Pictures added: {new} of {offered}.", new=new, offered=offered)
    if not (new or clashes):
        return _("Your book has all of these pictures already.")
    return f"{added} {_n('One card has two names.', '{count} cards have two names.', clashes)}" if clashes else added
