"""The numbers on a Sagas card."""

from collections.abc import Iterator

from tussle.core.figures import Figure, Heading, added_by, call_for, score, sum_of, weapon_figure
from tussle.core.stats import Matchup
from tussle.rulesets.d20.figures import defense, handling, main_defense, maneuver_figures, to_hit
from tussle.rulesets.d20.weapons import weapons
from tussle.rulesets.sagas.cmab import WITHIN_A_HOLD
from tussle.rulesets.sagas.damage import roll_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.sheet import Maneuver

_OPENING = [one for one in Maneuver if one not in WITHIN_A_HOLD]


def figures(fighter: Fighter) -> Iterator[Figure]:
    yield from main_defense(fighter, "General Defense")
    yield defense(fighter, "Flat-footed", flat_footed=True)
    yield score(Heading.DEFENSES, "Fortitude", fighter.fortitude.parts)
    yield Figure(Heading.DEFENSES, "Threshold", str(fighter.threshold))
    if fighter.sheet.dr:
        yield Figure(Heading.DEFENSES, "DR", str(fighter.sheet.dr))
    for weapon in weapons(fighter):
        call = to_hit(fighter, weapon)
        with Matchup(fighter, None, weapon):
            damage = call_for(roll_damage, fighter, weapon)
        yield weapon_figure(
            weapon.id, added_by(call), damage, *handling(fighter, weapon), call and sum_of(call.modifiers)
        )
    yield from maneuver_figures(fighter, "CMAB", _OPENING)
