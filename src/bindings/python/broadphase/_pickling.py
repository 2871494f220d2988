"""A pickle names a class by its module, and only the package's own name is there for good."""
from __future__ import annotations

import copyreg
from collections.abc import Callable
from typing import Any

from ._records import Filters, Mesh, Nearest, NeighborLists, Neighbors, Scope, TooManyPairsError
from ._world import World


def name_classes_through(new: Callable[..., Any]) -> None:
    """new(name, *fields) makes an object of the public class of that name. Subclasses pickle under their own."""
    record: Any
    for record in Filters, Mesh, Nearest, NeighborLists, Neighbors, Scope:
        copyreg.pickle(record, lambda value: (new, (type(value).__name__, *value)))
    copyreg.pickle(TooManyPairsError, lambda error: (new, ("TooManyPairsError",), {"args": error.args, **vars(error)}))
    copyreg.pickle(World, lambda world: (new, ("World",), world.__getstate__()))
