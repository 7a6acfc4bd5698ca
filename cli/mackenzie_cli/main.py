"""The entry point: turns every failure into one line, and leaves without waiting for a camera."""

import gc
import logging
import os
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

from mackenzie_cli import built

BAD_INPUT, CRASH, INTERRUPTED = 2, 1, 130
_LOADED_AFTER = 2.0
"""Seconds."""


def main() -> None:
    # The matrices are small, and a maths library's idle threads would spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    is_double_clicked = built.is_built() and not sys.argv[1:]
    if built.is_built():
        built.keep_libraries_private()
    if is_double_clicked and built.reopen_in_a_terminal():
        return
    _collect_garbage_later()
    _prepare_streams()
    status = run(sys.argv[1:])
    if is_double_clicked and status in (BAD_INPUT, CRASH):
        built.keep_window_open()
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)  # A thread may be blocked inside OpenCV, where Python's own shutdown would hang or abort.


def run(arguments: list[str]) -> int:
    try:
        import mackenzie_vision  # noqa: F401 (sets what OpenCV reads on import)

        __import__("cv2").setNumThreads(1)
    except ImportError as error:
        from mackenzie_table.telling import language

        language.use(None)
        return _cannot_load(error)
    import click

    from mackenzie_cli.commands import mackenzie
    from mackenzie_cli.output import EXPECTED, Warnings, complain

    logging.getLogger("mackenzie").handlers = [Warnings(complain)]
    try:
        return int(mackenzie.main(arguments, "mackenzie", standalone_mode=False) or 0)
    except click.ClickException as error:
        complain(error.format_message())
    except EXPECTED as error:
        from mackenzie_table.telling.sentences import of_error

        complain(of_error(error))
    except ImportError as error:
        return _cannot_load(error)
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except Exception as error:
        complain(f"an unexpected error ({type(error).__name__}). Any game is saved. The details are in {_log_crash()}")
        return CRASH
    return BAD_INPUT


def _cannot_load(error: ImportError) -> int:
    from mackenzie_table.telling.installing import cannot_load

    print(f"mackenzie: {cannot_load(error)}", file=sys.stderr)  # `complain` needs OpenCV.
    return CRASH


def _collect_garbage_later() -> None:
    """While the libraries load, the collector would only go through them again and again."""
    gc.set_threshold(50_000)
    gc.disable()
    later = threading.Timer(_LOADED_AFTER, gc.enable)
    later.daemon = True
    later.start()


def _log_crash() -> Path | str:
    import tempfile

    from mackenzie_storage.places import home
    from mackenzie_vision.sources import masked

    report = "\n".join(map(masked, [time.strftime("%Y-%m-%d %H:%M:%S"), *traceback.format_exc().splitlines(), ""]))
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        with (home() / "errors.log").open("a", encoding="utf-8", errors="replace") as log:
            log.write(report)
        return home() / "errors.log"
    with (
        suppress(OSError),
        tempfile.NamedTemporaryFile("wb", prefix="mackenzie-", suffix=".log", delete=False) as spare,
    ):
        spare.write(report.encode(errors="replace"))
        return spare.name
    return "no file, since none could be written"


def _prepare_streams() -> None:
    """JPEG and camera libraries write warnings to descriptor 2, and so across the screen. Python gets a copy."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.stderr:
        own = open(os.dup(2), "w", buffering=1, encoding=sys.stderr.encoding, errors="backslashreplace")  # noqa: SIM115
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        sys.stderr = sys.__stderr__ = own  # type: ignore[misc]
