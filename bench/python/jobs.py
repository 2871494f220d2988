"""Whole jobs as a scientist writes them, with our package and with each rival at its best."""
from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import shapely
from matscipy.neighbours import neighbour_list
from pykdtree.kdtree import KDTree
from scipy.spatial import cKDTree

import broadphase as bp
import scenes
from scenes import Array

Call = Callable[[], Any]

# The defaults, and the settings that suit other data.
SCIPY_SETTINGS: list[dict[str, Any]] = [{}, {"balanced_tree": False, "compact_nodes": False},
                                        {"balanced_tree": False, "leafsize": 32}]
PYKDTREE_LEAVES = [16, 32]
NODE_CAPACITIES = [10, 20]


def same_pairs(ours: Array, theirs: Array) -> bool:
    keys = [np.sort(pairs[:, 0] << 32 | pairs[:, 1]) for pairs in (ours, theirs)]
    return np.array_equal(keys[0], keys[1])


def same_distances(ours: Array, theirs: Array) -> bool:
    return np.allclose(ours, theirs.reshape(ours.shape), rtol=1e-9, atol=0)


def same_in_any_order(ours: list[Array], theirs: list[Array]) -> bool:
    return same_distances(np.sort(np.concatenate(ours)), np.sort(np.concatenate(theirs)))


class Job(NamedTuple):
    label: str
    ours: Callable[..., Any]
    rivals: dict[str, list[Call]]  # each rival's ways to do it, of which the fastest counts
    agree: Callable[[Any, Any], bool] = same_pairs
    headline: bool = False
    sorts: bool = False  # ours also takes sort=False, which is timed as well


def atoms(structures: int, size: int, in_one_call: bool = False, headline: bool = False) -> Job:
    crystals = [scenes.crystal(seed, size) for seed in range(structures)]
    inputs: list[Any] = [crystals] if in_one_call else crystals
    what = f"{structures:,} crystals of {size} atoms" if structures > 1 else f"{size:,} atoms"
    return Job(f"Neighbour list, {what}{', in one call' if in_one_call else ''}",
               lambda: [bp.atoms.neighbor_list("ijSDd", each, 5.0)[4] for each in inputs],
               {"matscipy": [lambda: [neighbour_list("ijSDd", cutoff=5.0, **vars(each))[4] for each in crystals]]},
               same_in_any_order, headline)


def particles(count: int, neighbors: int, periodic: bool) -> Job:
    points = scenes.even(1, count)
    cutoff = (neighbors / count / (4 / 3 * math.pi)) ** (1 / 3)
    cell = [1, 1, 1] if periodic else None

    def rival(settings: dict[str, Any]) -> Any:
        return cKDTree(points, boxsize=cell, **settings).query_pairs(cutoff, output_type="ndarray")

    return Job(f"Pairs within a cutoff, {count:,} points, {neighbors} neighbours{', periodic' if periodic else ''}",
               lambda **options: bp.neighbors(points, cutoff, cell=cell, **options).pairs,
               {"SciPy": [partial(rival, settings) for settings in SCIPY_SETTINGS]}, sorts=True)


def nearest(count: int, k: int, is_kept: bool, headline: bool = False) -> Job:
    points, queries = scenes.terrain(1, count), scenes.terrain(2, count)

    def rival(build: Call) -> Call:
        tree = build()
        return lambda: (tree if is_kept else build()).query(queries, k)[0]

    world = bp.World(points)
    return Job(f"Nearest {k} between two scans of {count:,} points{', in a kept tree' if is_kept else ''}",
               lambda: world.nearest(queries, k)[1] if is_kept else bp.nearest(queries, k, other=points).distances,
               {"pykdtree": [rival(partial(KDTree, points, leaf)) for leaf in PYKDTREE_LEAVES],
                "SciPy": [rival(partial(cKDTree, points, **SCIPY_SETTINGS[1]))]}, same_distances, headline)


