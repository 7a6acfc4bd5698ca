"""At the scoring: the cards that the player was seen to take, for a yes."""

from dataclasses import dataclass, replace

from mackenzie_engine.cards import Card, Discovery, Kind, kind_of
from mackenzie_engine.score import Totals
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.forms import Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.questions.what_card import WhatCard
from mackenzie_table.conversation.replies import Chosen, NameAhead, No, Reply, Unfinished, Yes
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.conversation.your_side import place_of
from mackenzie_table.game.entries import Answer, End, Yours
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.state import Game
from mackenzie_table.telling.language import N_, _, _n
from mackenzie_table.telling.names import card_name

UNFINISHED = Topic("<unfinished>", N_("the last one is unfinished"), prompt="discovery")
_LAST = {"last": 1, "lasttwo": 2}
"""The tags of the phrases that count the unfinished discoveries from the end."""


def scoring_question(game: Game) -> Question:
    return UnknownOfYours.first(game) or YourCards(game)


@dataclass(frozen=True)
class UnknownOfYours(WhatCard):
    """One of them is not in the book, or lacks its details."""

    place: int
    ahead: bool = False
    """The player has asked to name it before the scoring."""

    @classmethod
    def first(cls, game: Game) -> "UnknownOfYours | None":
        unknown = ((place, card) for place, card in enumerate(game.yours or ()) if not _is_whole(card))
        return next((cls(game, kind_of(card), place) for place, card in unknown), None)

    @property
    def from_camera(self) -> bool:  # type: ignore[override]
        return self.ahead

    def naming(self, card: Card) -> Reply:
        yours = self.game.yours or ()
        return Yours((*yours[: self.place], card, *yours[self.place + 1 :]))

    def words(self) -> str:
        number = sum(kind_of(card) is self.kind for card in (self.game.yours or ())[: self.place + 1])
        if self._is_tribe:
            return _("What is your tribe number {number}, with its tepees?", number=number)
        return _("What is your discovery number {number}, with its points?", number=number)

    def brief(self) -> str:
        return self.words()

    def options(self) -> Options:
        yours = self.game.yours or ()
        not_mine = Yours(yours[: self.place] + yours[self.place + 1 :])
        later = {Option("later", _("Later")): NameAhead()} if self.ahead else {}
        return {**super().options(), Option("none", _("I have no such card")): not_mine, **later}

    def topics(self) -> tuple[Topic, ...]:
        return *super().topics(), *((topics.LATER,) if self.ahead else ())

    def answer(self, reply: Reply) -> Effects | None:
        return [self.options()[Option("none", _("I have no such card"))]] if _is_none(reply) else super().answer(reply)


@dataclass(frozen=True)
class YourCards(Question):
    unfinished: frozenset[int] = frozenset()
    """Places among the player's cards."""

    @property
    def _cards(self) -> dict[int, Card]:
        return {place: card for place, card in enumerate(self.game.yours or ()) if not isinstance(card, Kind)}

    @property
    def _discoveries(self) -> dict[int, Card]:
        return {place: card for place, card in self._cards.items() if isinstance(card, Discovery)}

    def words(self) -> str:
        if self.unfinished:
            cards = "; ".join(card_name(self._cards[place]) for place in sorted(self.unfinished))
            return _("Unfinished: {cards}. Shall I score the rest?", cards=cards)
        discoveries = _n("one discovery", "{count} discoveries", len(self._discoveries))
        tribes = _n("one tribe", "{count} tribes", len(self._cards) - len(self._discoveries))
        last_turn = _("After your last turn:") if Kind.DISCOVERY in self.game.standing.empty_rows else ""
        text = _("You have {discoveries} and {tribes}. Is that right, and are all finished?")
        return f"{last_turn} {text.format(discoveries=discoveries, tribes=tribes)}".strip()

    def brief(self) -> str:
        count = len(self._cards)
        return (
            self.words() if self.unfinished else _n("One card. Shall I score?", "{count} cards. Shall I score?", count)
        )

    def rule(self) -> str:
        return "" if self.game.first_is_known else _("I did not see your first discovery. If it is missing, add it.")

    def hint(self) -> str:
        return "" if self.unfinished else _("Pick any that is unfinished. To add or remove a card, match the table.")

    def example(self) -> str:
        return _("yes, unfinished RRM 4, yours add wary t2, or yours remove RRM 4")

    def options(self) -> Options:
        marked = {
            Option(f"card {place}", self._label(place), card): Unfinished((), place)
            for place, card in self._discoveries.items()
        }
        return {Option("yes", _("Yes, score")): Yes(), **marked, Option("no", _("No")): No()}

    def shortcuts(self) -> Options:
        return {option: reply for option, reply in self.options().items() if option.shows}

    def default(self) -> Reply:
        return Yes()

    def topics(self) -> tuple[Topic, ...]:
        return topics.YES, topics.NO, UNFINISHED, topics.YOUR_CARDS

    def answer(self, reply: Reply) -> Effects | None:
        match reply:
            case Yes():
                return [self._ending(self.unfinished)]
            case No():
                return [replace(self, unfinished=frozenset()) if self.unfinished else Note(Remark.PUT_YOURS_RIGHT)]
            case Chosen(name) if name in _LAST:
                return [replace(self, unfinished=frozenset(list(self._discoveries)[-_LAST[name] :]))]
            case Unfinished(_cards, int(place)):
                return [replace(self, unfinished=self.unfinished ^ {place})]
            case Unfinished(cards, None, scores):
                unfinished = self.unfinished
                for card in cards:
                    unfinished |= {place_of(card, self.game.yours or (), but=unfinished - self.unfinished)}
                return [self._ending(unfinished) if scores else replace(self, unfinished=unfinished)]
        return None

    def _label(self, place: int) -> str:
        return _("✗ Unfinished") if place in self.unfinished else _("✓ Finished")

    def _ending(self, unfinished: frozenset[int]) -> End:
        return End(Totals.of([card for place, card in self._cards.items() if place not in unfinished]))


def _is_whole(card: Card | Kind) -> bool:
    return not isinstance(card, Kind) and card.complete


def _is_none(reply: Reply) -> bool:
    return reply == Answer(())
