"""The reasons for his choices, in his own words. The engine has noted the facts, and nothing is worked out here."""

from collections.abc import Sequence
from typing import NamedTuple

from mackenzie_engine.cards import CardChoice, Criterion, Discovery, Kind
from mackenzie_engine.dice import BankChoice, Colour, Face
from mackenzie_engine.reasons import HisDieWaited, JournalBank, NoSpace, Reason, RouteChoice, WentFirst
from mackenzie_engine.rules import Rules
from mackenzie_engine.steps import CountsAs, Reclaim
from mackenzie_table.game.needs import Need
from mackenzie_table.game.state import Game
from mackenzie_table.telling import levels, moves
from mackenzie_table.telling.language import _, _n
from mackenzie_table.telling.names import colours, dice_names, name, points, sentence, tepees, which_route
from mackenzie_table.telling.needs import needs_in_words

_NO_SETTING = ""


class Because(NamedTuple):
    words: str
    reading: str | None = None
    """Where the rule sheet is silent: the setting that changes our reading, or an empty name if none does."""


def why(game: Game, needs: Sequence[Need], spoken: bool) -> str:
    """For his last turn, and for the dice that he has asked for since."""
    reasons = [_because(reason, game.rules) for reason in game.turn.reasons]
    reasons += [_fetching(need, need.banks) for need in needs if need.banks]
    sentences = [
        f"{sentence(words)} {_our_reading(reading, spoken)}".strip() for words, reading in dict.fromkeys(reasons)
    ]
    if game.dice_only and game.last:
        sentences.append(_("You keep my cards, so you choose them and place my dice by the rules."))
    nothing = _("I had no choice: each die had just one place.") if game.last else _("I have chosen nothing yet.")
    return " ".join(sentences) or nothing


def _our_reading(setting: str | None, spoken: bool) -> str:
    if not setting:
        return "" if setting is None else _("That is our reading of the rules.")
    label = levels.setting_label(setting)
    text = _('That is our reading of the rules; the setting is "{label}"', label=label)
    return f"{text}." if spoken else f"{text} ({setting})."


def _because(reason: Reason, rules: Rules) -> Because:
    match reason:
        case CardChoice(card, _slot, None):
            rule = moves.discovery_rule(rules) if card.kind is Kind.DISCOVERY else moves.tribe_rule()
            return Because(_("I had only that card to choose from. My rule is: {rule}", rule=rule))
        case CardChoice(Discovery() as card):
            return _discovery(reason, card)
        case CardChoice():
            return _tribe(reason)
        case JournalBank():
            return _journal(reason)
        case HisDieWaited():
            return Because(_("A native goes first to the tribe that already has a die of mine."))
        case RouteChoice(card, 0):
            text = _("The {route} is my main one: the shorter, or else the easier.", route=which_route(card, 0))
            return Because(text, _NO_SETTING)
        case RouteChoice(card):
            return Because(
                _("No die fitted my main route, so I used the {route}.", route=which_route(card, 1)), "one_route"
            )
        case WentFirst(die, rivals):
            text = _(
                "{die} went before {others}, as I go by red, blue, grey.", die=name(die.colour), others=colours(rivals)
            )
            return Because(text, _NO_SETTING)
        case NoSpace(dice, None):
            text = _("No tribe was left for {dice}.") if dice[0].face is Face.NATIVE else _("I had no card for {dice}.")
            return Because(text.format(dice=colours(dice)), _NO_SETTING)
        case NoSpace(dice, _card, barred_by):
            text = (
                _("I could use no space on my card for {dice}.")
                if barred_by
                else _("My card had no free space for {dice}.")
            )
            return Because(text.format(dice=dice_names(dice)), barred_by)
        case CountsAs():
            level = levels.level_name(rules.level, bool(rules.own_changes))
            text = _("That rule is ours, and the level is {level}.", level=level)
            return Because(f"{moves.instruction([reason], rules)} {text}")
        case Reclaim(die):
            return Because(_("Reclaim is switched on, and I rolled {die}.", die=dice_names((die,))))


def _discovery(choice: CardChoice, card: Discovery) -> Because:
    spaces = _n("one space", "{count} spaces", len(card.ranked_routes[0]))
    facts = {
        "count": choice.shortest,
        "spaces": spaces,
        "species": name(card.species),
        "points": points(card.points or 0),
    }
    match choice.decided_by:
        case Criterion.SPACES:
            return Because(_("That discovery had the shortest route: {spaces}.", **facts))
        case Criterion.RARITY:
            return Because(
                _("{count} cards had {spaces}, and this one has the rarest animal: {species}.", **facts), "rarity"
            )
        case Criterion.POINTS:
            return Because(
                _(
                    "{count} cards had {spaces} and no rarer animal, and this one has the most points: {points}.",
                    **facts,
                )
            )
    return Because(
        _("{count} cards had {spaces} and none was better than this, so I took the first.", **facts), _NO_SETTING
    )


def _tribe(choice: CardChoice) -> Because:
    if choice.decided_by is Criterion.SPACES:
        return Because(_("That was the only friendly tribe."))
    is_wary = getattr(choice.card, "wary", False)
    tied = (_("No tribe was friendly") if is_wary else _("{count} tribes were friendly")).format(count=choice.shortest)
    if choice.decided_by is Criterion.TEPEES:
        return Because(
            _("{tied}, and this one has the most: {tepees}.", tied=tied, tepees=tepees(choice.card.tepees or 0))
        )
    return Because(_("{tied} and none had more tepees than this, so I took the first.", tied=tied), _NO_SETTING)


def _banks(banks: BankChoice, colour: Colour) -> str:
    facts = {"bank": name(banks.bank), "dice": _n("one die", "{count} dice", banks.dice), "colour": name(colour)}
    if banks.dice > banks.other_dice:
        return _("{bank} had {dice}, the other {count}", count=banks.other_dice, **facts)
    if banks.by_colour:
        return _("both banks had {dice}, and only {bank} had {colour}", **facts)
    return _("both banks had {dice}, so {bank} counted as the fuller", **facts)


def _journal(reason: JournalBank) -> Because:
    banks, colour = reason.banks, name(reason.colour)
    if banks is None:
        return Because(_("A journal brings a die from the fuller bank. I did not see the banks, so you judged that."))
    text = _("For the {colour} journal, {banks}.", colour=colour, banks=_banks(banks, reason.colour))
    if reason.source is banks.bank:
        return Because(text, _NO_SETTING if banks.dice == banks.other_dice else None)
    result = (
        _("It had no {colour}, so I tried the other.") if reason.source else _("It had no {colour}, so I got none.")
    )
    return Because(f"{text} {result.format(colour=colour)}", "journal_any_bank")


def _fetching(need: Need, banks: BankChoice) -> Because:
    text = f"{needs_in_words([need])} {sentence(_banks(banks, need.colour))}."
    if need.places[0] is banks.bank:
        return Because(text, _NO_SETTING if banks.dice == banks.other_dice else None)
    return Because(f"{text} {_('It had no {colour}.', colour=name(need.colour))}", "take_any_bank")
