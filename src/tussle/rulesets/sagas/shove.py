"""Shove, with its walls and its chains of creatures."""

from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell, Heading, Obstacle, Space
from tussle.core.modifiers import Modifier
from tussle.core.movement import along, occupants
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.d20.moving import CHARGE, cannot_run, charge_bonus, engage
from tussle.rulesets.d20.requirements import at_most_one_size_larger
from tussle.rulesets.sagas.conditions import PINNED
from tussle.rulesets.sagas.damage import halved, hurt, unarmed_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.maneuver_check import COUNTER, maneuver_check
from tussle.rulesets.sagas.sheet import Maneuver
from tussle.spelling import counted

DISTANCE = Choice("distance", Kind.NUMBER, "Push how many squares?", default="as far as the margin allows")
FOLLOW = Choice("follow", Kind.FLAG, "Spend a move action to follow?", default="false")


@action(
    cost=STANDARD,
    requires=[at_most_one_size_larger],
    choices=[CHARGE, DISTANCE, FOLLOW, COUNTER],
    rolls="the check, one more for each creature in the way, then the damage to each in turn",
)
def shove(attacker: Fighter, target: Fighter) -> None:
    """Push a target in reach, or at the end of a charge, straight back: a square, and one more for each 5 of
    margin. It takes half your unarmed damage. If a wall cuts the push short, it takes all of it instead, and
    is pinned until its turn starts. Each creature in the way takes another check, at −5 more than the last:
    on a success the whole line goes on, as far as the lesser result allows."""
    run_up = charge_bonus(attacker, engage(attacker, target))
    result = maneuver_check(attacker, target, Maneuver.SHOVE, [run_up])
    if not result.succeeded:
        return
    farthest = 1 + result.steps(attacker.options.margin_step)
    push = _Push(attacker, target, run_up)
    push.go(attacker.choose(DISTANCE, range(farthest, 0, -1)))
    for creature in push.line:
        if creature in push.against_a_wall:
            hurt(creature, unarmed_damage(attacker).total)
            creature.gain(PINNED, creature.next_turn_starts(), source=attacker, detail="against a wall")
        elif creature is target or attacker.options.chained_shove_hurts:
            hurt(creature, halved(attacker, unarmed_damage(attacker)))
    _offer_to_follow(attacker, push.heading, push.line[target].squares)


class _Pushed:
    """Where one creature of the line has got to."""

    def __init__(self, at: Cell) -> None:
        self.at = at
        self.squares = 0


class _Push:
    """A line of creatures sliding away from the attacker, which grows as it runs into more."""

    def __init__(self, attacker: Fighter, target: Fighter, run_up: Modifier) -> None:
        self.attacker, self.run_up = attacker, run_up
        self.heading = attacker.grid.heading(attacker.space, target.space)
        self.line = {target: _Pushed(target.at)}
        self.against_a_wall: list[Fighter] = []

    def go(self, squares: int) -> None:
        while squares and not self._meets_an_obstacle():
            if bystander := self._next_in_the_way():
                squares = min(squares, self._shove_as_well(bystander))
                continue
            for creature, pushed in self.line.items():
                pushed.at, pushed.squares = self._ahead_of(creature), pushed.squares + 1
            squares -= 1
        for creature, pushed in reversed(self.line.items()):
            creature.move_to(pushed.at, f"is pushed {counted(pushed.squares, 'square')}")

    def _ahead_of(self, creature: Fighter) -> Cell:
        return creature.grid.step(self.line[creature].at, self.heading)

    def _meets_an_obstacle(self) -> bool:
        obstacles = {
            creature: creature.grid.obstacle_to(Space(pushed.at, creature.span), self._ahead_of(creature))
            for creature, pushed in self.line.items()
        }
        self.against_a_wall = [creature for creature, met in obstacles.items() if met is Obstacle.WALL]
        return any(obstacles.values())

    def _next_in_the_way(self) -> Fighter | None:
        ignoring = [self.attacker, *self.line]
        in_the_way = (other for one in self.line for other in occupants(one, self._ahead_of(one), ignoring))
        return next(in_the_way, None)

    def _shove_as_well(self, bystander: Fighter) -> int:
        """Roll against a creature in the way. Returns how much farther that result lets the line go."""
        attacker, options = self.attacker, self.attacker.options
        if too_big := at_most_one_size_larger(attacker, bystander):
            attacker.table.note(f"The push stops: {too_big}.")
            return 0
        attacker.table.note(f"{bystander} is in the way.")
        crowd = Modifier("for more creatures", -options.chain_penalty * len(self.line), "chain_penalty")
        result = maneuver_check(attacker, bystander, Maneuver.SHOVE, [self.run_up, crowd])
        if not result.succeeded:
            return 0
        self.line[bystander] = _Pushed(bystander.at)
        return 1 + result.steps(options.margin_step)


def _offer_to_follow(attacker: Fighter, heading: Heading, squares: int) -> None:
    line = [attacker.at]
    for _ in range(squares):
        line.append(attacker.grid.step(line[-1], heading))
    path = along(attacker, line[1:], attacker.speed) if attacker.table.scene.mapped else []
    reason = cannot_run(attacker) or MOVE.shortfall(attacker) or (None if path else "there is nowhere to follow")
    if attacker.wishes(FOLLOW, unless=reason):
        MOVE.pay(attacker)
        attacker.move_to(path[-1], "follows")
