"""Boxes that persist between frames."""
from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native, _state
from ._events import Past
from ._lifetime import Closable
from ._queries import Queries
from ._records import DEFAULT_MAX_PAIRS, Filters, Indices

MAX_ID = 2**32 - 2


def _is_float64(dtype: DTypeLike) -> bool:
    try:
        return {"d": True, "f": False}[np.dtype(dtype).char]
    except (KeyError, TypeError, ValueError):
        raise ValueError(f"dtype must be float64 or float32, not {dtype!r}") from None


class World(Closable, Queries, _native.World):
    """Boxes under ids of the caller's, with queries, and events for the pairs that begin and end.

    An id is any integer from 0 to 2**32 - 2. An edit that fails changes nothing. Queries see edits at once; pairs and
    events change only at update(), whose cost follows the edits. Wherever it takes boxes, points serve as boxes of no
    size. Threads may share a world, and take turns. It can be pickled and copied.

    Args:
        boxes: (n, 4) or (n, 6), minima first, to add under the ids 0 to n - 1.
        filters: Which of them may pair.
        skip_empty: As for add().
        margin, skin: See the properties.
        dtype: In float64, its pairs are those of overlaps(), and its queries answer as a scan would. float32 asks for
            a smaller world, which rounds boxes outward: it misses nothing, but near misses may pair or be hit.
        dimensions: 2 or 3. By default the first boxes decide.
        threads: How many to use for large edits, updates and batches of queries; 0 is one for each core.
        max_pairs: More pairs than this, in an update or a query, are a TooManyPairsError.
    """

    __slots__ = ("__weakref__",)

    def __init__(self, boxes: ArrayLike | None = None, *, filters: Filters | None = None, skip_empty: bool = False,
                 margin: float = 0, skin: float = 0, dtype: DTypeLike = float, dimensions: int | None = None,
                 threads: int = 1, max_pairs: int = DEFAULT_MAX_PAIRS) -> None:
        self._open(threads, max_pairs, dimensions is not None, 3 if dimensions is None else dimensions,
                   _is_float64(dtype))
        try:
            self._set_margin(margin)
            self._set_skin(skin)
            if boxes is not None:
                self._add(..., boxes, skip_empty, filters)
            elif filters is not None:
                raise ValueError("filters needs boxes")
        except BaseException:
            self._close()  # the traceback holds on to self
            raise

    def __len__(self) -> int:
        """How many boxes there are."""
        return self._count()

    def __contains__(self, id: object) -> bool:
        """Whether a box has this id."""
        return isinstance(id, (int, np.integer)) and 0 <= int(id) <= MAX_ID and self._has(id)

    def __repr__(self) -> str:
        try:
            return f"<broadphase.World of {len(self)} boxes and {self.pair_count} pairs>"
        except RuntimeError:
            return "<broadphase.World, closed>"

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type that it holds boxes in."""
        return np.dtype(np.float64 if self._facts()[_state.HOLDS_DOUBLES] else np.float32)

    @property
    def dimensions(self) -> int | None:
        """2 or 3, or None until the first boxes decide."""
        return self._facts()[_state.DIMENSIONS] or None

    @property
    def margin(self) -> float:
        """Pairs every box as if it were larger by this much on each side, from the next update on."""
        return self._facts()[_state.MARGIN]

    @margin.setter
    def margin(self, margin: float) -> None:
        self._set_margin(margin)

    @property
    def skin(self) -> float:
        """Trades exactness for calm, from the next update on.

        A box is paired as if larger by the skin, and a move by less than the skin costs the update nothing. No pair is
        missed, none has a gap of more than four skins, and trembling causes no events.
        """
        return self._facts()[_state.SKIN]

    @skin.setter
    def skin(self, skin: float) -> None:
        self._set_skin(skin)

    @property
    def memory(self) -> int:
        """How many bytes the library holds for the world."""
        return self._facts()[_state.MEMORY]

    def add(self, ids: ArrayLike, boxes: ArrayLike, *, filters: Filters | None = None,
            skip_empty: bool = False) -> None:
        """Adds a box under each id, which must be free.

        With skip_empty, a box that is masked, holds NaN or has min > max is no ValueError. It takes its id, but pairs
        with nothing and is found by no query until it is moved.
        """
        self._add(ids, boxes, skip_empty, filters)

    def move(self, ids: ArrayLike, boxes: ArrayLike, *, skip_empty: bool = False) -> None:
        """Replaces boxes. Of a repeated id the last wins. skip_empty is as for add()."""
        self._move(ids, boxes, skip_empty)

    def set_filters(self, ids: ArrayLike, filters: Filters | None) -> None:
        """Replaces filters. None restores the default."""
        self._set_filters(ids, filters)

    def _past(self) -> Past | None:
        steps = self._undelivered()
        return steps[0] if steps and isinstance(steps[0], Past) else None

    def remove(self, ids: ArrayLike) -> None:
        """Removes boxes and their exclusions. Their pairs end at the next update."""
        if (past := self._past()) is None:
            return self._remove(ids)

        def remove_and_note(world: World) -> None:
            world._remove(ids)
            past.removed.update(np.ravel(ids).tolist())

        self._in_one_turn(remove_and_note)

    def clear(self) -> None:
        """Removes every box as remove() does."""
        if self._past() is None:
            return self._clear()
        self._in_one_turn(lambda world: World.remove(world, world._ids()))

    def exclude(self, pairs: ArrayLike) -> None:
        """Keeps (m, 2) pairs of ids from pairing, like the two ends of a joint."""
        self._exclude(pairs)

    def allow(self, pairs: ArrayLike) -> None:
        """Undoes exclude()."""
        self._allow(pairs)

    @property
    def pair_count(self) -> int:
        """How many pairs there were at the latest update."""
        past = self._past()
        return self._facts()[_state.PAIR_COUNT] if past is None else len(past.pairs)

    def pairs(self) -> Indices:
        """All (m, 2) pairs as of the latest update, sorted."""
        past = self._past()
        return self._pairs() if past is None else past.pairs.copy()

    def partners(self, id: int) -> Indices:
        """The ids, ascending, that one box would pair with if the world were updated now."""
        return self._partners(id)

    def ids(self) -> Indices:
        """The ids in use, ascending."""
        return self._ids()

    def exclusions(self) -> Indices:
        """The (m, 2) excluded pairs, sorted."""
        return self._exclusions()

    def boxes(self, ids: ArrayLike | None = None) -> NDArray[np.floating[Any]]:
        """The boxes of these ids, or of all in the order of ids(), without margin or skin. An empty one is NaN."""
        return self._boxes(ids)

    def filters(self, ids: ArrayLike | None = None) -> Filters:
        """The filters of these ids, or of all in the order of ids(), with an array in each field."""
        return tuple.__new__(Filters, self._filters(ids))

    def reserve(self, boxes: int, pairs: int = 0) -> None:
        """Makes room for so many boxes and pairs in all, so that growing to them causes no pause."""
        self._reserve(boxes, pairs)

    def trim(self) -> None:
        """Gives back the memory that the present content does not need."""
        self._trim()

    def to_bytes(self) -> bytes:
        """The whole world but for threads and max_pairs, as from_bytes() reads it, and C and JavaScript too."""
        return self._in_one_turn(_state.write_bytes)

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview, *, threads: int = 1,
                   max_pairs: int = DEFAULT_MAX_PAIRS) -> Self:
        """The world that to_bytes() wrote, in this or any earlier release. Damaged or foreign data is a ValueError."""
        world = cls.__new__(cls)
        world._load(threads, max_pairs, True, data)
        return world

    def __getstate__(self) -> dict[str, Any]:
        return self._in_one_turn(_state.write)

    def __setstate__(self, state: dict[str, Any]) -> None:
        _state.read(self, state)
