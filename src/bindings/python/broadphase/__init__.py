"""Finds overlapping boxes, neighbouring points and mesh candidates: exact, deterministic and fast.

    overlaps          boxes that overlap, within one set or between two
    neighbors         points within a cutoff and spheres that meet, also in a periodic cell
    mesh_candidates   the vertex-face and edge-edge pairs of a moving mesh
    World             boxes that persist, with events, rays and nearest boxes

Any array-like is accepted. Results own their memory, hold int64 indices, and are sorted unless sort=False. A bad shape
or value is a ValueError that names the argument and the row. Every search releases the GIL.
"""
from . import _c
from ._boxes import Sweep, iter_overlaps, overlaps
from ._errors import TooManyPairsError
from ._filters import EVERY_SCENE, NO_GROUP, Filters, Scope
from ._meshes import Mesh, iter_mesh_pairs, mesh_candidates, mesh_edges, mesh_pairs
from ._neighbors import NeighborLists, Neighbors, iter_neighbors, neighbor_lists, neighbors
from ._octgrid import OctGrid
from ._world import World

__all__ = [
    "EVERY_SCENE", "NO_GROUP", "Filters", "Mesh", "NeighborLists", "Neighbors", "OctGrid", "Scope", "Sweep",
    "TooManyPairsError", "World", "iter_mesh_pairs", "iter_neighbors", "iter_overlaps", "mesh_candidates", "mesh_edges",
    "mesh_pairs", "neighbor_lists", "neighbors", "overlaps",
]
__version__: str = f"{_c.version() // 10000}.{_c.version() // 100 % 100}.{_c.version() % 100}"

# A pickle names a class by its module, and only the public one is there for good.
for _class in (Filters, Mesh, NeighborLists, Neighbors, Scope, TooManyPairsError, World):
    _class.__module__ = __name__
