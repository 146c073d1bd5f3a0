"""The numbers on a Still Human card."""

from collections.abc import Iterator

from tussle.core.figures import Figure, Heading, call_for, formula_of, score, weapon_figure
from tussle.core.stats import Matchup
from tussle.rulesets.still_human.blows import Attack, roll_to_hit
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.weapons import weapons


def figures(fighter: Fighter) -> Iterator[Figure]:
    yield score(Heading.DEFENSES, "Defence", fighter.defense(None, ()).plus(fighter.modifiers("defense")).parts)
    if fighter.sheet.dr:
        yield Figure(Heading.DEFENSES, "DR", str(fighter.sheet.dr))
    for weapon in weapons(fighter):
        with Matchup(fighter, None, weapon):
            call = call_for(roll_to_hit, fighter, fighter, "", Attack(weapon, weapon.base_ap).modifiers)
            damage, medium = (call_for(weapon.roll_damage, ap or 0) for ap in (weapon.base_ap, weapon.medium_ap))
        yield weapon_figure(
            weapon.id,
            formula_of(call),
            damage,
            f"for {weapon.base_ap} AP",
            weapon.medium_ap and f"{formula_of(medium)} from {weapon.medium_ap} AP",
            weapon.range and f"range {weapon.range}",
        )
