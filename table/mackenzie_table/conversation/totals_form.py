"""The form that ends a game: the player's totals, and what his pile still lacks."""

from mackenzie_engine.cards import Species
from mackenzie_engine.notation import MAX_CARDS, read_totals
from mackenzie_engine.score import Totals
from mackenzie_table.conversation.card_forms import species_options
from mackenzie_table.conversation.forms import Field, Form, Number, Series, Values
from mackenzie_table.conversation.replies import FinalTotals
from mackenzie_table.game.entries import SoFar
from mackenzie_table.game.scoring import Lacking, lacking
from mackenzie_table.game.state import Game
from mackenzie_table.telling import status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.names import card_name


def totals_form(game: Game, so_far: FinalTotals | None = None) -> Form:
    wanted = lacking(game)
    his = _fields("his", _("His points"), _("His species"), _("His tepees"), wanted.everything)
    his = his if wanted.points else his[-1:] if wanted.tepees else []
    values = _values("his", game.totals if game.ended else game.his_totals) | _values(
        "own", game.player or game.your_totals or game.so_far
    )
    values |= _values("his", so_far.his) | _values("own", so_far.player) if so_far else {}
    notes = [*([] if game.player else [status.last_turn(game)]), _what_to_add_up(wanted)]
    return Form(
        "totals",
        his + _own_fields(),
        lambda given: FinalTotals(_totals("own", given), _totals("his", given)),
        _("Score"),
        values,
        notes,
    )


def so_far_form(game: Game) -> Form:
    """The player's standing during the game."""
    return Form(
        "so far", _own_fields(), lambda given: SoFar(_totals("own", given)), _("Save"), _values("own", game.so_far)
    )


def _own_fields() -> list[Field]:
    return _fields("own", _("Your points"), _("Your species"), _("Your tepees"))


def _what_to_add_up(wanted: Lacking) -> str:
    if wanted.everything:
        return _("Add up his whole pile.")
    if wanted.cards:
        return _("Add up only these cards on his pile: {cards}.", cards="; ".join(map(card_name, wanted.cards)))
    return _("I know all of his pile.")


def _fields(whose: str, points: str, species: str, tepees: str, all_cards: bool = True) -> list[Field]:
    some = _("like {example}", example=_("fish bird bird"))
    return [
        Number(f"{whose}-points", points, "points", steps=(1, 10), example=_("on discoveries")),
        Series(f"{whose}-species", species, species_options(), MAX_CARDS, _read_species, example=some),
        Number(
            f"{whose}-tepees", tepees, "tepee", steps=(1, 5), example=_("on all cards") if all_cards else _("on those")
        ),
    ]


def _read_species(text: str) -> tuple[Species, ...]:
    return read_totals(f"0 points {text}").species


def _totals(whose: str, values: Values) -> Totals:
    points, species, tepees = (values.get(f"{whose}-{part}") for part in ("points", "species", "tepees"))
    return Totals(points or 0, tuple(map(Species, species or ())), tepees or 0)


def _values(whose: str, totals: Totals | None) -> dict[str, object]:
    parts = {"points": totals.points, "species": list(totals.species), "tepees": totals.tepees} if totals else {}
    return {f"{whose}-{part}": value for part, value in parts.items()}
