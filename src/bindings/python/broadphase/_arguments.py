"""The conversions that native/py_input.c leaves to NumPy. None of them may change what an argument means."""
from __future__ import annotations

from typing import Any

import numpy as np

from ._records import Array

MAX_ROWS = 2**32 - 1
MAX_EXACT_INTEGER = 2**53


def _refuse(wrong: Any, name: str, reason: str) -> None:
    """Raises for the first row with a true entry."""
    if np.any(wrong):
        where = f", row {np.argwhere(wrong)[0, 0]}" if np.ndim(wrong) else ""
        raise ValueError(f"{name}{where}: {reason}")


def _is_masked_type(kind: type) -> bool:
    return kind is not np.ndarray and issubclass(kind, np.ndarray) and issubclass(kind, np.ma.MaskedArray)


def _array(value: Any, name: str, allows_mask: bool = False) -> tuple[Array, Array | None]:
    """The numbers, and which of them are masked if any is."""
    kinds = set(map(type, value)) if isinstance(value, (list, tuple)) else {type(value)}
    try:
        array = np.ma.asarray(value) if any(map(_is_masked_type, kinds)) else np.asarray(value)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of numbers: {error}") from None
    if array.ndim and len(array) > MAX_ROWS:
        raise ValueError(f"{name} has more than {MAX_ROWS} rows")
    if array.dtype.kind not in "fiubO":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}")
    if type(array) is np.ndarray or not np.ma.is_masked(array):
        return np.asarray(array), None
    mask = np.ma.getmaskarray(array)
    if not allows_mask:
        _refuse(mask, name, "a number is masked")
    return np.asarray(np.ma.filled(array, 0)), mask


def _differs(given: Any, converted: float) -> bool:
    """Python compares its own numbers exactly."""
    return bool(converted == converted and (int(given) if isinstance(given, np.integer) else given) != converted)


def _rounded(value: Any, array: Array, converted: Array) -> Any:
    """Where converted is not what the caller gave as value, of which NumPy made array."""
    if array.dtype.kind == "f" and array.itemsize > converted.itemsize:
        return (converted != array) & (array == array)
    if array.dtype.kind == "f" and isinstance(value, np.ndarray):
        return False
    # NumPy itself rounds the large integers of a list that also holds floats.
    doubts = np.array((np.abs(converted) >= MAX_EXACT_INTEGER) & np.isfinite(converted) | (array.dtype.kind == "O"))
    if doubts.any():
        given = np.asarray(value, object) if array.dtype.kind == "f" else array
        doubts[doubts.copy()] = list(map(_differs, given[doubts].tolist(), converted[doubts].tolist()))
    return doubts


def _float64(value: Any, array: Array, name: str) -> Array:
    try:
        with np.errstate(over="ignore", under="ignore"):
            converted = array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a rectangular array of numbers: {error}") from None
    _refuse(_rounded(value, array, converted), name,
            "float64 cannot hold a number exactly: subtract an origin, or round it with astype(float)")
    return converted


def reals(value: Any, name: str, masked_is_nan: bool = False) -> Array:
    """float32 stays float32, and everything else becomes float64."""
    array, mask = _array(value, name, masked_is_nan)
    if array.dtype.char != "f":
        array = _float64(value, array, name)
    return array if mask is None else np.where(mask, array.dtype.type(np.nan), array)


def integers(value: Any, name: str) -> Array:
    """As int64. Numbers too large for any argument are clipped, for the caller to refuse."""
    array, _ = _array(value, name)
    if array.dtype.kind == "b":
        raise ValueError(f"{name} must hold integers, not booleans")
    if array.dtype.kind != "i":
        array = _float64(value, array, name)
        _refuse(array != np.floor(array), name, "not an integer")
        array = np.clip(array, -MAX_EXACT_INTEGER, MAX_EXACT_INTEGER)
    return np.asarray(array, np.int64)


def bits(value: Any, name: str) -> Array:
    """Sets of 64 bits. A negative number stands for its two's complement, so ~4 is every bit but one."""
    if type(value) is int and 0 <= value < 2**64:
        return np.array(value, np.uint64)
    array, _ = _array(value, name)
    if array.dtype.kind not in "iu":  # also a list of large and negative integers, which NumPy has rounded to floats
        array = np.array(value, dtype=object)
        is_bits = np.frompyfunc(lambda item: isinstance(item, (int, np.integer)) and -2**63 <= item < 2**64, 1, 1)
        _refuse(~np.array(is_bits(array), dtype=bool), name, "not an integer of 64 bits")
        array = np.array(np.frompyfunc(int, 1, 1)(array) & 2**64 - 1, dtype=object).astype(np.uint64)
    return array.astype(np.int64)
