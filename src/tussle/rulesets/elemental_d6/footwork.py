"""Moving, and getting free to move."""

from tussle.core.actions import action
from tussle.core.movement import rooted
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.common.requirements import is_prone, on_a_map
from tussle.rulesets.common.walking import TO, choose_destination
from tussle.rulesets.elemental_d6.character import Character
from tussle.rulesets.elemental_d6.conditions import PRONE, ROOTED
from tussle.spelling import counted


@action(cost=MOVE, aim=None, requires=[on_a_map, rooted], choices=[TO])
def move(mover: Character) -> None:
    """Walk up to your speed by the shortest path. This ends any hold of yours."""
    path, hexes = choose_destination(mover, mover.sheet.speed)
    mover.relocate(path, f"moves {counted(hexes, 'hex')}")


@action(cost=MOVE, aim=None, requires=[is_prone])
def stand(character: Character) -> None:
    """Get up from prone."""
    character.lose(PRONE)


def is_rooted(character: Character) -> str | None:
    """You are rooted."""
    return None if character.has(ROOTED) else f"{character} is not rooted"


@action(cost=STANDARD, aim=None, requires=[is_rooted])
def unroot(character: Character) -> None:
    """Free yourself from whatever roots you. There is no roll."""
    character.lose(ROOTED)
