"""The attack, and the maneuvers that take the place of one: Disarm, Sunder and Trip."""

from dataclasses import replace
from itertools import pairwise, takewhile

from tussle.core import items
from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell, Space
from tussle.core.modifiers import Modifier
from tussle.dice import Dice
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import holds_an_item
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.against_items import DESTROY, ITEM, TAKE, try_disarm, try_sunder
from tussle.rulesets.d20.cmb.hindering import try_trip
from tussle.rulesets.d20.moving import CHARGE
from tussle.rulesets.d20.pushing import straight
from tussle.rulesets.d20.requirements import at_most_one_size_larger, can_be_tripped, has_something_to_break
from tussle.rulesets.d20.srd import attacking
from tussle.rulesets.d20.srd.damage import roll_damage
from tussle.rulesets.d20.weapons import Weapon, not_melee
from tussle.rulesets.pf1 import monsters
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.knockdown import felling
from tussle.rulesets.pf1.requirements import open_to
from tussle.rulesets.pf1.sheet import Maneuver

_COST = "a melee attack, or an attack of opportunity; with `charge=true`, a full-round action"

DROP = Choice("drop", Kind.FLAG, "Drop your trip weapon, rather than fall?", default="true")

attack = replace(
    attacking.attack,
    description=f"{attacking.attack.description} A hit may allow a monster's free trip, grab, pull or push.",
    choices={**attacking.attack.choices, **{choice.name: choice for choice in monsters.CHOICES}},
    rolls=f"{attacking.attack.rolls}, then any trip, grab, constrict, pull and push",
)


def _give_up_an_attack(attacker: Pf1Creature, target: Pf1Creature) -> tuple[Weapon, list[Modifier]]:
    """Spend a melee attack on a maneuver. Returns its weapon, and what that attack would have had on its roll."""
    weapon, charging = attacking.open_attack(attacker, target, not_melee)
    place = Modifier("secondary", -5 * attacker.is_secondary(weapon)) if weapon.natural else attacker.later_attack
    return weapon, [place, charging]


@action(
    cost=_COST,
    requires=[open_to(Maneuver.DISARM), holds_an_item],
    choices=[ITEM, WITH, CHARGE, TAKE, COUNTER],
    rolls="any attack of opportunity, the check, then d8 for Greater Disarm's direction",
)
def disarm(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Make the target drop an item that it holds or, by a margin of 10, what is in both its hands. Bare hands
    have −4, but may take the item. Fail by 10, and you drop the weapon that you used."""
    weapon, bonuses = _give_up_an_attack(attacker, target)
    if not weapon.item:
        bonuses.append(Modifier("unarmed", -attacker.options.unarmed_disarm_penalty, "unarmed_disarm_penalty"))
    flings = attacker.is_greater_at(Maneuver.DISARM) and attacker.table.scene.mapped
    try_disarm(attacker, target, weapon, bonuses, (lambda: _flung(attacker, target)) if flings else None)


def _flung(attacker: Pf1Creature, target: Pf1Creature) -> Cell:
    """Where Greater Disarm sends an item. It stops short of a wall or the map's edge."""
    grid = target.grid
    face = attacker.roll("the direction", Dice.of(1, len(grid.headings))).total
    heading = sorted(grid.headings)[(face - 1) % len(grid.headings)]
    line = [target.at, *straight(target, heading, attacker.options.greater_disarm_distance)]
    steps = takewhile(lambda step: not grid.obstacle_to(Space(step[0]), step[1]), pairwise(line))
    return line[len(list(steps))]


@action(
    cost=_COST,
    requires=[open_to(Maneuver.SUNDER), has_something_to_break],
    choices=[ITEM, WITH, CHARGE, DESTROY, COUNTER],
    rolls="any attack of opportunity, the check, the damage",
)
def sunder(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Deal your weapon's damage to an item that the target holds or wears, less its hardness. At half its hit
    points it is broken. Below 0 you may destroy it, or leave it with 1."""
    weapon, bonuses = _give_up_an_attack(attacker, target)
    excess = try_sunder(attacker, target, weapon, lambda: roll_damage(attacker, weapon), bonuses)
    if excess and attacker.is_greater_at(Maneuver.SUNDER):
        target.hurt(excess)


@action(
    cost=_COST,
    requires=[open_to(Maneuver.TRIP), at_most_one_size_larger, can_be_tripped],
    choices=[WITH, CHARGE, DROP, COUNTER],
    rolls="any attack of opportunity, the check, then the attacks that Greater Trip allows",
)
def trip(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Knock the target prone. Its CMD is 2 higher for each leg past two. Fail by 10, and you fall instead,
    unless you used a weapon tagged `trip` and let go of it."""
    weapon, bonuses = _give_up_an_attack(attacker, target)

    def drops_the_weapon() -> bool:
        if weapon.item and weapon.in_hand and weapon.tagged("trip") and attacker.wishes(DROP, by_default=True):
            items.drop(attacker, weapon.item)
            return True
        return False

    with felling(attacker, target, Maneuver.TRIP):
        try_trip(attacker, target, bonuses, weapon=weapon, stays_up=drops_the_weapon)
