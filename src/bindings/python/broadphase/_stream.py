"""Turns a search that calls a visitor into an iterator.

The search cannot be suspended, so it runs on a thread of its own, which waits inside the visitor until the next chunk
is asked for. Only one of the two threads is ever busy.
"""
from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from ctypes import byref
from queue import SimpleQueue
from typing import Optional

import numpy as np

from . import _arguments as arguments
from . import _c as c
from ._arguments import Array, address
from ._search import Search, take_sap

DEFAULT_CHUNK_SIZE = 2**18

Columns = tuple[Array, ...]  # the pairs; for neighbours also the shifts and the distances


class Stream:
    """One streamed search. Its input must be a copy, since the caller runs between chunks."""

    def __init__(self, visit: c.Function, search: Search, margin: object, threads: object, chunk_size: object,
                 shift_width: int = 0) -> None:
        self._visit = visit
        self._search = search
        self._chunk = c.Chunk(dimensions=shift_width,
                              capacity=arguments.integer(chunk_size, "chunk_size", 1, arguments.MAX_UINT32))
        self._sap = take_sap(margin, False, threads, c.DEFAULT_MAX_PAIRS, "")
        self._columns: Columns = ()
        self._failure: Optional[BaseException] = None
        self._results: SimpleQueue[Optional[Columns]] = SimpleQueue()  # None is the end
        self._go_on: SimpleQueue[bool] = SimpleQueue()

    def chunks(self) -> Iterator[Columns]:
        process = os.getpid()
        try:
            threading.Thread(target=self._run, name="broadphase stream", daemon=True).start()
            while (columns := self._results.get()) is not None:
                yield columns
                if os.getpid() != process:
                    raise RuntimeError("a stream cannot go on after a fork: start a new one in the child")
                self._go_on.put(True)
        finally:
            self._go_on.put(False)
        if self._failure is not None:
            raise self._failure

    def _start_chunk(self) -> None:
        chunk = self._chunk
        self._columns = (np.empty((chunk.capacity, 2), np.int64),)
        if chunk.dimensions:
            self._columns += (np.zeros((chunk.capacity, chunk.dimensions), np.int32), np.empty(chunk.capacity))
            chunk.shifts, chunk.distances = map(address, self._columns[1:])
        chunk.pairs = address(self._columns[0])

    def _hand_over(self) -> bool:
        try:
            self._chunk.count = 0
            self._results.put(self._columns)
            if not self._go_on.get():
                return False
            self._start_chunk()
            return True
        except BaseException as error:  # it cannot pass through C
            self._failure = error
            return False

    def _run(self) -> None:
        try:
            self._start_chunk()
            self._chunk.hand_over = c.HandOver(self._hand_over)
            visitor = c.chunk_neighbors if self._chunk.dimensions else c.chunk_pairs
            status = self._visit(self._sap.pointer, *self._search.parameters, visitor, byref(self._chunk))
            self._sap.check(status, self._search.locate)
            if self._chunk.count:
                self._results.put(tuple(column[:self._chunk.count].copy() for column in self._columns))
        except BaseException as error:
            self._failure = error
        finally:
            del self._chunk  # its callback refers to self, and that cycle would keep the search's memory
            self._results.put(None)
