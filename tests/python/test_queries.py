"""A World's queries."""
from __future__ import annotations

from typing import Any, Optional

import numpy as np
import pytest

import broadphase as bp
from oracle import Array, assert_pairs, meets, random_boxes, random_filters

BOXES, QUERIES = 400, 60


class Case:
    """A world, points to ask from, and which boxes each of them may see."""

    def __init__(self, dimensions: int, scoped: str) -> None:
        self.random = np.random.default_rng(1)
        self.boxes, filters = random_boxes(2, BOXES, dimensions), random_filters(3, BOXES)
        self.low, self.high = self.boxes[:, :dimensions], self.boxes[:, dimensions:]
        self.world = bp.World(self.boxes, filters=filters)
        self.points = self.random.integers(0, 8 * self.high.max(), (QUERIES, dimensions)) / 8 + 1 / 32
        own = random_filters(4, QUERIES)
        each = bp.Scope(own.mask, own.group, own.scene)
        fields = {"none": bp.Scope(), "one": bp.Scope(3, 0, 0), "each": each}[scoped]
        self.scope: Optional[bp.Scope] = None if scoped == "none" else fields
        mask, group, scene = (np.broadcast_to(field, QUERIES)[:, None] for field in fields)
        self.sees = ((mask & np.asarray(filters.category) != 0) & ((group == -1) | (group != filters.group))
                     & ((scene == -1) | (np.asarray(filters.scene) == -1) | (scene == filters.scene)))

    def distances(self) -> Array:
        gaps = np.maximum(0, np.maximum(self.low - self.points[:, None], self.points[:, None] - self.high))
        return np.where(self.sees, np.sqrt((gaps * gaps).sum(axis=2)), np.inf)

    def times(self, directions: Array, max_t: float, half: float) -> Array:
        ends = [(side - self.points[:, None]) / directions[:, None] for side in (self.low - half, self.high + half)]
        enter, leave = np.maximum(np.minimum(*ends).max(axis=2), 0), np.maximum(*ends).min(axis=2)
        return np.where(self.sees & (enter <= np.minimum(leave, max_t)), enter, np.inf)


@pytest.fixture(params=[(2, "none"), (2, "each"), (3, "none"), (3, "one"), (3, "each")], ids=str)
def case(request: Any) -> Case:
    return Case(*request.param)


def test_boxes(case: Case) -> None:
    queries = np.hstack([case.points, case.points + 0.25])
    table = meets(queries, case.boxes) & case.sees
    assert_pairs(case.world.query(queries, scope=case.scope), np.argwhere(table))
    np.testing.assert_array_equal(case.world.query_any(queries, scope=case.scope), table.any(axis=1))


def test_spheres(case: Case) -> None:
    radii = np.where(np.arange(QUERIES) % 2, 0.3, 0.7)
    assert_pairs(case.world.query_spheres(case.points, radii, scope=case.scope),
                 np.argwhere(case.distances() <= radii[:, None]))


def test_nearest(case: Case) -> None:
    distances = case.distances()
    distances[distances > 0.7] = np.inf
    order = np.argsort(distances, axis=1, kind="stable")[:, :5]
    expected = np.take_along_axis(distances, order, axis=1)
    ids, found = case.world.nearest(case.points, 5, max_distance=0.7, scope=case.scope)
    assert_pairs(ids, np.where(np.isinf(expected), -1, order))
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("half", [0, 0.25])
def test_casts(case: Case, half: float) -> None:
    directions = case.random.normal(size=case.points.shape)
    times = case.times(directions, 2, half)
    options: dict[str, Any] = {"max_t": 2, "scope": case.scope, "half_extents": [half] * case.points.shape[1]}
    ids, t = case.world.raycast(case.points, directions, **options)
    assert_pairs(ids, np.where(np.isinf(times.min(axis=1)), -1, times.argmin(axis=1)))
    np.testing.assert_array_equal(t, times.min(axis=1))
    np.testing.assert_array_equal(case.world.raycast_any(case.points, directions, **options), ids >= 0)

    hits = np.argwhere(np.isfinite(times))
    hits = hits[np.lexsort((times[tuple(hits.T)], hits[:, 0]))]
    pairs, t = case.world.raycast_all(case.points, directions, **options)
    assert_pairs(pairs, hits)
    np.testing.assert_array_equal(t, times[tuple(hits.T)])


def test_skip(case: Case) -> None:
    distances = case.distances()
    own = np.column_stack([distances.argmin(axis=1), np.full(QUERIES, -1)])
    assert_pairs(case.world.query_spheres(case.points, 0.7, scope=case.scope, skip=np.arange(200)),
                 np.argwhere((distances <= 0.7) & (np.arange(BOXES) >= 200)))
    assert_pairs(case.world.nearest(case.points, scope=case.scope, skip=own)[0],
                 np.argsort(distances, axis=1, kind="stable")[:, 1:2])


