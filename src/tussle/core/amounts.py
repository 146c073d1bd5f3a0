"""Rolls that depend on what an episode came to, and so are bound up with the odds of everybody's hit points."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import lcm
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from tussle.core.health_odds import HealthOdds
from tussle.core.rolls import Reading, Result, Results, Roll

if TYPE_CHECKING:
    from tussle.core.merging import MergingTable

_WAYS = itemgetter(1)


class Amount(Roll):
    """What an episode came to. It is settled only as far as a rule reads it."""

    def __init__(self, table: MergingTable, place: int | None) -> None:
        self._table, self._place = table, place

    @property
    def place(self) -> int:
        assert self._place is not None, "an episode that is to be read must say so"
        return self._place

    def read(self, question: Callable[[Result], Reading]) -> Reading:
        health, place = self._table.health, self.place
        assert health
        reading: Reading = self._table.narrow(
            lambda: health.split(question(Result(amount, None)) for amount in health.column(place))
        )
        return reading

    def results(self) -> Results:
        health = self._table.health
        assert health
        amounts = zip(health.column(self.place), health.weights.values(), strict=True)
        return [(Result(amount, None), weight) for amount, weight in amounts]


class Lessened(Roll):
    """A roll less an amount. Reading it tells something about both, and so about the hit points too."""

    def __init__(self, table: MergingTable, roll: Roll, place: int) -> None:
        self._table, self._place, self.bonus = table, place, roll.bonus
        self._unread = tuple(roll.results())
        self._by_amount: Mapping[int, Results] = {}

    def read(self, question: Callable[[Result], Reading]) -> Reading:
        answer: _Answer = self._table.narrow(lambda: self._parts(question))
        self._by_amount = answer.by_amount
        reading: Reading = answer.reading
        return reading

    def _parts(self, question: Callable[[Result], Any]) -> dict[_Answer, HealthOdds]:
        health = self._table.health
        assert health
        amounts = dict(zip(health.weights, health.column(self._place), strict=True))
        groups: dict[Any, dict[int, list[tuple[Result, int]]]] = defaultdict(lambda: defaultdict(list))
        wholes = {}
        for amount in set(amounts.values()):
            results = self._by_amount.get(amount) or _less(self._unread, amount)
            wholes[amount] = sum(map(_WAYS, results))
            for weighted in results:
                groups[question(weighted[0])][amount].append(weighted)
        common, parts = lcm(*wholes.values()), {}
        for reading, by_amount in groups.items():
            shares = {one: sum(map(_WAYS, left)) * common // wholes[one] for one, left in by_amount.items()}
            weights = {
                one: weight * shares[amounts[one]] for one, weight in health.weights.items() if amounts[one] in shares
            }
            parts[_Answer(reading, by_amount)] = health.reweighted(weights)
        return parts

    def results(self) -> Results:
        return [(answer.reading, part.whole) for answer, part in self._parts(lambda result: result).items()]


@dataclass(eq=False)
class _Answer:
    """A reading of a lessened roll, and what the roll may then be, by the amount."""

    reading: Any
    by_amount: Mapping[int, Results]


@lru_cache(maxsize=1024)
def _less(results: Results, amount: int) -> Results:
    return [(Result(total - amount, natural), ways) for (total, natural), ways in results]
