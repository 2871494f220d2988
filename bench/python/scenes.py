"""The benchmarks' inputs."""
from __future__ import annotations

import math
import os
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MAP_ORIGIN = np.array([5e5, 5e6, 200])
CLOTH_VERTICES = 46_598


def even(seed: int, count: int) -> Array:
    return np.random.default_rng(seed).random((count, 3))


def clustered(seed: int, count: int) -> Array:
    """Heavy-tailed clumps in a unit box, which lie in the same places for every seed."""
    centers, random = even(0, count // 200 + 1), np.random.default_rng(seed)
    return np.asarray((random.choice(centers, count) + random.standard_t(3, (count, 3)) * 0.1 / count ** (1 / 3)) % 1)


def has_cloth() -> bool:
    return bool(os.environ.get("BP_DATA_DIR"))


def cloth(seed: int, count: int) -> Array:
    """The vertices of one of two frames of a simulated cloth, with copies side by side where they are too few."""
    path = Path(os.environ["BP_DATA_DIR"]) / f"cloth_ball{92 + seed % 2}.ply"
    vertices = np.frombuffer(path.read_bytes().split(b"end_header\n", 1)[1], ">f4", 3 * CLOTH_VERTICES).reshape(-1, 3)
    rows = np.arange(count)
    return np.asarray(vertices[rows % CLOTH_VERTICES] + np.outer(rows // CLOTH_VERTICES, [100.0, 0, 0]))


def terrain(seed: int, count: int) -> Array:
    """A laser scan of hills, in projected metres."""
    x, y, noise = even(seed, count).T * [[math.sqrt(count) / 3], [math.sqrt(count) / 3], [0.05]]
    return np.asarray(np.column_stack([x, y, 4 * np.sin(x / 11) * np.sin(y / 8) + noise]) + MAP_ORIGIN)


def map_layer(seed: int, count: int) -> Array:
    """Parcels of many sizes in projected metres, crowded around towns."""
    towns = np.random.default_rng(0).random((max(1, count // 1000), 2)) * 200 * math.sqrt(count) + MAP_ORIGIN[:2]
    random = np.random.default_rng(seed)
    low = towns[random.integers(len(towns), size=count)] + random.normal(0, 600, (count, 2))
    return np.hstack([low, low + random.lognormal(3, 0.7, (count, 2))])


def crystal(seed: int, count: int) -> SimpleNamespace:
    """Atoms at the density of a solid, in a skewed cell."""
    cell = (np.eye(3) + np.random.default_rng(seed).normal(0, 0.08, (3, 3))) * (12 * count) ** (1 / 3)
    return SimpleNamespace(positions=even(seed, count) @ cell, cell=cell, pbc=np.ones(3, bool))
