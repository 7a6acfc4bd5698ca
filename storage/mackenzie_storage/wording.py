"""Errors that keep their message template apart from its values, so that they can be translated when shown."""


class WordedError(Exception):
    """`WordedError("cannot read {path}: {cause}", path=path, cause=error)`. As a string, it is in English.

    The template is the key for its translation. A fact may be another such error, or an OSError.
    """

    def __init__(self, template: str, /, **facts: object) -> None:
        self.template, self.facts = template, facts
        words = {name: _cause(fact) if isinstance(fact, OSError) else fact for name, fact in facts.items()}
        super().__init__(template.format(**words) if facts else template)


class BadValueError(WordedError, ValueError):
    """Something that a person wrote cannot be used."""


def _cause(error: OSError) -> str:
    return error.strerror or str(error)
