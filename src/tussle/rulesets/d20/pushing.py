"""The geometry of bodily force: pushing a line of creatures, following it, and running through somebody."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Generic

from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell, Heading, Obstacle, Space
from tussle.core.hazards import caught_after, move_along
from tussle.core.movement import along, blocked, occupants
from tussle.errors import Refused
from tussle.rulesets.common.economy import MOVE
from tussle.rulesets.common.walking import run_up
from tussle.rulesets.d20.attacks import C
from tussle.rulesets.d20.creature import D20Creature
from tussle.rulesets.d20.moving import cannot_run
from tussle.spelling import counted

DISTANCE = Choice("distance", Kind.NUMBER, "How many squares?", default="as far as the margin allows")
FOLLOW = Choice("follow", Kind.FLAG, "Spend a move action to follow?", default="false")
AVOID = Choice("avoid", Kind.FLAG, "Step aside and let it through?", default="false", reaction=True)

Carry = Callable[[C, Sequence[Cell], str], None]
"""Takes a creature along a path against its will. The text says how, for the log."""


def slide(creature: D20Creature, path: Sequence[Cell], how: str) -> None:
    """Forced movement that provokes nothing."""
    move_along(creature, path, how)


class Push(Generic[C]):
    """A line of creatures sliding away from the attacker, which may grow as it runs into more."""

    def __init__(self, attacker: C, target: C, carry: Carry[C] = slide) -> None:
        self.attacker, self.target = attacker, target
        self._carry: Carry[C] = carry
        self.heading = attacker.grid.heading(attacker.space, target.space)
        self.line = {target: [target.at]}
        """Everyone who is pushed, with the positions that it passes through."""
        self.against_a_wall: list[C] = []

    @property
    def squares(self) -> int:
        """How far the target has gone."""
        return len(self.line[self.target]) - 1

    def go(self, squares: int, push_as_well: Callable[[C, int], int] = lambda *_: 0) -> None:
        """`push_as_well` takes a creature in the way and the line's length, and gives how far that one can go."""
        while squares and not self._meets_an_obstacle():
            if bystander := self._next_in_the_way():
                if squares := min(squares, push_as_well(bystander, len(self.line))):
                    self.line[bystander] = [bystander.at]
                continue
            for creature, trail in self.line.items():
                trail.append(self._ahead_of(creature))
            squares -= 1
            if any(caught_after(creature, trail[1:]) for creature, trail in self.line.items()):
                break
        for creature, trail in reversed(self.line.items()):
            self._carry(creature, trail[1:], f"is pushed {counted(len(trail) - 1, 'square')}")

    def _ahead_of(self, creature: C) -> Cell:
        return creature.grid.step(self.line[creature][-1], self.heading)

    def _meets_an_obstacle(self) -> bool:
        obstacles = {
            creature: creature.grid.obstacle_to(Space(trail[-1], creature.span), self._ahead_of(creature))
            for creature, trail in self.line.items()
        }
        self.against_a_wall = [creature for creature, met in obstacles.items() if met is Obstacle.WALL]
        return any(obstacles.values())

    def _next_in_the_way(self) -> C | None:
        ignoring = [self.attacker, *self.line]
        return next((other for one in self.line for other in occupants(one, self._ahead_of(one), ignoring)), None)

    def offer_to_follow(self, *, paid_for: bool = False, within: int | None = None) -> None:
        """Let the attacker go with the push: for a move action, unless its movement is `paid_for` already.

        It goes no farther than its speed, or than the movement that it must stay `within`.
        """
        attacker = self.attacker
        path = along(
            attacker, straight(attacker, self.heading, self.squares), attacker.speed if within is None else within
        )
        reason = cannot_run(attacker) or (None if paid_for else MOVE.shortfall(attacker))
        if attacker.wishes(FOLLOW, unless=reason or (None if path else "there is nowhere to follow")):
            if not paid_for:
                MOVE.pay(attacker)
            attacker.walk(path, "follows")


def straight(mover: D20Creature, heading: Heading, squares: int) -> list[Cell]:
    """So many steps in one direction, whatever is in the way."""
    line = [mover.at]
    for _ in range(squares if mover.table.scene.mapped else 0):
        line.append(mover.grid.step(line[-1], heading))
    return line[1:]


def far_side(attacker: C, target: C) -> Cell:
    """The first position past the target, straight through it. `Refused` if there is no way or no room."""
    grid, span = attacker.grid, attacker.span
    # It comes up to the target first, since a heading taken from long reach could pass it by.
    path = [attacker.at, *run_up(attacker, target, 1)]
    heading = grid.heading(Space(path[-1], span), target.space)
    path.append(grid.step(path[-1], heading))
    while not grid.distance(Space(path[-1], span), target.space):
        path.append(grid.step(path[-1], heading))
    for start, to in pairwise(path):
        if reason := blocked(attacker, start, to, ignoring=[target]):
            raise Refused(f"{attacker} cannot get through: {reason}")
    return path[-1]


def steps_aside(target: D20Creature) -> bool:
    """Whether the target of an overrun lets it through."""
    stuck = target.status.disabled_by or target.status.rooted_by
    return target.wishes(AVOID, unless=f"{target} is {stuck[0].name} and cannot step aside" if stuck else None)
