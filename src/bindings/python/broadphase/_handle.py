"""Owns the library's objects: their lifetime, and their safety among threads, finalisers and forks.

A finaliser or a signal handler can run between any two bytecodes, and call the object that its own thread is using. So
locks are re-entrant, and Python never reads memory that such a call could free: a search borrows an output that nobody
else has, and whatever else the library owns is copied by the C call that finds it.
"""
from __future__ import annotations

import os
import threading
import weakref
from ctypes import addressof, byref, c_size_t, c_void_p, sizeof
from typing import Any, NoReturn, Optional

import numpy as np

from . import _arguments as arguments
from . import _c as c
from . import _errors as errors
from ._arguments import Array, Indices, address

FORK_PATIENCE_SECONDS = 10


def settings_of(threads: object, max_pairs: object) -> tuple[int, int]:
    return (arguments.integer(threads, "threads", 0, c.MAX_THREADS),
            arguments.integer(max_pairs, "max_pairs", 1, arguments.MAX_UINT64))


def copy_pairs(pairs: Optional[int], count: int) -> Indices:
    result = np.empty((count, 2), np.int64)
    c.widen_pairs(pairs, count, address(result))
    return result


class Handle:
    """One object of the library, with the thread pool and the outputs that serve it. For one thread at a time."""

    _destroy_pool = staticmethod(c.pool_destroy)  # a module's globals may be gone when the interpreter exits

    def __init__(self, kind: c.Kind, settings: tuple[int, int]) -> None:
        self._objects: list[tuple[c.Kind, c_void_p]] = []
        self._scheduler = c.Scheduler()
        self._pool = byref(self._scheduler)
        self._spare: dict[c.Kind, list[c_void_p]] = {c.PAIR_SET: [], c.NEIGHBORS: []}
        self.kind = kind
        self.settings = settings
        self.stream = ""  # the function to suggest when there are too many pairs
        threads, max_pairs = settings
        if threads != 1:
            self._check_creation(c.pool_create(threads, self._pool))
            threads = c.pool_threads(self._pool)
        scheduler = addressof(self._scheduler) if threads > 1 else None
        self._config = c.Config(sizeof(c.Config), threads, max_pairs, None, scheduler)
        self.pointer = self._create(kind)

    def __del__(self) -> None:
        while self._objects:
            kind, pointer = self._objects.pop()
            doomed, pointer.value = pointer.value, None  # another finaliser of the same cycle may still come
            kind.destroy(doomed)
        self._destroy_pool(self._pool)

    def __reduce__(self) -> NoReturn:
        raise TypeError("of broadphase's objects, only a World can be pickled or deep-copied")

    @property
    def limit_advice(self) -> str:
        alternative = f", or stream them with {self.stream}()" if self.stream else ""
        return f"there are more than max_pairs={self.settings[1]} pairs: pass a larger max_pairs{alternative}"

    def _check_creation(self, status: int) -> None:
        if status != c.OK:
            raise errors.failure(status, None, None, self.limit_advice)

    def _create(self, kind: c.Kind) -> c_void_p:
        pointer = c_void_p()
        self._objects.append((kind, pointer))
        self._check_creation(kind.create(byref(self._config), byref(pointer)))
        return pointer

    def require_alive(self) -> None:
        if not self.pointer:
            raise RuntimeError("this object has been finalised, or another thread was inside it during a fork")

    def check(self, status: int, locate: Optional[errors.Locate] = None) -> None:
        if status != c.OK:
            self.require_alive()
            raise errors.failure(status, self.kind.error(self.pointer), locate, self.limit_advice)

    def check_query(self, status: int) -> None:
        """For a call that records no error on the object."""
        if status != c.OK:
            self.require_alive()
            raise errors.failure(status, None, None, self.limit_advice)

    def borrow(self, kind: c.Kind) -> c_void_p:
        """An output that no other call has. Unless it is given back, it is idle until the handle goes."""
        self.require_alive()
        return self._spare[kind].pop() if self._spare[kind] else self._create(kind)

    def give_back(self, kind: c.Kind, output: c_void_p) -> None:
        self._spare[kind].append(output)

    def free_spare_outputs(self) -> None:
        for kind, outputs in self._spare.items():
            while outputs:
                output = outputs.pop()
                self._objects.remove((kind, output))
                kind.destroy(output)

    def find(self, function: c.Function, *parameters: object) -> tuple[int, Indices]:
        """Calls a function whose last parameter is a set of pairs. Returns its status, and the pairs."""
        output = self.borrow(c.PAIR_SET)
        try:
            status = function(self.pointer, *parameters, output)
            span = c.pairs_span(output)
            return status, copy_pairs(span.data, span.count if status == c.OK else 0)
        finally:
            self.give_back(c.PAIR_SET, output)

    def fill(self, function: c.Function, *parameters: object, dtype: Any, guess: int,
             limit: int = arguments.MAX_UINT64) -> Array:
        """Calls a function that ends in (array, capacity, count) until the result fits."""
        count = c_size_t(guess)
        while True:
            result = np.empty(count.value, dtype)
            status = function(self.pointer, *parameters, address(result), len(result), byref(count))
            if count.value > limit:
                raise errors.TooManyPairsError(self.limit_advice)
            if status != c.ERR_LIMIT or count.value <= len(result):
                self.check_query(status)
                return result if count.value == len(result) else result[:count.value].copy()


class SharedHandle(Handle):
    """A handle that several threads can reach. Hold its lock around every use."""

    def __init__(self, kind: c.Kind, settings: tuple[int, int]) -> None:
        super().__init__(kind, settings)
        self.lock = threading.RLock()
        _shared[id(self)] = self

    def call(self, function: c.Function, *parameters: object, locate: Optional[errors.Locate] = None) -> None:
        """Calls a function that returns a status."""
        with self.lock:
            self.check(function(self.pointer, *parameters), locate)

    def ask(self, function: c.Function, *parameters: object) -> Any:
        """Calls a function that records no error."""
        with self.lock:
            self.require_alive()
            return function(self.pointer, *parameters)

    def renew_in_child(self) -> None:
        if not self.lock.acquire(blocking=False):  # half-way through a call of a thread that the child does not have
            self._objects.clear()
            self.pointer.value = None
        self.lock = threading.RLock()


_shared: weakref.WeakValueDictionary[int, SharedHandle] = weakref.WeakValueDictionary()
_forking = threading.local()


def _live_handles() -> list[SharedHandle]:
    handles = [reference() for reference in _shared.valuerefs()]  # unlike values(), safe while other threads add
    return [handle for handle in handles if handle is not None]


def _wait_for_calls() -> None:
    """Lets a child inherit whole objects. The time limit ends a deadlock with a thread that needs two of the locks."""
    _forking.locks = []
    for handle in _live_handles():
        if handle.lock.acquire(timeout=FORK_PATIENCE_SECONDS):
            _forking.locks.append(handle.lock)


def _resume_in_parent() -> None:
    while _forking.locks:
        _forking.locks.pop().release()


def _resume_in_child() -> None:
    for handle in _live_handles():
        handle.renew_in_child()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_wait_for_calls, after_in_parent=_resume_in_parent, after_in_child=_resume_in_child)
