"""Moving and standing up."""

from collections.abc import Sequence

from tussle.core.actions import Foiled, Role, action, why_not
from tussle.core.grid import Cell, Space
from tussle.core.movement import free_to_move
from tussle.core.walking import TO, choose_destination
from tussle.rulesets.common.interrupting import INTERRUPT, follow_path, readied_reactions
from tussle.rulesets.common.requirements import is_prone, on_a_map
from tussle.rulesets.still_human.conditions import GRABBED, HOLD, PRONE
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.restraint import has_not_attacked
from tussle.spelling import counted


def can_walk(mover: Fighter, *_: Fighter) -> str | None:
    """You are neither prone nor grabbed, and have movement left."""
    options = mover.options
    if (mover.has(PRONE) and not options.prone_can_move) or (mover.has(GRABBED) and not options.grabbed_can_move):
        return why_not(free_to_move, mover)
    return None if mover.movement else f"{mover} has no movement left"


def let_go_on_the_way(holder: Fighter, path: Sequence[Cell]) -> None:
    """A hold ends at any step that parts the two, even if the path comes back."""
    grid, spaces = holder.grid, [Space(at, holder.span) for at in path]
    for target in holder.holding:
        reach = max(holder.sheet.reach, 1)
        if any(
            grid.distance(space, target.space) > reach or not grid.in_sight(space, target.space) for space in spaces
        ):
            holder.let_go(target, HOLD, "they are parted")


@action(cost="movement", aim=None, requires=[on_a_map, can_walk], choices=[TO, INTERRUPT], role=Role.MOVEMENT)
def move(mover: Fighter) -> None:
    """Walk by the shortest path, around walls and enemies and through allies. You have your speed in movement
    each turn, and may split it around other actions."""
    path, squares = choose_destination(mover, mover.movement)
    trail = [mover.at, *path]

    def pay_for_the_way_gone() -> None:
        gone = trail.index(mover.at) if mover.at in trail else len(path)
        mover.movement -= mover.grid.path_cost(trail[0], path[:gone], mover.span)
        let_go_on_the_way(mover, path[:gone])

    try:
        follow_path(mover, path, f"moves {counted(squares, 'square')}", readied_reactions(mover, path))
    except Foiled:
        pay_for_the_way_gone()
        raise
    pay_for_the_way_gone()


@action(cost="half your speed in movement", aim=None, requires=[is_prone, has_not_attacked], role=Role.RECOVERY)
def stand(creature: Fighter) -> None:
    """Get up from prone. You cannot attack in the same turn."""
    creature.spend_movement(-(-creature.sheet.speed // creature.options.stand_divisor))
    creature.has_stood_up = True
    creature.lose(PRONE)
