"""He takes a card from one of the rows."""

from dataclasses import dataclass

from mackenzie_engine.cards import Kind, Tribe
from mackenzie_engine.notation import fold, read_card, read_cards
from mackenzie_table.conversation.card_forms import TRIBES, discovery_form, tribe_options
from mackenzie_table.conversation.forms import Form, Option
from mackenzie_table.conversation.matching import NONE_WORDS
from mackenzie_table.conversation.question import Options, Question
from mackenzie_table.conversation.replies import Reply
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.conversation.typed import begins_with_a_die
from mackenzie_table.game.entries import Answer
from mackenzie_table.game.state import About
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.moves import discovery_rule, tribe_rule
from mackenzie_table.telling.names import card_name

DISCOVERY = Topic("<discovery answer>", N_("two rivers, one mountain, four points"), prompt="discovery")
TRIBE = Topic("<tribe answer>", N_("wary, two tepees"), prompt="tribe")


@dataclass(frozen=True)
class WhichCard(Question):
    kind: Kind

    @property
    def _is_tribe(self) -> bool:
        return self.kind is Kind.TRIBE

    @property
    def _is_first(self) -> bool:
        return not (self.game.turns or self.game.mid_turn or self.game.first_is_known)

    def about(self) -> About | None:
        return About(self.kind)

    def words(self) -> str:
        if self._is_tribe:
            return _("Which tribe do I visit?")
        return f"{_('You take a discovery first.') * self._is_first} {_('Which discovery do I take?')}".strip()

    def brief(self) -> str:
        return _("Which tribe?") if self._is_tribe else self.words() if self._is_first else _("Next card?")

    def rule(self) -> str:
        return tribe_rule() if self._is_tribe else discovery_rule(self.game.rules)

    def example(self) -> str:
        if self._is_tribe:
            return _("friendly, wary t2, the row with commas, or none")
        return _("RRM 4 bird (R river, M mountain), the row with commas, or none")

    def options(self) -> Options:
        tribes = {option: Answer((TRIBES[option.name],)) for option in tribe_options() if self._is_tribe}
        return tribes | {Option("empty row", _("The row is empty")): Answer(())}

    def shortcuts(self) -> Options:
        """A tribe's key is its number of spaces."""
        tribes = (Tribe(wary) for wary in (False, True) if self._is_tribe)
        return {Option(str(tribe), card_name(tribe)): Answer((tribe,)) for tribe in tribes}

    def form(self) -> Form | None:
        if self._is_tribe:
            return None
        return discovery_form(
            "discovery", lambda card: Answer((card,)), _("He takes it"), self.game.rules.ordered_routes
        )

    def topics(self) -> tuple[Topic, ...]:
        return (TRIBE if self._is_tribe else DISCOVERY,)

    def read(self, line: str) -> Reply | None:
        if begins_with_a_die(line):
            return None
        return Answer(() if fold(line) in NONE_WORDS else read_cards(line, self.kind) or (read_card(line),))
