"""A World's state in a pickle: plain values and little-endian bytes, which any machine and any NumPy can read."""
from __future__ import annotations

from typing import Any, Final

import numpy as np

from . import _native
from ._events import Events, Past
from ._records import Filters, Indices

FORMAT = 2

# The places in World._facts().
PAIR_COUNT: Final = 0
MEMORY: Final = 1
MARGIN: Final = 2
SKIN: Final = 3
DIMENSIONS: Final = 4
HOLDS_DOUBLES: Final = 5
THREADS: Final = 6
MAX_PAIRS: Final = 7

FORMAT_1_FILTER = np.dtype([("category", "<u8"), ("mask", "<u8"), ("group", "<u4"), ("space", "<u2"), ("flags", "<u2")])


def _pack(ids: Any) -> bytes:
    return np.asarray(ids, "<u4").tobytes()


def _unpack_pairs(data: bytes) -> Indices:
    return np.frombuffer(data, "<u4").reshape(-1, 2).astype(np.int64)


def _pack_step(step: Past | Events) -> dict[str, bytes]:
    if isinstance(step, Past):
        return {"pairs": _pack(step.pairs), "removed": _pack(sorted(step.removed))}
    return {"begun": _pack(step[0]), "ended": _pack(step[1])}


def _unpack_step(step: dict[str, bytes]) -> Past | Events:
    if "pairs" in step:
        return Past(_unpack_pairs(step["pairs"]), set(np.frombuffer(step["removed"], "<u4").tolist()))
    return _unpack_pairs(step["begun"]), _unpack_pairs(step["ended"])


def write_bytes(world: _native.World) -> bytes:
    if world._undelivered():
        raise RuntimeError("this world has events that only a pickle can hold: call update() first")
    return world._save()


def write(world: _native.World) -> dict[str, Any]:
    facts = world._facts()
    attributes = object.__getstate__(world)  # a subclass's
    attributes, slots = attributes if isinstance(attributes, tuple) else (attributes, {})
    return {"format": FORMAT, "world": world._save(), "threads": facts[THREADS], "max_pairs": facts[MAX_PAIRS],
            "has_dimensions": facts[DIMENSIONS] > 0, "undelivered": [*map(_pack_step, world._undelivered())],
            "attributes": attributes, "slots": slots}


def _read_format_1(world: _native.World, state: dict[str, Any]) -> None:
    settings, dimensions = state["settings"], state["dimensions"]
    world._open(settings["threads"], settings["max_pairs"], bool(dimensions), dimensions or 3, True)
    world._set_margin(settings["margin"])
    world._set_skin(settings["skin"])
    boxes = np.frombuffer(state["boxes"], "<f4").reshape(-1, 6)
    stored = np.frombuffer(state["filters"], FORMAT_1_FILTER)
    filters = Filters(stored["category"], stored["mask"], stored["group"].astype(np.int64) - 1,
                      stored["space"].astype(np.int64) - 1, stored["flags"])
    world._add(np.frombuffer(state["ids"], "<u4"), boxes[:, [0, 1, 3, 4]] if dimensions == 2 else boxes, False, filters)
    world._exclude(_unpack_pairs(state["exclusions"]))
    if state["pairs"]:
        world._set_undelivered((_unpack_step(state),))


def _read_format_2(world: _native.World, state: dict[str, Any]) -> None:
    world._load(state["threads"], state["max_pairs"], state["has_dimensions"], state["world"])
    if state["undelivered"]:
        world._set_undelivered(tuple(map(_unpack_step, state["undelivered"])))
    for name, value in state["slots"].items():
        object.__setattr__(world, name, value)


def read(world: _native.World, state: dict[str, Any]) -> None:
    number = state.get("format")
    if number not in (1, 2):
        raise ValueError(f"this World was pickled in format {number!r}, and this version of broadphase reads the "
                         f"formats up to {FORMAT}")
    try:
        (_read_format_1 if number == 1 else _read_format_2)(world, state)
        if state["attributes"]:
            vars(world).update(state["attributes"])
    except KeyError as error:
        world._close()
        raise ValueError(f"this World's pickle of format {number} lacks {error}") from None
