"""The half of a World that only reads it."""
from __future__ import annotations

import math
from typing import Final, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._records import Indices, Reals, Scope

# The forms of native/py_answers.h.
PAIRS: Final = 0
TRUTHS: Final = 1
FIRSTS: Final = 2
PLACES: Final = 3
IDS: Final = 4

Hits = tuple[Indices, Reals]
HitsWithNormals = tuple[Indices, Reals, Reals]


class Queries(_native.Queries):
    """The queries of a World. They see every edit at once, and ignore margin, skin and exclusions.

    In each, an argument with one row stands for every row. scope says which boxes it sees, and skip lists ids that it
    does not: (m,) for all rows, or (n, m) for each its own, filled up with -1.
    """

    __slots__ = ()

    def prepare_queries(self) -> None:
        """Brings the trees up to date with the edits now, which the next query would otherwise do."""
        self._prepare_queries()

    def query(self, boxes: ArrayLike, *, scope: Scope | None = None, skip: ArrayLike | None = None) -> Indices:
        """The boxes that each of these boxes or points overlaps: sorted (m, 2) rows of (index of the query, id)."""
        return self._query_boxes(scope, skip, PAIRS, boxes)

    def query_any(self, boxes: ArrayLike, *, scope: Scope | None = None,
                  skip: ArrayLike | None = None) -> NDArray[np.bool_]:
        """Whether each of these boxes or points overlaps anything."""
        return self._query_boxes(scope, skip, TRUTHS, boxes)

    def query_spheres(self, centers: ArrayLike, radii: ArrayLike, *, scope: Scope | None = None,
                      skip: ArrayLike | None = None) -> Indices:
        """The boxes that each solid sphere touches, as query() gives them. radii is one for all, or one for each."""
        return self._query_spheres(scope, skip, PAIRS, centers, radii)

    def query_planes(self, planes: ArrayLike, *, scope: Scope | None = None, skip: ArrayLike | None = None) -> Indices:
        """The ids, ascending, of the boxes with a point inside a convex region.

        planes has up to 32 rows of a normal and an offset. The inside is where normal @ point + offset >= 0.
        """
        return self._query_planes(scope, skip, IDS, planes)

    def query_frustum(self, view_projection: ArrayLike, *, depth: Literal["-1..1", "0..1"] = "-1..1",
                      scope: Scope | None = None, skip: ArrayLike | None = None) -> Indices:
        """The ids, ascending, of the boxes that a camera sees.

        Args:
            view_projection: The (4, 4) matrix from world to clip space, as in view_projection @ [x, y, z, 1].
            depth: The range of z / w that it keeps: "-1..1" as in OpenGL, or "0..1" as in Vulkan and Direct3D.
        """
        return self._query_frustum(scope, skip, IDS, view_projection, depth)

    @overload
    def raycast(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = ...,
                half_extents: ArrayLike | None = ..., ignore_touching: bool = ..., normals: Literal[True],
                scope: Scope | None = ..., skip: ArrayLike | None = ...) -> HitsWithNormals: ...

    @overload
    def raycast(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = ...,
                half_extents: ArrayLike | None = ..., ignore_touching: bool = ..., normals: Literal[False] = ...,
                scope: Scope | None = ..., skip: ArrayLike | None = ...) -> Hits: ...

    def raycast(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = math.inf,
                half_extents: ArrayLike | None = None, ignore_touching: bool = False, normals: bool = False,
                scope: Scope | None = None, skip: ArrayLike | None = None) -> Hits | HitsWithNormals:
        """The first box that each ray meets, by (t, id). A ray is origin + t * direction, for 0 <= t <= max_t.

        Args:
            origins: One for all rays, or one for each.
            directions: One for all rays, or one for each. Its length is the unit of t.
            max_t: One for all rays, or one for each.
            half_extents: Casts the box from origin - half_extents to origin + half_extents.
            ignore_touching: Passes over a box that the cast only touches at its start, and does not move into.
            normals: Also returns the outward normal of each face that is hit. It is 0 from inside, and with no hit.

        Returns:
            The ids, or -1; and t, or inf. From inside a box t is 0.
        """
        return self._cast_rays(scope, skip, FIRSTS, origins, directions, max_t, ignore_touching, normals, half_extents)

    def raycast_any(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = math.inf,
                    half_extents: ArrayLike | None = None, ignore_touching: bool = False, scope: Scope | None = None,
                    skip: ArrayLike | None = None) -> NDArray[np.bool_]:
        """Whether each ray of raycast() meets anything."""
        return self._cast_rays(scope, skip, TRUTHS, origins, directions, max_t, ignore_touching, False, half_extents)

    @overload
    def raycast_all(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = ...,
                    half_extents: ArrayLike | None = ..., ignore_touching: bool = ..., normals: Literal[True],
                    scope: Scope | None = ..., skip: ArrayLike | None = ...) -> HitsWithNormals: ...

    @overload
    def raycast_all(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = ...,
                    half_extents: ArrayLike | None = ..., ignore_touching: bool = ..., normals: Literal[False] = ...,
                    scope: Scope | None = ..., skip: ArrayLike | None = ...) -> Hits: ...

    def raycast_all(self, origins: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = math.inf,
                    half_extents: ArrayLike | None = None, ignore_touching: bool = False, normals: bool = False,
                    scope: Scope | None = None, skip: ArrayLike | None = None) -> Hits | HitsWithNormals:
        """Every box that each ray of raycast() meets: (m, 2) rows of (index of the ray, id), and the t of each.

        They are sorted by (ray, t, id).
        """
        return self._cast_rays(scope, skip, PAIRS, origins, directions, max_t, ignore_touching, normals, half_extents)

    @overload
    def cast_boxes(self, boxes: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = ...,
                   ignore_touching: bool = ..., normals: Literal[True], scope: Scope | None = ...,
                   skip: ArrayLike | None = ...) -> HitsWithNormals: ...

    @overload
    def cast_boxes(self, boxes: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = ...,
                   ignore_touching: bool = ..., normals: Literal[False] = ..., scope: Scope | None = ...,
                   skip: ArrayLike | None = ...) -> Hits: ...

    def cast_boxes(self, boxes: ArrayLike, directions: ArrayLike, *, max_t: ArrayLike = math.inf,
                   ignore_touching: bool = False, normals: bool = False, scope: Scope | None = None,
                   skip: ArrayLike | None = None) -> Hits | HitsWithNormals:
        """The first box that each of these meets as it moves by t * direction, as raycast() gives it.

        Unlike a centre and half_extents, a box can lie exactly flush with a floor or a wall.
        """
        return self._cast_boxes(scope, skip, FIRSTS, boxes, directions, max_t, ignore_touching, normals)

    def nearest(self, points: ArrayLike, k: int = 1, *, max_distance: ArrayLike = math.inf,
                scope: Scope | None = None, skip: ArrayLike | None = None) -> Hits:
        """The k boxes nearest to each point and within max_distance of it, by (distance, id).

        If k times the number of points is above max_pairs, that is a TooManyPairsError.

        Returns:
            (n, k) ids, filled up with -1; and their distances, filled up with inf. From inside a box it is 0.
        """
        return self._nearest(scope, skip, PLACES, points, k, max_distance)
