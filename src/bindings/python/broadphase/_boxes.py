"""Searches of arrays of boxes."""
from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from numpy.typing import ArrayLike

from . import _native
from ._lifetime import Closable
from ._records import DEFAULT_MAX_PAIRS, Filters, Indices, Reals
from ._stream import DEFAULT_CHUNK_SIZE, stream


def overlaps(boxes: ArrayLike, other: ArrayLike | None = None, *, margin: float = 0, skip_empty: bool = False,
             filters: Filters | None = None, other_filters: Filters | None = None, sort: bool = True,
             threads: int = 1, max_pairs: int = DEFAULT_MAX_PAIRS) -> Indices:
    """Finds the pairs of boxes that overlap or touch.

    Args:
        boxes: (n, 4) or (n, 6), minima first, as shapely.bounds gives them. float32 is searched as float32, and
            everything else as float64.
        other: A second set. Pairs are then between the two sets only.
        margin: Grows every box by this much on each side.
        skip_empty: Lets a box that is masked, holds NaN or has min > max pair with nothing, and be no ValueError.
        filters: Which of boxes may pair.
        other_filters: Which of other may pair.
        sort: False gives the same pairs sooner, in any order.
        threads: How many to use; 0 is one for each core.
        max_pairs: More pairs than this are a TooManyPairsError.

    Returns:
        (m, 2) int64: i < j, or (index in boxes, index in other).
    """
    return _native.overlaps(boxes, other, filters, other_filters, skip_empty, margin, sort, threads, max_pairs, None)


def iter_overlaps(boxes: ArrayLike, other: ArrayLike | None = None, *, margin: float = 0, skip_empty: bool = False,
                  filters: Filters | None = None, other_filters: Filters | None = None, threads: int = 1,
                  chunk_size: int = DEFAULT_CHUNK_SIZE) -> Iterator[Indices]:
    """Yields the pairs of overlaps() in any order, chunk_size at a time, in memory that does not grow with them.

    The input is copied at the call. Dropping the iterator stops the search.
    """
    arguments = [boxes, other, filters, other_filters, skip_empty, margin, False, threads, DEFAULT_MAX_PAIRS]
    return (pairs for pairs, in stream(_native.overlaps, arguments, chunk_size))


class Sweep(Closable, _native.Sweep):
    """A search for boxes along a chosen axis, which keeps its settings and memory from frame to frame.

    Args:
        axis: "x", "y" or "z" sweeps that axis. "variance" sweeps x first, and then the axis on which the centres of
            the search before varied most. "auto" is what overlaps() does, and is the fastest.
        candidates: Skips the full test, and gives every pair that overlaps on the swept axis. Not with "auto".
        margin, sort, threads, max_pairs: As for overlaps().
    """

    def __init__(self, axis: Literal["auto", "x", "y", "z", "variance"] = "auto", *, candidates: bool = False,
                 margin: float = 0, sort: bool = True, threads: int = 1, max_pairs: int = DEFAULT_MAX_PAIRS) -> None:
        self._open(axis, candidates, margin, sort, threads, max_pairs)

    def find(self, boxes: ArrayLike, other: ArrayLike | None = None, *, skip_empty: bool = False,
             filters: Filters | None = None, other_filters: Filters | None = None) -> Indices:
        """Finds pairs as overlaps() does."""
        return self._find(boxes, other, filters, other_filters, skip_empty)

    @property
    def next_axis(self) -> str:
        """What the next search will sweep: "x", "y", "z" or "auto"."""
        return self._next_axis()

    @property
    def variances(self) -> Reals:
        """The variances on x, y and z from which "variance" chose the next axis. They are 0 in the other modes."""
        return self._variances()
