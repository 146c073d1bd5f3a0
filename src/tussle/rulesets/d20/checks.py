"""A d20 rolled against a number, and the questions that rules ask of the result."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from tussle.core.creature import Creature
from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.rolls import Result, Roll, RollCall, Setback
from tussle.dice import Dice, Pool
from tussle.rulesets.d20.conditions import BLINDED

D20 = Dice.of(1, 20)
LOWER_OF_TWO = Dice((Pool(2, 20, keep=-1),))
D100 = Dice.of(1, 100)
_MISS_CHANCE = Difficulty("the miss chance", [Modifier("", 50)])


class Uses(Enum):
    """The limbs that a check calls on, for a game in which they can be hurt."""

    NOTHING = auto()
    AN_ARM = auto()
    BOTH_ARMS = auto()
    LEGS = auto()


def dc(number: int, label: str = "") -> Difficulty:
    return Difficulty("DC", [Modifier(label, number)])


class Check(NamedTuple):
    roll: Roll
    needed: int
    succeeded: bool

    def beat_by(self, margin: int) -> bool:
        return self.succeeded and (margin <= 0 or self.roll.reaches(self.needed + margin))

    def failed_by(self, margin: int) -> bool:
        # A natural 20 can still fail, to a miss chance, but its margin is never below 0.
        return not (self.succeeded or self.roll.reaches(self.needed - margin + 1) or self.natural_20)

    def steps(self, step: int) -> int:
        """How many whole steps of this size the margin holds. A natural 20's is at least 0."""
        return self.roll.read(lambda result: max(result.total - self.needed, 0) // step)

    @property
    def natural_20(self) -> bool:
        return self.roll.read(lambda result: result.natural == 20)


def roll_check(
    roller: Creature,
    label: str,
    modifiers: Sequence[Modifier],
    against: Difficulty,
    *,
    dice: Dice = D20,
    automatic: bool = False,
    must_beat: bool = False,
    counts_as: int | None = None,
    less: Setback | None = None,
) -> Check:
    """Roll a check, or take it that the die shows `counts_as`. If `automatic`, a 20 succeeds and a 1 fails."""
    needed = against.value

    def succeeds(result: Result) -> bool:
        if automatic and result.natural in (1, 20):
            return result.natural == 20
        return result.total >= needed + must_beat

    call = RollCall(roller.id, label, dice, modifiers, 1, against, succeeds, natural_matters=automatic, less=less)
    roll = roller.table.roll(call) if counts_as is None else roller.table.take(call, counts_as)
    return Check(roll, needed, roll.read(succeeds))


def unless_blind(attacker: Creature, check: Check) -> Check:
    """The same check, after the chance that a blinded attacker misses all the same."""
    if check.succeeded and attacker.has(BLINDED):
        found = roll_check(attacker, "to find its target", [], _MISS_CHANCE, dice=D100, must_beat=True)
        return check._replace(succeeded=found.succeeded)
    return check
