"""A drop-in for the neighbour lists of ASE and matscipy. It imports neither."""
from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _arguments, _native
from ._records import DEFAULT_MAX_PAIRS, Array

__all__ = ["neighbor_list"]


def _cell(atoms: Any) -> Any:
    cell = atoms.cell
    return getattr(cell, "array", cell)  # ASE wraps it


def _batch(structures: Sequence[Any]) -> tuple[Array, Array, Array, Array]:
    """The positions, cells, pbc and starts."""
    cells, pbc = np.zeros((len(structures), 3, 3)), np.empty((len(structures), 3), bool)
    positions = [np.empty((0, 3))]
    for index, atoms in enumerate(structures):
        points, cell = atoms.positions, _cell(atoms)
        if type(points) is not np.ndarray or points.dtype != np.float64:
            points = _arguments.reals(points, f"atoms[{index}].positions")
        if points.shape[1:] != (3,) and points.shape != (0,):
            raise ValueError(f"atoms[{index}].positions must have the shape (n, 3), not {points.shape}")
        if np.shape(cell) not in ((3,), (3, 3)):
            raise ValueError(f"atoms[{index}].cell must have the shape (3,) or (3, 3), not {np.shape(cell)}")
        positions.append(points.reshape(-1, 3))
        cells[index] = cell if np.ndim(cell) == 2 else np.diag(cell)
        pbc[index] = atoms.pbc
    return np.concatenate(positions), cells, pbc, np.cumsum([*map(len, positions)])


def _species_table(cutoffs: dict[Any, float], structures: Sequence[Any]) -> tuple[Array, Array]:
    """The cutoff of each two species, and the species of each atom."""
    numbers = np.concatenate([[], *(atoms.numbers for atoms in structures)])
    present, firsts, species = np.unique(numbers, return_index=True, return_inverse=True)
    rows: dict[Any, int] = {number: row for row, number in enumerate(present.tolist())}
    if not all(isinstance(key, tuple) and len(key) == 2 for key in cutoffs):
        raise ValueError("cutoff must have pairs of atomic numbers or of symbols as its keys")
    if any(isinstance(element, str) for key in cutoffs for element in key):
        if not all(hasattr(atoms, "get_chemical_symbols") for atoms in structures):
            raise ValueError("cutoff names symbols, so atoms needs get_chemical_symbols(): use atomic numbers")
        symbols = [symbol for atoms in structures for symbol in atoms.get_chemical_symbols()]
        rows.update({symbols[first]: row for row, first in enumerate(firsts)})
    table = np.zeros((max(len(present), 1),) * 2)
    for (one, other), cutoff in cutoffs.items():
        if not cutoff >= 0:
            raise ValueError(f"cutoff[{one!r}, {other!r}] must be a number from 0 to inf, not {cutoff!r}")
        if one in rows and other in rows:
            table[rows[one], rows[other]] = table[rows[other], rows[one]] = cutoff
    return table, species


def _with_each_atom_itself(columns: tuple[Array, ...], quantities: str, reach: Array) -> tuple[Array, ...]:
    """columns ends with an extra i."""
    own = np.flatnonzero(reach > 0)
    places = np.searchsorted(columns[-1], own)
    return tuple(np.insert(column, places, own if quantity in "ij" else 0, axis=0)
                 for quantity, column in zip(quantities, columns))


def neighbor_list(quantities: str, atoms: Any, cutoff: Any, self_interaction: bool = False, *, threads: int = 1,
                  max_pairs: int = DEFAULT_MAX_PAIRS) -> Any:
    """As ase.neighborlist.neighbor_list: both directions of each pair whose distance is below the cutoff, ordered by i.

    Args:
        quantities: Any of "i" and "j", the atoms; "S", the shift of j in cell vectors; "D", the vector
            positions[j] - positions[i] + S @ cell; and "d", its length.
        atoms: Anything with positions, cell and pbc, and for a dict of cutoffs also numbers. Given a list of them,
            indices run on from one to the next.
        cutoff: A distance; a radius for each atom, so that two meet below the sum of theirs; or a dict of distances by
            pairs of atomic numbers or symbols, in which a pair that is missing never meets.
        self_interaction: Also lists each atom with itself, unshifted.
        threads, max_pairs: As for overlaps(). Both directions count.

    Returns:
        An array for each letter; for one letter, just that array.
    """
    if hasattr(atoms, "positions"):
        structures, positions, cell, pbc, starts = [atoms], atoms.positions, _cell(atoms), atoms.pbc, None
    else:
        structures = list(atoms)
        positions, cell, pbc, starts = _batch(structures)
    species = None
    if isinstance(cutoff, dict):
        cutoff, species = _species_table(cutoff, structures)
    asked = quantities + "i" if self_interaction and quantities else quantities
    columns = _native.atom_pairs(positions, None, cell, pbc, starts, None, asked, cutoff, species, threads, max_pairs)
    if self_interaction:
        reach = np.broadcast_to(cutoff, len(positions)) if species is None else cutoff[species, species]
        columns = _with_each_atom_itself(columns, quantities, reach)
    return columns[0] if len(columns) == 1 else columns
