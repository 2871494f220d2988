"""A World's edits and events."""
from __future__ import annotations

import copy
from typing import Any, Callable

import numpy as np
import pytest

import broadphase as bp
from oracle import Array, assert_pairs, may_pair, meets, pickled, random_boxes, random_filters, within

SLOTS = 150
IDS = np.arange(SLOTS) * 28_000_000 + 5  # up to nearly 2**32


class Model:
    """A world, and tables of what it should hold."""

    def __init__(self, dimensions: int) -> None:
        self.random = np.random.default_rng(dimensions)
        self.world = bp.World(margin=0.125)
        self.boxes = random_boxes(1, SLOTS, dimensions)
        self.filters = random_filters(2, SLOTS)
        self.live = np.zeros(SLOTS, bool)
        self.renewed = np.zeros(SLOTS, bool)
        self.excluded = np.zeros((SLOTS, SLOTS), bool)
        self.paired = np.zeros((SLOTS, SLOTS), bool)

    def some(self, among: Array) -> Array:
        return np.flatnonzero(among & (self.random.random(SLOTS) < 0.3))

    def add(self) -> None:
        slots = self.some(~self.live)
        filters = bp.Filters(*(np.asarray(field)[slots] for field in self.filters))
        self.world.add(IDS[slots], self.boxes[slots], filters=filters)
        self.live[slots] = True

    def move(self) -> None:
        slots = self.some(self.live)
        self.boxes[slots] = self.boxes[self.random.permutation(slots)]
        self.world.move(IDS[slots], self.boxes[slots])

    def remove(self) -> None:
        slots = self.some(self.live)
        self.world.remove(IDS[slots])
        self.live[slots], self.renewed[slots] = False, True
        self.excluded[slots] = self.excluded[:, slots] = False

    def exclude_and_allow(self) -> None:
        allowed, excluded = np.argwhere(self.excluded)[::2], np.argwhere(self.expected())[::3]
        self.world.allow(IDS[allowed])
        self.world.exclude(IDS[excluded[:, ::-1]])
        self.excluded[tuple(allowed.T)], self.excluded[tuple(excluded.T)] = False, True

    def expected(self) -> Array:
        return np.triu(meets(self.boxes, self.boxes, 0.125) & may_pair(self.filters, self.filters) & ~self.excluded
                       & self.live & self.live[:, None], 1)

    def update(self) -> int:
        now = self.expected()
        lasting = self.paired & now & ~self.renewed & ~self.renewed[:, None]
        begun, ended = self.world.update()
        np.testing.assert_array_equal(begun, IDS[np.argwhere(now & ~lasting)])
        np.testing.assert_array_equal(ended, IDS[np.argwhere(self.paired & ~lasting)])
        self.paired, self.renewed[:] = now, False
        return len(ended)

    def check_content(self) -> None:
        np.testing.assert_array_equal(self.world.pairs(), IDS[np.argwhere(self.paired)])
        np.testing.assert_array_equal(self.world.exclusions(), IDS[np.argwhere(self.excluded)])
        np.testing.assert_array_equal(self.world.ids(), IDS[self.live])
        np.testing.assert_array_equal(self.world.boxes(), self.boxes[self.live])
        np.testing.assert_array_equal(np.array(self.world.filters(), np.int64), np.array(self.filters)[:, self.live])
        assert (len(self.world), self.world.pair_count) == (self.live.sum(), self.paired.sum())


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("clone", [lambda world: world, pickled, copy.deepcopy, copy.copy,
                                   lambda world: bp.World.from_bytes(world.to_bytes())])
def test_follows_the_model_even_if_copied_at_any_moment(dimensions: int, clone: Callable[[Any], bp.World]) -> None:
    model = Model(dimensions)
    edits = [model.add, model.add, model.move, model.remove, model.exclude_and_allow]
    model.add()
    ended = 0
    for _ in range(120):
        edits[model.random.integers(len(edits))]()
        if model.random.random() < 0.3:
            ended += model.update()
        if model.random.random() < 0.3:
            model.world = clone(model.world)
        model.check_content()
    assert ended > 50


