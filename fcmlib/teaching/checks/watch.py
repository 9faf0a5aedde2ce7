"""Call a student's function and observe how it works: what it calls, and whether it loops."""

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType
from typing import Any

LIBRARIES = ("fcmlib", "skfuzzy", "sklearn")


@contextmanager
def tracing(trace: Callable[..., Any] | None) -> Iterator[None]:
    """Trace the block, and silence its warnings, which would bury the check's own advice."""
    previous = sys.gettrace()
    with warnings.catch_warnings(action="ignore"):
        sys.settrace(trace)
        try:
            yield
        finally:
            sys.settrace(previous)


def library_calls(found: list[str]) -> Callable[..., None]:
    """Return a tracer that lists calls into `LIBRARIES`, under whatever name they were made."""

    def trace(frame: FrameType, *_: Any) -> None:
        module = _module(frame)
        in_library = module.split(".")[0] in LIBRARIES and not module.startswith(str(__package__))
        if in_library and not _inside_stand_in(frame):
            found.append(f"{module}.{frame.f_code.co_name}")

    return trace


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _inside_stand_in(frame: FrameType | None) -> bool:
    """Tell a call made by a check's own function from one made by the answer, under `verify`."""
    while frame and not _module(frame).startswith(f"{__package__}."):
        frame = frame.f_back
    return frame is not None and _module(frame) != f"{__package__}.cases"


def lines_run(function: Callable[..., Any], *arguments: Any) -> int:
    """Count the lines of Python that a call runs. Only a loop makes that grow with the data."""
    lines = 0

    def trace(*_: Any) -> Callable[..., Any]:
        nonlocal lines
        lines += 1
        return trace

    with tracing(trace):
        function(*arguments)
    return lines


@contextmanager
def replaced(function: Callable[..., Any], stand_ins: Mapping[str, Any]) -> Iterator[None]:
    """Make the function see `stand_ins` in place of the notebook's names, for a while."""
    notebook = getattr(function, "__globals__", {})
    own = {name: notebook[name] for name in stand_ins if name in notebook}
    notebook.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del notebook[name]
        notebook.update(own)
