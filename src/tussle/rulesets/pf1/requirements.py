"""The requirement that every one of Pathfinder's maneuvers has."""

from tussle.core.actions import Requirement
from tussle.rulesets.d20.cmb.check import CmbCreature
from tussle.rulesets.pf1.sheet import Maneuver


def open_to(maneuver: Maneuver) -> Requirement:
    def not_immune(attacker: CmbCreature, target: CmbCreature) -> str | None:
        """The target's sheet does not list this maneuver under `immune`."""
        return target.immunity(maneuver)

    return not_immune
