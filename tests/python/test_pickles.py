"""Copies, pickles and bytes of a World."""
from __future__ import annotations

import base64
import copy
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import broadphase as bp
from oracle import pickled

FOLDER = Path(__file__).parent / "pickles"


def test_copy_is_apart_and_keeps_its_settings() -> None:
    world = bp.World(np.zeros((3, 4)), margin=0.7, skin=0.5, threads=2, max_pairs=2)
    twin = copy.deepcopy(world)
    world.clear()
    assert (len(world), len(twin), twin.margin, twin.skin) == (0, 3, 0.7, 0.5)
    with pytest.raises(bp.TooManyPairsError):
        twin.update()


def test_copy_remembers_a_removal_among_many() -> None:
    world = bp.World(np.zeros((2, 6)))
    world.update()
    world.remove(0)
    world.add(0, np.zeros((1, 6)))
    for first in range(10, 20_000, 500):
        world.add(np.arange(first, first + 500), np.ones((500, 6)))
        world.remove(np.arange(first, first + 500))
    assert len(pickle.dumps(world)) < 6000
    assert [events.tolist() for events in pickled(world).update()] == [[[0, 1]], [[0, 1]]]


class Level(bp.World):
    name: str


class Room(bp.World):
    __slots__ = ("doors", "unset")
    doors: int


def test_pickle_of_a_subclass() -> None:
    level, room = Level(np.zeros((2, 6))), Room()
    level.name, room.doors = "cave", 2
    level, room = pickle.loads(pickle.dumps((level, room)))
    assert (type(level), level.name, len(level), type(room), room.doors) == (Level, "cave", 2, Room, 2)


# Three flat boxes with scenes, a margin and an exclusion, after an update. Never make it anew.
FORMAT_1 = base64.b64decode("""
gASVlAEAAAAAAACMCmJyb2FkcGhhc2WUjAVXb3JsZJSTlCmBlH2UKIwGZm9ybWF0lEsBjAhzZXR0aW5nc5R9lCiMBm1hcmdpbpRHP9AAAAAAAACM
BHNraW6URwAAAAAAAAAAjAd0aHJlYWRzlEsBjAltYXhfcGFpcnOUSgAAAAh1jApkaW1lbnNpb25zlEsCjANpZHOUQwwAAAAAAQAAAAIAAACUjAVi
b3hlc5RDSAAAAAAAAAAAAAAAAAAAgD8AAIA/AAAAAAAAgD8AAAAAAAAAAAAAAEAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAAEAAAABAAAAAAJSMB2Zp
bHRlcnOUQ0gBAAAAAAAAAP//////////AAAAAAEAAAABAAAAAAAAAP//////////AAAAAAEAAAABAAAAAAAAAP//////////AAAAAAAAAACUjApl
eGNsdXNpb25zlEMIAAAAAAIAAACUjAVwYWlyc5RDEAAAAAABAAAAAQAAAAIAAACUjAdyZW1vdmVklEMAlIwKYXR0cmlidXRlc5R9lHViLg==
""")


def test_format_1_stays_readable() -> None:
    world = pickle.loads(FORMAT_1)
    assert world.ids().tolist() == [0, 1, 2] and world.boxes([1]).tolist() == [[1, 0, 2, 1]] and world.margin == 0.25
    assert list(world.filters().scene) == [0, 0, -1] and world.exclusions().tolist() == [[0, 2]]
    assert [events.tolist() for events in world.update()] == [[], []] and world.pairs().tolist() == [[0, 1], [1, 2]]


def stored(name: str) -> tuple[bp.World, dict[str, Any]]:
    """A world that an earlier commit pickled, and what it said of itself then."""
    record = pickle.loads((FOLDER / f"{name}.pickle").read_bytes())
    return pickle.loads(record["world"]), record


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("kind", ["2d", "3d", "2d-skin", "3d-skin"])
@pytest.mark.parametrize("number", [1, 2])
def test_stored_pickles_open_whole(number: int, kind: str, again: bool) -> None:
    world, record = stored(f"format{number}-{kind}")
    world = pickled(world) if again else world
    assert (world.margin, world.skin, world.dtype) == (0.1, record["skin"], np.dtype(float))
    assert np.array(world.filters(), object).tolist() == record["filters"]
    for content in "ids", "boxes", "exclusions", "pairs":
        assert getattr(world, content)().tolist() == record[content]
    assert world.pair_count == len(record["pairs"])
    assert [events.tolist() for events in world.update()] == record["events"]
    assert [len(events) for events in world.update()] == [0, 0]
    with pytest.raises(bp.TooManyPairsError, match="max_pairs=5000"):
        world.nearest(world.boxes()[:1, :world.dimensions], 5001)


@pytest.mark.parametrize("clears", [False, True])
def test_format_1_knows_a_box_that_is_added_again(clears: bool) -> None:
    world = pickle.loads(FORMAT_1)
    ids = [0, 1, 2] if clears else [0]
    boxes, filters = world.boxes(ids), world.filters(ids)
    world.clear() if clears else world.remove(0)
    world.add(ids, boxes, filters=filters)
    world.exclude([0, 2])
    with pytest.raises(RuntimeError, match="update"):
        world.to_bytes()
    assert [events.tolist() for events in world.update()] == [[[0, 1], [1, 2]] if clears else [[0, 1]]] * 2


def test_pickles_name_only_the_public_module() -> None:
    values = [bp.Filters(2), bp.Scope(3), bp.Mesh([]), bp.neighbors([], 1), bp.neighbor_lists([], 1), bp.nearest([]),
              bp.TooManyPairsError("why")]
    data = pickle.dumps([bp.World(), values])
    assert b"broadphase._" not in data and repr(pickle.loads(data)[1]) == repr(values)


def test_what_cannot_be_read_is_refused() -> None:
    data = bp.World(np.zeros((3, 4))).to_bytes()
    for damaged in b"", data[:-1], data[:40] + bytes([data[40] ^ 1]) + data[41:]:
        with pytest.raises(ValueError, match="data: "):
            bp.World.from_bytes(damaged)
    with pytest.raises(ValueError, match="format 3"):
        bp.World().__setstate__({"format": 3})
    with pytest.raises(ValueError, match="format 2 lacks"):
        bp.World().__setstate__({"format": 2})
