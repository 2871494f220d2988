"""When objects and kept memory end, and how they get through a fork."""
from __future__ import annotations

import os
import threading
import weakref
from typing import Any, Self

from . import _native

FIRST_PATIENCE_MICROSECONDS = 100_000


def release() -> None:
    """Frees the working memory and ends the threads that the functions have kept from their latest search."""
    _native.release()


class Closable(_native.Object):
    """An object that holds memory and threads until it is closed or dropped."""

    __slots__ = ()

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        self = super().__new__(cls)
        _live[id(self)] = self
        return self

    def close(self) -> None:
        """Frees its memory and ends its threads now. Any later call is a RuntimeError. A with block ends with this."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __getstate__(self) -> dict[str, Any]:
        raise TypeError("of broadphase's objects, only a World can be pickled or copied")


_live: weakref.WeakValueDictionary[int, Closable] = weakref.WeakValueDictionary()
_forking = threading.local()


def _live_objects() -> list[Closable]:
    objects = [reference() for reference in _live.valuerefs()]  # unlike values(), safe while other threads add
    return [each for each in objects if each is not None]


def _take_all_turns(patience: int) -> bool:
    for each in _live_objects():
        if not each._take_turn(patience):
            return False
        _forking.turns.append(each)
    return True


def _end_turns() -> None:
    while _forking.turns:
        _forking.turns.pop()._end_turn()


def _wait_for_calls() -> None:
    """Lets a child inherit whole objects. Starting over ends a deadlock with a thread that needs two of them."""
    _forking.turns = []
    patience = FIRST_PATIENCE_MICROSECONDS
    while not _take_all_turns(patience):
        _end_turns()
        patience *= 2


def _resume_in_child() -> None:
    for each in _live_objects():
        each._renew_in_child()
    _end_turns()
    release()  # the kept pool has no threads here


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_wait_for_calls, after_in_parent=_end_turns, after_in_child=_resume_in_child)
