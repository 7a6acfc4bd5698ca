"""Why a well-formed command has no place in the game as it stands."""

from enum import Enum, auto


class Reason(Enum):
    ENDED = auto()
    NOT_BEGUN = auto()
    QUESTION_OPEN = auto()
    ALREADY_ANSWERED = auto()
    NO_CARD_ASKED = auto()
    NO_GUESS = auto()
    NO_TURN = auto()
    NO_CLAIM = auto()
    NO_CARD = auto()
    NOTHING_TO_UNDO = auto()
    NOT_SCORING = auto()
    NOT_IN_ROW = auto()
    NO_SUCH_CARD = auto()
    POOL_FORM = auto()
    YOURS_FORM = auto()
    YOURS_SEEN = auto()
    NO_NEW_CARD = auto()
    NOT_LEARNABLE = auto()
    LINE_TOO_LONG = auto()
    NOT_UNDERSTOOD = auto()
    STILL_INCOMPLETE = auto()
    SET_WHAT = auto()
    CLAIM_FORM = auto()
    NO_ROUTE = auto()
    OUT_OF_RANGE = auto()


class NotNowError(ValueError):
    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.facts = facts
