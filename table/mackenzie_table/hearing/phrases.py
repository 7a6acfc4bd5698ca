"""The phrases to listen for: bare answers to what is asked, and commands that start with his name."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from mackenzie_table.conversation import topics
from mackenzie_table.conversation.questions.unsure_die import DIE
from mackenzie_table.conversation.questions.which_card import DISCOVERY, TRIBE
from mackenzie_table.conversation.replies import Missing, Phrase
from mackenzie_table.conversation.topics import Sayable, Topic
from mackenzie_table.game.entries import Answer, End, His, NameCard
from mackenzie_table.hearing import numbers
from mackenzie_table.hearing.lexicon import lexicon_of
from mackenzie_table.hearing.meanings import meaning_of
from mackenzie_table.hearing.paraphrase import Paraphraser
from mackenzie_table.hearing.prompts import CALL_PROMPT, CALLS, prompts_for
from mackenzie_voice.grammar import Grammar, GrammarState
from mackenzie_voice.matching import Phrases
from mackenzie_voice.recognizer import Expectation

_CHANGES = topics.LOST, topics.UNDO, topics.WRONG, topics.END, topics.HIS_PILE
_COMMANDS = *_CHANGES, topics.REQUEST, topics.INQUIRY, topics.STOP
ABOUT = {
    "discovery": Sayable((DISCOVERY,), (topics.CORRECT, *_COMMANDS)),
    "tribe": Sayable((TRIBE,), (topics.CORRECT, *_COMMANDS)),
    "die": Sayable((DIE, topics.YES, topics.NO), _COMMANDS),
    "number": Sayable((Topic("<number answer>", prompt="number"),), (topics.CORRECT, *_COMMANDS)),
    "nothing": Sayable((), (topics.ROLL, topics.CORRECT, *_COMMANDS)),
}
"""For listening to a recording, with no game at hand."""


@cache
def _grammar(language: str) -> Grammar:
    parts = sorted(files("mackenzie_table.hearing").iterdir(), key=lambda part: part.name)
    wanted = ("game.jsgf", f"{language}.jsgf")
    texts = [part.read_text(encoding="utf-8") for part in parts if part.name.endswith(wanted)]
    return Grammar("\n".join([*texts, numbers.rules(language)]))


def expectation_for(sayable: Sayable, language: str) -> Expectation:
    by_name = Sayable(commands=sayable.answers + sayable.commands)
    is_asking = bool(set(sayable.answers) - {topics.NO})
    phrases = phrases_for(sayable, language), phrases_for(by_name, language)
    return Expectation(*phrases, _may_go_on, _starts_another, is_asking=is_asking)


@cache
def phrases_for(sayable: Sayable, language: str) -> Phrases:
    """An answer may start with his name too."""
    return Phrases(
        _start(sayable, language),
        language,
        prompts_for(sayable.answers, language),
        meaning_of,
        lexicon_of(language).vocabulary,
        Paraphraser(_start(sayable, "en"), language).read,
        CALLS,
        CALL_PROMPT,
    )


def _start(sayable: Sayable, language: str) -> GrammarState:
    answers, commands = sayable.answers, sayable.commands
    ways = [f"<name> <aside>* [<please>] ({_either(answers + commands)})"]
    ways += [_either(answers)] if answers else []
    ways += [_either(commands)] if sayable.is_addressed and commands else []
    return _grammar(language).start(f"<aside>* ({' | '.join(ways)}) [<please>]")


def _may_go_on(phrase: Phrase) -> bool:
    """A card without its points, or totals without their tepees, is often still being read off."""
    match phrase.reply:
        case Answer([*_, card]) | NameCard(_, card):
            return not card.complete
        case End(totals) | His(totals) | Missing(totals):
            return not totals.tepees
    return False


def _starts_another(old: Phrase, new: Phrase) -> bool:
    """One card has become a row, or a row has grown."""
    before, after = (len(each.reply.cards) if isinstance(each.reply, Answer) else 0 for each in (old, new))
    return after > max(before, 1)


def _either(each: Iterable[Topic]) -> str:
    return " | ".join(dict.fromkeys(topic.rule for topic in each))
