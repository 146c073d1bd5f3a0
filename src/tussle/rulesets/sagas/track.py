"""What moves a creature along the condition track by itself, and getting a step back."""

from tussle.core.actions import Role, action
from tussle.core.hooks import turn_starts
from tussle.core.traits import Trait
from tussle.errors import Evident
from tussle.rulesets.common.economy import FULL_ROUND
from tussle.rulesets.sagas.conditions import CHOKING
from tussle.rulesets.sagas.fighter import Fighter


def _suffocate(fighter: Fighter) -> None:
    if fighter.options.choking_steps and fighter.has(CHOKING):
        fighter.table.note(Evident(f"{fighter} is choking."))
        fighter.step_down(fighter.options.choking_steps)


SUFFOCATION = Trait("suffocation", "Choking costs a step a turn.", on={turn_starts: _suffocate})


def has_lost_a_step(fighter: Fighter) -> str | None:
    """You have lost a step on the condition track."""
    return None if fighter.track else f"{fighter} is at the top of the condition track"


@action(cost=FULL_ROUND, aim=None, requires=[has_lost_a_step], role=Role.RECOVERY)
def recover(fighter: Fighter) -> None:
    """Regain a step on the condition track."""
    fighter.track -= 1
