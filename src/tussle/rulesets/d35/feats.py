"""The six Improved feats."""

from collections.abc import Mapping
from typing import Any

from tussle.core.hooks import becomes
from tussle.core.modifiers import Modifier
from tussle.core.stats import Bonus, narrowed
from tussle.core.traits import Feat
from tussle.rulesets.d20.hooks import can_be_avoided, provokes_by, unprovoking
from tussle.rulesets.d20.srd.attacking import melee_weapons, strike
from tussle.rulesets.d20.srd.defenses import title
from tussle.rulesets.d35.against_items import risks_its_weapon
from tussle.rulesets.d35.creature import D35Creature
from tussle.rulesets.d35.tripping import FOLLOW_UP, has_tripped


def _improved(maneuver: str, summary: str, changes: Mapping[Any, Any] = {}, **hooks: Any) -> Feat:
    return Feat(
        f"Improved {title(maneuver)}",
        summary,
        modifiers=[Bonus("grapple" if maneuver == "grapple" else narrowed("maneuver", maneuver), "feat_bonus")],
        changes={provokes_by: unprovoking(maneuver), **changes},
        **hooks,
    )


def _free_attack(attacker: D35Creature, target: D35Creature, charging: Modifier) -> None:
    if weapon := attacker.choose(FOLLOW_UP, [*melee_weapons(attacker, target), None]):
        strike(attacker, target, weapon, [charging])


FEATS = (
    _improved("bull-rush", "+4 to a bull rush, which provokes nothing from its target."),
    _improved(
        "disarm",
        "+4 to disarm, which provokes nothing. See also `improved_disarm_is_safe`.",
        {risks_its_weapon: lambda usual, attacker: usual(attacker) and not attacker.options.improved_disarm_is_safe},
    ),
    _improved("grapple", "+4 to all grapple checks, unless `grapple` is printed. Starting a grapple provokes nothing."),
    _improved(
        "overrun",
        "+4 to an overrun, which provokes nothing from its target and cannot be avoided.",
        {can_be_avoided: becomes(False)},
    ),
    _improved("sunder", "+4 to sunder, which provokes nothing."),
    _improved(
        "trip",
        "+4 to the Strength check of a trip, which provokes nothing. A success gives a free melee attack.",
        on={has_tripped: _free_attack},
        quiet=True,  # the choice of weapon names it
    ),
)
