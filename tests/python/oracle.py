"""Seeded inputs, the answers by brute force, and what else the tests share."""
from __future__ import annotations

import itertools
import pickle
import subprocess
import sys
import textwrap
from typing import Any, Optional

import numpy as np
from numpy.typing import NDArray

import broadphase as bp

Array = NDArray[Any]


def random_boxes(seed: int, count: int, dimensions: int = 3, dtype: Any = np.float64) -> Array:
    """Boxes on a lattice of eighths, so that many only touch and float32 holds them exactly."""
    random = np.random.default_rng(seed)
    low = random.integers(0, int(6 * count ** (1 / dimensions)) + 1, (count, dimensions))
    boxes: Array = np.hstack([low, low + random.integers(0, 9, (count, dimensions))]) / 8
    return boxes.astype(dtype)


def random_filters(seed: int, count: int) -> bp.Filters:
    random = np.random.default_rng(seed)
    return bp.Filters(category=1 << random.integers(0, 3, count), mask=random.integers(1, 8, count),
                      group=random.integers(-1, 4, count), scene=random.integers(-1, 3, count),
                      static=random.random(count) < 0.3)


def may_pair(first: bp.Filters, second: bp.Filters) -> Array:
    a = [np.asarray(field)[:, None] for field in first]
    b = [np.asarray(field)[None, :] for field in second]
    wanted = (a[0] & b[1] != 0) & (b[0] & a[1] != 0)
    same_group = (a[2] == b[2]) & (a[2] != bp.NO_GROUP)
    same_scene = (a[3] == b[3]) | (a[3] == bp.EVERY_SCENE) | (b[3] == bp.EVERY_SCENE)
    return np.asarray(wanted & ~same_group & same_scene & ~(a[4] & b[4]))


def meets(first: Array, second: Array, margin: float = 0) -> Array:
    """Whether each box of first overlaps each of second."""
    half = first.shape[1] // 2
    a, b = first[:, None], second[None, :]
    return np.asarray(((a[..., :half] - margin <= b[..., half:] + margin)
                       & (b[..., :half] - margin <= a[..., half:] + margin)).all(axis=2))


def within(table: Array) -> Array:
    return np.argwhere(np.triu(table, 1))


def in_order(rows: Array) -> Array:
    return np.asarray(rows[np.lexsort(rows.T[::-1])])


def neighbors(first: Array, second: Optional[Array], reach: Any, cell: Array, images: list[int]) -> tuple[Array, Array]:
    """Sorted rows of (i, j, shift) and their distances, for shifts of up to images[axis] cells."""
    found = []
    for shift in itertools.product(*(range(-most, most + 1) for most in images)):
        gaps = (first if second is None else second)[None, :] - first[:, None] + np.array(shift) @ cell
        distances = np.sqrt((gaps * gaps).sum(axis=2))
        near = distances <= reach
        if second is None:
            near = np.triu(near, 0 if shift > (0,) * len(shift) else 1)
        pairs = np.argwhere(near)
        found.append(np.column_stack([pairs, np.tile(shift, (len(pairs), 1)), distances[near]]))
    rows = in_order(np.vstack(found))
    return rows[:, :-1].astype(np.int64), rows[:, -1]


def run_alone(program: str) -> None:
    """In an interpreter of its own, which must end quietly."""
    head = "import os, signal, threading\nimport numpy as np\nimport broadphase as bp\n"
    result = subprocess.run([sys.executable, "-W", "ignore::DeprecationWarning", "-c", head + textwrap.dedent(program)],
                            capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")


def pickled(world: bp.World) -> bp.World:
    restored: bp.World = pickle.loads(pickle.dumps(world))
    return restored


def assert_pairs(found: Array, expected: Array) -> None:
    """Also fails if there is nothing to compare."""
    assert found.dtype == np.int64 and found.flags.owndata and found.flags.writeable
    assert len(expected) > 0
    np.testing.assert_array_equal(found, expected)