@pytest.mark.parametrize("margin", [0, 0.07])
def test_a_world_of_float32_loses_no_pair(margin: float) -> None:
    low = 1000 + np.cumsum(np.full(3000, 0.3 + 2 * margin - 1e-9))
    boxes = np.column_stack([low, low * 0, low + 0.3, low * 0])
    world = bp.World(boxes, margin=margin, dtype=np.float32)
    assert world.dtype == world.boxes().dtype == np.float32
    assert_pairs(world.update()[0], np.column_stack([np.arange(2999), np.arange(1, 3000)]))
    assert (world.boxes()[:, 0] <= boxes[:, 0]).all() and (world.boxes()[:, 2] >= boxes[:, 2]).all()


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("origin", [0, 5e6, 1e11])
def test_is_exact_wherever_it_lies(dimensions: int, origin: float) -> None:
    boxes = random_boxes(4, 300, dimensions) * 0.1 + origin
    world = bp.World(boxes, margin=0.00625)
    assert_pairs(world.update()[0], within(meets(boxes, boxes, 0.00625)))
    np.testing.assert_array_equal(world.boxes(), boxes)
    assert (world.dtype, world.dimensions, world.margin) == (np.dtype(float), dimensions, 0.00625)


def test_takes_bare_rows_and_points() -> None:
    world = bp.World([[0, 0], [1, 1]])
    world.add(7, (0, 0, 2, 2))
    world.move(np.int64(1), np.array([3.0, 3.0]))
    world.add([8], [np.array([3.0, 3.0])])
    world.exclude((0, 8))
    assert world.boxes().tolist() == [[0, 0, 0, 0], [3, 3, 3, 3], [0, 0, 2, 2], [3, 3, 3, 3]]
    assert world.update()[0].tolist() == [[0, 7], [1, 8]] and world.exclusions().tolist() == [[0, 8]]


def test_settings_outlast_the_choice_of_dimensions() -> None:
    world = bp.World(margin=0.5, skin=0.25, dtype="f4")
    world.reserve(10_000)
    reserved = world.memory
    assert world.query([0, 0]).shape == world.query([0, 0, 0]).shape == (0, 2) and not pickled(world).dimensions
    world.add(0, [0, 0, 1, 1])
    assert (world.margin, world.skin, world.dtype, world.dimensions) == (0.5, 0.25, np.dtype("f4"), 2)
    assert world.memory >= reserved
    assert bp.World(dimensions=2).boxes().shape == (0, 4)


def test_skip_empty() -> None:
    boxes = np.ma.masked_equal([[0, 0, 1, 1], [-999] * 4, [np.nan] * 4, [1, 1, 0, 0], [1, 1, 2, 2]], -999)
    world = bp.World(boxes, skip_empty=True, margin=2000)
    assert world.update()[0].tolist() == [[0, 4]] and world.query([-1e9, -1e9, 1e9, 1e9])[:, 1].tolist() == [0, 4]
    assert len(world) == 5 and np.isnan(world.boxes([1, 2, 3])).all()
    world.move([0, 1], [[np.nan] * 4, [0, 0, 1, 1.0]], skip_empty=True)
    assert [events.tolist() for events in world.update()] == [[[1, 4]], [[0, 4]]]


def test_boxes_beyond_float32() -> None:
    assert bp.World([[1e300, 0, 2e300, 1], [1.5e300, 0, 3e300, 1], [0, 0, 0.5, 1]]).update()[0].tolist() == [[0, 1]]


def test_skin_calms_trembling() -> None:
    boxes = random_boxes(3, 300)
    world = bp.World(boxes, skin=0.05)
    assert len(world.update()[0]) >= len(within(meets(boxes, boxes))) > 0
    world.move(np.arange(300), boxes + np.random.default_rng(4).uniform(-0.04, 0.04, (300, 1)))
    assert [len(events) for events in world.update()] == [0, 0]


def test_partners_and_set_filters() -> None:
    world = bp.World(np.zeros((100, 6)))
    world.set_filters([0, 1], bp.Filters(group=0))
    assert_pairs(world.partners(0), np.arange(2, 100))
    world.set_filters([1], None)
    assert_pairs(world.partners(0), np.arange(1, 100))
    assert 99 in world and 100 not in world and -1 not in world and "0" not in world


def test_reserve_and_trim() -> None:
    world = bp.World(np.zeros((2, 6)))
    world.reserve(100_000, 100_000)
    reserved = world.memory
    before = world.query(np.zeros((1, 6)))
    world.trim()
    assert world.memory < reserved / 10
    assert_pairs(world.query(np.zeros((1, 6))), before)
