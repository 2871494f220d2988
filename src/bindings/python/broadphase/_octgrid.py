"""The camera-aligned grid."""
from __future__ import annotations

from typing import Literal

from numpy.typing import ArrayLike

from . import _native
from ._lifetime import Closable
from ._records import DEFAULT_MAX_PAIRS, Filters, Indices, Reals


class OctGrid(Closable, _native.OctGrid):
    """Eight sectors around a camera, with jittered boundaries. Each frame: set the view, reset(), then find().

    Args:
        jitter: How far each boundary lies from the camera. reset() chooses the side.
        seed: The state from which reset() draws.
        candidates: Skips the box test, and gives every pair that shares a sector.
        by_center: Puts a box in its centre's sector only, so a pair is missed while a boundary parts the centres.
        margin, sort, threads, max_pairs: As for overlaps().
    """

    def __init__(self, *, jitter: float = 10, seed: int = 0, candidates: bool = False, by_center: bool = False,
                 margin: float = 0, sort: bool = True, threads: int = 1, max_pairs: int = DEFAULT_MAX_PAIRS) -> None:
        self._open(jitter, seed, candidates, by_center, margin, sort, threads, max_pairs)

    @property
    def view(self) -> Reals:
        """The affine (4, 4) matrix from world to camera space, as in view @ [x, y, z, 1]. Assign to set it."""
        return self._view().T.copy()

    @view.setter
    def view(self, view: ArrayLike) -> None:
        self._set_view(view)

    def look_at(self, eye: ArrayLike, target: ArrayLike, up: ArrayLike = (0, 1, 0), *,
                handedness: Literal["right", "left"] = "right") -> None:
        """Sets the view of a camera at eye. A right-handed one looks along its -z, and a left-handed one along +z."""
        self._look_at(eye, target, up, handedness)

    def reset(self) -> None:
        """Starts a frame: empties the sectors, and draws the side of each boundary."""
        self._reset()

    @property
    def boundaries(self) -> Reals:
        """The x, y and z boundaries in camera space; 0 before the first reset()."""
        return self._boundaries()

    def find(self, boxes: ArrayLike, *, filters: Filters | None = None, skip_empty: bool = False) -> Indices:
        """Sorts boxes like those of overlaps() into the sectors, and returns the (m, 2) pairs found within each."""
        return self._find(boxes, filters, skip_empty)

    def sectors(self, points: ArrayLike) -> Indices:
        """Each point's sector. In camera space: 4 if x <= its boundary, plus 2 if z is, plus 1 if y is."""
        return self._sectors(points)

    def counts(self) -> Indices:
        """How many boxes each of the eight sectors held in the latest find()."""
        return self._counts()

    def members(self, sector: int) -> Indices:
        """The boxes that were in one sector in the latest find(), ascending."""
        return self._members(sector)