def test_a_large_batch_answers_as_its_parts(case: Case) -> None:
    directions, copies = case.random.normal(size=case.points.shape), 600
    skip = case.random.integers(0, BOXES, (QUERIES, 3))

    def ask(times: int) -> list[Array]:
        def repeat(rows: Any) -> Any:
            return np.concatenate([rows] * times) if np.ndim(rows) else rows

        points, rays = repeat(case.points), (repeat(case.points), repeat(directions))
        options: dict[str, Any] = {"scope": case.scope and bp.Scope(*map(repeat, case.scope)), "skip": repeat(skip)}
        return [*case.world.raycast(*rays, max_t=repeat(np.arange(QUERIES) / 50), normals=True, **options),
                *case.world.nearest(points, 3, **options), case.world.query_any(points, **options)]

    for whole, part in zip(ask(copies), ask(1)):
        np.testing.assert_array_equal(whole, np.concatenate([part] * copies))


def test_a_body_on_a_floor() -> None:
    world, body = bp.World([[-9, -1, 9, 0.1], [3, 0.1, 4, 5]]), [0, 0.1, 1, 2]
    assert [part.tolist() for part in world.cast_boxes(body, [1, 0])] == [[0], [0]]
    found = world.cast_boxes(body, [[1, 0], [0, 1], [0, -1]], ignore_touching=True, normals=True)
    assert [part.tolist() for part in found] == [[1, -1, 0], [2, np.inf, 0], [[-1, 0], [0, 0], [0, 1]]]
    assert world.raycast_any([0, 0.1], [[0, 1], [0, -1]], ignore_touching=True).tolist() == [False, True]
    every = world.raycast_all([5, 2], [-1, -1], normals=True)
    assert [part.tolist() for part in every] == [[[0, 1], [0, 0]], [1, 1.9], [[1, 0], [0, 1]]]


def test_map_coordinates_are_not_rounded() -> None:
    world = bp.World([(5e5, 5400000.05), (5e5, 5400000.45)])
    world.prepare_queries()
    ids, distances = world.nearest((5e5, 5400000.45), 2)
    assert ids.tolist() == [[1, 0]] and distances.tolist() == [[0, 5400000.45 - 5400000.05]]
    ids, t = bp.World([15550001, 4250000, 15550002, 4250001]).raycast((15550000.4, 4250000.5), (1, 0), max_t=0.7)
    assert ids.tolist() == [0] and t.tolist() == [15550001 - 15550000.4]


def test_a_matrix_is_not_rounded() -> None:
    near, far = 0.01, 10_000
    projection = np.eye(4)
    projection[2:] = [0, 0, (far + near) / (near - far), 2 * far * near / (near - far)], [0, 0, -1, 0]
    assert bp.World([[0, 0, -9900], [0, 0, -10_001]]).query_frustum(projection).tolist() == [0]


def test_a_ray_with_more_hits_than_were_expected() -> None:
    world = bp.World(np.arange(100.0)[:, None] * [1, 0, 1, 0] + [0, 0, 0.5, 1])
    assert world.raycast_all([[-1, 0.5]], [1, 0])[0][:, 1].tolist() == list(range(100))


@pytest.mark.parametrize("dimensions", [2, 3])
def test_planes(dimensions: int) -> None:
    case = Case(dimensions, "one")
    planes = np.column_stack([np.vstack([np.eye(dimensions), -np.eye(dimensions)]), np.repeat([-1.1, 3.1], dimensions)])
    inside = meets(np.repeat([[1.1, 3.1]], dimensions, axis=1), case.boxes)[0]
    assert_pairs(case.world.query_planes(planes, scope=case.scope), np.flatnonzero(inside & case.sees[0]))


@pytest.mark.parametrize("depth, near", [("-1..1", 1.1), ("0..1", 2.1)])
def test_frustum(depth: Any, near: float) -> None:
    case = Case(3, "none")
    projection = np.eye(4)
    projection[:3, 3] = -2.1
    inside = meets(np.array([[1.1, 1.1, near, 3.1, 3.1, 3.1]]), case.boxes)[0]
    assert_pairs(case.world.query_frustum(projection, depth=depth), np.flatnonzero(inside))


def test_empty_world_and_no_queries() -> None:
    empty, full = bp.World(), bp.World(np.zeros((1, 4)))
    assert [part.tolist() for part in empty.nearest([[0, 0]], 2)] == [[[-1, -1]], [[np.inf, np.inf]]]
    assert [part.tolist() for part in empty.raycast([[0, 0, 0]], [[1, 0, 0]])] == [[-1], [np.inf]]
    assert empty.query_frustum(np.eye(4)).shape == full.raycast([], [])[0].shape == (0,)
    assert full.query([]).shape == full.query_spheres([], 1).shape == full.raycast_all([], [])[0].shape == (0, 2)
    assert full.nearest([], 3)[0].shape == (0, 3)
