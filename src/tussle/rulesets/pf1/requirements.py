"""Requirements of Pathfinder's maneuvers. Each gives the reason to refuse, if there is one."""

from tussle.core.actions import Requirement
from tussle.rulesets.d20.cmb.check import CmbCreature
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.pf1.sheet import Maneuver


def open_to(maneuver: Maneuver) -> Requirement:
    def not_immune(attacker: CmbCreature, target: CmbCreature) -> str | None:
        """The target's sheet does not list this maneuver under `immune`."""
        return target.immunity(maneuver)

    return not_immune


def may_still_move(attacker: SrdCreature, target: SrdCreature) -> str | None:
    """You have not taken a five-foot step in this turn."""
    return f"{attacker} has taken a five-foot step in this turn" if attacker.stepped else None
