"""His answers to what the player asks about the game. None of them changes anything."""

from mackenzie_table.conversation.questions.needs_dice import NeedsDice
from mackenzie_table.conversation.replies import Inquiry
from mackenzie_table.conversation.state import Conversation
from mackenzie_table.game.events import Note, Remark
from mackenzie_table.game.needs import needs_of
from mackenzie_table.game.race import Race
from mackenzie_table.telling import status
from mackenzie_table.telling.language import _
from mackenzie_table.telling.needs import needs_in_words


def answer(inquiry: Inquiry, now: Conversation) -> Note:
    game = now.game
    needs = next((each.needs for each in now.asides if isinstance(each, NeedsDice)), needs_of(game))
    match inquiry:
        case Inquiry.SCORE:
            return Note(Remark.RACE, {"race": Race.of(game)})
        case Inquiry.WHY:
            return Note(Remark.WHY, {"game": game, "needs": needs})
        case Inquiry.CARD:
            text = status.standing(game)
        case Inquiry.NEEDS:
            text = needs_in_words(needs) or _("I have a die of each colour.")
        case Inquiry.DECK if game.deck is not None:
            text = status.deck(game.deck)
        case _:
            text = _("I cannot count the deck: I have not seen all your cards.")
    return Note(Remark.EXPLANATION, {"text": text})
