"""The candidates of meshes."""
from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import broadphase as bp
from oracle import Array, assert_pairs, in_order, may_pair, meets, random_filters, within

VERTICES, FACES = 120, 90


def random_mesh(seed: int, dimensions: int = 3) -> tuple[Array, Array, Array]:
    random = np.random.default_rng(seed)
    start = np.cumsum(random.integers(-4, 5, (VERTICES, dimensions)), axis=0) % 32 / 8
    faces = random.integers(0, VERTICES - 5, (FACES, 1)) + [random.permutation(5)[:3] for _ in range(FACES)]
    return start, start + random.integers(-1, 2, start.shape) / 8, faces


def edges_of(faces: Array) -> Array:
    return np.asarray(np.unique(np.sort(faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)), axis=0))


def swept(start: Array, end: Array, corners: Array) -> Array:
    points = np.concatenate([start[corners], end[corners]], axis=1)
    return np.hstack([points.min(axis=1), points.max(axis=1)])


def candidates(start: Array, end: Array, first: Array, second: Array, margin: float = 0) -> Array:
    shared = (first[:, None, :, None] == second[None, :, None, :]).any(axis=(2, 3))
    return np.asarray(meets(swept(start, end, first), swept(start, end, second), margin) & ~shared)


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_matches_brute_force(dimensions: int, dtype: Any) -> None:
    start, end, faces = random_mesh(1, dimensions)
    vertices, edges = np.arange(VERTICES)[:, None], edges_of(faces)
    vertex_face, edge_edge = bp.mesh_candidates(start.astype(dtype), end, faces, margin=0.125)
    assert_pairs(bp.mesh_edges(faces), edges)
    assert_pairs(vertex_face, np.argwhere(candidates(start, end, vertices, faces, 0.125)))
    assert_pairs(edge_edge, within(candidates(start, end, edges, edges, 0.125)))


def test_given_edges_at_rest() -> None:
    start, _, faces = random_mesh(2)
    edges = edges_of(faces)[::-2, ::-1]
    vertex_face, edge_edge = bp.mesh_candidates(start, None, [], edges=edges)
    assert vertex_face.shape == (0, 2)
    assert_pairs(edge_edge, within(candidates(start, start, edges, edges)))


def test_faces_with_filters_stored_and_streamed() -> None:
    start, end, faces = random_mesh(3)
    filters = random_filters(4, FACES)
    mesh = bp.Mesh(start, end, faces, face_filters=filters)
    expected = within(candidates(start, end, faces, faces) & may_pair(filters, filters))
    assert_pairs(bp.mesh_pairs("face-face", mesh), expected)
    assert_pairs(in_order(np.vstack(list(bp.iter_mesh_pairs("face-face", mesh, chunk_size=7)))), expected)


def test_two_meshes() -> None:
    first, second = random_mesh(5), random_mesh(6)
    edges = edges_of(first[2]), edges_of(second[2])
    ours, theirs = random_filters(7, VERTICES), random_filters(8, FACES)
    meshes = bp.Mesh(*first, vertex_filters=ours), bp.Mesh(*second, face_filters=theirs)
    assert_pairs(bp.mesh_pairs("vertex-face", *meshes),
                 np.argwhere(meets(swept(*first[:2], np.arange(VERTICES)[:, None]), swept(*second))
                             & may_pair(ours, theirs)))
    assert_pairs(bp.mesh_pairs("edge-edge", *meshes),
                 np.argwhere(meets(swept(*first[:2], edges[0]), swept(*second[:2], edges[1]))))


@pytest.mark.parametrize("kind", ["vertex-face", "vertex-edge", "edge-face"])
def test_kinds_of_two_elements(kind: Any) -> None:
    start, end, faces = random_mesh(9)
    elements = {"vertex": np.arange(VERTICES)[:, None], "edge": edges_of(faces), "face": faces}
    first, second = (elements[name] for name in kind.split("-"))
    mesh = bp.Mesh(start, end, faces.astype(np.int32))
    assert_pairs(bp.mesh_pairs(kind, mesh), np.argwhere(candidates(start, end, first, second)))
    assert_pairs(bp.mesh_pairs(kind, bp.Mesh(start, end, edges=elements["edge"]), mesh),
                 np.argwhere(meets(swept(start, end, first), swept(start, end, second))))


def test_edges_alone() -> None:
    start, end, faces = random_mesh(10, 2)
    edges = edges_of(faces)
    assert_pairs(bp.mesh_pairs("vertex-edge", bp.Mesh(start, end, edges=edges)),
                 np.argwhere(candidates(start, end, np.arange(VERTICES)[:, None], edges)))
    assert_pairs(bp.mesh_candidates(start, end, None, edges=edges)[1], within(candidates(start, end, edges, edges)))
    assert bp.mesh_edges([0, 1, 2**32 - 2]).tolist() == [[0, 1], [0, 2**32 - 2], [1, 2**32 - 2]]


def read_cloth(frame: int) -> tuple[Array, Array]:
    vertex_count = 46_598
    body = (Path(os.environ["BP_DATA_DIR"]) / f"cloth_ball{frame}.ply").read_bytes().split(b"end_header\n", 1)[1]
    vertices = np.frombuffer(body, ">f4", 3 * vertex_count).reshape(-1, 3)
    return vertices, np.frombuffer(body, [("count", "u1"), ("corners", ">i4", 3)], offset=vertices.nbytes)["corners"]


@pytest.mark.skipif(not os.environ.get("BP_DATA_DIR"), reason="BP_DATA_DIR does not name the cloth data")
def test_published_counts_of_the_cloth() -> None:
    (start, faces), (end, _) = read_cloth(92), read_cloth(93)
    assert [len(pairs) for pairs in bp.mesh_candidates(start, end, faces, sort=False)] == [1_655_541, 5_197_332]
