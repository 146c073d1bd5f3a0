"""Commands that are given now and carried out later."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tussle.core.actions import Command
from tussle.core.creature import Creature
from tussle.core.state import LastingEffect
from tussle.core.traits import Condition
from tussle.dice.pools import Dice, Pool
from tussle.errors import BadInput


class Plan(NamedTuple):
    """A command as plain values, for an effect to carry."""

    action: str
    target: str
    answers: tuple[tuple[str, str], ...]
    typed: tuple[tuple[int, ...], ...]  # its dice, totals and naturals
    bonus: tuple[Any, ...]  # its pools and its flat part
    segment: int = 0  # where a round has several

    @classmethod
    def of(cls, command: Command, segment: int = 0) -> "Plan":
        bonus = (tuple(map(tuple, command.bonus.pools)), command.bonus.flat) if command.bonus else ()
        typed = command.dice, command.totals, command.naturals
        return cls(command.action.id, command.target or "", tuple(command.answers.items()), typed, bonus, segment)

    def command_for(self, actor: Creature) -> Command:
        bonus = Dice(tuple(Pool(*pool) for pool in self.bonus[0]), self.bonus[1]) if self.bonus else None
        dice, totals, naturals = self.typed
        action = actor.ruleset.action[self.action]
        return Command(actor.id, action, self.target or None, dict(self.answers), dice, totals, naturals, bonus)


def plans(creature: Creature, condition: Condition) -> Iterator[tuple[LastingEffect, Plan]]:
    return ((effect, plan) for effect in creature.effects(condition) if (plan := effect.read(Plan)))


def check_complete(command: Command, how: str) -> None:
    """Nobody may be there to ask when its time comes."""
    for key, choice in command.action.choices.items():
        if choice.default is None and key not in command.answers:
            raise BadInput(f"a {how} {command.action} needs {key}=")
    if command.action.aim and not command.target:
        raise BadInput(f"a {how} {command.action} needs its target")
