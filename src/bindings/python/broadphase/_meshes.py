"""Collision candidates of moving triangle meshes."""
from __future__ import annotations

from collections.abc import Iterator
from ctypes import byref, sizeof
from typing import Literal, NamedTuple, Optional

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as arguments
from . import _c as c
from ._arguments import Array, Indices, address
from ._filters import Filters, pack_filters
from ._search import Search, find_pairs, keep_sap, take_sap
from ._stream import DEFAULT_CHUNK_SIZE, Stream

KINDS = {"vertex-face": 0, "edge-edge": 1, "face-face": 2}
Kind = Literal["vertex-face", "edge-edge", "face-face"]


class Mesh(NamedTuple):
    """A triangle mesh during one step, for mesh_pairs().

    Attributes:
        start: (n, 3) or (n, 2): the vertices when the step begins.
        end: The vertices when it ends, or None for a mesh at rest.
        faces: (f, 3) indices of vertices.
        edges: (e, 2) indices of vertices. The default is mesh_edges(faces).
        vertex_filters, edge_filters, face_filters: Which of each may pair.
    """

    start: ArrayLike
    end: Optional[ArrayLike]
    faces: ArrayLike
    edges: Optional[ArrayLike] = None
    vertex_filters: Optional[Filters] = None
    edge_filters: Optional[Filters] = None
    face_filters: Optional[Filters] = None


def _vertices(mesh: Mesh, prefix: str, copy: bool) -> tuple[Array, Optional[Array]]:
    start, end = arguments.two_sets(mesh.start, mesh.end, (prefix + "start", prefix + "end"), arguments.POINT_WIDTHS,
                                    copy)
    arguments.refuse(np.isnan(start), prefix + "start", "a vertex holds NaN")
    if end is None:
        return start, None
    if len(end) != len(start):
        raise ValueError(f"{prefix}end must have the shape of start, {start.shape}, not {end.shape}")
    arguments.refuse(np.isnan(end), prefix + "end", "a vertex holds NaN")
    wider = np.promote_types(start.dtype, end.dtype)
    return start.astype(wider, copy=False), end.astype(wider, copy=False)


def _corners(value: ArrayLike, name: str, width: int, vertex_count: int, copy: bool = False) -> Array:
    return arguments.rows(arguments.indices(value, name, vertex_count - 1, copy), name, (width,))


def _pack(mesh: Mesh, prefix: str, kind: str, copy: bool) -> tuple[c.Mesh, object]:
    """A bp_mesh, and the arrays that it points to."""
    if not isinstance(mesh, Mesh):
        raise ValueError(f"{prefix.rstrip('.')} must be a broadphase.Mesh, not {type(mesh).__name__}")
    start, end = _vertices(mesh, prefix, copy)
    faces = _corners(mesh.faces, prefix + "faces", 3, len(start), copy)
    edges = np.empty((0, 2), np.uint32)
    edge_filters = None
    if kind == "edge-edge":
        given = mesh_edges(faces) if mesh.edges is None else mesh.edges
        edges = _corners(given, prefix + "edges", 2, len(start), copy)
        edge_filters = pack_filters(mesh.edge_filters, prefix + "edge_filters", len(edges))
    filters = (pack_filters(mesh.vertex_filters, prefix + "vertex_filters", len(start)), edge_filters,
               pack_filters(mesh.face_filters, prefix + "face_filters", len(faces)))
    packed = c.Mesh(sizeof(c.Mesh), c.REAL_TYPES[start.itemsize], start.shape[1], faces.itemsize, address(start),
                    address(end), 0, len(start), address(edges), len(edges), address(faces), len(faces),
                    *map(address, filters))
    return packed, (start, end, faces, edges, filters)


