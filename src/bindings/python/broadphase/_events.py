"""Events that a world owes its caller: after an update that could not return, or from a pickle of format 1."""
from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ._records import Array, Indices

Events = tuple[Indices, Indices]  # begun, ended


class Past(NamedTuple):
    """What a pickle of format 1 has in place of the world at its latest update.

    Attributes:
        pairs: Those of that update. The library knows nothing of them, so in its first update all pairs begin.
        removed: The ids removed since. One that is added again is a new box, whose pairs end and begin.
    """

    pairs: Indices
    removed: set[int]


def _keys(pairs: Indices) -> Array:
    unsigned = pairs.astype(np.uint64)
    return np.asarray(unsigned[:, 0] << np.uint64(32) | unsigned[:, 1])


def _are_among(pairs: Indices, sorted_others: Indices) -> Array:
    keys, others = _keys(pairs), _keys(sorted_others)
    return np.asarray(np.searchsorted(others, keys, "left") < np.searchsorted(others, keys, "right"))


def _without(pairs: Indices, others: Indices) -> Indices:
    return np.asarray(pairs[~_are_among(pairs, others)])


def _union(pairs: Indices, others: Indices) -> Indices:
    both = np.vstack([pairs, _without(others, pairs)])
    return both[np.argsort(_keys(both), kind="stable")]


def merge(steps: tuple[Past | Events, ...]) -> Events:
    """The events that have the effect of those of several updates in turn. Only the first step can be a Past."""
    begun = ended = np.empty((0, 2), np.int64)
    for step in steps:
        if not isinstance(step, Past):
            begun, ended = _union(_without(begun, step[1]), step[0]), _union(ended, _without(step[1], begun))
    if isinstance(past := steps[0], Past):
        kept = past.pairs[~np.isin(past.pairs, list(past.removed)).any(axis=1)]
        lasting = kept[_are_among(kept, begun)]
        return _without(begun, lasting), _without(past.pairs, lasting)
    return begun, ended
