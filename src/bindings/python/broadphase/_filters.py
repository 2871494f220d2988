"""Who may pair with whom, and what a query sees.

In C, group 0 is no group and space 0 is every space. Here both count from 0, as an index of robots or scenes does, so
each is stored plus one.
"""
from __future__ import annotations

from typing import NamedTuple, Optional, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as arguments
from ._arguments import Array

EVERY_SCENE = -1
NO_GROUP = -1

FILTER = np.dtype([("category", "u8"), ("mask", "u8"), ("group", "u4"), ("space", "u2"), ("flags", "u2")], align=True)
SCOPE = np.dtype([("mask", "u8"), ("group", "u4"), ("space", "u2"), ("flags", "u2")], align=True)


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


def _shared_fields(source: Union[Filters, Scope], name: str, count: int) -> dict[str, Array]:
    mask = arguments.bits(source.mask, f"{name}.mask")
    group = arguments.integers(source.group, f"{name}.group", NO_GROUP, 2**32 - 2)
    scene = arguments.integers(source.scene, f"{name}.scene", EVERY_SCENE, 2**16 - 2)
    return {
        "mask": arguments.one_or_each(mask, f"{name}.mask", count),
        "group": arguments.one_or_each(group, f"{name}.group", count).astype(np.int64) + 1,
        "space": arguments.one_or_each(scene, f"{name}.scene", count).astype(np.int64) + 1,
    }


def _records(fields: dict[str, Array], dtype: np.dtype[np.void], count: int) -> Array:
    records = np.zeros(count, dtype)
    for field, values in fields.items():
        records[field] = values
    return records


def pack_filters(filters: Optional[Filters], name: str, count: int) -> Optional[Array]:
    """An array of bp_filter."""
    if filters is None:
        return None
    if not isinstance(filters, Filters):
        raise ValueError(f"{name} must be a broadphase.Filters, not {type(filters).__name__}")
    fields = _shared_fields(filters, name, count)
    category = arguments.bits(filters.category, f"{name}.category")
    static = arguments.reals(filters.static, f"{name}.static")
    fields["category"] = arguments.one_or_each(category, f"{name}.category", count)
    fields["flags"] = arguments.one_or_each(static, f"{name}.static", count) != 0
    return _records(fields, FILTER, count)


def pack_two_filters(filters: Optional[Filters], first: Array, other_filters: Optional[Filters],
                     second: Optional[Array]) -> tuple[Optional[Array], Optional[Array]]:
    if second is None and other_filters is not None:
        raise ValueError("other_filters needs other")
    return (pack_filters(filters, "filters", len(first)),
            None if second is None else pack_filters(other_filters, "other_filters", len(second)))


def unpack_filters(records: Array) -> Filters:
    return Filters(records["category"].copy(), records["mask"].copy(), records["group"].astype(np.int64) - 1,
                   records["space"].astype(np.int64) - 1, records["flags"] != 0)


def pack_scopes(scope: Optional[Scope], count: int) -> tuple[Optional[Array], int]:
    """An array of bp_scope and its length: none, one for all queries, or one for each."""
    if scope is None:
        return None, 0
    if not isinstance(scope, Scope):
        raise ValueError(f"scope must be a broadphase.Scope, not {type(scope).__name__}")
    fields = _shared_fields(scope, "scope", count)
    length = count if any(values.ndim for values in fields.values()) else 1
    return _records(fields, SCOPE, length), length
