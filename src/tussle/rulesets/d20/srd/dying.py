"""What being near death does as turns go by."""

from tussle.core.actions import Command
from tussle.core.hooks import after_action, turn_starts
from tussle.core.traits import Trait
from tussle.rulesets.common.economy import FREE
from tussle.rulesets.d20.srd.conditions import DISABLED, DYING, STABLE
from tussle.rulesets.d20.srd.creature import SrdCreature


def linger(creature: SrdCreature) -> None:
    """As a turn starts: the dying stabilize or bleed, and the barely standing have one action."""
    if creature.has(DYING):
        if creature.stabilizes():
            creature.gain(STABLE)
        else:
            creature.lose_hp(1)
    elif creature.restricted:
        creature.move = 0


def overexert(creature: SrdCreature, command: Command) -> None:
    """After an action: one that is disabled loses a hit point for anything as strenuous as an attack."""
    if not creature.standard and command.action.aim and command.action.cost != FREE and creature.has(DISABLED):
        creature.lose_hp(1)


NEAR_DEATH = Trait(
    "near death", "Bleeding, and acting at 0 hit points.", on={turn_starts: linger, after_action: overexert}
)
