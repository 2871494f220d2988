"""Input for a world or a grid, which hold float32 in three dimensions. Boxes and reaches only ever grow."""
from __future__ import annotations

import numpy as np

from . import _arguments as arguments
from . import _c as c
from ._arguments import FLOAT32, Array, address

INFINITY = np.float32(np.inf)


def nearest(array: Array) -> Array:
    if array.dtype == FLOAT32:
        return array
    with np.errstate(all="ignore"):
        return array.astype(FLOAT32)


def above(array: Array) -> Array:
    with np.errstate(all="ignore"):
        rounded = array.astype(FLOAT32)
        np.nextafter(rounded, INFINITY, out=rounded, where=rounded < array)
    return rounded


def length_above(length: float) -> float:
    return length if length in (0, np.inf) else float(above(np.array(length)))


def finite(array: Array, name: str) -> Array:
    rounded = nearest(array)
    arguments.refuse(~np.isfinite(rounded), name, "not finite in float32")
    return rounded


def points(rows: Array, name: str) -> Array:
    rounded = finite(rows, name)
    if rows.shape[1] == 3:
        return rounded
    padded = np.zeros((len(rows), 3), FLOAT32)
    padded[:, :2] = rounded
    return padded


def boxes(rows: Array) -> Array:
    """An array of bp_aabb. Rows of float32 are left for the library to check."""
    if rows.shape[1] == 4:
        flat, rows = rows, np.zeros((len(rows), 6), rows.dtype)
        rows[:, :2], rows[:, 3:5] = flat[:, :2], flat[:, 2:]
    if rows.dtype == FLOAT32:
        return rows
    rounded = np.empty((len(rows), 6), FLOAT32)
    if c.aabbs_from_doubles(address(rows), len(rows), None, address(rounded)) != c.OK:
        refuse_bad_boxes(rows)
    return rounded


def refuse_bad_boxes(rows: Array) -> None:
    arguments.refuse(~(rows[:, :3] <= rows[:, 3:]), "boxes", "a box holds NaN, or has min > max")


def matrix(value: object, name: str) -> Array:
    """A matrix that multiplies column vectors, in the library's column-major order."""
    array = arguments.reals(value, name)
    if array.shape != (4, 4):
        raise ValueError(f"{name} must have the shape (4, 4), not {array.shape}")
    return finite(array, name).T.copy()
