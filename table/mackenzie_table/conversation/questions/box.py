"""Teaching the box: the player lays cards out, and names each new one."""

from dataclasses import dataclass

from mackenzie_engine.cards import Card
from mackenzie_engine.notation import read_card
from mackenzie_table.conversation import topics
from mackenzie_table.conversation.card_forms import TRIBES, discovery_form, tribe_options
from mackenzie_table.conversation.forms import Form, Option
from mackenzie_table.conversation.question import Effects, Options, Question
from mackenzie_table.conversation.replies import ForCamera, No, Reply, WrongCard
from mackenzie_table.conversation.topics import Topic
from mackenzie_table.game.entries import Answer, Undo
from mackenzie_table.telling import box
from mackenzie_table.telling.language import N_, _
from mackenzie_table.telling.names import card_name

TEACH = Topic("<teach the box> {teach}", N_("teach the box"))
DONE = Topic("<done teaching> {done}", N_("done"))
_DISCOVERY = Topic("<new discovery>", N_("two rivers, one mountain, four points"), prompt="card")
_TRIBE = Topic("<new tribe>", N_("wary, two tepees"), prompt="card")
_SKIP = Topic("<skip card> {skip}", N_("skip"))
_TAKE_BACK = Topic("<undo> {undo} | <refusal> | <wrong card> {no}", N_("wrong"))


@dataclass(frozen=True)
class TeachBox(ForCamera):
    """Begins it. The session gives the camera to the mode for that."""


@dataclass(frozen=True)
class TeachCard(ForCamera):
    cards: tuple[Card, ...]
    """As they were given. All but a single whole card is refused."""


@dataclass(frozen=True)
class SkipCard(ForCamera): ...


@dataclass(frozen=True)
class TakeBack(ForCamera):
    """Asks again about the card that was last taught or skipped."""


@dataclass(frozen=True)
class LeaveBook(ForCamera): ...


@dataclass(frozen=True)
class _Teaching(Question):
    sides: int
    """How many the book knows."""
    steps: tuple[Card | None, ...]
    """The last card that was taught, or None for one that was skipped. Empty if there is nothing to take back."""
    replies: int
    """How many have come. Each closes the question, so the next must differ even if nothing else has changed."""
    from_camera = True

    def options(self) -> Options:
        back = {Option("back", _taking_back(last)): TakeBack() for last in self.steps}
        return {**back, Option("done", _("Done for now")): LeaveBook()}

    def shortcuts(self) -> Options:
        return {}

    def topics(self) -> tuple[Topic, ...]:
        return *[_TAKE_BACK] * len(self.steps), DONE

    def commands(self, allowed: tuple[Topic, ...]) -> tuple[Topic, ...]:
        return (topics.REQUEST,)

    def read(self, line: str) -> Reply | None:
        return super().read(line) or Answer((read_card(line),))

    def answer(self, reply: Reply) -> Effects | None:
        """A card or an undo is never left to the game beneath."""
        if isinstance(reply, Answer):
            return [TeachCard(reply.cards)]
        return [TakeBack()] if isinstance(reply, No | Undo | WrongCard) else None


@dataclass(frozen=True)
class LayOutCards(_Teaching):
    in_view: bool
    has_hidden_card: bool

    def words(self) -> str:
        if self.has_hidden_card:
            task = _("To learn the card marked ?, I must see all of it, and large enough.")
        elif self.in_view:
            task = _("Turn these cards over, or lay out others.")
        else:
            task = _("Lay out as many cards as fit, with gaps between them.")
        return f"{box.progress(self.sides)} {_('That is the whole box.') if self.sides == box.SIDES else task}"

    def rule(self) -> str:
        return "" if self.in_view else box.how_to_teach()

    def example(self) -> str:
        return ""


@dataclass(frozen=True)
class WhichNewCard(_Teaching):
    card: int
    """Its number among those that were asked about, so that what was tapped for one is not kept for the next."""

    def words(self) -> str:
        return f"{box.progress(self.sides)} {_('Which card is this?')}"

    def brief(self) -> str:
        return _("And this one?")

    def example(self) -> str:
        return _("RRM 4 bird (R river, M mountain), or wary t2")

    def options(self) -> Options:
        tribes = {option: Answer((TRIBES[option.name],)) for option in tribe_options()}
        return {**tribes, Option("skip", _("Skip this card")): SkipCard(), **super().options()}

    def form(self) -> Form:
        name, ordered = f"new card {self.card}", self.game.rules.ordered_routes
        return discovery_form(name, lambda card: Answer((card,)), _("That is the card"), ordered)

    def topics(self) -> tuple[Topic, ...]:
        return _DISCOVERY, _TRIBE, _SKIP, *super().topics()


def _taking_back(taught: Card | None) -> str:
    return _("Take back: {card}", card=card_name(taught)) if taught else _("Back to the skipped card")
