"""Collision candidates of moving meshes."""
from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from numpy.typing import ArrayLike

from . import _native
from ._records import DEFAULT_MAX_PAIRS, Indices, Mesh
from ._stream import DEFAULT_CHUNK_SIZE, stream

Kind = Literal["vertex-face", "edge-edge", "face-face", "vertex-edge", "edge-face"]


def mesh_edges(faces: ArrayLike) -> Indices:
    """The distinct edges of (f, 3) faces: (e, 2) int64 rows of (low, high), sorted."""
    return _native.mesh_edges(faces, DEFAULT_MAX_PAIRS)


def mesh_candidates(start: ArrayLike, end: ArrayLike | None, faces: ArrayLike | None, *,
                    edges: ArrayLike | None = None, margin: float = 0, sort: bool = True, threads: int = 1,
                    max_pairs: int = DEFAULT_MAX_PAIRS) -> tuple[Indices, Indices]:
    """Finds what a continuous test of a mesh against itself must look at.

    Those are the pairs whose boxes, swept from start to end, overlap, less those that share a vertex.

    Args:
        start: (n, 3) or (n, 2): the vertices when the step begins.
        end: The vertices when it ends, or None for a mesh at rest.
        faces: (f, 3) indices of vertices, or None for a mesh of edges alone.
        edges: (e, 2) indices of vertices. The default is mesh_edges(faces), which a simulation need compute only once.
        margin, sort, threads, max_pairs: As for overlaps().

    Returns:
        The (vertex, face) pairs and the (edge, edge) pairs, each (m, 2) int64.
    """
    mesh = start, end, () if faces is None and edges is not None else faces, edges, None, None, None
    return (_native.mesh_pairs(mesh, None, "vertex-face", margin, sort, threads, max_pairs, None),
            _native.mesh_pairs(mesh, None, "edge-edge", margin, sort, threads, max_pairs, None))


def mesh_pairs(kind: Kind, mesh: Mesh, other: Mesh | None = None, *, margin: float = 0, sort: bool = True,
               threads: int = 1, max_pairs: int = DEFAULT_MAX_PAIRS) -> Indices:
    """Finds one kind of candidates, as mesh_candidates() does, within a mesh or between two.

    Args:
        kind: "vertex-face", "vertex-edge", "edge-edge", "edge-face" or "face-face". To find where a mesh crosses
            itself use "edge-face", which also finds faces that cross though they share a vertex.
        mesh: The mesh that the first column indexes.
        other: The mesh that the second column indexes. Without it, pairs that share a vertex are left out.
        margin, sort, threads, max_pairs: As for overlaps().
    """
    return _native.mesh_pairs(mesh, other, kind, margin, sort, threads, max_pairs, None)


def iter_mesh_pairs(kind: Kind, mesh: Mesh, other: Mesh | None = None, *, margin: float = 0, threads: int = 1,
                    chunk_size: int = DEFAULT_CHUNK_SIZE) -> Iterator[Indices]:
    """Yields the pairs of mesh_pairs() in chunks, as iter_overlaps() does."""
    arguments = [mesh, other, kind, margin, False, threads, DEFAULT_MAX_PAIRS]
    return (pairs for pairs, in stream(_native.mesh_pairs, arguments, chunk_size))
