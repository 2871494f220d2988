"""Bad input, full limits and no memory."""
from __future__ import annotations

import contextlib
import re
from typing import Any, Callable

import numpy as np
import pytest

import broadphase as bp

BOXES, POINTS, FACES = np.zeros((3, 6)), np.zeros((3, 3)), np.array([[0, 1, 2], [2, 1, 0]])
MESH = bp.Mesh(POINTS, None, FACES)


def spoiled(array: Any, value: Any = np.nan, dtype: Any = np.float64) -> Any:
    """With a bad first number in row 1."""
    result = np.array(array, dtype)
    result.reshape(len(result), -1)[1, 0] = value
    return result


def world() -> bp.World:
    return bp.World(BOXES)


MISTAKES: list[tuple[str, Callable[[], object]]] = [
    ("boxes must have the shape (n, 4) or (n, 6), not (12,)", lambda: bp.overlaps(np.zeros(12))),
    ("other must have the shape (n, 6), not (3, 4)", lambda: bp.overlaps(BOXES, np.zeros((3, 4)))),
    ("boxes must hold real numbers", lambda: bp.overlaps(BOXES + 1j)),
    ("boxes must be a rectangular", lambda: bp.overlaps(np.array([[0, 0, 1, 1], [0]], object))),
    ("boxes has more than", lambda: bp.overlaps(np.broadcast_to(0.0, (2**32, 4)))),
    ("boxes, row 1", lambda: bp.overlaps(spoiled(BOXES))),
    ("other, row 1", lambda: bp.overlaps(BOXES, spoiled(BOXES, 1e-300))),
    ("other, row 1", lambda: list(bp.iter_overlaps(BOXES, spoiled(BOXES)))),
    ("margin", lambda: bp.overlaps(BOXES, margin=-1)),
    ("threads", lambda: bp.overlaps(BOXES, threads=2**32 + 1)),
    ("max_pairs", lambda: bp.overlaps(BOXES, max_pairs=0)),
    ("chunk_size", lambda: bp.iter_overlaps(BOXES, chunk_size=0)),
    ("filters.scene, row 1", lambda: bp.overlaps(BOXES, filters=bp.Filters(scene=[0, 65535, 0]))),
    ("filters.mask, row 1", lambda: bp.overlaps(BOXES, filters=bp.Filters(mask=[1, 2**64, 1]))),
    ("filters.group must be one number or", lambda: bp.overlaps(BOXES, filters=bp.Filters(group=[0, 1]))),
    ("other_filters needs other", lambda: bp.overlaps(BOXES, other_filters=bp.Filters())),
    ("either cutoff or radii", lambda: bp.neighbors(POINTS)),
    ("either cutoff or radii", lambda: bp.neighbors(POINTS, 1, radii=1)),
    ("other_radii", lambda: bp.neighbors(POINTS, radii=1, other=POINTS)),
    ("cutoff", lambda: bp.neighbors(POINTS, np.nan)),
    ("points, row 1", lambda: bp.neighbors(spoiled(POINTS), 1)),
    ("other, row 1", lambda: bp.neighbors(POINTS, 1, other=spoiled(POINTS, np.inf), cell=[5, 5, 5])),
    ("other_radii, row 1", lambda: bp.neighbors(POINTS, radii=1, other=POINTS, other_radii=[1, -1, 1])),
    ("cell must have the shape", lambda: bp.neighbors(POINTS, 1, cell=[1, 1])),
    ("cell, row 1", lambda: bp.neighbors(POINTS, 1, cell=[1, 0, 1])),
    ("cell:", lambda: bp.neighbors(POINTS, 1, cell=np.ones((3, 3)))),
    ("cell and cutoff:", lambda: bp.neighbors(POINTS, 1e6, cell=[1, 1, 1])),
    ("periodic", lambda: bp.neighbors(POINTS, 1, cell=[1, 1, 1], periodic=[True])),
    ("periodic needs a cell", lambda: bp.neighbors(POINTS, 1, periodic=[True] * 3)),
    ("periodic needs a cell", lambda: bp.nearest(POINTS, periodic=[False, False, True])),
    ("radii: ", lambda: bp.neighbors(POINTS, radii=-1)),
    ("starts", lambda: bp.neighbors(POINTS, 1, starts=[0, 2])),
    ("starts, row 1", lambda: bp.neighbors(POINTS, 1, starts=[0, 4, 3])),
    ("other_starts", lambda: bp.neighbors(POINTS, 1, other=POINTS, starts=[0, 3])),
    ("cell must have the shape (3, 3, 3)", lambda: bp.neighbors(POINTS, 1, starts=[0, 1, 2, 3], cell=np.eye(3))),
    ("cell, row 1", lambda: bp.neighbors(POINTS, 1, starts=[0, 1, 3], cell=[np.eye(3), np.ones((3, 3))])),
    ("other, row 1", lambda: bp.nearest(POINTS, other=spoiled(POINTS))),
    ("k must", lambda: bp.nearest(POINTS, 0)),
    ("boxes, row 1: a number is masked", lambda: bp.overlaps(np.ma.masked_invalid(spoiled(BOXES)))),
    ("boxes, row 1: a number is masked", lambda: bp.World(list(np.ma.masked_invalid(spoiled(BOXES))))),
    ("ids, row 1: a number is masked", lambda: world().remove(np.ma.masked_equal([0, 1], 1))),
    ("boxes, row 1: float64 cannot", lambda: bp.overlaps(spoiled(BOXES, -2**53 - 1, np.int64))),
    ("points, row 1: float64 cannot", lambda: bp.neighbors(spoiled(POINTS, 2**64 - 1, np.uint64), 1)),
    ("points, row 1: float64 cannot", lambda: world().nearest([[0, 0, 0.5], [2**60 + 1, 0, 0.5]])),
    ("points, row 1: float64 cannot", lambda: world().nearest([POINTS[0], np.full(3, 2**60 + 1)])),
    ("points, row 1: float64 cannot", lambda: world().nearest(spoiled(POINTS, 2**70 + 1, object))),
    ("mesh.faces is None", lambda: bp.mesh_pairs("edge-face", bp.Mesh(POINTS, edges=[[0, 1]]))),
    ("other.end, row 1", lambda: bp.mesh_pairs("edge-face", MESH, MESH._replace(end=spoiled(POINTS)))),
    ("dtype", lambda: bp.World(dtype=int)),
    ("boxes must have the shape (n, 4)", lambda: bp.World(BOXES, dimensions=2)),
    ("ids, row 1", lambda: world().remove(np.array([0, -2], np.int32))),
    ("directions must have one row or 3", lambda: world().raycast(POINTS, POINTS[:2])),
    ("skip must have the shape", lambda: world().query(BOXES, skip=[[0], [1]])),
    ("planes, row 1", lambda: world().query_planes(spoiled(np.ones((3, 4))))),
    ("view_projection: ", lambda: world().query_frustum(spoiled(np.eye(4)))),
    ("origins, row 40001", lambda: world().raycast(np.vstack([np.zeros((40_000, 3)), spoiled(POINTS)]), [1, 0, 0])),
    ("points, row 1", lambda: bp.OctGrid().sectors(spoiled(POINTS))),
    ("end, row 1", lambda: bp.mesh_candidates(POINTS, spoiled(POINTS), FACES)),
    ("end must have the shape", lambda: bp.mesh_candidates(POINTS, POINTS[:2], FACES)),
    ("faces, row 1", lambda: bp.mesh_candidates(POINTS, None, spoiled(FACES, 3))),
    ("faces, row 1", lambda: bp.mesh_candidates(POINTS, None, spoiled(FACES, 2**32, np.int64))),
    ("edges, row 0", lambda: bp.mesh_candidates(POINTS, None, FACES, edges=[[0, -1]])),
    ("other.faces, row 1", lambda: bp.mesh_pairs("face-face", MESH, MESH._replace(faces=spoiled(FACES, 0.5)))),
    ("boxes, row 1", lambda: bp.World(spoiled(BOXES, 1e-300))),
    ("boxes, row 1", lambda: bp.World(spoiled(BOXES, dtype=np.float32))),
    ("boxes must have the shape (n, 6)", lambda: world().add([7], [[0, 0, 1, 1]])),
    ("boxes must have a row for each", lambda: world().move([0, 1], BOXES)),
    ("ids, row 1", lambda: world().add([7, 2, 8], BOXES)),
    ("ids, row 1", lambda: world().move([0, 2**32, 1], BOXES)),
    ("ids, row 1", lambda: world().remove([0, 0])),
    ("ids, row 1", lambda: world().boxes([0, 9])),
    ("ids must hold integers, not booleans", lambda: world().remove([True, False])),
    ("id:", lambda: world().partners(9)),
    ("pairs, row 1", lambda: world().exclude([[0, 1], [2, 2]])),
    ("boxes, row 1", lambda: world().query(spoiled(BOXES, dtype=np.float32))),
    ("boxes, row 1", lambda: world().query_any(spoiled(BOXES))),
    ("centers, row 1", lambda: world().query_spheres(spoiled(POINTS), 1)),
    ("planes must have at most", lambda: world().query_planes(np.ones((33, 4)))),
    ("directions, row 1", lambda: world().raycast(POINTS, spoiled(POINTS, np.inf))),
    ("max_t, row 1", lambda: world().raycast_any(POINTS, POINTS, max_t=[1, -1, 1])),
    ("half_extents, row 1", lambda: world().raycast_all(POINTS, POINTS, half_extents=spoiled(POINTS, -1))),
    ("points, row 1", lambda: world().nearest(spoiled(POINTS))),
    ("k must", lambda: world().nearest(POINTS, -1)),
    ("scope.scene", lambda: world().nearest(POINTS, scope=bp.Scope(scene=[0, 1]))),
    ("candidates", lambda: bp.Sweep(candidates=True)),
    ("view:", lambda: setattr(bp.OctGrid(), "view", np.ones((4, 4)))),
    ("eye", lambda: bp.OctGrid().look_at([0, 0, 0], [0, 0, 0])),
    ("boxes, row 1", lambda: bp.OctGrid().find(spoiled(BOXES, dtype=np.float32))),
]


