"""Turns whatever a caller passes into what C can read, or into a ValueError that names the argument and the row."""
from __future__ import annotations

import math
import operator
from collections.abc import Mapping
from ctypes import addressof, c_char
from typing import Any, Optional, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Indices = NDArray[np.int64]
T = TypeVar("T")

FLOAT32 = np.dtype(np.float32)
FLOAT64 = np.dtype(np.float64)
UINT32 = np.dtype(np.uint32)
MAX_FLOAT32 = float(np.finfo(np.float32).max)
MAX_UINT32 = 2**32 - 1
MAX_UINT64 = 2**64 - 1
BOX_WIDTHS = (4, 6)
POINT_WIDTHS = (2, 3)


def address(array: Optional[Array]) -> Optional[int]:
    """Where an array starts. The caller must hold on to the array for as long as C reads it."""
    if array is None:
        return None
    if array.size and array.flags.carray:  # writeable, as from_buffer() demands, which takes a third of the time
        return addressof(c_char.from_buffer(array))
    return array.ctypes.data


def refuse(wrong: Array, name: str, reason: str) -> None:
    """Raises for the first row with a true entry."""
    if np.count_nonzero(wrong):
        where = f", row {np.argwhere(wrong)[0, 0]}" if wrong.ndim else ""
        raise ValueError(f"{name}{where}: {reason}")


def _array(value: object, name: str) -> Array:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of numbers: {error}") from None
    if array.ndim and len(array) > MAX_UINT32:
        raise ValueError(f"{name} has more than {MAX_UINT32} rows")
    return array


def _packed(array: Array, dtype: np.dtype[Any], copy: bool) -> Array:
    """The array itself if C can read it as that type, else a copy."""
    flags = array.flags
    if array.dtype == dtype and flags.c_contiguous and flags.aligned and not copy:
        return array
    return array.astype(dtype, order="C")


def reals(value: object, name: str, copy: bool = False) -> Array:
    """float32 stays float32, and everything else becomes float64."""
    array = _array(value, name)
    if array.dtype.kind not in "fiubO":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}")
    try:
        return _packed(array, FLOAT32 if array.dtype.char == "f" else FLOAT64, copy)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a rectangular array of numbers: {error}") from None


def rows(array: Array, name: str, widths: tuple[int, ...]) -> Array:
    """Checks for a shape of (n, width). An empty list has no rows, of the last width."""
    if array.ndim == 2 and array.shape[1] in widths:
        return array
    if array.shape == (0,):
        return array.reshape(0, widths[-1])
    shapes = " or ".join(f"(n, {width})" for width in widths)
    raise ValueError(f"{name} must have the shape {shapes}, not {array.shape}")


def real_rows(value: object, name: str, widths: tuple[int, ...]) -> Array:
    return rows(reals(value, name), name, widths)


def two_sets(first: object, second: object, names: tuple[str, str], widths: tuple[int, ...],
             copy: bool = False) -> tuple[Array, Optional[Array]]:
    """Rows of one width. The second set may be None."""
    one = reals(first, names[0], copy)
    if second is None:
        return rows(one, names[0], widths), None
    other = reals(second, names[1], copy)
    if one.shape == (0,):
        widths = (rows(other, names[1], widths).shape[1],)
    one = rows(one, names[0], widths)
    return one, rows(other, names[1], (one.shape[1],))


def one_or_each(array: Array, name: str, count: int) -> Array:
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} must be one number or have the shape ({count},), not {array.shape}")
    return array


def vectors(value: object, name: str, points: Array) -> Array:
    """One vector for all of the points, or one for each."""
    array = reals(value, name)
    if array.shape == (0,) and len(points) == 0:
        return points
    if array.shape not in (points.shape, points.shape[1:]):
        raise ValueError(f"{name} must have the shape {points.shape} or {points.shape[1:]}, not {array.shape}")
    return array.reshape(-1, points.shape[1])


def integers(value: object, name: str, low: int, high: int) -> Array:
    """Whole numbers in a range that float64 holds exactly. Their type may still be any."""
    array = _array(value, name)
    if array.dtype.kind == "b":
        raise ValueError(f"{name} must hold integers, not booleans")
    if array.dtype.kind not in "iu":
        array = reals(array, name).astype(FLOAT64, copy=False)
        refuse(array != np.floor(array), name, "not an integer")
    refuse((array < low) | (array > high), name, f"not in the range {low} to {high}")
    return array


def indices(value: object, name: str, highest: int = MAX_UINT32 - 1, copy: bool = False) -> Array:
    """Ids or vertex numbers, as uint32."""
    return _packed(integers(value, name, 0, highest), UINT32, copy)


def id_list(value: object) -> Array:
    ids = indices(value, "ids")
    if ids.ndim > 1:
        raise ValueError(f"ids must have the shape (n,), not {ids.shape}")
    return ids.reshape(-1)


def bits(value: object, name: str) -> Array:
    """Sets of 64 bits. A negative number stands for its two's complement, so ~4 is every bit but one."""
    array = _array(value, name)
    if array.dtype.kind not in "iu":  # also a list of large and negative integers, which NumPy has rounded to floats
        array = np.array(value, dtype=object)
        is_bits = np.frompyfunc(lambda item: isinstance(item, (int, np.integer)) and -2**63 <= item < 2**64, 1, 1)
        refuse(~np.array(is_bits(array), dtype=bool), name, "not an integer of 64 bits")
        array = np.array(np.frompyfunc(int, 1, 1)(array) & MAX_UINT64, dtype=object)
    return array.astype(np.uint64)


def lengths(value: object, name: str, count: int, copy: bool = False) -> Array:
    """One length, or one for each of so many rows."""
    array = one_or_each(reals(value, name, copy), name, count)
    refuse(~(array >= 0), name, "negative or NaN")
    return array


def length(value: Any, name: str, limit: float = MAX_FLOAT32) -> float:
    try:
        number = math.nan if isinstance(value, (str, bytes, complex)) else float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 <= number <= limit:
        raise ValueError(f"{name} must be a number from 0 to {limit:.3g}, not {value!r}")
    return number


def integer(value: Any, name: str, low: int, high: int) -> int:
    try:
        number = int(operator.index(value))
    except TypeError:
        number = low - 1
    if not low <= number <= high:
        raise ValueError(f"{name} must be an integer from {low} to {high}, not {value!r}")
    return number


def choice(value: object, name: str, choices: Mapping[str, T]) -> T:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices[value]
