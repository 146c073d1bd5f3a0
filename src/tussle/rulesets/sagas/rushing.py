"""Maneuvers that throw the whole body at the target: Overrun and Tackle."""

from itertools import pairwise

from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell, Space
from tussle.core.modifiers import Modifier
from tussle.core.movement import blocked
from tussle.dice import Dice
from tussle.errors import Refused
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.walking import run_up
from tussle.rulesets.d20.conditions import PRONE, SHAKEN
from tussle.rulesets.d20.moving import CHARGE, cannot_run, charge_bonus, close_in, engage
from tussle.rulesets.d20.requirements import at_most_one_size_larger
from tussle.rulesets.sagas.damage import hurt, unarmed_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.maneuver_check import COUNTER, maneuver_check
from tussle.rulesets.sagas.sheet import Maneuver

AVOID = Choice("avoid", Kind.FLAG, "Step aside and let it through?", default="false", reaction=True)


def on_its_feet(attacker: Fighter, target: Fighter) -> str | None:
    """You are standing, and free to move."""
    return cannot_run(attacker)


@action(
    cost=STANDARD,
    requires=[at_most_one_size_larger, on_its_feet],
    choices=[CHARGE, AVOID, COUNTER],
    rolls="the check, the damage",
)
def overrun(attacker: Fighter, target: Fighter) -> None:
    """Run through a target in reach, or at the end of a charge, to the space beyond it, which must be open.
    It may step aside. If it does not, its CMD is 2 higher for each leg past two, and a success deals your
    unarmed damage; by a margin of 5, with one more die, and it falls prone. A failure stops you in front."""
    squares = engage(attacker, target)
    beyond = _far_side(attacker, target)
    stuck = target.status.disabled_by or target.status.rooted_by
    if target.wishes(AVOID, unless=f"{target} is {stuck[0].name} and cannot step aside" if stuck else None):
        attacker.move_to(beyond, "runs past")
        return
    bonuses = [charge_bonus(attacker, squares)]
    result = maneuver_check(attacker, target, Maneuver.OVERRUN, bonuses, defense=[target.extra_legs])
    if not result.succeeded:
        close_in(attacker, target)
        return
    attacker.move_to(beyond, f"runs through {target}")
    dice = attacker.unarmed_dice
    if result.beat_by(attacker.options.overrun_margin):
        target.gain(PRONE)
        dice = _one_more_die(dice)
    hurt(target, unarmed_damage(attacker, dice).total)


def _far_side(attacker: Fighter, target: Fighter) -> Cell:
    """The first position past the target, straight through it."""
    grid, span = attacker.grid, attacker.span
    # It comes up to the target first, since a heading taken from long reach could pass it by.
    path = [attacker.at, *run_up(attacker, target, 1)]
    heading = grid.heading(Space(path[-1], span), target.space)
    path.append(grid.step(path[-1], heading))
    while not grid.distance(Space(path[-1], span), target.space):
        path.append(grid.step(path[-1], heading))
    for start, to in pairwise(path):
        if reason := blocked(attacker, start, to, ignoring=[target]):
            raise Refused(f"{attacker} cannot get through: {reason}")
    return path[-1]


def _one_more_die(dice: Dice) -> Dice:
    if not dice.pools:
        return dice + dice
    first, *rest = dice.pools
    return Dice((first._replace(number=first.number + 1), *rest), dice.flat)


@action(
    cost=STANDARD,
    requires=[at_most_one_size_larger],
    choices=[CHARGE, COUNTER],
    rolls="the check, the damage",
)
def tackle(attacker: Fighter, target: Fighter) -> None:
    """Bring down a target in reach, or at the end of a charge. It takes your unarmed damage plus the squares
    that you charged, and you both fall prone. A natural 20 doubles all of that damage, and leaves it shaken
    for a round."""
    squares = engage(attacker, target)
    result = maneuver_check(attacker, target, Maneuver.TACKLE, [charge_bonus(attacker, squares)])
    if result.succeeded:
        close_in(attacker, target)
        damage = max(unarmed_damage(attacker, bonuses=[Modifier("squares charged", squares)]).total, 1)
        if result.natural_20:
            attacker.table.note(f"A natural 20 doubles that to {damage * 2}.")
            damage *= 2
            target.gain(SHAKEN, attacker.next_turn_starts(), source=attacker)
        hurt(target, damage)
        target.gain(PRONE)
        attacker.gain(PRONE)
