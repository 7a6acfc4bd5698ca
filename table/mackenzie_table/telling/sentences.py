"""Notes and refusals as sentences."""

from collections.abc import Mapping
from typing import Any

from mackenzie_engine.cards import Discovery, Tribe
from mackenzie_table.game.events import Moved, Note, PutRight, Remark
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import Game
from mackenzie_table.telling import doubts, faults, listening, moves, putting_right, race, status, trouble
from mackenzie_table.telling.language import N_, _, _n
from mackenzie_table.telling.names import card_name, counted, dice_names, name, tribe_name
from mackenzie_table.telling.why import why

_REMARKS = {
    Remark.UNDONE: N_("Undone. {standing}"),
    Remark.REPLAYED: N_("My roll is {dice}. {standing}"),
    Remark.NOTHING_MOVES: N_("My roll is {dice}. The moves stay as they are."),
    Remark.TRACKING_AGAIN: N_("I track my cards again. Give my card, and then match my dice to the table."),
    Remark.NO_RESULT: N_("Your result counts as nothing. To give it, end again, like end 23 fish bird t4."),
    Remark.NOT_HIS: N_("Not my throw: I see {seen}, but I roll {wanted}."),
    Remark.PUSHED: N_("Those are the dice from before, only moved."),
    Remark.THROW_KEPT: N_("I keep this throw until the question is answered."),
    Remark.THROW_REPLACED: N_("This throw takes the place of the one before."),
    Remark.THROW_DROPPED: N_("The throw that I kept is not played. Throw again when it is my turn."),
    Remark.THROW_AFTER_END: N_("The game has ended, so that throw is not played."),
    Remark.OTHER_FACES: N_("The profile does not know this game's faces. Calibrate again."),
    Remark.NEW_CARD: N_("That card is new to me. Which is it?"),
    Remark.NEW_CARDS: N_("A card there is new to me. Give all {count}, from the picture's left or top."),
    Remark.OTHER_KIND: N_("That is the other kind of card."),
    Remark.ROW_UNCLEAR: N_("I cannot make out every card in the row. Give the card that I take."),
    Remark.ROW_HIDDEN: N_("I cannot see the row. Clear the view, or give the card that I take."),
    Remark.ROW_NOT_READY: N_("Take out what is mine, and refill the row. Then I choose."),
    Remark.ROW_LACKS_HIS: N_("Put my card back in the row. Then I choose."),
    Remark.NOTHING_NEW: N_("I know every card that I see."),
    Remark.PUT_YOURS_RIGHT: N_("Then play on, or match the table. To score, end the game again."),
    Remark.CARD_LEARNED: N_("I will know this card from now on: {card}."),
    Remark.CARD_NOT_LEARNED: N_("I could not learn that card. Next time, lay it flat and uncovered, all in view."),
    Remark.NO_CAMERA: N_("No camera was found. You can type my rolls, or have the program roll."),
    Remark.UNCALIBRATED: N_("Just throw. I ask about each symbol once, and then I know your dice."),
    Remark.KNOWS_DICE: N_("Now I know your dice."),
    Remark.KEEPS_ASKING: N_("I keep having to ask. Calibrating takes a minute, and should help."),
    Remark.REPORT_SAVED: N_(
        "Saved for a bug report: the last 20 seconds of pictures, what I read, your dice's profile and the versions. "
        "It has no sound or password, and nothing was sent. It is here: {path}"
    ),
    Remark.NOTHING_TO_REPORT: N_("I have no pictures to save."),
    Remark.CAMERA_BACK: N_("The camera works again."),
    Remark.CAMERA_MOVED: N_("The camera has moved, so I do not trust the areas. Put it back, or mark them again."),
    Remark.AREAS_FIT: N_("The areas fit again."),
    Remark.RELIGHT_NEEDS_CAMERA: N_("Relighting needs a camera."),
    Remark.RELIGHT_ASKED: N_("Throw one die of each colour. That throw is not played."),
    Remark.RELIGHT_CANCELLED: N_("Relighting is cancelled."),
    Remark.RELIGHT_FAILED: N_("That does not look like one die of each colour. Throw again, or cancel the relighting."),
    Remark.RELIT: N_("I have adapted to this light. Take the dice out, and play on."),
    Remark.SAY_AGAIN: N_("Say it again, please."),
    Remark.WHICH_THEN: N_("What is it, then?"),
    Remark.PLAY_ON: N_("Then we play on."),
    Remark.MICROPHONE_BACK: N_("I can hear you again."),
    Remark.SPEECH_ON: N_("Speech is on."),
    Remark.SPEECH_OFF: N_("Speech is off."),
    Remark.SPEECH_BARRED: N_("Speech is off, since the program was started with --no-speech."),
    Remark.NOT_SAVED: N_("The game is not being saved: {cause}. Play goes on."),
    Remark.SAVED_AGAIN: N_("The game is being saved again."),
    Remark.NOT_STORED: N_("That could not be stored: {cause}. Play goes on."),
}
CHANGES = {Remark.UNDONE: N_("Undone."), Remark.REPLAYED: N_("Corrected."), Remark.STANDING: N_("Noted.")}
"""Short forms of the notes that list all that should lie on the table."""
_REASONS = {
    Reason.ENDED: N_("The game has ended. Undo to play on."),
    Reason.NOT_BEGUN: N_("The game has not begun."),
    Reason.QUESTION_OPEN: N_("Answer the question first."),
    Reason.ALREADY_ANSWERED: N_("The game had moved on, so that was not taken."),
    Reason.NO_CARD_ASKED: N_("No card is asked for now."),
    Reason.NO_GUESS: N_("I have no guess to say yes to."),
    Reason.NO_TURN: N_("I have had no turn to correct."),
    Reason.NO_CLAIM: N_("I have no die on a tribe. If you took one earlier, undo my turns since, or match the table."),
    Reason.NO_CARD: N_("I have no card."),
    Reason.NOTHING_TO_UNDO: N_("There is nothing to undo."),
    Reason.NOT_SCORING: N_("Nothing is missing for the score now."),
    Reason.NOT_IN_ROW: N_("I see no such card in the row."),
    Reason.NO_SUCH_CARD: N_("No such card is there: {card}."),
    Reason.POOL_FORM: N_("Give a count for each colour that you mean, like 3 red, 0 blue."),
    Reason.YOURS_FORM: N_("Say add, remove, give (to him) or take (from his pile), and then the card."),
    Reason.YOURS_SEEN: N_("I count your cards myself. To correct them, match the table."),
    Reason.NO_NEW_CARD: N_("I see no new card."),
    Reason.NOT_LEARNABLE: _REMARKS[Remark.CARD_NOT_LEARNED],
    Reason.LINE_TOO_LONG: N_("The line is longer than {count} characters."),
    Reason.NOT_UNDERSTOOD: N_("I do not understand that. {entries}"),
    Reason.STILL_INCOMPLETE: N_("That card still lacks its details."),
    Reason.SET_WHAT: N_("Say what to set: card, dice, claim, pile, pool or yours, and then its value or none."),
    Reason.CLAIM_FORM: N_("Give the colour of my die and the tribe, like blue wary t2."),
    Reason.NO_ROUTE: N_("Tap its rivers and mountains first."),
    Reason.OUT_OF_RANGE: N_("{label}: give a whole number from {least} to {most}."),
}
_WITHOUT_TYPING: dict[Remark | Reason, str] = {
    Remark.NO_RESULT: N_("Your result counts as nothing. To give it, end the game again."),
    Remark.ENTRIES: N_("Give my roll or a card. You can also correct a die, undo, repeat, explain, or end the game."),
    Remark.CARD_LEARNED: N_("I will know that card from now on."),
    Reason.NOT_UNDERSTOOD: N_("I do not understand that."),
    Reason.CLAIM_FORM: N_("Give the colour of my die, and the tribe."),
}
"""For the voice and the page, in place of what tells how to type."""


