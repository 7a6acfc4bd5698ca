"""Notes and refusals as sentences."""

from collections.abc import Mapping
from typing import Any

from mackenzie_engine.cards import Discovery, Tribe
from mackenzie_table.game.events import Moved, Note, Remark
from mackenzie_table.game.refusals import NotNowError, Reason
from mackenzie_table.game.state import Game
from mackenzie_table.telling import doubts, faults, hearing, moves, status, taking_back, trouble
from mackenzie_table.telling.language import N_, _, _n
from mackenzie_table.telling.names import card_name, counted, dice_names, joined, name, tribe_name

_REMARKS = {
    Remark.UNDONE: N_("Undone. {standing}"),
    Remark.REPLAYED: N_("His roll is {dice}. {standing}"),
    Remark.TRIBE_TAKEN: N_("You took the {tribe}: put his {colour} die in the journal bank."),
    Remark.TRACKING_AGAIN: N_(
        "I track his cards again. Give his card, and then match its dice and his claim to the table."
    ),
    Remark.NO_RESULT: N_("Your result counts as nothing. To give it, end again, like end 23 fish bird t4."),
    Remark.NOT_HIS: N_("Not his throw: I see {seen}, but he rolls {wanted}."),
    Remark.PUSHED: N_("Those are the dice from before, only moved."),
    Remark.THROW_KEPT: N_("I keep this throw until the question is answered."),
    Remark.THROW_AFTER_END: N_("The game has ended, so that throw is not played."),
    Remark.OTHER_FACES: N_("The profile does not know this game's faces. Calibrate again."),
    Remark.NEW_CARD: N_("That card is new to me. Type it once."),
    Remark.NEW_CARDS: N_("A card there is new to me. Type all {count} with commas, from the picture's left or top."),
    Remark.GUESS: N_("I cannot see all of that card. Is it {card}? Say yes, uncover it, or type it."),
    Remark.OTHER_KIND: N_("That is the other kind of card."),
    Remark.ROW_UNCLEAR: N_("I cannot make out every card in the row. Give the card that he takes."),
    Remark.CARD_LEARNED: N_("I will know {card} from now on."),
    Remark.CARD_NOT_LEARNED: N_("I could not learn {card}. Next time, lay it flat and uncovered, all in view."),
    Remark.NO_CAMERA: N_("No camera was found. You can type his rolls, or have the program roll."),
    Remark.UNCALIBRATED: N_("I have not met your dice yet, and may ask often. Calibrating takes a minute."),
    Remark.CAMERA_BACK: N_("The camera works again."),
    Remark.CAMERA_MOVED: N_("The camera has moved, so I do not trust the areas. Put it back, or mark them again."),
    Remark.AREAS_FIT: N_("The areas fit again."),
    Remark.RELIGHT_NEEDS_CAMERA: N_("Relighting needs a camera."),
    Remark.RELIGHT_ASKED: N_("Throw one die of each colour. That throw is not played."),
    Remark.RELIGHT_CANCELLED: N_("Relighting is cancelled."),
    Remark.RELIGHT_FAILED: N_("That does not look like one die of each colour. Throw again, or cancel the relighting."),
    Remark.RELIT: N_("I have adapted to this light. Take the dice out, and play on."),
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
    Reason.NO_TURN: N_("He has had no turn to correct."),
    Reason.NO_CLAIM: N_("He has no die on a tribe."),
    Reason.NO_CARD: N_("He has no card."),
    Reason.NOTHING_TO_UNDO: N_("There is nothing to undo."),
    Reason.NOT_SCORING: N_("Nothing is missing for the score now."),
    Reason.NOT_IN_ROW: N_("I see no such card in the row."),
    Reason.NO_NEW_CARD: N_("I see no new card."),
    Reason.NOT_LEARNABLE: _REMARKS[Remark.CARD_NOT_LEARNED],
    Reason.LINE_TOO_LONG: N_("The line is longer than {count} characters."),
    Reason.NOT_UNDERSTOOD: N_("I do not understand that. {entries}"),
    Reason.STILL_INCOMPLETE: N_("{card} still lacks its details."),
    Reason.SET_WHAT: N_("Say what to set: card, dice, claim or pile, and then its value or none."),
    Reason.CLAIM_FORM: N_("Give the claim as his die's colour and the tribe, like blue wary t2."),
}
_IN_WORDS: dict[Remark | Reason, str] = {
    Remark.NO_RESULT: N_("Your result counts as nothing. To give it, end the game again."),
    Remark.ENTRIES: N_("Give his roll or a card. You can also correct a die, undo, repeat, explain, or end the game."),
    Remark.NEW_CARD: N_("That card is new to me. Which is it?"),
    Remark.NEW_CARDS: N_("A card there is new to me. Give all {count}, from the picture's left or top."),
    Remark.GUESS: N_("I cannot see all of that card. Is it this one: {card}?"),
    Remark.CARD_LEARNED: N_("I will know that card from now on."),
    Remark.CARD_NOT_LEARNED: N_("I could not learn that card. Next time, lay it flat and uncovered, all in view."),
    Reason.NOT_UNDERSTOOD: N_("I do not understand that."),
    Reason.STILL_INCOMPLETE: N_("That card still lacks its details."),
    Reason.CLAIM_FORM: N_("Give the claim as his die's colour and the tribe."),
}
"""With `spoken`, in place of what shows notation or is only about typing."""
_IN_WORDS[Reason.NOT_LEARNABLE] = _IN_WORDS[Remark.CARD_NOT_LEARNED]


