"""The chances of everybody's hit points, which exact odds carry along in place of one value for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import lcm

from tussle.core.state import Gauge, State

_BITS = 48
_ZERO = 1 << _BITS - 1

Wounds = int
"""Each seat's hit points and nonlethal damage, then any amounts, as digits of one number. Damage is one addition."""


def _packed(numbers: Iterable[int], first: int = 0) -> int:
    return sum(number << _BITS * place for place, number in enumerate(numbers, first) if number)


def digit(wounds: Wounds, place: int) -> int:
    return (wounds >> _BITS * place & 2 * _ZERO - 1) - _ZERO


class HealthOdds:
    """Whole-number weights, which are far quicker than fractions. It never changes.

    Its amounts are what some episodes came to, such as the damage of an attack of opportunity, for a later roll.
    """

    def __init__(self, weights: Mapping[Wounds, int], seats: int, amounts: int = 0) -> None:
        self.weights, self.seats, self.amounts = weights, seats, amounts
        self.whole = sum(weights.values())
        self._spans: dict[tuple[int, Gauge], tuple[int, int]] = {}

    @classmethod
    def of(cls, chances: Sequence[tuple[State, Fraction]]) -> HealthOdds:
        seats = len(chances[0][0].hp)
        unhurt = cls({_packed([_ZERO] * 2 * seats): 1}, seats)
        return cls.mixed([(chance, unhurt, state, None) for state, chance in chances])

    @classmethod
    def mixed(cls, parts: Sequence[Part]) -> HealthOdds:
        _, first, _, amount = parts[0]
        shares: dict[tuple[HealthOdds, int], Fraction] = defaultdict(Fraction)
        for chance, health, change, amount in parts:
            shift = _packed((*change.hp, *change.nonlethal))
            shares[health, shift + (0 if amount is None else _packed([_ZERO + amount], first.places))] += chance
        denominator = lcm(*(share.denominator * health.whole for (health, _), share in shares.items()))
        mixture: dict[Wounds, int] = defaultdict(int)
        for (health, shift), share in shares.items():
            scale = share.numerator * (denominator // (share.denominator * health.whole))
            for wounds, weight in health.weights.items():
                mixture[wounds + shift] += weight * scale
        return cls(mixture, first.seats, first.amounts + (amount is not None))

    @property
    def places(self) -> int:
        return 2 * self.seats + self.amounts

    def reweighted(self, weights: Mapping[Wounds, int]) -> HealthOdds:
        return HealthOdds(weights, self.seats, self.amounts)

    def without_amounts(self) -> HealthOdds:
        if not self.amounts:
            return self
        weights: dict[Wounds, int] = defaultdict(int)
        for wounds, weight in self.weights.items():
            weights[wounds & (1 << _BITS * 2 * self.seats) - 1] += weight
        return HealthOdds(weights, self.seats)

    def gauge(self, wounds: Wounds, seat: int, gauge: Gauge) -> int:
        hp, nonlethal = digit(wounds, seat), digit(wounds, self.seats + seat)
        return (hp, nonlethal, hp - nonlethal)[gauge]

    def span(self, seat: int, gauge: Gauge) -> tuple[int, int]:
        if (span := self._spans.get((seat, gauge))) is None:
            own = _packed([2 * _ZERO - 1], seat) | _packed([2 * _ZERO - 1], self.seats + seat)
            values = [self.gauge(wounds, seat, gauge) for wounds in {wounds & own for wounds in self.weights}]
            span = self._spans[seat, gauge] = min(values), max(values)
        return span

    def split(self, question: Callable[[Wounds], Hashable]) -> dict[Hashable, HealthOdds]:
        parts: dict[Hashable, dict[Wounds, int]] = defaultdict(dict)
        for wounds, weight in self.weights.items():
            parts[question(wounds)][wounds] = weight
        return {answer: self.reweighted(weights) for answer, weights in parts.items()}

    def states(self, posture: State) -> Iterator[tuple[State, int]]:
        """Each position, with its weight."""
        for wounds, weight in self.weights.items():
            numbers = tuple([digit(wounds, place) for place in range(2 * self.seats)])
            yield posture.with_health(numbers[: self.seats], numbers[self.seats :]), weight


Part = tuple[Fraction, HealthOdds, State, int | None]
"""A branch: its chance, the health that it starts from, a posture with its changes to that, and any new amount."""
