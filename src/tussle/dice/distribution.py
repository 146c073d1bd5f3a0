"""Exact distributions of dice. The only module that knows icepool."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import gcd, prod
from typing import TYPE_CHECKING

from tussle import limits
from tussle.dice.pools import Dice, Pool
from tussle.errors import located

if TYPE_CHECKING:
    from icepool import Die

_FEW = 12

Distribution = Sequence[tuple[int, int]]
"""Each possible value, in rising order, with the number of ways in which it comes up."""


@lru_cache(maxsize=1024)
def distribution(dice: Dice, known: tuple[int, ...] = ()) -> Distribution:
    """What the dice show, without their flat part, given the faces `known` of the first few."""
    with located(f"dice '{dice}'"):
        limits.FACES.check(max(sum(die.sides for die in dice.each_die), _most_totals(dice)))
        limits.SORTED_FACES.check(sum(die.sides for die in dice.each_die if die.keep))
    if len(dice.each_die) <= _FEW and not any(pool.keep or pool.reroll or pool.success for pool in dice.pools):
        return _plain_sum(dice, known)
    import icepool

    total = icepool.Die([0])
    for pool in dice.pools:
        total += pool.sign * _pool(pool, known[: pool.number])
        known = known[pool.number :]
    return tuple(total.items())


def _most_totals(dice: Dice) -> int:
    """Unlike multipliers spread the totals out, so that a few dice can have very many."""
    step = gcd(*(pool.sign for pool in dice.pools)) or 1
    spread = sum(die.sides * abs(die.sign) for die in dice.each_die) // step
    return min(spread, prod(pool.number * pool.sides for pool in dice.pools))


def _plain_sum(dice: Dice, known: tuple[int, ...]) -> Distribution:
    """Most rolls are a few dice added up, which takes less time than importing icepool."""
    ways = {0: 1}
    for index, die in enumerate(dice.each_die):
        sums: dict[int, int] = defaultdict(int)
        for (total, count), face in product(ways.items(), known[index : index + 1] or range(1, die.sides + 1)):
            sums[total + die.sign * face] += count
        ways = sums
    return tuple(sorted(ways.items()))


def _pool(pool: Pool, known: tuple[int, ...]) -> Die[int]:
    import icepool

    die = icepool.d(pool.sides)
    if pool.reroll:
        die = die.reroll(range(1, pool.reroll + 1), depth=1)
    if pool.success:  # keeping the best faces keeps the successes, so they can be counted first
        die = die.map(lambda face: int(face >= pool.success))
        known = tuple(int(face >= pool.success) for face in known)
    unknown = pool.number - len(known)
    if not pool.keep:
        return unknown @ die + sum(known)
    dice = icepool.Pool([*known, *[die] * unknown])
    return (dice.highest(pool.keep) if pool.keep > 0 else dice.lowest(-pool.keep)).sum()
