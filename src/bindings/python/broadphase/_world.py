"""Boxes that persist between frames."""
from __future__ import annotations

from typing import Any, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _c as c
from . import _float32 as float32
from . import _history as history
from ._arguments import Array, Indices, address
from ._errors import row_of
from ._filters import FILTER, Filters, pack_filters, unpack_filters
from ._handle import SharedHandle, settings_of
from ._queries import Queries

PICKLE_FORMAT = 1
STORED_FILTER = FILTER.newbyteorder("<")
LIKELY_PARTNERS = 64


def _locate_edit(status: int, index: int) -> str:
    return row_of("boxes" if status == c.ERR_BOX else "ids", index)


class World(Queries):
    """Boxes under ids of the caller's, with queries, and events for the pairs that begin and end.

    An id is any integer from 0 to 2**32 - 2. An edit that fails changes nothing. Queries see edits at once; pairs and
    events change only at update(), whose cost follows the edits.

    The first boxes fix whether a world has two or three dimensions. It holds them in float32. Other boxes are rounded
    outward, so no pair is lost, but boxes that miss each other by less than that rounding may pair.

    Threads may share a world, and take turns. It can be pickled and copied.

    Args:
        boxes: (n, 4) or (n, 6), minima first, to add under the ids 0 to n - 1.
        filters: Which of them may pair.
        margin, skin: See the properties.
        threads: How many to use for large edits, updates and batches of queries; 0 is one for each core.
        max_pairs: More pairs than this, in an update or a query, are a TooManyPairsError.
    """

    __slots__ = ("_margin", "_skin", "_inherited_pairs", "_removals", "__weakref__")

    def __init__(self, boxes: Optional[ArrayLike] = None, *, filters: Optional[Filters] = None, margin: float = 0,
                 skin: float = 0, threads: int = 1, max_pairs: int = c.DEFAULT_MAX_PAIRS) -> None:
        self._world = SharedHandle(c.WORLD, settings_of(threads, max_pairs))
        self._dimensions = None
        self._inherited_pairs: Optional[Indices] = None  # of a copy, until its first update
        self._removals = history.Removals()
        self.margin = margin
        self.skin = skin
        if boxes is not None:
            rows = self._rows(boxes, "boxes", per_axis=2)
            self.add(np.arange(len(rows), dtype=np.uint32), rows, filters=filters)
        elif filters is not None:
            raise ValueError("filters needs boxes")

    def __len__(self) -> int:
        """How many boxes there are."""
        return int(self._world.ask(c.world_box_count))

    def __contains__(self, id: object) -> bool:
        """Whether a box has this id."""
        if not isinstance(id, (int, np.integer)) or not 0 <= id < arguments.MAX_UINT32:
            return False
        ids = np.array([id], np.uint32)
        return bool(self._world.ask(c.world_get, address(ids), None, None, 1) == c.OK)

    def __repr__(self) -> str:
        return f"<broadphase.World of {len(self)} boxes and {self.pair_count} pairs>"

    @property
    def margin(self) -> float:
        """Pairs every box as if it were larger by this much on each side, from the next update on."""
        return self._margin

    @margin.setter
    def margin(self, margin: float) -> None:
        length = arguments.length(margin, "margin")
        with self._world.lock:
            self._world.call(c.world_set_margin, float32.length_above(length))
            self._margin = length

    @property
    def skin(self) -> float:
        """Trades exactness for calm, from the next update on.

        A box is paired as if larger by the skin, and a move by less than the skin costs the update nothing. No pair is
        missed, none has a gap of more than four skins, and trembling causes no events.
        """
        return self._skin

    @skin.setter
    def skin(self, skin: float) -> None:
        length = arguments.length(skin, "skin")
        with self._world.lock:
            self._world.call(c.world_set_skin, length)
            self._skin = length

    @property
    def pair_count(self) -> int:
        """How many pairs there were at the latest update."""
        inherited = self._inherited_pairs
        return int(self._world.ask(c.world_pair_count)) if inherited is None else len(inherited)

    @property
    def memory(self) -> int:
        """How many bytes the library holds for the world."""
        return int(self._world.ask(c.world_memory))

    def _boxes_for(self, ids: Array, boxes: ArrayLike) -> Array:
        rows = self._rows(boxes, "boxes", per_axis=2)
        if len(rows) != len(ids):
            raise ValueError(f"boxes must have a row for each of the {len(ids)} ids, not {len(rows)}")
        return rows

    def add(self, ids: ArrayLike, boxes: ArrayLike, *, filters: Optional[Filters] = None) -> None:
        """Adds a box under each id, which must be free."""
        keys = arguments.id_list(ids)
        packed = pack_filters(filters, "filters", len(keys))
        with self._world.lock:
            rows = self._boxes_for(keys, boxes)
            rounded = float32.boxes(rows)
            self._world.call(c.world_add, address(keys), address(rounded), address(packed), len(keys),
                             locate=_locate_edit)
            if len(rows):
                self._dimensions = rows.shape[1] // 2

    def move(self, ids: ArrayLike, boxes: ArrayLike) -> None:
        """Replaces boxes. Of a repeated id the last wins."""
        keys = arguments.id_list(ids)
        rounded = float32.boxes(self._boxes_for(keys, boxes))
        self._world.call(c.world_move, address(keys), address(rounded), len(keys), locate=_locate_edit)

    def set_filters(self, ids: ArrayLike, filters: Optional[Filters]) -> None:
        """Replaces filters. None restores the default."""
        keys = arguments.id_list(ids)
        packed = pack_filters(filters, "filters", len(keys))
        self._world.call(c.world_set_filters, address(keys), address(packed), len(keys), locate=_locate_edit)

    def remove(self, ids: ArrayLike) -> None:
        """Removes boxes and their exclusions. Their pairs end at the next update."""
        keys = arguments.id_list(ids)
        with self._world.lock:
            self._world.call(c.world_remove, address(keys), len(keys), locate=_locate_edit)
            self._removals.add(keys, self.pair_count, self.pairs)

    def clear(self) -> None:
        """Removes every box as remove() does."""
        with self._world.lock:
            self.remove(self._ids())

    def _edit_pairs(self, function: c.Function, pairs: ArrayLike) -> None:
        rows = arguments.rows(arguments.indices(pairs, "pairs"), "pairs", (2,))
        self._world.call(function, address(rows), len(rows), locate=lambda status, index: row_of("pairs", index))

    def exclude(self, pairs: ArrayLike) -> None:
        """Keeps (m, 2) pairs of ids from pairing, like the two ends of a joint."""
        self._edit_pairs(c.world_exclude, pairs)

    def allow(self, pairs: ArrayLike) -> None:
        """Undoes exclude()."""
        self._edit_pairs(c.world_allow, pairs)

    def _list(self, which: int) -> Indices:
        return self._world.fill(c.world_list, which, dtype=(np.int64, 2), guess=0)

    def update(self) -> tuple[Indices, Indices]:
        """Brings the pairs up to date, and returns those that began and those that ended, each (m, 2) and sorted.

        Apply the ended ones first: an id that was removed and added again is a new box, so a pair can be in both.
        """
        with self._world.lock:
            self._world.call(c.world_update)
            inherited, self._inherited_pairs = self._inherited_pairs, None
            removals, self._removals = self._removals, history.Removals()
            if inherited is not None:
                return history.events(inherited, self._list(c.BEGUN), removals.ids())
            return self._list(c.BEGUN), self._list(c.ENDED)

    def pairs(self) -> Indices:
        """All (m, 2) pairs as of the latest update, sorted."""
        with self._world.lock:
            return self._list(c.PAIRS) if self._inherited_pairs is None else self._inherited_pairs.copy()

    def partners(self, id: int) -> Indices:
        """The ids, ascending, that one box would pair with if the world were updated now."""
        key = arguments.integer(id, "id", 0, arguments.MAX_UINT32 - 1)
        with self._world.lock:
            if key not in self:
                raise ValueError(f"id: no box has the id {key}")
            return self._world.fill(c.world_partners, key, dtype=np.uint32, guess=LIKELY_PARTNERS).astype(np.int64)

    def _ids(self) -> Array:
        with self._world.lock:
            return self._world.fill(c.world_ids, dtype=np.uint32, guess=len(self))

    def ids(self) -> Indices:
        """The ids in use, ascending."""
        return self._ids().astype(np.int64)

    def exclusions(self) -> Indices:
        """The (m, 2) excluded pairs, sorted."""
        with self._world.lock:
            return self._world.fill(c.world_exclusions, dtype=(np.uint32, 2), guess=0).astype(np.int64)

    def _get(self, ids: Optional[ArrayLike]) -> tuple[Array, Array]:
        with self._world.lock:
            keys = self._ids() if ids is None else arguments.id_list(ids)
            boxes, filters = np.empty((len(keys), 6), np.float32), np.empty(len(keys), FILTER)
            status = self._world.ask(c.world_get, address(keys), address(boxes), address(filters), len(keys))
            if status == c.ERR_ID:
                arguments.refuse(~np.isin(keys, self._ids()), "ids", "no box has this id")
            self._world.check_query(status)
        return boxes, filters

    def boxes(self, ids: Optional[ArrayLike] = None) -> NDArray[np.float32]:
        """The boxes of these ids, or of all in the order of ids(), as the world holds them: without margin or skin."""
        boxes = self._get(ids)[0]
        return boxes.take([0, 1, 3, 4], axis=1) if self._dimensions == 2 else boxes

    def filters(self, ids: Optional[ArrayLike] = None) -> Filters:
        """The filters of these ids, or of all in the order of ids(), with an array in each field."""
        return unpack_filters(self._get(ids)[1])

    def reserve(self, boxes: int, pairs: int = 0) -> None:
        """Makes room for so many boxes and pairs in all, so that growing to them causes no pause."""
        self._world.call(c.world_reserve, arguments.integer(boxes, "boxes", 0, arguments.MAX_UINT32),
                         arguments.integer(pairs, "pairs", 0, arguments.MAX_UINT32))

    def trim(self) -> None:
        """Gives back the memory that the present content does not need."""
        with self._world.lock:
            self._world.free_spare_outputs()
            self._world.call(c.world_trim)

    def __getstate__(self) -> dict[str, Any]:
        """Plain values and little-endian bytes, which any machine and any NumPy can read."""
        with self._world.lock:
            boxes, filters = self._get(None)
            return {
                "format": PICKLE_FORMAT,
                "settings": {"margin": self._margin, "skin": self._skin, "threads": self._world.settings[0],
                             "max_pairs": self._world.settings[1]},
                "dimensions": self._dimensions,
                "ids": self._ids().astype("<u4").tobytes(),
                "boxes": boxes.astype("<f4").tobytes(),
                "filters": filters.astype(STORED_FILTER).tobytes(),
                "exclusions": self.exclusions().astype("<u4").tobytes(),
                "pairs": self.pairs().astype("<u4").tobytes(),
                "removed": self._removals.ids().astype("<u4").tobytes(),
                "attributes": getattr(self, "__dict__", {}),  # a subclass's
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("format") != PICKLE_FORMAT:
            raise ValueError(f"this World was pickled in format {state.get('format')!r}, and this version of "
                             f"broadphase reads format {PICKLE_FORMAT}")
        World.__init__(self, **state["settings"])
        World.add(self, np.frombuffer(state["ids"], "<u4"), np.frombuffer(state["boxes"], "<f4").reshape(-1, 6),
                  filters=unpack_filters(np.frombuffer(state["filters"], STORED_FILTER)))
        World.exclude(self, np.frombuffer(state["exclusions"], "<u4").reshape(-1, 2))
        self._dimensions = state["dimensions"] and arguments.integer(state["dimensions"], "dimensions", 2, 3)
        self._inherited_pairs = np.frombuffer(state["pairs"], "<u4").reshape(-1, 2).astype(np.int64)
        self._removals.add(np.frombuffer(state["removed"], "<u4").astype(np.uint32), self.pair_count, self.pairs)
        if state["attributes"]:
            vars(self).update(state["attributes"])
