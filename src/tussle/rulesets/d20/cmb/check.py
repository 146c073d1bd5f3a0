"""The one roll behind every maneuver."""

from collections.abc import Sequence

from tussle.core.actions import Foiled
from tussle.core.modifiers import Modifier
from tussle.core.stats import Matchup
from tussle.rulesets.d20.attacks import C
from tussle.rulesets.d20.checks import Check, unless_blind
from tussle.rulesets.d20.conditions import HELPLESS, IMMOBILIZED, PINNED, STUNNED
from tussle.rulesets.d20.weapons import Weapon


def maneuver_check(
    attacker: C,
    target: C,
    maneuver: str,
    bonuses: Sequence[Modifier] = (),
    *,
    defense: Sequence[Modifier] = (),
    flat_footed: bool = False,
    provokes: bool = True,
    weapon: Weapon | None = None,
    decides: bool = True,
) -> Check:
    """Roll a maneuver against the target's CMD. Against the helpless it counts as a natural 20.

    Unless it `decides`, the maneuver can still come to nothing, and the caller says whether it has.
    """
    own, options, recall = attacker.maneuvers, attacker.maneuvers.options, attacker.table.recall
    setback = own.before_maneuver(target, maneuver) if provokes else None
    if weapon and weapon.item and weapon.id not in [item.id for item in attacker.items]:
        raise Foiled(f"{attacker} has lost the {weapon.id}")
    defenseless = target.has(HELPLESS, IMMOBILIZED) or (options.pinned_is_immobilized and target.has(PINNED))
    with Matchup(attacker, target, weapon, maneuver):
        modifiers = [
            *recall(lambda: own.maneuver_bonus(maneuver, weapon)),
            *bonuses,
            *recall(lambda: own.maneuver_situation(target, maneuver)),
        ]
        if target.has(STUNNED):
            modifiers.append(Modifier("stunned target", options.stunned_bonus, "stunned_bonus"))
        if weapon:
            modifiers.append(weapon.broken)
        result = attacker.check(
            maneuver.replace("-", " ").title(),
            modifiers,
            recall(lambda: target.maneuvers.maneuver_defense(maneuver, attacker, flat_footed=flat_footed)).plus(
                defense
            ),
            own.limbs_for(maneuver, weapon),
            attack=True,
            disadvantage=own.has_disadvantage(target, maneuver),
            must_beat=own.must_beat(maneuver),
            counts_as=20 if defenseless else None,
            less=setback,
        )
    already_touching = target in attacker.holding or target in attacker.holders
    if not defenseless and not already_touching:
        result = unless_blind(attacker, result)
    if decides or not result.succeeded:
        attacker.table.decide(attacker.id, result.succeeded)
    if provokes:
        own.after_maneuver(target, maneuver, result)
    return result