@pytest.mark.parametrize("message, mistake", MISTAKES)
def test_names_the_argument_and_the_row(message: str, mistake: Callable[[], object]) -> None:
    with pytest.raises(ValueError, match=re.escape(message)):
        mistake()


@pytest.mark.parametrize("advice, search", [
    ("iter_overlaps", lambda: bp.overlaps(BOXES, max_pairs=2)),
    ("iter_neighbors", lambda: bp.neighbors(POINTS, 1, max_pairs=2)),
    ("iter_mesh_pairs", lambda: bp.mesh_pairs("face-face", MESH, MESH, max_pairs=2)),
    ("", lambda: bp.Sweep(max_pairs=2).find(BOXES)),
    ("", lambda: bp.OctGrid(max_pairs=2).find(BOXES)),
    ("", lambda: bp.World(BOXES, max_pairs=2).update()),
    ("", lambda: bp.World(BOXES, max_pairs=2).query(BOXES)),
    ("", lambda: bp.World(BOXES, max_pairs=2).raycast_all(POINTS, POINTS)),
    ("", lambda: bp.World(BOXES).nearest(POINTS, 10**9)),
    ("", lambda: bp.nearest(POINTS, 10**9)),
    ("iter_neighbors", lambda: bp.neighbor_lists(POINTS, 1, max_pairs=2)),
    ("iter_neighbors", lambda: bp.neighbors(POINTS, 1, cell=[9, 9, 9], max_pairs=2)),
])
def test_too_many_pairs_says_what_to_do(advice: str, search: Callable[[], object]) -> None:
    with pytest.raises(bp.TooManyPairsError, match=f"larger max_pairs.*{advice}"):
        search()
    assert len(bp.overlaps(BOXES, max_pairs=3)) == 3
    assert len(bp.neighbor_lists(POINTS, 1, max_pairs=3).pairs) == 6
    assert bp.World(BOXES, max_pairs=2).query_any(BOXES).all()