def of_moves(moved: Moved, spoken: bool = False) -> list[str]:
    if moved.backwards:
        return taking_back.in_full(moved.steps, spoken)
    return moves.instructions(moved.steps, moved.rules, spoken)


def of_error(error: Exception, spoken: bool = False) -> str:
    if not isinstance(error, NotNowError):
        return trouble.explain(error, spoken)
    template = (spoken and _IN_WORDS.get(error.reason)) or _REASONS[error.reason]
    return _(template, entries=status.entries(), **_in_words(error.facts, spoken))


def of_note(note: Note, spoken: bool = False) -> str:
    facts: Mapping[str, Any] = note.facts
    if spoken and note.remark in _IN_WORDS:
        return _(_IN_WORDS[note.remark], **_in_words(facts, spoken))
    match note.remark:
        case Remark.STANDING:
            return status.standing(facts["standing"], spoken)
        case Remark.TRIBE_TAKEN:
            return _(_REMARKS[note.remark], tribe=tribe_name(facts["card"], spoken), colour=name(facts["colour"]))
        case Remark.FETCH:
            return status.dice_to_fetch(facts["sources"])
        case Remark.ENTRIES:
            return status.entries()
        case Remark.CHECKLIST:
            return status.checklist(facts["camera"])[int(facts["line"])]
        case Remark.NEAR_MISS:
            count, words = len(facts["missing"]), _in_words(facts)
            return _n("I see {seen}. Where is {missing}?", "I see {seen}. Where are {missing}?", count, **words)
        case Remark.UNSURE:
            return doubts.unsure(facts["doubt"], facts.get("colour"))
        case Remark.UNREAD:
            return doubts.unread(facts["doubt"])
        case Remark.NEW_IN_ROW:
            return _new_in_row(facts["row"], spoken)
        case Remark.CAMERA_FAULT if spoken:  # A camera's name is often an address.
            return faults.fault(facts["fault"], facts["camera"], named=False)
        case Remark.CAMERA_FAULT:
            fault = faults.fault(facts["fault"], facts["camera"])
            return f"{fault} {_('I keep trying, and typed rolls work meanwhile.')}"
        case Remark.UNPLAYABLE:
            return trouble.explain(facts["error"](facts["subject"]), spoken)
        case Remark.LISTENING:
            return hearing.of_reply(facts)
        case Remark.NO_VOICE:
            return trouble.no_voice()
        case Remark.WARNING | Remark.EXPLANATION:
            return str(facts["text"])
    return _(_REMARKS[note.remark], **_in_words(facts, spoken))


def _new_in_row(row: list[Discovery | Tribe | None], spoken: bool) -> str:
    unknown = [str(slot) for slot, card in enumerate(row, 1) if card is None]
    if spoken:
        return _n(
            "Card {numbers} in the row is new to me. Which card does he take?",
            "Cards {numbers} in the row are new to me. Which card does he take?",
            len(unknown),
            numbers=joined(unknown),
        )
    return _(
        "I see {row}. Card {numbers}, from the picture's left, is new to me: type #{first} and the card, "
        "or give the card that he takes.",
        row=", ".join(card_name(card) if card else "?" for card in row),
        numbers=joined(unknown),
        first=unknown[0],
    )


def _in_words(facts: Mapping[str, object], spoken: bool = False) -> dict[str, str]:
    return {key: _word(fact, spoken) for key, fact in facts.items()}


def _word(fact: object, spoken: bool) -> str:
    match fact:
        case Game():
            return status.standing(fact, spoken)
        case Discovery() | Tribe():
            return card_name(fact, spoken)
        case tuple():
            return dice_names(fact)
        case list():
            return counted(fact)
        case Exception():
            return of_error(fact, spoken)
        case str():
            return name(fact)
    return str(fact)
