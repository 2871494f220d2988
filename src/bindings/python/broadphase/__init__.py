"""Finds overlapping boxes, neighbouring points and mesh candidates: exact, deterministic and fast.

    overlaps              boxes that overlap, within one set or between two
    neighbors             points within a cutoff and spheres that meet, also in a periodic cell
    nearest               the k nearest of each point
    atoms.neighbor_list   a drop-in for ASE's and matscipy's
    mesh_candidates       the vertex-face and edge-edge pairs of a moving mesh
    World                 boxes that persist, with events, rays and nearest boxes

Any array-like is accepted. Results own their memory, hold int64 indices, and are sorted unless sort=False. A bad shape
or value is a ValueError that names the argument and the row. Every search releases the GIL.
"""
from . import _native, _pickling, atoms
from ._boxes import Sweep, iter_overlaps, overlaps
from ._lifetime import release
from ._meshes import iter_mesh_pairs, mesh_candidates, mesh_edges, mesh_pairs
from ._neighbors import iter_neighbors, nearest, neighbor_lists, neighbors
from ._octgrid import OctGrid
from ._records import (EVERY_SCENE, NO_GROUP, Filters, Mesh, Nearest, NeighborLists, Neighbors, Scope,
                       TooManyPairsError)
from ._world import World

__all__ = [
    "EVERY_SCENE", "NO_GROUP", "Filters", "Mesh", "Nearest", "NeighborLists", "Neighbors", "OctGrid", "Scope", "Sweep",
    "TooManyPairsError", "World", "atoms", "iter_mesh_pairs", "iter_neighbors", "iter_overlaps", "mesh_candidates",
    "mesh_edges", "mesh_pairs", "nearest", "neighbor_lists", "neighbors", "overlaps", "release",
]
__version__: str = f"{_native.VERSION // 10000}.{_native.VERSION // 100 % 100}.{_native.VERSION % 100}"


def _new(name: str, *fields: object) -> object:
    """Pickles call this, so it keeps its name and place for good."""
    kind = globals()[name]
    return kind.__new__(kind, *fields)


_pickling.name_classes_through(_new)
