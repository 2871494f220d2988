"""Finds overlapping boxes from Python, without copying the boxes or the pairs.

Usage: python3 find_pairs.py path/to/libbroadphase.so
"""

import ctypes
import itertools
import random
import sys
from array import array
from ctypes import POINTER, byref, c_char_p, c_float, c_int32, c_size_t
from ctypes import c_uint32, c_void_p

FLOATS_PER_BOX = 6  # min x, y, z, then max x, y, z


class PairSpan(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("count", c_size_t)]


class Error(ctypes.Structure):
    _fields_ = [("message", c_char_p), ("index", c_size_t)]


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    for name, result, arguments in [
        ("bp_sap_create", c_int32, [c_void_p, POINTER(c_void_p)]),
        ("bp_sap_destroy", None, [c_void_p]),
        ("bp_sap_error", Error, [c_void_p]),
        ("bp_sap_find", c_int32,
         [c_void_p, POINTER(c_float), c_void_p, c_size_t, c_void_p]),
        ("bp_pairs_create", c_int32, [c_void_p, POINTER(c_void_p)]),
        ("bp_pairs_destroy", None, [c_void_p]),
        ("bp_pairs_span", PairSpan, [c_void_p]),
    ]:
        function = getattr(library, name)
        function.restype = result
        function.argtypes = arguments
    return library


class Search:
    """A bp_sap and the set that it fills."""

    def __init__(self, library: ctypes.CDLL) -> None:
        self.library = library
        self.sap = c_void_p()
        self.pairs = c_void_p()
        if (library.bp_sap_create(None, byref(self.sap))
                or library.bp_pairs_create(None, byref(self.pairs))):
            self.close()
            raise MemoryError

    def close(self) -> None:
        self.library.bp_sap_destroy(self.sap)
        self.library.bp_pairs_destroy(self.pairs)
        self.sap = self.pairs = c_void_p()

    def find(self, boxes: memoryview) -> memoryview:
        """Takes any writable, contiguous buffer of float32, NumPy's too.

        Returns ids as a0, b0, a1, b1, ..., valid until the next find or close.
        """
        count, rest = divmod(boxes.nbytes // boxes.itemsize, FLOATS_PER_BOX)
        if boxes.format != "f" or rest:
            raise TypeError("boxes must be six float32 each")
        floats = (c_float * (count * FLOATS_PER_BOX)).from_buffer(boxes)
        if self.library.bp_sap_find(self.sap, floats, None, count, self.pairs):
            error = self.library.bp_sap_error(self.sap)
            where = f" (box {error.index})" if error.index < count else ""
            raise RuntimeError(error.message.decode() + where)
        span = self.library.bp_pairs_span(self.pairs)
        if span.count == 0:
            return memoryview(array("I"))
        ids = (c_uint32 * (2 * span.count)).from_address(span.data)
        return memoryview(ids).cast("B").cast("I")


def overlap(boxes: memoryview, a: int, b: int) -> bool:
    a, b = a * FLOATS_PER_BOX, b * FLOATS_PER_BOX
    return all(boxes[a + axis] <= boxes[b + axis + 3]
               and boxes[b + axis] <= boxes[a + axis + 3] for axis in range(3))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    count = 500
    random.seed(1)
    floats = array("f")
    for _ in range(count):
        corner = [random.uniform(0, 10) for _ in range(3)]
        floats.extend(corner + [low + 1 for low in corner])
    boxes = memoryview(floats)

    search = Search(load(sys.argv[1]))
    ids = search.find(boxes)
    found = list(zip(ids[0::2], ids[1::2]))
    search.close()

    every_pair = itertools.combinations(range(count), 2)
    if found != [pair for pair in every_pair if overlap(boxes, *pair)]:
        sys.exit("error: brute force disagrees")
    print(f"{len(found)} pairs among {count} boxes, starting {found[:3]}")


if __name__ == "__main__":
    main()
