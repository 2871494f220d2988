"""Times each public call on one row, a thousand and 300,000, beside the same work in C.

One row is also given in sorts of ten numbers. The cloth needs BP_DATA_DIR. A world has 10,000 boxes or more.
"""
from __future__ import annotations

import argparse
import ctypes
import itertools
import math
import sys
import time
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

import broadphase as bp
import scenes
from scenes import Array

K = 8
MIN_WORLD = 10_000
SECONDS_PER_TIMING = 0.002
MAX_ROUNDS, MIN_ROUNDS, SECONDS_PER_CALL = 9, 2, 0.1
OF_THE_WHOLE_WORLD = ["ids", "to_bytes, from_bytes"]
ARRAYS = ["points", "boxes", "moved", "directions", "cell", "planes", "matrix", "ids", "new_ids", "id_pairs", "faces"]


class Scene(ctypes.Structure):
    _fields_ = [("count", ctypes.c_size_t), ("world_count", ctypes.c_size_t), ("cutoff", ctypes.c_double),
                *((name, ctypes.c_void_p) for name in ARRAYS)]


def make_scene(make_points: Callable[[int, int], Array], count: int) -> SimpleNamespace:
    """Boxes and faces follow the points' own spacing, so that each has a few partners wherever it lies."""
    points = make_points(1, max(count, MIN_WORLD))
    spacing = bp.nearest(points, 2).distances[:, 1:]
    directions = np.random.default_rng(1).normal(size=points.shape)
    boxes = np.hstack([points - spacing / 2, points + spacing / 2])
    low, high = points[:count].min(axis=0) - spacing[0], points[:count].max(axis=0) + spacing[0]
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([np.diag(2 / (high - low)), (low + high) / (low - high)])
    ids = np.arange(len(points))
    return SimpleNamespace(
        count=count, cutoff=float(np.quantile(spacing, 0.25)) * 2, points=points, boxes=boxes,
        moved=boxes + np.tile(directions * spacing / 20, 2), directions=directions,
        cell=np.diag(np.ptp(points, axis=0)), matrix=matrix.T.copy(),
        planes=np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.hstack([-low, high])]),
        ids=ids, new_ids=ids + len(ids), id_pairs=np.column_stack([ids, np.roll(ids, 1)]),
        faces=np.column_stack([ids[:count], np.maximum(bp.nearest(points[:count], 2).ids, 0)]))


def calls_of(s: SimpleNamespace) -> dict[str, Callable[[], object]]:
    """By the names of calls_in_c.c. A name with a comma is two calls."""
    points, boxes, moved, directions, ids, new_ids, id_pairs = (
        getattr(s, name)[:s.count] for name in ("points", "boxes", "moved", "directions", "ids", "new_ids", "id_pairs"))
    cutoff, faces, planes, matrix = s.cutoff, s.faces, s.planes, s.matrix.T.copy()
    world, sweep, grid, mesh = bp.World(s.boxes), bp.Sweep(), bp.OctGrid(), bp.Mesh(points, None, faces)
    atoms = SimpleNamespace(positions=points, cell=s.cell, pbc=np.ones(3, bool))
    frames = itertools.cycle([moved, boxes])

    def both(first: Callable[[], Any], second: Callable[[], object]) -> Callable[[], object]:
        return lambda: (first(), second())

    def move() -> None:
        world.move(ids, next(frames))

    return {
        "overlaps": lambda: bp.overlaps(boxes),
        "iter_overlaps": lambda: sum(map(len, bp.iter_overlaps(boxes))),
        "Sweep.find": lambda: sweep.find(boxes),
        "OctGrid.find": lambda: grid.find(boxes),
        "OctGrid.sectors": lambda: grid.sectors(points),
        "neighbors": lambda: bp.neighbors(points, cutoff),
        "neighbor_lists": lambda: bp.neighbor_lists(points, cutoff),
        "atoms.neighbor_list": lambda: bp.atoms.neighbor_list("ijSDd", atoms, cutoff),
        "nearest": lambda: bp.nearest(points, K),
        "mesh_edges": lambda: bp.mesh_edges(faces),
        "mesh_pairs": lambda: bp.mesh_pairs("face-face", mesh),
        "mesh_candidates": lambda: bp.mesh_candidates(points, None, faces),
        "World": lambda: bp.World(boxes),
        "query": lambda: world.query(moved),
        "query_any": lambda: world.query_any(moved),
        "query_spheres": lambda: world.query_spheres(points, cutoff),
        "query_planes": lambda: world.query_planes(planes),
        "query_frustum": lambda: world.query_frustum(matrix),
        "raycast": lambda: world.raycast(points, directions),
        "raycast_any": lambda: world.raycast_any(points, directions),
        "raycast_all": lambda: world.raycast_all(points, directions, max_t=cutoff),
        "cast_boxes": lambda: world.cast_boxes(moved, directions, normals=True),
        "World.nearest": lambda: world.nearest(points, K),
        "partners": lambda: world.partners(0),
        "boxes": lambda: world.boxes(ids),
        "filters": lambda: world.filters(ids),
        "ids": world.ids,
        "to_bytes, from_bytes": lambda: bp.World.from_bytes(world.to_bytes()),
        "move": move,
        "move, update": both(move, world.update),
        "move, prepare_queries": both(move, world.prepare_queries),
        "set_filters": lambda: world.set_filters(ids, None),
        "exclude, allow": both(partial(world.exclude, id_pairs), partial(world.allow, id_pairs)),
        "add, remove": both(partial(world.add, new_ids, moved), partial(world.remove, new_ids)),
    }


