"""The camera-aligned grid."""
from __future__ import annotations

from typing import Literal, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _c as c
from . import _float32 as float32
from ._arguments import Array, Indices, address
from ._errors import row_of
from ._filters import Filters, pack_filters
from ._handle import SharedHandle, settings_of

SECTORS = 8
HANDS = {"right": 0, "left": 1}


def _vector(value: ArrayLike, name: str) -> Array:
    array = arguments.reals(value, name)
    if array.shape != (3,):
        raise ValueError(f"{name} must have the shape (3,), not {array.shape}")
    return float32.finite(array, name)


class OctGrid:
    """Eight sectors around a camera, with jittered boundaries. Each frame: set the view, reset(), then find().

    Like a World it works in float32, and rounds other boxes outward.

    Args:
        jitter: How far each boundary lies from the camera. reset() chooses the side.
        seed: The state from which reset() draws.
        candidates: Skips the box test, and gives every pair that shares a sector.
        by_center: Puts a box in its centre's sector only, so a pair is missed while a boundary parts the centres.
        margin, sort, threads, max_pairs: As for overlaps().
    """

    def __init__(self, *, jitter: float = 10, seed: int = 0, candidates: bool = False, by_center: bool = False,
                 margin: float = 0, sort: bool = True, threads: int = 1, max_pairs: int = c.DEFAULT_MAX_PAIRS) -> None:
        flags = (0 if sort else c.UNORDERED) | (c.CANDIDATES if candidates else 0) | (c.BY_CENTER if by_center else 0)
        self._grid = SharedHandle(c.OCTGRID, settings_of(threads, max_pairs))
        self._grid.call(c.octgrid_set_jitter, arguments.length(jitter, "jitter"))
        self._grid.call(c.octgrid_set_seed, arguments.integer(seed, "seed", 0, arguments.MAX_UINT64))
        self._grid.call(c.octgrid_set_margin, float32.length_above(arguments.length(margin, "margin")))
        self._grid.call(c.octgrid_set_flags, flags)

    @property
    def view(self) -> NDArray[np.float32]:
        """The affine (4, 4) matrix from world to camera space, as in view @ [x, y, z, 1]. Assign to set it."""
        columns = np.empty((4, 4), np.float32)
        self._grid.ask(c.octgrid_view, address(columns))
        return columns.T.copy()

    @view.setter
    def view(self, view: ArrayLike) -> None:
        columns = float32.matrix(view, "view")
        self._grid.call(c.octgrid_set_view, address(columns), locate=lambda status, index: "view")

    def look_at(self, eye: ArrayLike, target: ArrayLike, up: ArrayLike = (0, 1, 0), *,
                handedness: Literal["right", "left"] = "right") -> None:
        """Sets the view of a camera at eye. A right-handed one looks along its -z, and a left-handed one along +z."""
        vectors = _vector(eye, "eye"), _vector(target, "target"), _vector(up, "up")
        self._grid.call(c.octgrid_look_at, *map(address, vectors), arguments.choice(handedness, "handedness", HANDS),
                        locate=lambda status, index: "eye, target and up")

    def reset(self) -> None:
        """Starts a frame: empties the sectors, and draws the side of each boundary."""
        self._grid.ask(c.octgrid_reset)

    @property
    def boundaries(self) -> NDArray[np.float32]:
        """The x, y and z boundaries in camera space; 0 before the first reset()."""
        boundaries = np.empty(3, np.float32)
        self._grid.ask(c.octgrid_boundaries, address(boundaries))
        return boundaries

    def find(self, boxes: ArrayLike, *, filters: Optional[Filters] = None) -> Indices:
        """Sorts (n, 4) or (n, 6) boxes into the sectors, and returns the (m, 2) pairs found within each."""
        rounded = float32.boxes(arguments.real_rows(boxes, "boxes", arguments.BOX_WIDTHS))
        packed = pack_filters(filters, "filters", len(rounded))
        with self._grid.lock:
            status, pairs = self._grid.find(c.octgrid_find, address(rounded), address(packed), len(rounded))
            self._grid.check(status, lambda status, index: row_of("boxes", index))
        return pairs

    def sectors(self, points: ArrayLike) -> Indices:
        """Each point's sector. In camera space: 4 if x <= its boundary, plus 2 if z is, plus 1 if y is."""
        rounded = float32.points(arguments.real_rows(points, "points", arguments.POINT_WIDTHS), "points")
        sectors = np.empty(len(rounded), np.int64)
        self._grid.ask(c.octgrid_sectors, address(rounded), len(rounded), address(sectors))
        return sectors

    def counts(self) -> Indices:
        """How many boxes each of the eight sectors held in the latest find()."""
        counts = np.empty(SECTORS, np.uintp)
        self._grid.ask(c.octgrid_counts, address(counts))
        return counts.astype(np.int64)

    def members(self, sector: int) -> Indices:
        """The boxes that were in one sector in the latest find(), ascending."""
        sector = arguments.integer(sector, "sector", 0, SECTORS - 1)
        with self._grid.lock:
            return self._grid.fill(c.octgrid_members, sector, dtype=np.uint32, guess=0).astype(np.int64)
