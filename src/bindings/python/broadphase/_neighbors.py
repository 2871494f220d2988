"""Searches of points and spheres, in open space or in a periodic cell."""
from __future__ import annotations

import math
from collections.abc import Iterator

from numpy.typing import ArrayLike

from . import _native
from ._records import DEFAULT_MAX_PAIRS, Filters, Nearest, NeighborLists, Neighbors
from ._stream import DEFAULT_CHUNK_SIZE, stream

_record = tuple.__new__  # a named tuple's own constructor takes twice as long


def neighbors(points: ArrayLike, cutoff: float | None = None, *, radii: ArrayLike | None = None,
              other: ArrayLike | None = None, other_radii: ArrayLike | None = None, cell: ArrayLike | None = None,
              periodic: ArrayLike = True, starts: ArrayLike | None = None, other_starts: ArrayLike | None = None,
              filters: Filters | None = None, other_filters: Filters | None = None, sort: bool = True,
              threads: int = 1, max_pairs: int = DEFAULT_MAX_PAIRS) -> Neighbors:
    """Finds every (i, j, shift) whose distance, in float64, is at most cutoff or the sum of the two radii.

    Within one set each is given once: with i < j, or with i == j and a shift whose first non-zero entry is positive.
    They are sorted by (i, j, shift).

    Args:
        points: (n, 2) or (n, 3). They need not lie inside the cell.
        cutoff: The greatest distance. Give this or radii.
        radii: One radius for all points, or one for each.
        other: A second set of points, which j then indexes.
        other_radii: Its radii, if radii is given.
        cell: The side lengths of a periodic box, or one cell vector a row. It may be skewed, and smaller than the
            cutoff. In a batch it is (structures, d, d).
        periodic: Whether the cell repeats: for all of its vectors, or for each. In a batch also (structures, d).
        starts: Makes the points a batch: structure s is points[starts[s]:starts[s + 1]], and pairs only with itself.
            Indices are still rows of points.
        other_starts: The same for other, whose structure s then pairs with structure s of points.
        filters, other_filters, sort, threads, max_pairs: As for overlaps().
    """
    return _record(Neighbors, _native.neighbors(points, other, cell, periodic, starts, other_starts, cutoff, radii,
                                                other_radii, filters, other_filters, 0.0, sort, threads, max_pairs,
                                                None))


def neighbor_lists(points: ArrayLike, cutoff: float | None = None, *, radii: ArrayLike | None = None,
                   other: ArrayLike | None = None, other_radii: ArrayLike | None = None, cell: ArrayLike | None = None,
                   periodic: ArrayLike = True, starts: ArrayLike | None = None, other_starts: ArrayLike | None = None,
                   filters: Filters | None = None, other_filters: Filters | None = None, sort: bool = True,
                   threads: int = 1, max_pairs: int = DEFAULT_MAX_PAIRS) -> NeighborLists:
    """The result of neighbors() as a list for each of points.

    Within one set, a pair is in the lists of both of its points, with opposite shifts, and counts once for max_pairs.
    """
    return _record(NeighborLists, _native.neighbor_lists(points, other, cell, periodic, starts, other_starts, cutoff,
                                                         radii, other_radii, filters, other_filters, 0.0, sort, threads,
                                                         max_pairs))


def iter_neighbors(points: ArrayLike, cutoff: float | None = None, *, radii: ArrayLike | None = None,
                   other: ArrayLike | None = None, other_radii: ArrayLike | None = None, cell: ArrayLike | None = None,
                   periodic: ArrayLike = True, starts: ArrayLike | None = None, other_starts: ArrayLike | None = None,
                   filters: Filters | None = None, other_filters: Filters | None = None, threads: int = 1,
                   chunk_size: int = DEFAULT_CHUNK_SIZE) -> Iterator[Neighbors]:
    """Yields the result of neighbors() in chunks, as iter_overlaps() does."""
    arguments = [points, other, cell, periodic, starts, other_starts, cutoff, radii, other_radii, filters,
                 other_filters, 0.0, False, threads, DEFAULT_MAX_PAIRS]
    return (Neighbors(*columns) for columns in stream(_native.neighbors, arguments, chunk_size, has_shifts=True))


def nearest(points: ArrayLike, k: int = 1, *, other: ArrayLike | None = None, cell: ArrayLike | None = None,
            periodic: ArrayLike = True, max_distance: float = math.inf, threads: int = 1,
            max_pairs: int = DEFAULT_MAX_PAIRS) -> Nearest:
    """Finds for each point the k nearest of other, or of the points but for itself, by (distance, id, shift).

    In a cell each image counts, a point's own too. To ask one set again and again, keep it in a World.

    Args:
        points, other, cell, periodic, threads: As for neighbors().
        k: How many for each point.
        max_distance: None that is farther counts.
        max_pairs: If k times the number of points is more, that is a TooManyPairsError.
    """
    return _record(Nearest, _native.nearest(points, other, cell, periodic, None, None, k, max_distance, threads,
                                            max_pairs))
