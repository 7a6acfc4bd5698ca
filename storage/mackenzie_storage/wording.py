"""Errors that keep their wording apart from their facts, so that they can be shown in the player's language."""


class WordedError(Exception):
    """`WordedError("cannot read {path}: {cause}", path=path, cause=error)`. As a string, it is in English.

    The template is looked up in the catalogue. A fact may be another such error, or an OSError.
    """

    def __init__(self, template: str, /, **facts: object) -> None:
        self.template, self.facts = template, facts
        words = {name: _cause(fact) if isinstance(fact, OSError) else fact for name, fact in facts.items()}
        super().__init__(template.format(**words) if facts else template)


class BadValueError(WordedError, ValueError):
    """Something that a person wrote cannot be used."""


def _cause(error: OSError) -> str:
    return error.strerror or str(error)
