"""Results go to standard output; progress, warnings and errors to standard error."""

import json
import logging
import signal
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic, TypeVar

from mackenzie_cli.wildcards import expanded
from mackenzie_models.networks import ModelError
from mackenzie_table.running.errors import REFUSALS
from mackenzie_table.telling.trouble import explain
from mackenzie_vision.errors import PictureError
from mackenzie_vision.sources import masked
from mackenzie_voice.errors import VoiceError

EXPECTED = (*REFUSALS, ModelError)
_T = TypeVar("_T")


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def emit(result: str | dict[str, object]) -> None:
    print(printable(result) if isinstance(result, str) else json.dumps(result), flush=True)


def complain(text: str) -> None:
    print(f"mackenzie: {printable(masked(text[:2000]))}", file=sys.stderr, flush=True)


class Warnings(logging.Handler):
    def __init__(self, show: Callable[[str], object]) -> None:
        super().__init__(logging.WARNING)
        self._show = show
        self.shown: dict[str, logging.LogRecord] = {}

    def handle(self, record: logging.LogRecord) -> bool:
        if record.getMessage() not in self.shown:
            self.shown[record.getMessage()] = record
            self._show(_in_words(record))
        return True


def warnings_so_far() -> list[str]:
    """Worded anew, since the first ones come before the language is known."""
    handlers = (each for each in logging.getLogger("mackenzie").handlers if isinstance(each, Warnings))
    return [_in_words(record) for each in handlers for record in each.shown.values()]


def _in_words(record: logging.LogRecord) -> str:
    match record.args:
        case (Exception() as error,):
            return explain(error)
    return record.getMessage()


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share that is done. Only a terminal shows the bar."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=1)
        yield lambda share: bar.update(task, completed=share)


def with_progress(items: Collection[_T], description: str) -> Iterator[_T]:
    with progress_bar(description) as show:
        for done, item in enumerate(items, 1):
            yield item
            show(done / len(items))


class InputFiles(Generic[_T]):
    """Each file's name and content. One bad file among many is reported, and the others are read."""

    def __init__(self, names: Iterable[str], load: Callable[[Path], _T]) -> None:
        self._names, self._load, self.status = names, load, 0

    def __iter__(self) -> Iterator[tuple[str, _T]]:
        for name in expanded(self._names):
            try:
                yield name, self._load(Path(name))
            except (PictureError, VoiceError) as error:
                complain(explain(error))
                self.status = 2


def on_signals(stop: Callable[[], object]) -> None:
    for name in "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *details: stop())
