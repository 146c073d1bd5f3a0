"""The chances of everybody's hit points, which exact odds carry along in place of one value for each."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import sub

from tussle.core.state import Gauge, State

_BITS = 48
_ZERO = 1 << _BITS - 1

Wounds = int
"""Changes to hit points and nonlethal damage, and any amounts, as signed digits of a number. Damage is one addition."""


class Digits:
    """Which digit of `Wounds` is which. The places are each seat's hit points, their nonlethal damage, then amounts.

    A place gets a digit when it first changes, so bystanders cost nothing.
    """

    def __init__(self, start: State) -> None:
        self.seats = len(start.hp)
        self.start = (*start.hp, *start.nonlethal)
        self._shifts: dict[int, int] = {}

    def packed(self, changes: Iterable[int], first: int = 0) -> Wounds:
        shifts = self._shifts
        return sum(
            change << shifts.setdefault(place, _BITS * len(shifts))
            for place, change in enumerate(changes, first)
            if change
        )

    def read(self, place: int, each: Collection[Wounds]) -> list[int]:
        start = self.start[place] if place < len(self.start) else 0
        if (shift := self._shifts.get(place)) is None:
            return [start] * len(each)
        # Half of the digits below is added too, so that a negative one borrows nothing.
        offset, mask, start = (2 * _ZERO + 1 << shift) // 2, 2 * _ZERO - 1, start - _ZERO
        return [(wounds + offset >> shift & mask) + start for wounds in each]


class HealthOdds:
    """Whole-number weights, which are far quicker than fractions. It never changes.

    Its amounts are what some episodes came to, such as the damage of an attack of opportunity, for a later roll.
    """

    def __init__(self, weights: Mapping[Wounds, int], digits: Digits, amounts: int = 0) -> None:
        self.weights, self.digits, self.amounts = weights, digits, amounts
        self.whole = sum(weights.values())
        self._columns: dict[int, list[int]] = {}
        self._spans: dict[tuple[int, Gauge], tuple[int, int]] = {}

    @classmethod
    def of(cls, chances: Sequence[tuple[State, Fraction]], digits: Digits) -> HealthOdds:
        whole, weights = lcm(*(chance.denominator for _, chance in chances)), Counter[Wounds]()
        for state, chance in chances:
            weights[digits.packed(map(sub, (*state.hp, *state.nonlethal), digits.start))] += int(chance * whole)
        return cls(weights, digits)

    @classmethod
    def mixed(cls, parts: Sequence[Part]) -> HealthOdds:
        _, first, _, amount = parts[0]
        amounts = first.amounts + (amount is not None)
        digits, wholes = first.digits, [chance.denominator * health.whole for chance, health, *_ in parts]
        common = lcm(*wholes)
        scales: dict[tuple[HealthOdds, Wounds], int] = defaultdict(int)
        for (chance, health, change, amount), whole in zip(parts, wholes, strict=True):
            shift = digits.packed((*change.hp, *change.nonlethal)) + digits.packed([amount or 0], health.places)
            scales[health, shift] += chance.numerator * (common // whole)
        mixture: dict[Wounds, int] = defaultdict(int)
        divisor = gcd(*scales.values())
        for (health, shift), scale in scales.items():
            factor = scale // divisor
            for wounds, weight in health.weights.items():
                mixture[wounds + shift] += weight * factor
        return cls(mixture, digits, amounts)

    @property
    def places(self) -> int:
        return 2 * self.digits.seats + self.amounts

    def reweighted(self, weights: Mapping[Wounds, int]) -> HealthOdds:
        return HealthOdds(weights, self.digits, self.amounts)

    def without_amounts(self, but_the_first: int = 0) -> HealthOdds:
        if self.amounts == but_the_first:
            return self
        weights: dict[Wounds, int] = defaultdict(int)
        first = self.places - self.amounts + but_the_first
        amounts = zip(*map(self.column, range(first, self.places)), strict=True)
        for (wounds, weight), own in zip(self.weights.items(), amounts, strict=True):
            weights[wounds - self.digits.packed(own, first)] += weight
        return HealthOdds(weights, self.digits, but_the_first)

    def column(self, place: int) -> list[int]:
        """The number in one place, for each of the weights in turn."""
        if place not in self._columns:
            self._columns[place] = self.digits.read(place, self.weights)
        return self._columns[place]

    def gauges(self, seat: int, gauge: Gauge) -> list[int]:
        if gauge is Gauge.NET:
            return list(map(sub, self.gauges(seat, Gauge.HP), self.gauges(seat, Gauge.NONLETHAL)))
        return self.column(seat if gauge is Gauge.HP else self.digits.seats + seat)

    def span(self, seat: int, gauge: Gauge) -> tuple[int, int]:
        if (span := self._spans.get((seat, gauge))) is None:
            values = set(self.gauges(seat, gauge))
            span = self._spans[seat, gauge] = min(values), max(values)
        return span

    def split(self, answers: Iterable[Hashable]) -> dict[Hashable, HealthOdds]:
        """By some answer, which is given for each of the weights in turn."""
        parts: dict[Hashable, dict[Wounds, int]] = defaultdict(dict)
        for answer, (wounds, weight) in zip(answers, self.weights.items(), strict=True):
            parts[answer][wounds] = weight
        return {answer: self.reweighted(weights) for answer, weights in parts.items()}

    def states(self, posture: State) -> Iterator[tuple[State, int]]:
        """Each position, with its weight."""
        seats = self.digits.seats
        rows = zip(*map(self.column, range(2 * seats)), strict=True)
        for numbers, weight in zip(rows, self.weights.values(), strict=True):
            yield posture.with_health(numbers[:seats], numbers[seats:]), weight


Part = tuple[Fraction, HealthOdds, State, int | None]
"""A branch: its chance, the health that it starts from, a posture with its changes to that, and any new amount."""
