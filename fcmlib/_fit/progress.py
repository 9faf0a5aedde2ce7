"""One line of progress for a whole call, however many runs and fits it makes."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from fcmlib._fit.options import Progress

PATIENCE, REFRESH = 1.0, 0.25  # seconds
# With this many memberships, a single stage can outlast the patience without a word.
LONG_WORK = 10**7


@dataclass
class _Line:
    began: float
    due: float
    task: str = "starting"
    passes: int = 0
    width: int = 0


_LINE: ContextVar[_Line | None] = ContextVar("line", default=None)


@contextmanager
def shown(progress: Progress = "auto") -> Iterator[None]:
    """Show the progress of the work inside, unless an outer call has already decided."""
    if _LINE.get():
        yield
        return
    now, delay = time.monotonic(), 0 if progress else float("inf")
    if progress == "auto":
        delay = PATIENCE if _watched() else float("inf")
    token = _LINE.set(_Line(now, now + delay))
    try:
        yield
    finally:
        clear()
        _LINE.reset(token)


def clear() -> None:
    if (line := _LINE.get()) and line.width:
        print("\r" + " " * line.width, end="\r", file=sys.stderr, flush=True)
        line.width = 0


def _watched() -> bool:
    in_notebook = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    in_terminal = sys.stderr and sys.stderr.isatty()
    return bool(in_notebook or in_terminal) and os.environ.get("FCMLIB_PROGRESS") != "0"


def expect(n_memberships: int) -> None:
    """Show the line at once, if it is wanted and the work is bound to be long."""
    if (line := _LINE.get()) and n_memberships >= LONG_WORK and line.due < float("inf"):
        line.due = 0
        report()


def report(task: str = "", passes: int = 0) -> None:
    """Note a new task or more passes, and redraw the line if it is time to."""
    if line := _LINE.get():
        is_news = line.width and task not in ("", line.task)
        line.task, line.passes = task or line.task, line.passes + passes
        if (now := time.monotonic()) >= line.due or is_news:
            text = f"{now - line.began:.0f} s, {line.passes:,} passes: {line.task}"
            line.due, line.width = now + REFRESH, max(line.width, len(text))
            print("\r" + text.ljust(line.width), end="", file=sys.stderr, flush=True)


def iterations(count: int, progress: Progress = "auto") -> Iterator[int]:
    """Count as ``range`` does, showing the progress."""
    with shown(progress):
        for done in range(count):
            yield done
            report("iterating", passes=1)