def test_large_numbers_are_taken_only_if_float64_holds_them() -> None:
    for form in lambda rows: rows, lambda rows: np.array(rows, object), lambda rows: np.array(rows, np.longdouble):
        assert bp.overlaps(form([[0, 0, 2**60, 1], [2**60, 0, 2**61, 0.5]])).tolist() == [[0, 1]]
    if np.finfo(np.longdouble).eps < np.finfo(float).eps:
        with pytest.raises(ValueError, match="boxes, row 1: float64 cannot"):
            bp.overlaps(spoiled(BOXES, -1, np.longdouble) / 3)


def test_a_failed_edit_changes_nothing() -> None:
    empty = bp.World()
    with pytest.raises(ValueError):
        empty.add([0, 1, 1], BOXES)
    empty.add([0], [[0, 0, 1, 1]])
    assert empty.boxes().tolist() == [[0, 0, 1, 1]]


JUNK: list[Any] = [
    None, "x", b"1234", object(), {}, [], [[]], [None], True, -1, 0, 2**64, -2**70, 10**400, 1.5, np.nan, np.inf, 1j,
    np.array(3), np.zeros((0, 0)), np.zeros((3, 3, 3)), np.zeros(3, "M8[s]"), np.zeros(3, "i4,f4"), BOXES.T, BOXES,
    POINTS, POINTS + 1e300, POINTS + np.inf, [-1, 0, 2**40], [2**64, 0, 1], ["a", "b", "c"], bp.Filters(1.5),
    bp.Filters(mask="x", static=[]), bp.Scope([[1]]), bp.Mesh([], [], [[0, 0, 0]]),
]
SEARCH = {"threads": 1, "max_pairs": 99, "sort": True}
CAST = {"origins": POINTS, "directions": POINTS, "max_t": 1, "half_extents": POINTS, "scope": None, "skip": None}
CALLS: list[tuple[Callable[[], Any], dict[str, Any]]] = [
    (lambda: bp.overlaps, {"boxes": BOXES, "other": BOXES, "margin": 0, "filters": None, **SEARCH}),
    (lambda: bp.neighbors, {"points": POINTS, "cutoff": 1, "other": None, "cell": [3, 3, 3], "periodic": True}),
    (lambda: bp.neighbor_lists, {"points": POINTS, "radii": 1, "other": POINTS, "other_radii": 1, "filters": None}),
    (lambda: bp.neighbors, {"points": POINTS, "cutoff": 1, "starts": [0, 3], "cell": [np.eye(3)], "periodic": True}),
    (lambda: bp.nearest, {"points": POINTS, "k": 1, "other": POINTS, "cell": [3, 3, 3], "max_distance": 1}),
    (lambda: bp.mesh_edges, {"faces": FACES}),
    (lambda: bp.mesh_candidates, {"start": POINTS, "end": POINTS, "faces": FACES, "edges": None}),
    (lambda: bp.mesh_pairs, {"kind": "edge-edge", "mesh": MESH, "other": MESH}),
    (lambda: bp.World, {"boxes": BOXES, "filters": None, "margin": 0, "skin": 0, "dimensions": 3}),
    (lambda: world().add, {"ids": [3, 4, 5], "boxes": BOXES, "filters": None}),
    (lambda: world().set_filters, {"ids": [0], "filters": None}),
    (lambda: world().exclude, {"pairs": [[0, 1]]}),
    (lambda: world().boxes, {"ids": [0]}),
    (lambda: world().partners, {"id": 0}),
    (lambda: world().query, {"boxes": BOXES, "scope": None}),
    (lambda: world().query_spheres, {"centers": POINTS, "radii": 1}),
    (lambda: world().query_planes, {"planes": np.ones((1, 4)), "scope": None}),
    (lambda: world().query_frustum, {"view_projection": np.eye(4), "depth": "0..1"}),
    (lambda: world().raycast, CAST),
    (lambda: world().raycast_all, CAST),
    (lambda: world().nearest, {"points": POINTS, "k": 1, "max_distance": 1, "scope": None}),
    (lambda: bp.OctGrid, {"jitter": 1, "seed": 1}),
    (lambda: bp.OctGrid().look_at, {"eye": [1, 0, 0], "target": [0, 0, 0], "up": [0, 1, 0], "handedness": "left"}),
    (lambda: bp.OctGrid().members, {"sector": 0}),
]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.filterwarnings("ignore:Creating an ndarray from ragged", "ignore:The truth value")  # an old NumPy's
@pytest.mark.parametrize("function, good", CALLS)
def test_junk_is_taken_or_is_a_value_error(function: Callable[[], Any], good: dict[str, Any]) -> None:
    function()(**good)
    for name in good:
        for junk in JUNK:
            with contextlib.suppress(ValueError, bp.TooManyPairsError):
                function()(**{**good, name: junk})
