"""Moving, and getting free to move."""

from dataclasses import replace

from tussle.core.actions import Command, Role, action
from tussle.core.movement import free_to_move
from tussle.core.walking import TO, choose_destination
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.common.interrupting import INTERRUPT, follow_path, readied_reactions
from tussle.rulesets.common.requirements import on_a_map
from tussle.rulesets.elemental_d6.character import Character
from tussle.rulesets.elemental_d6.conditions import ROOTED
from tussle.rulesets.elemental_d6.spending import SPEND, USUAL_WISHES
from tussle.spelling import counted

_INTERRUPT = replace(INTERRUPT, default="a readied trip does at its first chance before the end; otherwise no")


def _is_a_trip(command: Command) -> bool:
    return SPEND.name in command.action.choices and "trip" in command.answers.get(SPEND.name, USUAL_WISHES).split(",")


@action(cost=MOVE, aim=None, requires=[on_a_map, free_to_move], choices=[TO, _INTERRUPT], role=Role.MOVEMENT)
def move(mover: Character) -> None:
    """Walk up to your speed by the shortest path. This ends any hold of yours. A readied trip stops you where you
    then are."""
    path, hexes = choose_destination(mover, mover.sheet.speed)
    follow_path(mover, path, f"moves {counted(hexes, 'hex')}", readied_reactions(mover, path, _INTERRUPT, _is_a_trip))


def is_rooted(character: Character) -> str | None:
    """You are rooted."""
    return None if character.has(ROOTED) else f"{character} is not rooted"


@action(cost=STANDARD, aim=None, requires=[is_rooted], role=Role.RECOVERY)
def unroot(character: Character) -> None:
    """Free yourself from whatever roots you. There is no roll."""
    character.lose(ROOTED)
