"""What actions cost. A turn has a standard, a move and a swift action, each of which can pay for a lesser."""

from typing import NamedTuple

from tussle.core.remarks import Paid
from tussle.errors import Refused
from tussle.rulesets.d20.creature import D20Creature

_ALL = ("standard", "move", "swift")


class ActionCost(NamedTuple):
    name: str
    payable_by: tuple[str, ...]  # one of these must be left, and the first such is spent
    needs_all: bool = False
    takes_all: bool = False

    def shortfall(self, creature: D20Creature) -> str | None:
        left = [getattr(creature, action) for action in self.payable_by]
        if all(left) if self.needs_all else any(left):
            return None
        return f"that takes {self.name}, and {creature} has {_left(creature)} left"

    def pay(self, creature: D20Creature) -> None:
        if reason := self.shortfall(creature):
            raise Refused(reason)
        used = next(action for action in self.payable_by if getattr(creature, action))
        for action in _ALL if self.takes_all else (used,):
            setattr(creature, action, 0)
        creature.table.log(Paid(creature.id, self.name))

    def __str__(self) -> str:
        return self.name


def _left(creature: D20Creature) -> str:
    left = creature.actions_left
    return f"only its {' and '.join(left)} action{'s' * (len(left) > 1)}" if left else "no actions"


FREE = "a free action"
SWIFT = ActionCost("a swift action", ("swift", "move", "standard"))
MOVE = ActionCost("a move action", ("move", "standard"))
STANDARD = ActionCost("a standard action", ("standard",))
FULL_ROUND = ActionCost("a full-round action", _ALL, needs_all=True, takes_all=True)
