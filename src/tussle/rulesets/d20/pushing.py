"""The geometry of bodily force: pushing a line of creatures, and following it."""

from collections.abc import Callable, Collection
from typing import Generic

from tussle.core.choices import Choice, Kind
from tussle.core.forcing import straight
from tussle.core.grid import Cell, Obstacle, Space
from tussle.core.hazards import caught_after
from tussle.core.movement import along, company, in_the_way, with_room_to_stop
from tussle.errors import Evident
from tussle.rulesets.d20.attacks import C
from tussle.rulesets.d20.hooks import move_by_force
from tussle.rulesets.d20.moving import cannot_run
from tussle.spelling import counted

DISTANCE = Choice("distance", Kind.NUMBER, "How many squares?", default="as far as the margin allows")
FOLLOW = Choice("follow", Kind.FLAG, "Follow, with the movement that you have left?", default="false")


def has_room_behind(attacker: C, target: C, ignoring: Collection[C] = ()) -> bool:
    """Whether nothing can keep a push from moving the target. Without a map, nothing does."""
    behind = straight(target, attacker.grid.heading(attacker.space, target.space), 1)
    return not attacker.table.scene.mapped or bool(along(target, behind, ignoring=ignoring))


class Push(Generic[C]):
    """A line of creatures sliding away from the attacker, which may grow as it runs into more."""

    def __init__(self, attacker: C, target: C, maneuver: str = "") -> None:
        self.attacker, self.target, self._maneuver = attacker, target, maneuver
        self.heading = attacker.grid.heading(attacker.space, target.space)
        self.line = {target: [target.at]}
        """Everyone who is pushed, with the positions that it passes through."""
        self.against_a_wall: list[C] = []
        self._passable = company(target)[1:]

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
        if not self.squares and self.attacker.table.scene.mapped:
            self.attacker.table.note(Evident(f"There is no room to push {self.target}."))
        for creature, trail in reversed(self.line.items()):
            move_by_force(
                self.attacker, self._maneuver, creature, trail[1:], f"is pushed {counted(len(trail) - 1, 'square')}"
            )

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
        return next((other for one in self.line for other in in_the_way(one, self._ahead_of(one), ignoring)), None)

    def offer_to_follow(self) -> None:
        """Let the attacker go with the push, as far as the movement that it has left allows."""
        attacker = self.attacker
        path = along(attacker, straight(attacker, self.heading, self.squares), attacker.movement_left, self._passable)
        path = with_room_to_stop(attacker, path)
        no_way = "there is nowhere to follow" if attacker.movement_left else f"{attacker} has no movement left"
        if attacker.wishes(FOLLOW, unless=cannot_run(attacker) or (None if path else no_way)):
            attacker.use_movement(path)
            attacker.walk(path, "follows")
