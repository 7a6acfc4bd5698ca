"""The engine's errors, one class for each cause. They carry data, and the caller puts them into words."""


class RuleError(ValueError):
    """`subject` is the word, card or die that is at fault."""

    def __init__(self, subject: object = "") -> None:
        super().__init__(str(subject))
        self.subject = str(subject)


class NotACardError(RuleError): ...


class AmbiguousCardError(RuleError):
    """The text can be read in two ways. Each of the `meanings` is a card or a row, written as `str` writes it."""

    def __init__(self, subject: object, meanings: tuple[str, str]) -> None:
        super().__init__(subject)
        self.meanings = meanings


class NotADieError(RuleError): ...


class NotATotalError(RuleError): ...


class TooLargeError(RuleError): ...


class WrongKindError(RuleError):
    """A tribe where a discovery belongs, or the reverse."""


class UnbrokenTieError(RuleError):
    """Cards tie, and one of them is incomplete."""


class RepeatedColourError(RuleError): ...


class NotHisColourError(RuleError): ...


class CannotRollError(RuleError):
    """All dice of the colour lie on his cards."""


class MissingDieError(RuleError): ...


class TooManyDiceError(RuleError): ...


class NoSpaceError(RuleError):
    """The die has no free space on its route."""


class FullRouteError(RuleError):
    """The card would already be on his pile."""


class NotWaryError(RuleError):
    """A die can wait only on a wary tribe."""


class UnknownSettingError(RuleError): ...


class UnknownLevelError(RuleError): ...


class BadSettingError(RuleError): ...
