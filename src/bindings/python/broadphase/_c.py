"""The C library as ctypes sees it: include/bp/ and native/native.h. Every call releases the GIL."""
from __future__ import annotations

import ctypes
import importlib.resources
import sys
from ctypes import Structure, c_char_p, c_double, c_float, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any, Callable

Function = Callable[..., Any]

OK, ERR_ARGUMENT, ERR_BOX, ERR_ID, ERR_MEMORY, ERR_LIMIT = range(6)
NO_INDEX = c_size_t(-1).value
UNORDERED, CANDIDATES, BY_CENTER = 1, 2, 4
SKIP_EMPTY = 8
SIDE_FIRST = 0
MAX_PLANES = 32
MAX_THREADS = 1024
DEFAULT_MAX_PAIRS = 2**27
BEGUN, ENDED, PAIRS = range(3)
REAL_TYPES = {4: 0, 8: 1}  # BP_FLOAT and BP_DOUBLE, by their size


class Scheduler(Structure):
    _fields_ = [("run", c_void_p), ("user", c_void_p)]


class Config(Structure):
    _fields_ = [("size", c_uint32), ("threads", c_uint32), ("max_pairs", c_uint64), ("allocator", c_void_p),
                ("scheduler", c_void_p)]


class Error(Structure):
    _fields_ = [("message", c_char_p), ("index", c_size_t)]


class PairSpan(Structure):
    _fields_ = [("data", c_void_p), ("count", c_size_t)]


class BoxArray(Structure):
    _fields_ = [("size", c_uint32), ("type", c_uint32), ("dimensions", c_uint32), ("flags", c_uint32),
                ("boxes", c_void_p), ("stride", c_size_t), ("count", c_size_t), ("filters", c_void_p)]


class SphereArray(Structure):
    _fields_ = [("size", c_uint32), ("type", c_uint32), ("dimensions", c_uint32), ("radius_type", c_uint32),
                ("radius", c_double), ("centers", c_void_p), ("stride", c_size_t), ("count", c_size_t),
                ("radii", c_void_p), ("radius_stride", c_size_t), ("filters", c_void_p)]


class PeriodicCell(Structure):
    _fields_ = [("size", c_uint32), ("open", c_uint32), ("vectors", c_double * 3 * 3)]


class NeighborSpan(Structure):
    _fields_ = [("pairs", c_void_p), ("shifts", c_void_p), ("distances", c_void_p), ("count", c_size_t)]


class NeighborLists(Structure):
    _fields_ = [("entries", NeighborSpan), ("starts", c_void_p), ("count", c_size_t)]


class Mesh(Structure):
    _fields_ = [("size", c_uint32), ("type", c_uint32), ("dimensions", c_uint32), ("index_size", c_uint32),
                ("start", c_void_p), ("end", c_void_p), ("stride", c_size_t), ("vertex_count", c_size_t),
                ("edges", c_void_p), ("edge_count", c_size_t), ("faces", c_void_p), ("face_count", c_size_t),
                ("vertex_filters", c_void_p), ("edge_filters", c_void_p), ("face_filters", c_void_p)]


HandOver = ctypes.CFUNCTYPE(ctypes.c_int)


class Chunk(Structure):
    _fields_ = [("pairs", c_void_p), ("shifts", c_void_p), ("distances", c_void_p), ("dimensions", c_size_t),
                ("capacity", c_size_t), ("count", c_size_t), ("hand_over", HandOver)]


_FILE = "libbroadphase.dll" if sys.platform == "win32" else "libbroadphase.so"  # a CMake module, so on macOS too
_library = ctypes.CDLL(str(importlib.resources.files("broadphase") / _FILE))


def _declare(name: str, result: Any, *parameters: Any) -> Function:
    function = _library[name]
    function.restype = result
    function.argtypes = parameters
    return function


_status, _pointer, _size = c_int32, c_void_p, c_size_t
_output = (_pointer, _size, _pointer)  # an array, its capacity, and where to store the count
_batch = (_pointer, _pointer, _size)  # a world, an array and its count
_scopes = (_pointer, _size)
_sets = (_pointer, _pointer, _pointer)  # a search, its first set and its second

version = _declare("bp_version", c_uint32)
status_string = _declare("bp_status_string", c_char_p, _status)
pool_create = _declare("bp_pool_create", _status, c_uint32, _pointer)
pool_threads = _declare("bp_pool_threads", c_uint32, _pointer)
pool_destroy = _declare("bp_pool_destroy", None, _pointer)


class Kind:
    """The functions that every kind of object has."""

    def __init__(self, name: str) -> None:
        self.create = _declare(f"bp_{name}_create", _status, _pointer, _pointer)
        self.destroy = _declare(f"bp_{name}_destroy", None, _pointer)
        self.error = _declare(f"bp_{name}_error", Error, _pointer)


PAIR_SET, NEIGHBORS, SAP, OCTGRID, WORLD = map(Kind, ("pairs", "neighbors", "sap", "octgrid", "world"))

pairs_span = _declare("bp_pairs_span", PairSpan, _pointer)
neighbors_span = _declare("bp_neighbors_span", NeighborSpan, _pointer)
neighbors_lists = _declare("bp_neighbors_lists", _status, _pointer, c_uint32, _pointer)