def of_moves(event: Moved | PutRight) -> list[str]:
    if isinstance(event, PutRight):
        return [putting_right.in_full(move, event.rules) for move in event.moves]
    return moves.instructions(event.steps, event.rules)


def beside_his_cards(note: Note, spoken: bool = False) -> str:
    """A note for a screen, which draws his cards and so need not list them."""
    return _(CHANGES[note.remark]) if note.remark in CHANGES else of_note(note, spoken)


def of_error(error: Exception, spoken: bool = False) -> str:
    if not isinstance(error, NotNowError):
        return trouble.explain(error, spoken)
    template = (spoken and _WITHOUT_TYPING.get(error.reason)) or _REASONS[error.reason]
    return _(template, entries=status.entries(), **_in_words(error.facts, spoken))


def of_note(note: Note, spoken: bool = False) -> str:
    facts: Mapping[str, Any] = note.facts
    if spoken and note.remark in _WITHOUT_TYPING:
        return _(_WITHOUT_TYPING[note.remark])
    match note.remark:
        case Remark.STANDING:
            return status.standing(facts["standing"])
        case Remark.TRIBE_TAKEN:
            return _("You took the {tribe}.", tribe=tribe_name(facts["tribe"]))
        case Remark.YOU_TOOK:
            return _("You took: {card}.", card=status.your_card(facts["taken"]))
        case Remark.YOUR_CARDS:
            return _n("You have one card.", "You have {count} cards.", len(facts["game"].yours))
        case Remark.POOL:
            return status.his_pool(facts["game"])
        case Remark.DECK:
            return status.deck(facts["count"])
        case Remark.RACE:
            return race.in_words(facts["race"])
        case Remark.WHY:
            return why(facts["game"], facts["needs"], spoken)
        case Remark.ENTRIES:
            return status.entries()
        case Remark.UNSURE:
            return doubts.unsure(facts["doubt"], facts.get("colour"))
        case Remark.UNREAD:
            return doubts.unread(facts["doubt"])
        case Remark.CAMERA_FAULT if spoken:  # A camera's name is often an address.
            return faults.fault(facts["fault"], facts["camera"], named=False)
        case Remark.CAMERA_FAULT:
            fault = faults.fault(facts["fault"], facts["camera"])
            return f"{fault} {_('I keep trying, and typed rolls work meanwhile.')}"
        case Remark.UNPLAYABLE:
            return trouble.explain(facts["error"](facts["subject"]), spoken)
        case Remark.MICROPHONE_FAULT:
            return f"{listening.fault(facts['status'], facts['microphone'])} {_('The game goes on by keys.')}"
        case Remark.NO_VOICE:
            return trouble.no_voice()
        case (
            Remark.WARNING
            | Remark.EXPLANATION
            | Remark.CHECKLIST
            | Remark.CAN_BE_SAID
            | Remark.NOT_HEARD
            | Remark.ASIDE
        ):
            return str(facts["text"])
    return _(_REMARKS[note.remark], **_in_words(facts, spoken))


def _in_words(facts: Mapping[str, object], spoken: bool) -> dict[str, str]:
    return {key: _word(fact, spoken) for key, fact in facts.items()}


def _word(fact: object, spoken: bool) -> str:
    match fact:
        case Game():
            return status.standing(fact)
        case Discovery() | Tribe():
            return card_name(fact)
        case tuple():
            return dice_names(fact)
        case list():
            return counted(fact)
        case Exception():
            return of_error(fact, spoken)
        case str():
            return name(fact)
    return str(fact)
