"""Searches of points and spheres, in open space or in a periodic cell."""
from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from ctypes import byref, c_void_p, memmove, sizeof
from typing import Any, Callable, NamedTuple, Optional, TypeVar, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _c as c
from ._arguments import Array, Indices, address
from ._errors import row_of_two
from ._filters import Filters, pack_two_filters
from ._handle import Handle, copy_pairs
from ._search import Search, keep_sap, take_sap
from ._stream import DEFAULT_CHUNK_SIZE, Stream

Periodic = Union[bool, Sequence[bool]]


class Neighbors(NamedTuple):
    """Pairs of points, a row for each.

    Attributes:
        pairs: (m, 2) int64.
        shifts: (m, dimensions) int32: how many cell vectors the second point is moved by. All 0 without a cell.
        distances: (m,) float64: the length of points[j] - points[i] + shift @ cell.
    """

    pairs: Indices
    shifts: NDArray[np.int32]
    distances: NDArray[np.float64]


class NeighborLists(NamedTuple):
    """Every point's own neighbours: those of point i are the rows from starts[i] up to starts[i + 1].

    Attributes:
        starts: (n + 1,) int64.
        pairs: (m, 2) int64: the list's owner, then its neighbour.
        shifts, distances: As in Neighbors.
    """

    starts: Indices
    pairs: Indices
    shifts: NDArray[np.int32]
    distances: NDArray[np.float64]


Result = TypeVar("Result", Neighbors, NeighborLists)


def _radii(cutoff: Optional[float], radii: Optional[ArrayLike], other_radii: Optional[ArrayLike], first: Array,
           second: Optional[Array], copy: bool) -> tuple[Array, Optional[Array]]:
    if (cutoff is None) == (radii is None):
        raise ValueError("give either cutoff or radii")
    if (other_radii is not None) != (radii is not None and second is not None):
        raise ValueError("other_radii must be given if other and radii both are, and only then")
    if cutoff is not None:
        half = np.array(arguments.length(cutoff, "cutoff", math.inf) / 2)
        return half, half
    return (arguments.lengths(radii, "radii", len(first), copy),
            None if second is None else arguments.lengths(other_radii, "other_radii", len(second), copy))


def _sphere_array(centers: Optional[Array], radii: Optional[Array], filters: Optional[Array]) -> object:
    if centers is None or radii is None:
        return None
    count, dimensions = centers.shape
    radius, each = (0.0, address(radii)) if radii.ndim else (float(radii), None)
    return byref(c.SphereArray(sizeof(c.SphereArray), c.REAL_TYPES[centers.itemsize], dimensions,
                               c.REAL_TYPES[radii.itemsize], radius, address(centers), 0, count, each, 0,
                               address(filters)))


def _periodic_cell(cell: Array, periodic: Periodic, dimensions: int) -> object:
    flags = arguments.one_or_each(arguments.reals(periodic, "periodic"), "periodic", dimensions)
    repeats = flags.tolist() if flags.ndim else [bool(flags)] * dimensions
    if cell.shape not in ((dimensions,), (dimensions, dimensions)):
        raise ValueError(f"cell must have the shape ({dimensions},) or ({dimensions}, {dimensions}), not {cell.shape}")
    result = c.PeriodicCell(sizeof(c.PeriodicCell))
    for axis, row in enumerate(cell.tolist()):
        if not repeats[axis]:
            result.open |= 1 << axis
        elif cell.ndim == 2:
            result.vectors[axis][:dimensions] = row
        elif 0 < row < math.inf:
            result.vectors[axis][axis] = row
        else:
            raise ValueError(f"cell, row {axis}: a side that repeats must be positive and finite")
    return byref(result)


def _describe(points: ArrayLike, cutoff: Optional[float], radii: Optional[ArrayLike], other: Optional[ArrayLike],
              other_radii: Optional[ArrayLike], cell: Optional[ArrayLike], periodic: Periodic,
              filters: Optional[Filters], other_filters: Optional[Filters], copy: bool = False) -> tuple[Search, int]:
    """The search, and its dimensions."""
    vectors = None if cell is None else arguments.reals(cell, "cell")
    is_flat = vectors is not None and vectors.shape[:1] == (2,)
    widths = (3, 2) if is_flat else (2, 3)  # an empty list takes the last
    first, second = arguments.two_sets(points, other, ("points", "other"), widths, copy)
    dimensions = first.shape[1]
    reach = _radii(cutoff, radii, other_radii, first, second, copy)
    packed = pack_two_filters(filters, first, other_filters, second)
    parameters = (_sphere_array(first, reach[0], packed[0]), _sphere_array(second, reach[1], packed[1]),
                  None if vectors is None else _periodic_cell(vectors, periodic, dimensions))

    def locate(status: int, index: int) -> str:
        if index != c.NO_INDEX or cell is None:
            return row_of_two("points", len(first), index)
        return "cell" if status == c.ERR_ARGUMENT else f"cell and {'radii' if cutoff is None else 'cutoff'}"

    rows = len(first) + (0 if second is None else len(second))
    return Search(parameters, (first, second, reach, packed), rows, locate), dimensions


