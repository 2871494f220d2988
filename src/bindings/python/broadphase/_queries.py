"""The half of a World that only reads it."""
from __future__ import annotations

import math
from typing import Literal, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _c as c
from . import _float32 as float32
from ._arguments import Array, Indices, address
from ._filters import Scope, pack_scopes
from ._handle import SharedHandle

DEPTHS = {"-1..1": 0, "0..1": 1}
HIT = np.dtype([("id", "u4"), ("distance", "f4")])
CAST_HIT = np.dtype([("cast", "u4"), ("id", "u4"), ("t", "f4")])
LIKELY_HITS_PER_CAST = 16

Distances = NDArray[np.float32]


def _split(hits: Array) -> tuple[Indices, Distances]:
    ids, distances = np.empty(hits.shape, np.int64), np.empty(hits.shape, np.float32)
    c.split_hits(address(hits), hits.size, address(ids), address(distances))
    return ids, distances


class Queries:
    """The queries of a World. They see every edit at once, and ignore margin, skin and exclusions."""

    __slots__ = ("_world", "_dimensions")
    _world: SharedHandle
    _dimensions: Optional[int]

    def _rows(self, value: ArrayLike, name: str, per_axis: int = 1, extra: int = 0) -> Array:
        """Rows with so many numbers for each of the world's axes."""
        choices = (self._dimensions,) if self._dimensions else (2, 3)
        return arguments.real_rows(value, name, tuple([per_axis * axes + extra for axes in choices]))

    def _batch(self, function: c.Function, queries: Array, scope: Optional[Scope], output: Array,
               *settings: object) -> None:
        scopes, scope_count = pack_scopes(scope, len(queries))
        status = self._world.ask(function, address(queries), len(queries), *settings, address(scopes), scope_count,
                                 address(output))
        self._check(status, queries)

    def _find(self, function: c.Function, queries: Array, scope: Optional[Scope]) -> Indices:
        scopes, scope_count = pack_scopes(scope, len(queries))
        with self._world.lock:
            status, pairs = self._world.find(function, address(queries), len(queries), address(scopes), scope_count)
        self._check(status, queries)
        return pairs

    def _check(self, status: int, queries: Array) -> None:
        if status == c.ERR_BOX:
            float32.refuse_bad_boxes(queries)
        self._world.check_query(status)

    def _region(self, function: c.Function, region: Array, setting: int, scope: Optional[Scope]) -> Indices:
        scopes, _ = pack_scopes(scope, 1)
        with self._world.lock:
            ids = self._world.fill(function, address(region), setting, address(scopes), dtype=np.uint32,
                                   guess=self._world.ask(c.world_box_count))
        ids.sort()
        return ids.astype(np.int64)

    def _casts(self, origins: ArrayLike, directions: ArrayLike, max_t: ArrayLike,
               half_extents: Optional[ArrayLike]) -> Array:
        """An array of bp_cast."""
        starts = self._rows(origins, "origins")
        count, dimensions = starts.shape
        casts = np.zeros((count, 10), np.float32)
        casts[:, :dimensions] = float32.finite(starts, "origins")
        casts[:, 3:3 + dimensions] = float32.finite(arguments.vectors(directions, "directions", starts), "directions")
        casts[:, 6] = max_t if max_t is math.inf else float32.above(arguments.lengths(max_t, "max_t", count))
        if half_extents is not None:
            extents = arguments.vectors(half_extents, "half_extents", starts)
            arguments.refuse(extents < 0, "half_extents", "negative")
            casts[:, 7:7 + dimensions] = float32.finite(float32.above(extents), "half_extents")
        return casts

    def query(self, boxes: ArrayLike, *, scope: Optional[Scope] = None) -> Indices:
        """The boxes that each of these overlaps: sorted (m, 2) rows of (index of the query, id)."""
        return self._find(c.world_overlap_boxes, float32.boxes(self._rows(boxes, "boxes", per_axis=2)), scope)

    def query_any(self, boxes: ArrayLike, *, scope: Optional[Scope] = None) -> NDArray[np.bool_]:
        """Whether each of these boxes overlaps anything."""
        rounded = float32.boxes(self._rows(boxes, "boxes", per_axis=2))
        found = np.empty(len(rounded), np.bool_)
        self._batch(c.world_overlap_any, rounded, scope, found)
        return found

    def query_spheres(self, centers: ArrayLike, radii: ArrayLike, *, scope: Optional[Scope] = None) -> Indices:
        """The boxes that each solid sphere touches, as query() gives them. radii is one for all, or one for each."""
        exact = self._rows(centers, "centers")
        count, dimensions = exact.shape
        rounded = float32.finite(exact, "centers")
        rounding = np.abs(exact - rounded).sum(axis=1, dtype=np.float64)  # the radius makes up for it
        spheres = np.zeros((count, 4), np.float32)
        spheres[:, :dimensions] = rounded
        spheres[:, 3] = float32.above(arguments.lengths(radii, "radii", count).astype(np.float64) + rounding)
        return self._find(c.world_overlap_spheres, spheres, scope)

    def query_planes(self, planes: ArrayLike, *, scope: Optional[Scope] = None) -> Indices:
        """The ids, ascending, of the boxes with a point inside a convex region.

        planes has up to 32 rows of a normal and an offset. The inside is where normal @ point + offset >= 0.
        """
        rows = float32.finite(self._rows(planes, "planes", extra=1), "planes")
        if len(rows) > c.MAX_PLANES:
            raise ValueError(f"planes must have at most {c.MAX_PLANES} rows, not {len(rows)}")
        packed = rows if rows.shape[1] == 4 else np.insert(rows, 2, 0, axis=1)
        return self._region(c.world_query_planes, np.ascontiguousarray(packed), len(packed), scope)

    def query_frustum(self, view_projection: ArrayLike, *, depth: Literal["-1..1", "0..1"] = "-1..1",
                      scope: Optional[Scope] = None) -> Indices:
        """The ids, ascending, of the boxes that a camera sees.

        Args:
            view_projection: The (4, 4) matrix from world to clip space, as in view_projection @ [x, y, z, 1].
            depth: The range of z / w that it keeps: "-1..1" as in OpenGL, or "0..1" as in Vulkan and Direct3D.
        """
        columns = float32.matrix(view_projection, "view_projection")
        return self._region(c.world_query_frustum, columns, arguments.choice(depth, "depth", DEPTHS), scope)

    def raycast(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = math.inf,
                half_extents: Optional[ArrayLike] = None, scope: Optional[Scope] = None) -> tuple[Indices, Distances]:
        """The first box that each ray meets, by (t, id). A ray is origin + t * direction, for 0 <= t <= max_t.

        Args:
            origins: (n, 2) or (n, 3).
            directions: One for all rays, or one for each. Its length is the unit of t.
            max_t: One for all rays, or one for each.
            half_extents: Casts a box of this half size, centred on the ray: one for all rays, or one for each.

        Returns:
            The ids, or -1; and t, or inf. From inside a box t is 0.
        """
        casts = self._casts(origins, directions, max_t, half_extents)
        hits = np.empty(len(casts), HIT)
        self._batch(c.world_cast_first, casts, scope, hits)
        return _split(hits)

    def raycast_any(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = math.inf,
                    half_extents: Optional[ArrayLike] = None, scope: Optional[Scope] = None) -> NDArray[np.bool_]:
        """Whether each ray of raycast() meets anything."""
        casts = self._casts(origins, directions, max_t, half_extents)
        found = np.empty(len(casts), np.bool_)
        self._batch(c.world_cast_any, casts, scope, found)
        return found

    def raycast_all(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = math.inf,
                    half_extents: Optional[ArrayLike] = None,
                    scope: Optional[Scope] = None) -> tuple[Indices, Distances]:
        """Every box that each ray of raycast() meets: (m, 2) rows of (index of the ray, id), and the t of each.

        They are sorted by (ray, t, id).
        """
        casts = self._casts(origins, directions, max_t, half_extents)
        scopes, scope_count = pack_scopes(scope, len(casts))
        limit = self._world.settings[1]
        with self._world.lock:
            hits = self._world.fill(c.world_cast_all, address(casts), len(casts), address(scopes), scope_count, limit,
                                    dtype=CAST_HIT, guess=min(LIKELY_HITS_PER_CAST * len(casts), limit), limit=limit)
        return np.column_stack((hits["cast"], hits["id"])).astype(np.int64), hits["t"].copy()

    def nearest(self, points: ArrayLike, k: int = 1, *, max_distance: float = math.inf,
                scope: Optional[Scope] = None) -> tuple[Indices, Distances]:
        """The k boxes nearest to each point and within max_distance of it, by (distance, id).

        Returns:
            (n, k) ids, filled up with -1; and their distances, filled up with inf. From inside a box it is 0.
        """
        rounded = float32.points(self._rows(points, "points"), "points")
        k = arguments.integer(k, "k", 1, arguments.MAX_UINT32)
        reach = float32.length_above(arguments.length(max_distance, "max_distance", math.inf))
        hits = np.empty((len(rounded), k), HIT)
        self._batch(c.world_nearest, rounded, scope, hits, k, reach)
        return _split(hits)
