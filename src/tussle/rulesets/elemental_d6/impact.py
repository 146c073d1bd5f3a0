"""Impact: points that are left over become damage."""

from tussle.dice import Dice
from tussle.rulesets.elemental_d6.attacks import roll_damage
from tussle.rulesets.elemental_d6.purchases import Maneuver, purchase


def impact_left(maneuver: Maneuver) -> int:
    return maneuver.attacker.options.impact_cap - maneuver.count("impact")


def adds_to_something(maneuver: Maneuver) -> str | None:
    """You have bought something else first. At most 6 in all."""
    if not maneuver.bought:
        return "impact only adds to another purchase"
    return None if impact_left(maneuver) > 0 else f"impact stops at {maneuver.attacker.options.impact_cap}"


@purchase(each="impact_cost", most=impact_left, requires=[adds_to_something])
def impact(maneuver: Maneuver, number: int) -> None:
    """Deal 1d6 for each, of the attack's type."""
    each = maneuver.attacker.options.impact_damage
    dice = Dice(tuple(pool._replace(number=pool.number * number) for pool in each.pools), each.flat * number)
    first = not maneuver.count("impact")  # a bonus to damage counts once, however the Impact is split
    maneuver.target.lose_hp(roll_damage(maneuver.attacker, maneuver.attack, dice, with_modifiers=first))