def _describe(kind: str, mesh: Mesh, other: Optional[Mesh], prefix: str = "mesh.", copy: bool = False) -> Search:
    number = arguments.choice(kind, "kind", KINDS)
    first, arrays = _pack(mesh, prefix, kind, copy)
    second, other_arrays = (None, None) if other is None else _pack(other, "other.", kind, copy)
    if second is not None and second.dimensions != first.dimensions:
        raise ValueError(f"other.start must have {first.dimensions} columns, as mesh.start has")
    rows = sum(each.vertex_count + each.edge_count + each.face_count for each in (first, second) if each is not None)
    return Search((byref(first), None if second is None else byref(second), number), (arrays, other_arrays), rows, None)


def _find(search: Search, margin: float, sort: bool, threads: int, max_pairs: int) -> Indices:
    sap = take_sap(margin, sort, threads, max_pairs, "iter_mesh_pairs")
    pairs = find_pairs(sap, c.sap_find_mesh, search)
    keep_sap(sap, search.rows + len(pairs))
    return pairs


def mesh_edges(faces: ArrayLike) -> Indices:
    """The distinct edges of (f, 3) faces: (e, 2) int64 rows of (low, high), sorted."""
    corners = _corners(faces, "faces", 3, arguments.MAX_UINT32)
    mesh = c.Mesh(sizeof(c.Mesh), vertex_count=int(corners.max()) + 1 if len(corners) else 0, faces=address(corners),
                  face_count=len(corners))
    sap = take_sap(0, True, 1, max(c.DEFAULT_MAX_PAIRS, corners.size), "")
    edges = find_pairs(sap, c.sap_find_edges, Search((byref(mesh),), corners, len(corners), None))
    keep_sap(sap, corners.size)
    return edges


def mesh_candidates(start: ArrayLike, end: Optional[ArrayLike], faces: ArrayLike, *, edges: Optional[ArrayLike] = None,
                    margin: float = 0, sort: bool = True, threads: int = 1,
                    max_pairs: int = c.DEFAULT_MAX_PAIRS) -> tuple[Indices, Indices]:
    """Finds what a continuous test of a mesh against itself must look at.

    Those are the pairs whose boxes, swept from start to end, overlap, less those that share a vertex.

    Args:
        start: (n, 3) or (n, 2): the vertices when the step begins.
        end: The vertices when it ends, or None for a mesh at rest.
        faces: (f, 3) indices of vertices.
        edges: (e, 2) indices of vertices. The default is mesh_edges(faces), which a simulation need compute only once.
        margin, sort, threads, max_pairs: As for overlaps().

    Returns:
        The (vertex, face) pairs and the (edge, edge) pairs, each (m, 2) int64.
    """
    mesh = Mesh(start, end, faces, edges)
    vertex_face, edge_edge = _describe("vertex-face", mesh, None, ""), _describe("edge-edge", mesh, None, "")
    return _find(vertex_face, margin, sort, threads, max_pairs), _find(edge_edge, margin, sort, threads, max_pairs)


def mesh_pairs(kind: Kind, mesh: Mesh, other: Optional[Mesh] = None, *, margin: float = 0, sort: bool = True,
               threads: int = 1, max_pairs: int = c.DEFAULT_MAX_PAIRS) -> Indices:
    """Finds one kind of candidates, as mesh_candidates() does, within a mesh or between two.

    Args:
        kind: "vertex-face", "edge-edge" or "face-face".
        mesh: The mesh that the first column indexes.
        other: The mesh that the second column indexes. Without it, pairs that share a vertex are left out.
        margin, sort, threads, max_pairs: As for overlaps().
    """
    return _find(_describe(kind, mesh, other), margin, sort, threads, max_pairs)


def iter_mesh_pairs(kind: Kind, mesh: Mesh, other: Optional[Mesh] = None, *, margin: float = 0, threads: int = 1,
                    chunk_size: int = DEFAULT_CHUNK_SIZE) -> Iterator[Indices]:
    """Yields the pairs of mesh_pairs() in chunks, as iter_overlaps() does."""
    search = _describe(kind, mesh, other, copy=True)
    return (pairs for pairs, in Stream(c.sap_visit_mesh, search, margin, threads, chunk_size).chunks())
