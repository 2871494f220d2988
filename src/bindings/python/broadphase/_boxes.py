"""Searches of arrays of boxes."""
from __future__ import annotations

from collections.abc import Iterator
from ctypes import byref, sizeof
from typing import Literal, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _c as c
from ._arguments import Array, Indices, address
from ._errors import row_of_two
from ._filters import Filters, pack_two_filters
from ._handle import SharedHandle, settings_of
from ._search import Search, find_pairs, keep_sap, take_sap
from ._stream import DEFAULT_CHUNK_SIZE, Stream

AXES = {"x": 0, "y": 1, "z": 2, "variance": 3, "auto": 4}


def _box_array(boxes: Optional[Array], filters: Optional[Array], flags: int) -> object:
    if boxes is None:
        return None
    count, width = boxes.shape
    return byref(c.BoxArray(sizeof(c.BoxArray), c.REAL_TYPES[boxes.itemsize], width // 2, flags, address(boxes), 0,
                            count, address(filters)))


def _describe(boxes: ArrayLike, other: Optional[ArrayLike], skip_empty: bool, filters: Optional[Filters],
              other_filters: Optional[Filters], copy: bool = False) -> Search:
    first, second = arguments.two_sets(boxes, other, ("boxes", "other"), arguments.BOX_WIDTHS, copy)
    packed = pack_two_filters(filters, first, other_filters, second)
    flags = c.SKIP_EMPTY if skip_empty else 0
    return Search((_box_array(first, packed[0], flags), _box_array(second, packed[1], flags)), (first, second, packed),
                  len(first) + (0 if second is None else len(second)),
                  lambda status, index: row_of_two("boxes", len(first), index))


def overlaps(boxes: ArrayLike, other: Optional[ArrayLike] = None, *, margin: float = 0, skip_empty: bool = False,
             filters: Optional[Filters] = None, other_filters: Optional[Filters] = None, sort: bool = True,
             threads: int = 1, max_pairs: int = c.DEFAULT_MAX_PAIRS) -> Indices:
    """Finds the pairs of boxes that overlap or touch.

    Args:
        boxes: (n, 4) or (n, 6), minima first, as shapely.bounds gives them. float32 is searched as float32, and
            everything else as float64.
        other: A second set. Pairs are then between the two sets only.
        margin: Grows every box by this much on each side.
        skip_empty: Lets a box with NaN, or with min > max, pair with nothing instead of being a ValueError.
        filters: Which of boxes may pair.
        other_filters: Which of other may pair.
        sort: False gives the same pairs sooner, in any order.
        threads: How many to use; 0 is one for each core.
        max_pairs: More pairs than this are a TooManyPairsError.

    Returns:
        (m, 2) int64: i < j, or (index in boxes, index in other).
    """
    search = _describe(boxes, other, skip_empty, filters, other_filters)
    sap = take_sap(margin, sort, threads, max_pairs, "iter_overlaps")
    pairs = find_pairs(sap, c.sap_find_boxes, search)
    keep_sap(sap, search.rows + len(pairs))
    return pairs


def iter_overlaps(boxes: ArrayLike, other: Optional[ArrayLike] = None, *, margin: float = 0, skip_empty: bool = False,
                  filters: Optional[Filters] = None, other_filters: Optional[Filters] = None, threads: int = 1,
                  chunk_size: int = DEFAULT_CHUNK_SIZE) -> Iterator[Indices]:
    """Yields the pairs of overlaps() in any order, chunk_size at a time, in memory that does not grow with them.

    The input is copied at the call. Dropping the iterator stops the search.
    """
    search = _describe(boxes, other, skip_empty, filters, other_filters, copy=True)
    return (pairs for pairs, in Stream(c.sap_visit_boxes, search, margin, threads, chunk_size).chunks())


class Sweep:
    """A search for boxes along a chosen axis, which keeps its settings and memory from frame to frame.

    Args:
        axis: "x", "y" or "z" sweeps that axis. "variance" sweeps x first, and then the axis on which the centres of
            the search before varied most. "auto" is what overlaps() does, and is the fastest.
        candidates: Skips the full test, and gives every pair that overlaps on the swept axis. Not with "auto".
        margin, sort, threads, max_pairs: As for overlaps().
    """

    def __init__(self, axis: Literal["auto", "x", "y", "z", "variance"] = "auto", *, candidates: bool = False,
                 margin: float = 0, sort: bool = True, threads: int = 1, max_pairs: int = c.DEFAULT_MAX_PAIRS) -> None:
        self._sap = SharedHandle(c.SAP, settings_of(threads, max_pairs))
        self._sap.call(c.sap_set_axis, arguments.choice(axis, "axis", AXES))
        if candidates and axis == "auto":
            raise ValueError("candidates needs an axis other than 'auto'")
        self._sap.call(c.sap_set_flags, (0 if sort else c.UNORDERED) | (c.CANDIDATES if candidates else 0))
        self._sap.call(c.sap_set_margin, arguments.length(margin, "margin"))

    def find(self, boxes: ArrayLike, other: Optional[ArrayLike] = None, *, skip_empty: bool = False,
             filters: Optional[Filters] = None, other_filters: Optional[Filters] = None) -> Indices:
        """Finds pairs as overlaps() does."""
        search = _describe(boxes, other, skip_empty, filters, other_filters)
        with self._sap.lock:
            return find_pairs(self._sap, c.sap_find_boxes, search)

    @property
    def next_axis(self) -> str:
        """What the next search will sweep: "x", "y", "z" or "auto"."""
        axis = self._sap.ask(c.sap_next_axis)
        return next(name for name, value in AXES.items() if value == axis)

    @property
    def variances(self) -> NDArray[np.float64]:
        """The variances on x, y and z from which "variance" chose the next axis. They are 0 in the other modes."""
        variances = np.zeros(3)
        self._sap.ask(c.sap_variances, address(variances))
        return variances
