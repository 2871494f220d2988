"""Turns a search that calls a visitor into an iterator.

The search cannot be suspended, so it runs on a thread of its own, which waits inside the visitor until the next chunk
is asked for. Only one of the two threads is ever busy. native/py_searcher.h has the other side of the exchange.
"""
from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from typing import Any

import numpy as np

from ._records import Array

DEFAULT_CHUNK_SIZE = 2**18
MAX_CHUNK_SIZE = 2**32 - 1

Columns = tuple[Array, ...]  # the pairs; for neighbours also the shifts and the distances
Search = Callable[..., Any]


def _snapshot(value: Any) -> Any:
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(_snapshot, value)) if hasattr(value, "_fields") else _snapshot([*value])
    return [*map(_snapshot, value)] if isinstance(value, list) else np.array(value, subok=True)


def _chunk_size(value: Any) -> int:
    if not isinstance(value, (int, np.integer)) or not 1 <= int(value) <= MAX_CHUNK_SIZE:
        raise ValueError(f"chunk_size must be an integer from 1 to {MAX_CHUNK_SIZE}, not {value!r}")
    return int(value)


class _Worker:
    """Runs a search, and puts in results each chunk, and then None or an exception."""

    def __init__(self, chunk_size: int, shift_width: int) -> None:
        self._chunk_size = chunk_size
        self._shift_width = shift_width
        self._columns: Columns = ()
        self.results: SimpleQueue[Columns | BaseException | None] = SimpleQueue()
        self.go_on: SimpleQueue[bool] = SimpleQueue()

    def _exchange(self, count: int) -> Columns | None:
        if count:
            self.results.put(self._columns)
            if not self.go_on.get():
                return None
        self._columns = (np.empty((self._chunk_size, 2), np.int64),)
        if self._shift_width:
            self._columns += (np.zeros((self._chunk_size, self._shift_width), np.int32), np.empty(self._chunk_size))
        return self._columns

    def run(self, search: Search, arguments: list[Any]) -> None:
        end = None
        try:
            if count := search(*arguments, self._exchange):
                self.results.put(tuple(column[:count].copy() for column in self._columns))
        except BaseException as error:
            end = error.with_traceback(None)  # which would hold this frame
        arguments.clear()
        self._columns = ()
        self.results.put(end)


def _chunks(worker: _Worker, search: Search, arguments: list[Any]) -> Iterator[Columns]:
    process = os.getpid()
    try:
        threading.Thread(target=worker.run, args=(search, arguments), name="broadphase stream", daemon=True).start()
        while (result := worker.results.get()) is not None:
            if isinstance(result, BaseException):
                raise result
            yield result
            if os.getpid() != process:
                raise RuntimeError("a stream cannot go on after a fork: start a new one in the child")
            worker.go_on.put(True)
    finally:
        result = None  # an exception and the frame that raised it would be a cycle
        worker.go_on.put(False)


def stream(search: Search, arguments: list[Any], chunk_size: int, has_shifts: bool = False) -> Iterator[Columns]:
    """Checks the arguments now, and copies them, since the caller runs between chunks."""
    dimensions = search(*arguments, False)
    return _chunks(_Worker(_chunk_size(chunk_size), dimensions if has_shifts else 0), search, _snapshot(arguments))
