"""Times whole jobs from Python, on one thread, beside SciPy and Shapely, and checks that all agree."""
from __future__ import annotations

import argparse
import json
import math
import platform
import sys
import time
from collections.abc import Iterator
from functools import partial
from typing import Any, Callable, NamedTuple

import numpy as np
import scipy
import shapely
from numpy.typing import NDArray
from scipy.spatial import cKDTree

import broadphase as bp

Array = NDArray[Any]
Call = Callable[[], Array]

SECONDS_PER_JOB = 2.5
MIN_ROUNDS = 2
# SciPy's default, and the quicker build that suits even points.
TREE_SETTINGS: list[dict[str, Any]] = [{}, {"balanced_tree": False, "compact_nodes": False},
                                       {"balanced_tree": False, "leafsize": 32}]
NODE_CAPACITIES = [10, 20]


def same_pairs(ours: Array, theirs: Array) -> bool:
    keys = [np.sort(pairs[:, 0] << 32 | pairs[:, 1]) for pairs in (ours, theirs)]
    return np.array_equal(keys[0], keys[1])


def same_distances(ours: Array, theirs: Array) -> bool:
    return np.allclose(ours, theirs.reshape(ours.shape), rtol=0, atol=1e-6)


class Job(NamedTuple):
    label: str
    ours: Callable[..., Array]
    rival: str
    settings: list[Call]  # the rival's ways to do it, of which the fastest counts
    agree: Callable[[Array, Array], bool] = same_pairs
    repeats: int = 1  # calls in one timing
    headline: bool = False
    sorts: bool = True  # ours also takes sort=False, which is timed as well


def particles(count: int, neighbors: int, periodic: bool, headline: bool = False) -> Job:
    points = np.random.default_rng(1).random((count, 3))
    cutoff = (neighbors / count / (4 / 3 * math.pi)) ** (1 / 3)
    cell = [1, 1, 1] if periodic else None

    def rival(settings: dict[str, Any]) -> Any:
        return cKDTree(points, boxsize=cell, **settings).query_pairs(cutoff, output_type="ndarray")

    return Job(f"Pairs within a cutoff, {count:,} points, {neighbors} neighbours{', periodic' if periodic else ''}",
               lambda **options: bp.neighbors(points, cutoff, cell=cell, **options).pairs,
               "SciPy", [partial(rival, settings) for settings in TREE_SETTINGS], headline=headline)


def map_layer(seed: int, count: int) -> Array:
    """Parcels of many sizes in projected metres, crowded around towns."""
    towns = np.random.default_rng(0).random((max(1, count // 1000), 2)) * 200 * math.sqrt(count) + [5e5, 5e6]
    random = np.random.default_rng(seed)
    low = towns[random.integers(len(towns), size=count)] + random.normal(0, 600, (count, 2))
    return np.hstack([low, low + random.lognormal(3, 0.7, (count, 2))])


def map_join(count: int, repeats: int = 1) -> Job:
    """Shapely gets its geometries ready made."""
    layers = map_layer(1, count), map_layer(2, count)
    first, second = (shapely.box(*layer.T) for layer in layers)

    def rival(capacity: int) -> Any:
        return shapely.STRtree(second, capacity).query(first).T

    return Job(f"Map join, two sets of {count:,} float64 boxes", partial(bp.overlaps, *layers),
               "Shapely", [partial(rival, capacity) for capacity in NODE_CAPACITIES], repeats=repeats)


def map_join_of_geometries(count: int) -> Job:
    first, second = (shapely.box(*map_layer(seed, count).T) for seed in (1, 2))
    return map_join(count)._replace(
        label=f"Map join, two sets of {count:,} geometries, with shapely.bounds",
        ours=lambda **options: bp.overlaps(shapely.bounds(first), shapely.bounds(second), **options))


def nearest(count: int, k: int, with_build: bool) -> Job:
    points, queries = np.random.default_rng(2).random((2, count, 3))
    builds: list[Callable[[], Any]] = [lambda: bp.World(np.hstack([points, points]))]
    builds += [partial(cKDTree, points, **settings) for settings in TREE_SETTINGS]
    if not with_build:
        builds = [partial(lambda built: built, build()) for build in builds]

    def rival(build: Callable[[], Any]) -> Any:
        return build().query(queries, k)[0]

    return Job(f"Nearest {k} of {count:,} points, for as many{', with the build' if with_build else ''}",
               lambda: builds[0]().nearest(queries, k)[1],
               "SciPy", [partial(rival, build) for build in builds[1:]], same_distances, sorts=False)


def jobs(scale: int) -> Iterator[Job]:
    yield particles(100_000 // scale, 10, periodic=False, headline=True)
    yield particles(100_000 // scale, 50, periodic=True)
    yield map_join(200_000 // scale)
    yield map_join_of_geometries(200_000 // scale)
    yield nearest(100_000 // scale, 1, with_build=True)
    yield nearest(100_000 // scale, 1, with_build=False)
    yield nearest(100_000 // scale, 8, with_build=False)
    yield map_join(10, repeats=200)


def milliseconds(call: Call, repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    return (time.perf_counter() - start) * 1000 / repeats


def race(job: Job, seconds: float) -> dict[str, Any]:
    deadline = time.perf_counter() + seconds
    calls: dict[str, Call] = {"ms": job.ours}
    if job.sorts:
        calls["unordered_ms"] = partial(job.ours, sort=False)
    expected = job.settings[0]()
    if not all(job.agree(call(), expected) for call in calls.values()):
        sys.exit(f"{job.rival} disagrees: {job.label}")
    ours, theirs, rounds = dict.fromkeys(calls, math.inf), math.inf, 0
    while rounds < MIN_ROUNDS or time.perf_counter() < deadline:
        for setting in job.settings:
            ours = {key: min(ours[key], milliseconds(call, job.repeats)) for key, call in calls.items()}
            theirs = min(theirs, milliseconds(setting, job.repeats))
        rounds += 1
    return {"job": job.label, **ours, "rivals": {job.rival: theirs}, "headline": job.headline}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--smoke", action="store_true", help="use tiny sizes, only to check agreement")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the jobs whose label holds this text")
    options = parser.parse_args()
    print(json.dumps({"peers": f"SciPy {scipy.__version__}, Shapely {shapely.__version__}, "
                               f"on Python {platform.python_version()}"}), flush=True)
    for job in jobs(50 if options.smoke else 1):
        if options.only in job.label:
            print(job.label, file=sys.stderr)
            print(json.dumps(race(job, 0 if options.smoke else SECONDS_PER_JOB)), flush=True)


if __name__ == "__main__":
    main()
