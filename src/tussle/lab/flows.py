"""Moving one node's probability along its edges, for every combination of damage at once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from tussle.lab.arrays import Floats, Lattice, fingerprint

_FEW_BOXES = 8
_SMALL_MATRIX = 128**2


class Outlet(NamedTuple):
    to: int
    new_round: bool


class Way(NamedTuple):
    """An edge, with its box and its shift by their numbers in the lattice."""

    outlet: Outlet
    box: int
    shift: int
    chance: float


Spread = list[tuple[Outlet, Floats]]


def flow_along(ways: Sequence[Way], lattice: Lattice) -> "_ByMatrix | _ByCell":
    """Both give the same. The first is several times quicker where it applies, which is at most nodes."""
    plain = (
        max(lattice.shape) ** 2 <= max(2 * lattice.size, _SMALL_MATRIX)
        and len({way.box for way in ways}) <= _FEW_BOXES
        and all(len(lattice.moves[way.shift]) <= 1 for way in ways)
    )
    return _ByMatrix(ways, lattice) if plain else _ByCell(ways, lattice)


class _ByMatrix:
    """Edges that differ only in how much damage they deal are one matrix product, along that damage's axis."""

    def __init__(self, ways: Sequence[Way], lattice: Lattice) -> None:
        alike: dict[tuple[Outlet, int, int | None], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for outlet, box, shift, chance in ways:
            axis, amount = next(iter(lattice.moves[shift]), (None, 0))
            alike[outlet, box, axis][amount] += chance
        self._terms = [
            (outlet, lattice.masks(box), axis, tuple(chances.items())) for (outlet, box, axis), chances in alike.items()
        ]

    def spread(self, mass: Floats) -> Spread:
        flows = []
        for outlet, masks, axis, chances in self._terms:
            moved = mass
            for mask in masks:
                moved = moved * mask
            if axis is not None:
                moved = _damaged(moved, axis, chances)
            elif (chance := chances[0][1]) != 1:
                moved = moved * chance
            flows.append((outlet, moved))
        return flows


def _damaged(mass: Floats, axis: int, chances: tuple[tuple[int, float], ...]) -> Floats:
    size = mass.shape[axis]
    if axis == mass.ndim - 1:
        return (mass.reshape(-1, size) @ _matrix(size, chances).T).reshape(mass.shape)
    return (_matrix(size, chances) @ mass.reshape(prod(mass.shape[:axis]), size, -1)).reshape(mass.shape)


@lru_cache(maxsize=32)
def _matrix(size: int, chances: tuple[tuple[int, float], ...]) -> Floats:
    """By damage after and damage before, the chance of going from one to the other."""
    (amounts, weights), before = np.array(chances).T[:, :, None], np.arange(size)
    places = np.minimum(before + amounts.astype(int), size - 1) * size + before
    return np.bincount(places.ravel(), weights.repeat(size), size * size).reshape(size, size).astype(float, copy=False)


class _ByCell:
    """For edges that depend on hit points in many ways: each cell that has any probability is moved by itself."""

    def __init__(self, ways: Sequence[Way], lattice: Lattice) -> None:
        self._lattice = lattice
        boxes, box = np.unique([way.box for way in ways], return_inverse=True)
        # Cells that the same boxes allow are alike, and there are few kinds of them.
        allowed = lattice.allowed(slice(None), boxes)
        _, example, self._kind = np.unique(fingerprint(allowed), True, True)
        chances: dict[Outlet, dict[int, Floats]] = defaultdict(dict)
        for (outlet, _, shift, chance), where in zip(ways, allowed[:, example][box], strict=True):
            chances[outlet][shift] = chances[outlet].get(shift, 0) + chance * where
        self._outlets = [
            (outlet, np.array(list(by_shift)), np.array(list(by_shift.values())))
            for outlet, by_shift in chances.items()
        ]

    def spread(self, mass: Floats) -> Spread:
        lattice, cells = self._lattice, np.flatnonzero(mass)
        kinds, mass = self._kind[cells], mass.ravel()[cells]
        flows = []
        for outlet, shifts, chances in self._outlets:
            ends, moved = lattice.shifted(cells, shifts), chances.take(kinds, axis=1) * mass
            landed = np.bincount(ends.ravel(), moved.ravel(), lattice.size)
            flows.append((outlet, landed.astype(float, copy=False).reshape(lattice.shape)))
        return flows
