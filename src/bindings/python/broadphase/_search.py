"""What the searches of boxes, points and meshes share: a bp_sap to run on, and the description of a search."""
from __future__ import annotations

import collections
import os
from typing import NamedTuple, Optional

from . import _arguments as arguments
from . import _c as c
from ._arguments import Indices
from ._errors import Locate
from ._handle import Handle, settings_of

# Fresh memory costs a page fault for every 4 KB, which can double the time of a search. So the latest search's is kept
# for the next, unless its input and its result had more than so many rows.
MAX_KEPT_ROWS = 2**22

_idle: collections.deque[Handle] = collections.deque(maxlen=1)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # its pool has no threads there


class Search(NamedTuple):
    """The input of one bp_sap_find_*() call, or of its bp_sap_visit_*() twin."""

    parameters: tuple[object, ...]  # those between the bp_sap and the output
    arrays: object  # keeps alive what they point to
    rows: int
    locate: Optional[Locate]


def take_sap(margin: object, sort: bool, threads: object, max_pairs: object, stream: str) -> Handle:
    """A bp_sap that no other call has. stream names the function to suggest when there are too many pairs."""
    settings = settings_of(threads, max_pairs)
    try:
        sap = _idle.pop()
    except IndexError:
        sap = Handle(c.SAP, settings)
    if sap.settings != settings or not sap.pointer:
        sap = Handle(c.SAP, settings)
    sap.stream = stream
    sap.check(c.sap_set_margin(sap.pointer, arguments.length(margin, "margin")))
    sap.check(c.sap_set_flags(sap.pointer, 0 if sort else c.UNORDERED))
    return sap


def keep_sap(sap: Handle, rows: int) -> None:
    if rows <= MAX_KEPT_ROWS:
        _idle.append(sap)


def find_pairs(sap: Handle, function: c.Function, search: Search) -> Indices:
    status, pairs = sap.find(function, *search.parameters)
    sap.check(status, search.locate)
    return pairs