def nearest_among_copies(count: int) -> Job:
    """As addresses are that only have their town's coordinates. The rival gives any of the equal points."""
    points = scenes.terrain(1, count)
    points[:count // 2] = points[0]
    return Job(f"Nearest of {count:,} points, half of them equal", lambda: bp.World(points).nearest(points)[1],
               {"pykdtree": [partial(lambda leaf: KDTree(points, leaf).query(points)[0], leaf)
                             for leaf in PYKDTREE_LEAVES]}, same_distances)


def periodic_nearest(count: int, k: int) -> Job:
    points = scenes.clustered(1, count)

    def rival(settings: dict[str, Any]) -> Any:
        return cKDTree(points, boxsize=1, **settings).query(points, k + 1)[0][:, 1:]

    return Job(f"Nearest {k} of {count:,} clustered points, periodic",
               lambda: bp.nearest(points, k, cell=[1, 1, 1]).distances,
               {"SciPy": [partial(rival, settings) for settings in SCIPY_SETTINGS]}, same_distances)


def map_join(count: int) -> Job:
    first, second = (shapely.box(*scenes.map_layer(seed, count).T) for seed in (1, 2))

    def rival(capacity: int) -> Any:
        return shapely.STRtree(second, capacity).query(first).T

    return Job(f"Map join, the bounds of two sets of {count:,} geometries",
               lambda **options: bp.overlaps(shapely.bounds(first), shapely.bounds(second), **options),
               {"Shapely": [partial(rival, capacity) for capacity in NODE_CAPACITIES]}, sorts=True)


def points_in_polygons(polygons: int, points: int) -> Job:
    """The manual's recipe. Both sides prepare the polygons anew."""
    random = np.random.default_rng(1)
    centers, places = (shapely.points(random.random((n, 2)) * 1e4 + scenes.MAP_ORIGIN[:2]) for n in (polygons, points))
    districts = shapely.buffer(centers, 5e3 / math.sqrt(polygons), quad_segs=100)

    def recipe(find_candidates: Callable[[Array], Array]) -> Array:
        spots = shapely.bounds(places)
        pairs = find_candidates(spots)
        shapely.prepare(districts)
        pairs = pairs[shapely.intersects_xy(districts[pairs[:, 0]], spots[pairs[:, 1], :2])]
        shapely.destroy_prepared(districts)
        return np.asarray(pairs)

    return Job(f"Map join, {points:,} points in {polygons:,} detailed polygons",
               lambda: recipe(lambda spots: bp.overlaps(shapely.bounds(districts), spots)),
               {"Shapely": [lambda: shapely.STRtree(places).query(districts, "intersects").T,
                            lambda: recipe(lambda _: shapely.STRtree(places).query(districts).T),
                            lambda: recipe(lambda _: shapely.STRtree(districts).query(places)[::-1].T)]})


def windows(count: int, queries: int) -> Job:
    parcels, boxes = scenes.map_layer(1, count), scenes.map_layer(2, count)[:queries]
    world, geometries = bp.World(parcels), shapely.box(*boxes.T)
    trees = [shapely.STRtree(shapely.box(*parcels.T), capacity) for capacity in NODE_CAPACITIES]
    return Job(f"{queries:,} map windows, one at a time, among {count:,} parcels",
               lambda: [world.query(box)[:, 1] for box in boxes],
               {"Shapely": [partial(lambda tree: [*map(tree.query, geometries)], tree) for tree in trees]},
               same_in_any_order)


def small_joins(joins: int) -> Job:
    layers = [scenes.map_layer(seed, 10 * joins).reshape(joins, 10, 4) for seed in (1, 2)]
    first, second = (shapely.box(*np.moveaxis(layer, 2, 0)) for layer in layers)
    return Job(f"{joins:,} map joins of two sets of 10 boxes", lambda: [*map(len, map(bp.overlaps, *layers))],
               {"Shapely": [lambda: [shapely.STRtree(b).query(a).shape[1] for a, b in zip(first, second)]]},
               np.array_equal)


def jobs(scale: int) -> Iterator[Job]:
    """With sizes divided by the scale."""
    yield atoms(1000 // scale, 6, headline=True)
    yield atoms(1000 // scale, 6, in_one_call=True)
    yield atoms(200 // scale, 100)
    yield atoms(1, 100_000 // scale)
    yield particles(100_000 // scale, 10, periodic=False)
    yield particles(50_000 // scale, 50, periodic=True)
    yield nearest(100_000 // scale, 1, is_kept=False, headline=True)
    yield nearest(50_000 // scale, 16, is_kept=False)
    yield nearest(max(4000 // scale, 600), 500, is_kept=False)
    yield nearest(50_000 // scale, 8, is_kept=True)
    yield nearest_among_copies(20_000 // scale)
    yield periodic_nearest(30_000 // scale, 16)
    yield map_join(200_000 // scale)
    yield points_in_polygons(500 // scale, 100_000 // scale)
    yield windows(100_000 // scale, 2000 // scale)
    yield small_joins(500 // scale)
