"""neighbors, its lists, batches and stream, and nearest."""
from __future__ import annotations

from typing import Any

import numpy as np
import pytest

import broadphase as bp
import oracle
from oracle import Array, assert_pairs, in_order

SKEWED = np.array([[2, 0, 0], [0.75, 1.5, 0], [-0.5, 0.25, 1]])


def lattice_points(seed: int, count: int, dimensions: int) -> Array:
    """On eighths, so that sums are exact and many distances equal the cutoff."""
    return np.random.default_rng(seed).integers(-8, 17, (count, dimensions)) / 8


def assert_neighbors(found: bp.Neighbors, expected: tuple[Array, Array]) -> None:
    assert_pairs(found.pairs, expected[0][:, :2])
    np.testing.assert_array_equal(found.shifts, expected[0][:, 2:])
    np.testing.assert_array_equal(found.distances, expected[1])
    assert found.shifts.dtype == np.int32 and found.distances.dtype == np.float64
    assert found.shifts.flags.owndata and found.distances.flags.owndata


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_open_space(dimensions: int, dtype: Any) -> None:
    first, second = lattice_points(1, 300, dimensions), lattice_points(2, 100, dimensions)
    space = np.eye(dimensions), [0] * dimensions
    assert_neighbors(bp.neighbors(first.astype(dtype), 0.625), oracle.neighbors(first, None, 0.625, *space))
    assert_neighbors(bp.neighbors(first.astype(dtype), 0.625, other=second),
                     oracle.neighbors(first, second, 0.625, *space))


@pytest.mark.parametrize("cell", [[3, 2, 1], SKEWED, [1, 2], SKEWED[:2, :2]])
@pytest.mark.parametrize("periodic", [True, False, [False, True, True]])
def test_cell_smaller_than_the_cutoff(cell: Any, periodic: Any) -> None:
    dimensions = len(cell)
    periodic = periodic if isinstance(periodic, bool) else periodic[:dimensions]
    points = lattice_points(3, 25, dimensions)
    vectors = np.diag(cell) if np.ndim(cell) == 1 else cell
    images = (np.broadcast_to(periodic, dimensions) * 6).tolist()
    assert_neighbors(bp.neighbors(points, 1.25, cell=cell, periodic=periodic),
                     oracle.neighbors(points, None, 1.25, vectors, images))


def test_radii() -> None:
    first, second = lattice_points(4, 60, 3), lattice_points(5, 40, 3)
    radii = np.arange(60, dtype=np.float32) % 5 / 8
    space = np.eye(3) * 4, [1] * 3
    assert_neighbors(bp.neighbors(first, radii=radii, cell=[4, 4, 4]),
                     oracle.neighbors(first, None, radii[:, None] + radii, *space))
    assert_neighbors(bp.neighbors(first, radii=radii, other=second, other_radii=0.25, cell=[4, 4, 4]),
                     oracle.neighbors(first, second, radii[:, None] + 0.25, *space))


def test_filters() -> None:
    points, filters = lattice_points(6, 300, 3), oracle.random_filters(7, 300)
    pairs = bp.neighbors(points, 0.75).pairs
    assert_pairs(bp.neighbors(points, 0.75, filters=filters).pairs,
                 pairs[oracle.may_pair(filters, filters)[pairs[:, 0], pairs[:, 1]]])


@pytest.mark.parametrize("cell", [None, SKEWED])
def test_lists_hold_each_pair_twice(cell: Any) -> None:
    points = lattice_points(8, 50, 3)
    once, lists = bp.neighbors(points, 1.25, cell=cell), bp.neighbor_lists(points, 1.25, cell=cell)
    twice = np.vstack([np.column_stack(once), np.column_stack([once.pairs[:, ::-1], -once.shifts, once.distances])])
    np.testing.assert_array_equal(np.column_stack(lists[1:]), in_order(twice))
    assert_pairs(lists.starts, np.searchsorted(lists.pairs[:, 0], np.arange(51)))