def _copy(source: Optional[int], shape: tuple[int, ...], dtype: Any) -> Array:
    """The array at an address, or zeros if there is none."""
    if source is None:
        return np.zeros(shape, dtype)
    result = np.empty(shape, dtype)
    memmove(address(result) or 0, source, result.nbytes)
    return result


def _copy_span(span: c.NeighborSpan, dimensions: int) -> Neighbors:
    return Neighbors(copy_pairs(span.pairs, span.count), _copy(span.shifts, (span.count, dimensions), np.int32),
                     _copy(span.distances, (span.count,), np.float64))


def _read_pairs(sap: Handle, output: c_void_p, dimensions: int) -> Neighbors:
    return _copy_span(c.neighbors_span(output), dimensions)


def _read_lists(sap: Handle, output: c_void_p, dimensions: int) -> NeighborLists:
    lists = c.NeighborLists()
    sap.check_query(c.neighbors_lists(output, c.SIDE_FIRST, byref(lists)))
    starts = _copy(lists.starts, (lists.count + 1,), np.uintp).astype(np.int64)
    return NeighborLists(starts, *_copy_span(lists.entries, dimensions))


def _find(sap: Handle, search: Search, dimensions: int, read: Callable[[Handle, c_void_p, int], Result]) -> Result:
    output = sap.borrow(c.NEIGHBORS)
    sap.check(c.sap_find_spheres(sap.pointer, *search.parameters, output), search.locate)
    result = read(sap, output, dimensions)
    sap.give_back(c.NEIGHBORS, output)
    keep_sap(sap, search.rows + len(result.pairs))
    return result


def neighbors(points: ArrayLike, cutoff: Optional[float] = None, *, radii: Optional[ArrayLike] = None,
              other: Optional[ArrayLike] = None, other_radii: Optional[ArrayLike] = None,
              cell: Optional[ArrayLike] = None, periodic: Periodic = True, filters: Optional[Filters] = None,
              other_filters: Optional[Filters] = None, sort: bool = True, threads: int = 1,
              max_pairs: int = c.DEFAULT_MAX_PAIRS) -> Neighbors:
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
            cutoff.
        periodic: Whether the cell repeats: for all of its vectors, or for each.
        filters, other_filters, sort, threads, max_pairs: As for overlaps().
    """
    search, dimensions = _describe(points, cutoff, radii, other, other_radii, cell, periodic, filters, other_filters)
    return _find(take_sap(0, sort, threads, max_pairs, "iter_neighbors"), search, dimensions, _read_pairs)


def neighbor_lists(points: ArrayLike, cutoff: Optional[float] = None, *, radii: Optional[ArrayLike] = None,
                   other: Optional[ArrayLike] = None, other_radii: Optional[ArrayLike] = None,
                   cell: Optional[ArrayLike] = None, periodic: Periodic = True, filters: Optional[Filters] = None,
                   other_filters: Optional[Filters] = None, sort: bool = True, threads: int = 1,
                   max_pairs: int = c.DEFAULT_MAX_PAIRS) -> NeighborLists:
    """The result of neighbors() as a list for each of points.

    Within one set, a pair is in the lists of both of its points, with opposite shifts, and counts once for max_pairs.
    """
    search, dimensions = _describe(points, cutoff, radii, other, other_radii, cell, periodic, filters, other_filters)
    return _find(take_sap(0, sort, threads, max_pairs, "iter_neighbors"), search, dimensions, _read_lists)


def iter_neighbors(points: ArrayLike, cutoff: Optional[float] = None, *, radii: Optional[ArrayLike] = None,
                   other: Optional[ArrayLike] = None, other_radii: Optional[ArrayLike] = None,
                   cell: Optional[ArrayLike] = None, periodic: Periodic = True, filters: Optional[Filters] = None,
                   other_filters: Optional[Filters] = None, threads: int = 1,
                   chunk_size: int = DEFAULT_CHUNK_SIZE) -> Iterator[Neighbors]:
    """Yields the result of neighbors() in chunks, as iter_overlaps() does."""
    search, dimensions = _describe(points, cutoff, radii, other, other_radii, cell, periodic, filters, other_filters,
                                   copy=True)
    stream = Stream(c.sap_visit_spheres, search, 0, threads, chunk_size, shift_width=dimensions)
    return (Neighbors(*columns) for columns in stream.chunks())
