"""The plain values that calls take and give. native/ reads the tuples by position."""
from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Indices = NDArray[np.int64]
Reals = NDArray[np.float64]

DEFAULT_MAX_PAIRS = 2**27
EVERY_SCENE = -1
NO_GROUP = -1


class TooManyPairsError(MemoryError):
    """A result would hold more than max_pairs pairs. Nothing has been changed."""


class _TooManyImagesError(TooManyPairsError, ValueError):
    """The same in a periodic cell, where the usual cause is a cutoff in other units than the cell."""


class Filters(NamedTuple):
    """Who may pair with whom. Each field is one value for all rows, or an array with one for each.

    Two rows may pair when each one's category meets the other's mask, unless they share a group, lie in different
    scenes, or are both static.

    Attributes:
        category: What a row is, as up to 64 bits.
        mask: The categories that it may pair with. Negative numbers are two's complement: ~4 is all but 4.
        group: From 0, or NO_GROUP. Rows of one group ignore each other, like the links of one robot.
        scene: From 0 to 65534, or EVERY_SCENE for a row that is present in all of them, like a shared floor.
        static: Static rows never pair with each other.
    """

    category: ArrayLike = 1
    mask: ArrayLike = ~0
    group: ArrayLike = NO_GROUP
    scene: ArrayLike = EVERY_SCENE
    static: ArrayLike = False


class Scope(NamedTuple):
    """Which boxes a query sees. Each field is one value for all queries, or an array with one for each.

    Attributes:
        mask: Sees the boxes whose category meets it.
        group: Does not see the boxes of this group.
        scene: Sees the boxes of this scene and those of EVERY_SCENE. The default sees all scenes.
    """

    mask: ArrayLike = ~0
    group: ArrayLike = NO_GROUP
    scene: ArrayLike = EVERY_SCENE


class Mesh(NamedTuple):
    """A mesh during one step, for mesh_pairs(): of triangles, or of edges alone, as rods and outlines are.

    Attributes:
        start: (n, 3) or (n, 2): the vertices when the step begins.
        end: The vertices when it ends, or None for a mesh at rest.
        faces: (f, 3) indices of vertices.
        edges: (e, 2) indices of vertices. The default is mesh_edges(faces).
        vertex_filters, edge_filters, face_filters: Which of each may pair.
    """

    start: ArrayLike
    end: ArrayLike | None = None
    faces: ArrayLike | None = None
    edges: ArrayLike | None = None
    vertex_filters: Filters | None = None
    edge_filters: Filters | None = None
    face_filters: Filters | None = None


class Neighbors(NamedTuple):
    """Pairs of points, a row for each.

    Attributes:
        pairs: (m, 2) int64.
        shifts: (m, dimensions) int32: how many cell vectors the second point is moved by. All 0 without a cell.
        distances: (m,) float64: the length of points[j] - points[i] + shift @ cell.
    """

    pairs: Indices
    shifts: NDArray[np.int32]
    distances: Reals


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
    distances: Reals


class Nearest(NamedTuple):
    """The k nearest of each point, nearest first.

    Attributes:
        ids: (n, k) int64, filled up with -1.
        shifts: (n, k, dimensions) int32, as in Neighbors.
        distances: (n, k) float64, filled up with inf.
    """

    ids: Indices
    shifts: NDArray[np.int32]
    distances: Reals
