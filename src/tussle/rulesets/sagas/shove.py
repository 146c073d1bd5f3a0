"""Shove, with its walls and its chains of creatures."""

from tussle.core.actions import action
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.cmb.rushing import push_line
from tussle.rulesets.d20.moving import CHARGE, charge_bonus, engage
from tussle.rulesets.d20.pushing import DISTANCE, FOLLOW
from tussle.rulesets.d20.requirements import at_most_one_size_larger
from tussle.rulesets.sagas.conditions import PINNED, AgainstAWall
from tussle.rulesets.sagas.damage import halved, unarmed_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.sheet import Maneuver


@action(
    cost=STANDARD,
    requires=[at_most_one_size_larger],
    choices=[CHARGE, DISTANCE, FOLLOW, COUNTER],
    rolls="the check, one more for each creature in the way, then the damage to each in turn",
)
def shove(attacker: Fighter, target: Fighter) -> None:
    """Push a target in reach, or at the end of a charge, straight back: a square, and one more for each 5 of
    margin. It takes half your unarmed damage. If a wall cuts the push short, it takes all of it instead, and
    is pinned until its turn starts. Each creature in the way takes another check, at −5 more than the last:
    on a success the whole line goes on, as far as the lesser result allows. You may follow, with what a move or the
    charge has left over, and with your move action if that is too little."""
    bonuses = [charge_bonus(attacker, engage(attacker, target))]
    result = maneuver_check(attacker, target, Maneuver.SHOVE, bonuses)
    if not result.succeeded:
        return
    push = push_line(attacker, target, Maneuver.SHOVE, bonuses, 1 + result.steps(attacker.options.margin_step))
    for creature in push.line:
        if creature in push.against_a_wall:
            creature.hurt(unarmed_damage(attacker).total)
            creature.gain(
                PINNED, creature.next_turn_starts(), source=attacker, detail="against a wall", payload=AgainstAWall()
            )
        elif creature is target or attacker.options.chained_shove_hurts:
            creature.hurt(halved(attacker, unarmed_damage(attacker)))
    push.offer_to_follow()