def repeat(call: Callable[[], object], times: int) -> None:
    for _ in range(times):
        call()


def seconds(run: Callable[[int], object], times: int) -> float:
    start = time.process_time()
    if run(times):
        sys.exit("a call failed in C")
    return (time.process_time() - start) / times


def best_seconds(runs: list[Callable[[int], object]]) -> list[float]:
    """Of one call of each, timed in turn."""
    warm = [min(seconds(run, 1), seconds(run, 1)) for run in runs]
    times = math.ceil(SECONDS_PER_TIMING / max(*warm, 1e-6))
    rounds = min(max(int(SECONDS_PER_CALL / (max(*warm, 1e-6) * times)), MIN_ROUNDS), MAX_ROUNDS)
    return [*map(min, zip(*([seconds(run, times) for run in runs] for _ in range(rounds))))]


def time_scene(library: ctypes.CDLL, label: str, scene: SimpleNamespace, only: str) -> None:
    given = (getattr(scene, name) for name in ARRAYS)
    arrays = [np.ascontiguousarray(array, np.uint32 if array.dtype.kind == "i" else float) for array in given]
    if library.open_scene(ctypes.byref(Scene(scene.count, len(scene.ids), scene.cutoff,
                                             *(array.ctypes.data for array in arrays)))):
        sys.exit("C could not make the scene")
    sort = partial(repeat, partial(np.sort, np.random.default_rng(0).random(10)))
    for name, call in calls_of(scene).items():
        if only in f"{label} {name}":
            python, c, unit = best_seconds([partial(repeat, call), partial(library.repeat, name.encode()), sort])
            is_small = scene.count <= 10 and name not in OF_THE_WHOLE_WORLD
            sorts = f"{python / unit / (1 + name.count(',')):8.1f}" if is_small else ""
            print(f"{label:18}{name:24}{python * 1e6:12.2f}{c * 1e6:12.2f}{python / c:8.2f}{sorts}", flush=True)
    library.close_scene()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="calls_in_c.c, built as a shared library")
    parser.add_argument("--smoke", action="store_true", help="use one row only")
    parser.add_argument("--rows", type=int, nargs="+", default=[1, 1000, 300_000])
    parser.add_argument("--data", nargs="+", choices=["even", "clustered", "cloth"],
                        default=["even", "clustered", *["cloth"] * scenes.has_cloth()])
    parser.add_argument("--only", default="", metavar="TEXT", help="time the calls whose line holds this text")
    options = parser.parse_args()
    library = ctypes.CDLL(options.library)
    library.repeat.argtypes = [ctypes.c_char_p, ctypes.c_size_t]
    print(f"{'Scene':18}{'Call':24}{'Python, us':>12}{'C, us':>12}{'Ratio':>8}{'Sorts':>8}")
    for data, count in itertools.product(options.data, [1] if options.smoke else options.rows):
        time_scene(library, f"{data} {count:,}", make_scene(getattr(scenes, data), count), options.only)


if __name__ == "__main__":
    main()
