"""What a dice expression is, and what it comes to once the faces are known."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from tussle.errors import BadInput, Evident


class Pool(NamedTuple):
    """Some dice of one size, such as `4d6kh3`."""

    number: int
    sides: int
    sign: int = 1  # what the result is multiplied by: -1 for `-1d4`, 2 for `2d6*2`
    keep: int = 0  # the highest so many, or the lowest if negative; 0 keeps all
    reroll: int = 0  # a face up to this is rolled again, once
    success: int = 0  # if set, count the faces that reach it instead of adding them up

    def value(self, faces: Sequence[int]) -> int:
        if self.keep:
            faces = sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]
        return self.sign * (sum(face >= self.success for face in faces) if self.success else sum(faces))

    def roll_one(self, rng: Random) -> int:
        face = rng.randrange(self.sides) + 1
        return rng.randrange(self.sides) + 1 if face <= self.reroll else face

    def __str__(self) -> str:
        reroll = f"ro<={self.reroll}" if self.reroll else ""
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        success = f">={self.success}" if self.success else ""
        times = f"*{abs(self.sign)}" if abs(self.sign) != 1 else ""
        return f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}{reroll}{keep}{success}{times}"


@dataclass(frozen=True)
class Dice:
    """Pools plus a flat number, such as `2d6+1d4+3`."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0

    @classmethod
    def of(cls, number: int, sides: int) -> Dice:
        return cls((Pool(number, sides),) if number > 0 else ())

    @cached_property
    def each_die(self) -> tuple[Pool, ...]:
        """The pool of every single die, in the order in which they are rolled."""
        return tuple(pool for pool in self.pools for _ in range(pool.number))

    def check(self, faces: Sequence[int]) -> None:
        """Refuse typed faces that these dice cannot show."""
        for face, die in zip(faces, self.each_die, strict=False):
            if not 1 <= face <= die.sides:
                raise BadInput(Evident(f"a d{die.sides} has no face {face}"))

    def roll(self, rng: Random, known: Sequence[int] = ()) -> tuple[int, ...]:
        """A face for every die, starting with those already `known`."""
        return (*known, *(die.roll_one(rng) for die in self.each_die[len(known) :]))

    def shown(self, faces: Sequence[int]) -> int:
        """What the dice alone come to, without the flat part."""
        total = start = 0
        for pool in self.pools:
            total += pool.value(faces[start : start + pool.number])
            start += pool.number
        return total

    def counting(self, face: int) -> Dice:
        """The same dice, with each plain d6 worth 1 if it shows at least `face`."""
        plain = Pool(1, 6)
        pools = (
            pool._replace(success=face) if pool._replace(number=1, sign=1) == plain else pool for pool in self.pools
        )
        return Dice(tuple(pools), self.flat)

    def __add__(self, other: Dice) -> Dice:
        return Dice(self.pools + other.pools, self.flat + other.flat)

    def __str__(self) -> str:
        flat = f"{self.flat:+}" if self.flat or not self.pools else ""
        return ("".join(map(str, self.pools)) + flat).removeprefix("+")
