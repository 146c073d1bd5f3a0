"""Readying, in a game that has no standard action: what is left of the turn stands in for one."""

from tussle.rulesets.common.timing import timing_actions
from tussle.rulesets.still_human.fighter import Fighter


class TheRestOfTheTurn:
    payable_by = ("ap", "movement")

    def shortfall(self, fighter: Fighter) -> str | None:
        return fighter.cannot_afford(1)

    def pay(self, fighter: Fighter) -> None:
        fighter.readied_ap, fighter.readied_movement = fighter.ap, fighter.movement
        fighter.spend(max(fighter.ap, 1), ", set aside")
        fighter.movement = 0

    def __str__(self) -> str:
        return "your remaining AP and movement, which the command then draws on"


def _give_back(fighter: Fighter) -> None:
    fighter.ap, fighter.movement = fighter.readied_ap, fighter.readied_movement
    fighter.readied_ap = fighter.readied_movement = 0


_ONCE_A_TURN = [name for name, counter in Fighter.counters.items() if counter.renewed and counter.start == 0]

ACTIONS = timing_actions(moves_place=False, cost=TheRestOfTheTurn(), give_back=_give_back, once_a_turn=_ONCE_A_TURN)
