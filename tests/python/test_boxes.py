"""overlaps, its stream, Sweep and OctGrid."""
from __future__ import annotations

import tracemalloc
from typing import Any, Callable

import numpy as np
import pytest

import broadphase as bp
from oracle import Array, assert_pairs, in_order, may_pair, meets, random_boxes, random_filters, within


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("count", [20, 700])
@pytest.mark.parametrize("margin", [0, 0.125])
def test_matches_brute_force(dimensions: int, dtype: Any, count: int, margin: float) -> None:
    first, second = random_boxes(1, count, dimensions, dtype), random_boxes(2, count // 2, dimensions)
    expected = within(meets(first, first, margin))
    assert_pairs(bp.overlaps(first, margin=margin), expected)
    assert_pairs(in_order(bp.overlaps(first, margin=margin, sort=False)), expected)
    assert_pairs(bp.overlaps(first, second, margin=margin), np.argwhere(meets(first, second, margin)))


def unaligned(boxes: Array) -> Array:
    return np.frombuffer(b"." + boxes.tobytes(), boxes.dtype, offset=1).reshape(boxes.shape)


FORMS: list[Callable[[Array], Any]] = [
    lambda boxes: boxes.tolist(),
    np.asfortranarray, unaligned, memoryview,
    lambda boxes: boxes.astype(">f4"),
    lambda boxes: boxes.astype(">f8"),
    lambda boxes: boxes.astype(np.float16),
    lambda boxes: boxes.astype(np.longdouble),
    lambda boxes: boxes.astype(object),
    lambda boxes: (boxes * 8).astype(np.uint8),
    lambda boxes: np.repeat(boxes, 2, axis=1)[:, ::2],
    lambda boxes: boxes[::-1].copy()[::-1],
    lambda boxes: (boxes * 8).astype(np.int64),
    lambda boxes: np.broadcast_arrays(boxes, np.zeros((1, 1, 1)))[0][0],
    list, np.ma.asarray,
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [20, 100])
def test_takes_any_array_like(form: Callable[[Array], Any], count: int) -> None:
    boxes = random_boxes(3, count)
    expected = within(meets(boxes, boxes))
    assert_pairs(bp.overlaps(form(boxes)), expected)
    assert_pairs(bp.World(form(boxes)).update()[0], expected)


def test_does_not_copy_what_fits() -> None:
    boxes = np.repeat(np.arange(50_000.0)[:, None], 4, axis=1)
    boxes.flags.writeable = False
    tracemalloc.start()
    bp.overlaps(boxes)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < boxes.nbytes / 20


def test_float64_is_exact() -> None:
    edge = 5e6 + 0.1
    boxes = [[0, 0, edge, 1], [np.nextafter(edge, np.inf), 0, 6e6, 1], [edge, 0, edge, 1]]
    assert bp.overlaps(boxes).tolist() == bp.OctGrid().find(boxes).tolist() == [[0, 2]]
    assert bp.overlaps(boxes[2], boxes).tolist() == [[0, 0], [0, 2]]
    assert len(bp.overlaps(np.array(boxes, np.float32))) == 3


def test_no_boxes() -> None:
    flat = random_boxes(4, 5, 2)
    for pairs in (bp.overlaps([]), bp.overlaps([], flat), bp.overlaps(flat, []), bp.overlaps(np.empty((0, 6)))):
        assert pairs.shape == (0, 2) and pairs.dtype == np.int64


def test_skip_empty() -> None:
    boxes: list[list[float]] = [[0, 0, 2, 2], [np.nan] * 4, [2, 2, 1, 1], [1, 1, np.inf, 3]]
    assert bp.overlaps(boxes, skip_empty=True, margin=5).tolist() == [[0, 3]]
    assert bp.overlaps(boxes[:1], boxes, skip_empty=True).tolist() == [[0, 0], [0, 3]]
    masked = np.ma.masked_equal([[0, 0, 1, 1]] * 2 + [[-999] * 4] * 3, -999)
    assert bp.overlaps(masked, skip_empty=True).tolist() == [[0, 1]]
    assert np.vstack(list(bp.iter_overlaps(masked, skip_empty=True))).tolist() == [[0, 1]]
    assert bp.OctGrid().find(masked, skip_empty=True).tolist() == [[0, 1]]


def test_filters() -> None:
    first, second = random_boxes(5, 500), random_boxes(6, 300)
    ours, theirs = random_filters(7, 500), random_filters(8, 300)
    assert_pairs(bp.overlaps(first, filters=ours), within(meets(first, first) & may_pair(ours, ours)))
    assert_pairs(bp.overlaps(first, second, filters=ours, other_filters=theirs),
                 np.argwhere(meets(first, second) & may_pair(ours, theirs)))


def test_scenes_and_groups_count_from_zero() -> None:
    boxes = np.zeros((3, 6))
    assert bp.overlaps(boxes, filters=bp.Filters(scene=[0, 65534, bp.EVERY_SCENE])).tolist() == [[0, 2], [1, 2]]
    assert bp.overlaps(boxes, filters=bp.Filters(group=[0, 0, bp.NO_GROUP])).tolist() == [[0, 2], [1, 2]]


def test_masks_keep_all_64_bits() -> None:
    filters = bp.Filters(category=[2**63 + 1, 1, 2], mask=[~2, 2**63 + 2, ~0])
    assert bp.overlaps(np.zeros((3, 6)), filters=filters).tolist() == [[0, 1], [1, 2]]


@pytest.mark.parametrize("threads", [0, 3])
def test_threads_change_nothing(threads: int) -> None:
    boxes = random_boxes(9, 60_000)
    assert_pairs(bp.overlaps(boxes, threads=threads), bp.overlaps(boxes))


@pytest.mark.parametrize("chunk_size", [1, 100, 10**6])
def test_stream(chunk_size: int) -> None:
    boxes = random_boxes(10, 400)
    expected = within(meets(boxes, boxes))
    stream = bp.iter_overlaps(boxes, chunk_size=chunk_size)
    boxes[:] = np.nan  # it has its own copy
    chunks = list(stream)
    assert all(len(chunk) == chunk_size for chunk in chunks[:-1]) and 0 < len(chunks[-1]) <= chunk_size
    assert all(chunk.flags.owndata for chunk in chunks)
    assert_pairs(in_order(np.vstack(chunks)), expected)


def test_stream_of_two_sets_with_threads() -> None:
    first, second = random_boxes(11, 40_000), random_boxes(12, 40_000)
    chunks = list(bp.iter_overlaps(first, second, margin=0.125, threads=2, chunk_size=5000))
    assert_pairs(in_order(np.vstack(chunks)), bp.overlaps(first, second, margin=0.125))
    assert list(bp.iter_overlaps(first, [])) == []


@pytest.mark.parametrize("axis", ["x", "y", "z"])
def test_sweep_along_an_axis(axis: Any) -> None:
    boxes = random_boxes(13, 200)
    intervals = boxes[:, "xyz".index(axis)::3]
    assert_pairs(bp.Sweep(axis, margin=0.25).find(boxes), within(meets(boxes, boxes, 0.25)))
    assert_pairs(bp.Sweep(axis, candidates=True).find(boxes), within(meets(intervals, intervals)))


def test_sweep_follows_the_variance() -> None:
    boxes = random_boxes(14, 200) * [1, 1, 8, 1, 1, 8]
    sweep = bp.Sweep("variance")
    axes = [sweep.next_axis]
    assert_pairs(sweep.find(boxes), within(meets(boxes, boxes)))
    assert axes + [sweep.next_axis, bp.Sweep().next_axis] == ["x", "z", "auto"]
    np.testing.assert_allclose(sweep.variances, np.var((boxes[:, :3] + boxes[:, 3:]) / 2, axis=0))


def test_grid_misses_no_pair() -> None:
    boxes, filters = random_boxes(15, 400), random_filters(16, 400)
    grid = bp.OctGrid(jitter=0.5, seed=7, margin=0.125)
    grid.look_at([3, 3, 3], [0, 1, 0])
    grid.reset()
    assert_pairs(grid.find(boxes, filters=filters), within(meets(boxes, boxes, 0.125) & may_pair(filters, filters)))
    assert np.abs(grid.boundaries).tolist() == [0.5] * 3
    np.testing.assert_allclose(grid.view @ [3, 3, 3, 1], [0, 0, 0, 1], atol=1e-5)


def test_grid_by_center() -> None:
    boxes = random_boxes(17, 300)
    centers = (boxes[:, :3] + boxes[:, 3:]) / 2
    grid = bp.OctGrid(jitter=0, by_center=True, candidates=True)
    view = np.eye(4, dtype=np.float32)
    view[:3, 3] = [-2, -2.5, -3]
    grid.view = view
    grid.reset()
    sectors = (centers <= [2, 2.5, 3]) @ [4, 1, 2]
    assert_pairs(grid.find(boxes), within(sectors[:, None] == sectors))
    assert_pairs(grid.sectors(centers), sectors)
    assert_pairs(grid.counts(), np.bincount(sectors))
    assert_pairs(grid.members(5), np.flatnonzero(sectors == 5))
