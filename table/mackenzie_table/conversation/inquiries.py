"""His answers to what the player asks about the game. None of them changes anything."""

from mackenzie_table.conversation.events import Event
from mackenzie_table.conversation.questions.needs_dice import NeedsDice
from mackenzie_table.conversation.replies import Inquiry
from mackenzie_table.conversation.state import Conversation
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.needs import needs_of
from mackenzie_table.telling import status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.needs import needs_in_words


def answer(inquiry: Inquiry, now: Conversation) -> Event:
    return Note(Remark.EXPLANATION, {"text": _words(inquiry, now)})


def _words(inquiry: Inquiry, now: Conversation) -> str:
    game = now.game
    if inquiry is Inquiry.NEEDS:
        needs = next((each.needs for each in now.asides if isinstance(each, NeedsDice)), needs_of(game))
        return needs_in_words(needs) or _("I have a die of each colour.")
    if inquiry is Inquiry.DECK:
        return (
            _("I cannot count the deck: I have not seen all your cards.")
            if game.deck is None
            else status.deck(game.deck)
        )
    return status.standing(game)
