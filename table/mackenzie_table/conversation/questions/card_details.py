"""At the scoring: a card on his pile was given without its points, species or tepees."""

from dataclasses import dataclass, replace

from mackenzie_engine.cards import Card, Discovery, Kind, Tribe
from mackenzie_engine.errors import AmbiguousCardError, NotACardError, RuleError
from mackenzie_engine.notation import read_card
from mackenzie_table.conversation.forms import Form
from mackenzie_table.conversation.question import Effects, Question
from mackenzie_table.conversation.replies import Details, Missing, Reply
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.conversation.totals_form import totals_form
from mackenzie_table.conversation.typed import begins_with_a_die
from mackenzie_table.game import scoring
from mackenzie_table.game.entries import Detail
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import About
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import card_name, tribe_name

DETAILS = {
    Kind.DISCOVERY: Topic("<discovery details>", N_("four points, one tepee"), prompt="sums"),
    Kind.TRIBE: Topic("<tribe details>", N_("two tepees"), prompt="sums"),
}
MISSING = Topic("<sums missing>")


@dataclass(frozen=True)
class CardDetails(Question):
    card: Card

    def about(self) -> About:
        return About.CARD

    def words(self) -> str:
        if isinstance(self.card, Tribe):
            return _("How many tepees has the {tribe} on my pile?", tribe=tribe_name(self.card))
        return _("On my pile: {card}. What are its points, species and tepees?", card=card_name(self.card))

    def example(self) -> str:
        one = "t2" if isinstance(self.card, Tribe) else _("4 bird t1")
        several = len(scoring.lacking(self.game).cards) > 1
        return _("{one}, or the sums for all such cards: missing 9 bird t5", one=one) if several else one

    def form(self) -> Form:
        return totals_form(self.game)

    def topics(self) -> tuple[Topic, ...]:
        return DETAILS[self.card.kind], MISSING

    def read(self, line: str) -> Reply | None:
        return None if begins_with_a_die(line) else Detail(_completed(self.card, line))

    def answer(self, reply: Reply) -> Effects | None:
        match reply, self.card:
            case Details(totals), Tribe() as tribe:
                return [Detail(replace(tribe, tepees=totals.tepees))]
            case Details(totals), Discovery(routes):
                return [Detail(Discovery(routes, totals.points, next(iter(totals.species), None), totals.tepees))]
            case Missing(totals), _:
                return scoring.completing(self.game, totals)
        return None


def _completed(card: Card, line: str) -> Card:
    """The card with its details, from a line that holds the whole card or only what it lacks."""
    is_bare_count = card.kind is Kind.TRIBE and line.isdecimal()
    # A route letter would lengthen the known route, so a line that can be the whole card is read as that.
    for text in (f"{card} t{line}",) if is_bare_count else (line, f"{card} {line}"):
        try:
            whole = read_card(text, card.kind)
        except AmbiguousCardError:
            raise
        except RuleError:
            continue
        if whole.complete:
            return whole
        raise NotNowError(Reason.STILL_INCOMPLETE)
    raise NotACardError(line)
