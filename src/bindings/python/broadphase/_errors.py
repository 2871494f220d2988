"""From the library's statuses to exceptions."""
from __future__ import annotations

from typing import Callable, Optional

from . import _c as c

# Says which argument and row an error's index stands for.
Locate = Callable[[int, int], str]


class TooManyPairsError(MemoryError):
    """A result would hold more than max_pairs pairs. Nothing has been changed."""


def failure(status: int, error: Optional[c.Error], locate: Optional[Locate], limit_advice: str) -> Exception:
    """The exception for a failed call. Queries leave no error."""
    message = (c.status_string(status) if error is None else error.message).decode()
    if status == c.ERR_MEMORY:
        return MemoryError("broadphase could not allocate memory or start a thread")
    if status == c.ERR_LIMIT and (error is None or "max_pairs" in message):
        return TooManyPairsError(limit_advice)
    if error is not None and locate is not None:
        return ValueError(f"{locate(status, error.index)}: {message}")
    return ValueError(message)


def row_of(name: str, index: int) -> str:
    return name if index == c.NO_INDEX else f"{name}, row {index}"


def row_of_two(name: str, count: int, index: int) -> str:
    """The second set's indices follow the first's."""
    return row_of("other", index - count) if count <= index < c.NO_INDEX else row_of(name, index)