@pytest.mark.parametrize("cell", [None, SKEWED[:2, :2]])
def test_unsorted_and_streamed(cell: Any) -> None:
    points = lattice_points(9, 300, 2)
    expected = np.column_stack(bp.neighbors(points, 0.5, cell=cell))
    unsorted = bp.neighbors(points, 0.5, cell=cell, sort=False, threads=2)
    chunks = [np.column_stack(chunk) for chunk in bp.iter_neighbors(points, 0.5, cell=cell, chunk_size=333)]
    assert len(chunks) > 2
    np.testing.assert_array_equal(in_order(np.column_stack(unsorted)), expected)
    np.testing.assert_array_equal(in_order(np.vstack(chunks)), expected)


@pytest.mark.parametrize("has_other", [False, True])
@pytest.mark.parametrize("has_cells", [False, True])
def test_batch(has_other: bool, has_cells: bool) -> None:
    points, starts = lattice_points(10, 40, 3), [0, 7, 7, 8, 40]
    other, other_starts = (lattice_points(11, 20, 3), [0, 5, 9, 9, 20]) if has_other else (None, None)
    cells, periodic = SKEWED * np.arange(1, 5)[:, None, None], np.arange(12).reshape(4, 3) % 5 > 0
    expected = []
    for s in range(4):
        second = None if other is None or other_starts is None else other[other_starts[s]:other_starts[s + 1]]
        rows, distances = oracle.neighbors(points[starts[s]:starts[s + 1]], second, 1.25, cells[s],
                                           (periodic[s] * 6 * has_cells).tolist())
        expected.append(np.column_stack([rows + [starts[s], (other_starts or starts)[s], 0, 0, 0], distances]))
    options: dict[str, Any] = {"starts": starts, "other": other, "other_starts": other_starts,
                               **({"cell": cells, "periodic": periodic} if has_cells else {})}
    np.testing.assert_array_equal(np.column_stack(bp.neighbors(points, 1.25, **options)), np.vstack(expected))
    streamed = [np.column_stack(chunk) for chunk in bp.iter_neighbors(points, 1.25, chunk_size=50, **options)]
    np.testing.assert_array_equal(in_order(np.vstack(streamed)), np.vstack(expected))
    assert bp.neighbor_lists(points, 1.25, **options).starts[-1] == sum(map(len, expected)) * (2 - has_other) > 0


@pytest.mark.parametrize("has_other", [False, True])
@pytest.mark.parametrize("cell", [None, SKEWED])
def test_nearest(has_other: bool, cell: Any) -> None:
    points = lattice_points(12, 20, 3)
    other = lattice_points(13, 15, 3) if has_other else points
    rows, distances = oracle.neighbors(points, other, 1.25, SKEWED, [0 if cell is None else 6] * 3)
    counts = has_other | (rows[:, 0] != rows[:, 1]) | rows[:, 2:].any(axis=1)
    table = in_order(np.column_stack([rows[:, 0], distances, rows[:, 1:]])[counts])
    expected = np.tile([np.inf, -1, 0, 0, 0], (20, 5, 1))
    for i in range(20):
        own = table[table[:, 0] == i][:5, 1:]
        expected[i, :len(own)] = own
    found = bp.nearest(points, 5, other=other if has_other else None, cell=cell, max_distance=1.25)
    assert_pairs(found.ids, expected[..., 1])
    np.testing.assert_array_equal(found.shifts, expected[..., 2:])
    np.testing.assert_array_equal(found.distances, expected[..., 0])


def test_no_points() -> None:
    assert [part.shape for part in bp.neighbors([], 1)] == [(0, 2), (0, 3), (0,)]
    assert bp.neighbors([], 1, cell=[2, 2]).shifts.shape == (0, 2)
    assert bp.neighbor_lists([], 1).starts.tolist() == [0]
    assert bp.neighbor_lists([[0, 0], [5, 5]], 1).starts.tolist() == [0, 0, 0]
    assert [part.shape for part in bp.nearest([], 2, cell=[1, 1])] == [(0, 2), (0, 2, 2), (0, 2)]
    assert bp.nearest((0, 0), other=[]).ids.tolist() == [[-1]] and bp.neighbors([], 1, starts=[0]).pairs.shape == (0, 2)