sap_set_axis = _declare("bp_sap_set_axis", _status, _pointer, c_int32)
sap_next_axis = _declare("bp_sap_next_axis", c_int32, _pointer)
sap_variances = _declare("bp_sap_variances", None, _pointer, _pointer)
sap_set_flags = _declare("bp_sap_set_flags", _status, _pointer, c_uint32)
sap_set_margin = _declare("bp_sap_set_margin_double", _status, _pointer, c_double)
sap_find_boxes = _declare("bp_sap_find_boxes", _status, *_sets, _pointer)
sap_visit_boxes = _declare("bp_sap_visit_boxes", _status, *_sets, _pointer, _pointer)
sap_find_spheres = _declare("bp_sap_find_spheres", _status, *_sets, _pointer, _pointer)
sap_visit_spheres = _declare("bp_sap_visit_spheres", _status, *_sets, _pointer, _pointer, _pointer)
sap_find_mesh = _declare("bp_sap_find_mesh", _status, *_sets, c_uint32, _pointer)
sap_visit_mesh = _declare("bp_sap_visit_mesh", _status, *_sets, c_uint32, _pointer, _pointer)
sap_find_edges = _declare("bp_sap_find_edges", _status, _pointer, _pointer, _pointer)

octgrid_set_view = _declare("bp_octgrid_set_view", _status, _pointer, _pointer)
octgrid_look_at = _declare("bp_octgrid_look_at", _status, _pointer, _pointer, _pointer, _pointer, c_uint32)
octgrid_view = _declare("bp_octgrid_view", None, _pointer, _pointer)
octgrid_set_jitter = _declare("bp_octgrid_set_jitter", _status, _pointer, c_float)
octgrid_set_seed = _declare("bp_octgrid_set_seed", _status, _pointer, c_uint64)
octgrid_set_flags = _declare("bp_octgrid_set_flags", _status, _pointer, c_uint32)
octgrid_set_margin = _declare("bp_octgrid_set_margin", _status, _pointer, c_float)
octgrid_reset = _declare("bp_octgrid_reset", None, _pointer)
octgrid_boundaries = _declare("bp_octgrid_boundaries", None, _pointer, _pointer)
octgrid_find = _declare("bp_octgrid_find", _status, _pointer, _pointer, _pointer, _size, _pointer)
octgrid_counts = _declare("bp_octgrid_counts", None, _pointer, _pointer)
octgrid_sectors = _declare("bpy_octgrid_sectors", None, _pointer, _pointer, _size, _pointer)
octgrid_members = _declare("bpy_octgrid_members", _status, _pointer, c_uint32, *_output)

world_add = _declare("bp_world_add", _status, _pointer, _pointer, _pointer, _pointer, _size)
world_move = _declare("bp_world_move", _status, _pointer, _pointer, _pointer, _size)
world_set_filters = _declare("bp_world_set_filters", _status, _pointer, _pointer, _pointer, _size)
world_remove = _declare("bp_world_remove", _status, *_batch)
world_clear = _declare("bp_world_clear", _status, _pointer)
world_exclude = _declare("bp_world_exclude", _status, *_batch)
world_allow = _declare("bp_world_allow", _status, *_batch)
world_exclusions = _declare("bp_world_exclusions", _status, _pointer, *_output)
world_set_margin = _declare("bp_world_set_margin", _status, _pointer, c_float)
world_set_skin = _declare("bp_world_set_skin", _status, _pointer, c_float)
world_reserve = _declare("bp_world_reserve", _status, _pointer, _size, _size)
world_trim = _declare("bp_world_trim", _status, _pointer)
world_get = _declare("bp_world_get", _status, _pointer, _pointer, _pointer, _pointer, _size)
world_ids = _declare("bp_world_ids", _status, _pointer, *_output)
world_box_count = _declare("bp_world_box_count", _size, _pointer)
world_pair_count = _declare("bp_world_pair_count", _size, _pointer)
world_memory = _declare("bp_world_memory", _size, _pointer)
world_update = _declare("bp_world_update", _status, _pointer)
world_list = _declare("bpy_world_list", _status, _pointer, ctypes.c_int, *_output)
world_partners = _declare("bp_world_partners", _status, _pointer, c_uint32, *_output)

world_overlap_boxes = _declare("bp_world_overlap_boxes", _status, *_batch, *_scopes, _pointer)
world_overlap_spheres = _declare("bp_world_overlap_spheres", _status, *_batch, *_scopes, _pointer)
world_overlap_any = _declare("bp_world_overlap_any", _status, *_batch, *_scopes, _pointer)
world_cast_first = _declare("bp_world_cast_first", _status, *_batch, *_scopes, _pointer)
world_cast_any = _declare("bp_world_cast_any", _status, *_batch, *_scopes, _pointer)
world_cast_all = _declare("bpy_cast_all", _status, *_batch, *_scopes, c_uint64, *_output)
world_nearest = _declare("bp_world_nearest", _status, *_batch, _size, c_float, *_scopes, _pointer)
world_query_planes = _declare("bpy_query_planes", _status, *_batch, _pointer, *_output)
world_query_frustum = _declare("bpy_query_frustum", _status, _pointer, _pointer, c_uint32, _pointer, *_output)

aabbs_from_doubles = _declare("bp_aabbs_from_doubles", _status, _pointer, _size, _pointer, _pointer)
split_hits = _declare("bpy_split_hits", None, _pointer, _size, _pointer, _pointer)
widen_pairs = _declare("bpy_widen_pairs", None, _pointer, _size, _pointer)
chunk_pairs = _library["bpy_chunk_pairs"]
chunk_neighbors = _library["bpy_chunk_neighbors"]
