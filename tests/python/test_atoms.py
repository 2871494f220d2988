"""atoms.neighbor_list, by itself and against ASE and matscipy."""
from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest

from broadphase.atoms import neighbor_list
from oracle import Array, in_order


def structure(seed: int, count: int) -> SimpleNamespace:
    random = np.random.default_rng(seed)
    cell = (np.eye(3) + random.normal(0, 0.15, (3, 3))) * (count / 0.08 + 8) ** (1 / 3)
    return SimpleNamespace(positions=(random.random((count, 3)) * 1.4 - 0.2) @ cell, cell=cell,
                           pbc=np.array([seed % 8 & bit == 0 for bit in (1, 2, 4)]),
                           numbers=random.choice([1, 6, 8], count))


def cutoff_of(kind: str, count: int) -> Any:
    return {"number": 4, "radii": 1 + np.arange(count) % 3 / 2, "numbers": {(1, 1): 3.0, (6, 1): 4.5, (8, 79): 9.0},
            "symbols": {("H", "C"): 4.5, ("O", 8): 3.5}}[kind]


def assert_same(ours: tuple[Array, ...], theirs: tuple[Array, ...]) -> None:
    """Of the quantities ijSDd."""
    assert (np.diff(ours[0]) >= 0).all()
    np.testing.assert_allclose(in_order(np.column_stack(ours)), in_order(np.column_stack(theirs)), rtol=0, atol=1e-12)


@pytest.mark.parametrize("kind", ["number", "radii", "numbers", "symbols"])
@pytest.mark.parametrize("self_interaction", [False, True])
def test_matches_ase(kind: str, self_interaction: bool) -> None:
    ase, peer = pytest.importorskip("ase"), pytest.importorskip("ase.neighborlist")
    for seed, count in enumerate([1, 2, 5, 30, 3, 12, 40, 60, 25]):
        atoms, cutoff = ase.Atoms(**vars(structure(seed, count))), cutoff_of(kind, count)
        ours = neighbor_list("ijSDd", atoms, cutoff, self_interaction)
        theirs = peer.neighbor_list("ijSDd", atoms, cutoff, self_interaction)
        assert_same(ours, theirs)
    assert len(ours[0]) > 0 and [column.dtype for column in ours] == [column.dtype for column in theirs]


@pytest.mark.parametrize("kind", ["number", "radii", "numbers"])
def test_matches_matscipy(kind: str) -> None:
    ase, peer = pytest.importorskip("ase"), pytest.importorskip("matscipy.neighbours")
    for count in 2, 7, 150:
        atoms, cutoff = ase.Atoms(**vars(structure(0, count))), cutoff_of(kind, count)
        atoms.numbers[0] = 79  # matscipy takes no cutoff for an element beyond those present
        ours = neighbor_list("ijSDd", atoms, cutoff)
        assert_same(ours, peer.neighbour_list("ijSDd", atoms, float(cutoff) if kind == "number" else cutoff))
    assert len(ours[0]) > 0


@pytest.mark.parametrize("module, function", [("ase.neighborlist", "neighbor_list"),
                                              ("matscipy.neighbours", "neighbour_list")])
def test_the_cutoff_is_strict(module: str, function: str) -> None:
    peer = getattr(pytest.importorskip(module), function)
    atoms = pytest.importorskip("ase").Atoms("C", cell=[2, 2, 2], pbc=True).repeat(2)
    for cutoff, count in (2.0, 0), (2.000001, 6), (4.0, 26), (np.ones(8), 0), ({(6, 6): 4.0}, 26):
        assert len(neighbor_list("i", atoms, cutoff)) == len(peer("i", atoms, cutoff)) == 8 * count


@pytest.mark.parametrize("kind", ["number", "radii", "numbers"])
def test_a_list_runs_on(kind: str) -> None:
    counts = [6, 0, 1, 30, 6]
    batch, starts = [structure(seed, count) for seed, count in enumerate(counts)], np.cumsum([0] + counts)
    cutoff = cutoff_of(kind, starts[-1])
    expected = []
    for atoms, start, end in zip(batch, starts, starts[1:]):
        i, j, *rest = neighbor_list("ijSDd", atoms, cutoff[start:end] if kind == "radii" else cutoff)
        np.testing.assert_allclose(rest[1], atoms.positions[j] - atoms.positions[i] + rest[0] @ atoms.cell, atol=1e-12)
        expected.append(np.column_stack([i + start, j + start, *rest]))
    np.testing.assert_array_equal(np.column_stack(neighbor_list("ijSDd", batch, cutoff)), np.vstack(expected))
    assert len(expected[3]) > 0 and neighbor_list("S", [], cutoff[:0] if kind == "radii" else cutoff).shape == (0, 3)


def test_a_molecule_needs_no_cell() -> None:
    molecule = SimpleNamespace(positions=[[0, 0, 0], [0, 0, 1]], cell=np.zeros((3, 3)), pbc=False)
    assert [column.tolist() for column in neighbor_list("djS", molecule, 2)] == [[1, 1], [1, 0], [[0, 0, 0]] * 2]


@pytest.mark.parametrize("message, quantities, cutoff", [
    ("quantities", "ix", 1), ("quantities", "", 1), ("cutoff", "i", -1), ("cutoff must be one number", "i", [1, 1]),
    ("cutoff, row 1", "i", [1, np.nan, 1]), ("get_chemical_symbols", "i", {("H", "H"): 1}), ("keys", "i", {1: 1}),
    (r"cutoff\[1, 6\]", "i", {(1, 6): -1}), ("cell and cutoff", "i", 1e6),
])
def test_mistakes(message: str, quantities: str, cutoff: Any) -> None:
    with pytest.raises(ValueError, match=message):
        neighbor_list(quantities, structure(0, 3), cutoff)


def test_a_result_too_large_to_keep_is_whole() -> None:
    """Its pages are given back while it is copied."""
    dimer = SimpleNamespace(positions=np.eye(3)[:2] / 2, cell=np.eye(3), pbc=True)
    i, shifts, distances, j, again = neighbor_list("iSdjS", dimer, 64)
    assert len(i) > 2**22 and np.array_equal(shifts, again) and np.bincount(j).tolist() == [len(i) // 2] * 2
    vectors = dimer.positions[j[::1000]] - dimer.positions[i[::1000]] + shifts[::1000]
    assert np.array_equal(np.linalg.norm(vectors, axis=1), distances[::1000]) and distances.min() > 0
