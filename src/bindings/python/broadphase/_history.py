"""What a copy of a world needs, beside its boxes, to give the events that the original would.

The library cannot be told that pairs already exist. So a copy starts as a new world that carries the original's pairs
beside it, and the events of its first update are the difference between those and the pairs that it finds.
"""
from __future__ import annotations

from typing import Callable

import numpy as np

from ._arguments import Array, Indices

MIN_REMOVALS_TO_COMPACT = 1024


def _keys(pairs: Array) -> Array:
    unsigned = pairs.astype(np.uint64)
    keys: Array = unsigned[:, 0] << np.uint64(32) | unsigned[:, 1]
    return keys


def events(previous: Indices, current: Indices, removed: Array) -> tuple[Indices, Indices]:
    """The pairs that began and ended. An id that was removed and added again is a new box, whose pairs do both."""
    renewed = np.isin(previous, removed).any(axis=1)
    previous_keys, current_keys = _keys(previous), _keys(current)
    lasting = np.isin(previous_keys, current_keys, assume_unique=True) & ~renewed
    return current[~np.isin(current_keys, previous_keys[lasting], assume_unique=True)], previous[~lasting]


class Removals:
    """The ids removed since the latest update, as far as they may have had a pair then."""

    def __init__(self) -> None:
        self._bytes = bytearray()

    def ids(self) -> Array:
        return np.frombuffer(bytes(self._bytes), np.uint32)

    def add(self, ids: Array, pair_count: int, pairs: Callable[[], Indices]) -> None:
        if pair_count == 0:
            return
        self._bytes += ids.tobytes()
        if len(self._bytes) // ids.itemsize > 4 * pair_count + MIN_REMOVALS_TO_COMPACT:  # no update may ever come
            self._bytes = bytearray(np.intersect1d(self.ids(), pairs()).astype(np.uint32).tobytes())
