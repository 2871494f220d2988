"""Agreement with SciPy and Shapely, on more input than brute force can take."""
from __future__ import annotations

from typing import Any

import numpy as np
import pytest

import broadphase as bp
from oracle import assert_pairs, in_order

spatial = pytest.importorskip("scipy.spatial")
shapely = pytest.importorskip("shapely")


@pytest.mark.parametrize("cell", [None, [1, 1, 1]])
def test_pairs_of_a_kd_tree(cell: Any) -> None:
    points = np.random.default_rng(1).random((20_000, 3))
    expected = spatial.cKDTree(points, boxsize=cell).query_pairs(0.05, output_type="ndarray")
    assert_pairs(bp.neighbors(points, 0.05, cell=cell).pairs, in_order(expected))


def test_nearest_of_a_kd_tree() -> None:
    points, queries = np.random.default_rng(2).random((2, 5000, 3)) * 50 + [5e5, 5.4e6, 300]
    distances, ids = spatial.cKDTree(points).query(queries, 4)
    for found in bp.World(points).nearest(queries, 4), bp.nearest(queries, 4, other=points):
        assert_pairs(found[0], ids)
        np.testing.assert_allclose(found[-1], distances, rtol=1e-14)


def test_join_of_an_str_tree() -> None:
    random = np.random.default_rng(3)
    low = random.random((2, 20_000, 2)) * 3000 + [5e5, 5e6]
    first, second = (shapely.box(*corner.T, *(corner + random.random(corner.shape) * 30).T) for corner in low)
    first[::100], second[::77] = None, shapely.Polygon()
    expected = shapely.STRtree(second).query(first).T
    assert_pairs(bp.overlaps(shapely.bounds(first), shapely.bounds(second), skip_empty=True), in_order(expected))
