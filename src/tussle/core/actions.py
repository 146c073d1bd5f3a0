"""Actions as a ruleset declares them, and the commands that call for them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from tussle.core.choices import Choice
from tussle.core.declarations import FUNCTION, expect_list
from tussle.dice import Dice

if TYPE_CHECKING:
    from tussle.core.creature import Creature
    from tussle.core.traits import Condition
Rule = Callable[..., None]
"""Takes the actor and, if the action has one, the target. It may raise `Refused` until it rolls a die."""

Requirement = Callable[..., str | None]
"""Takes what the rule takes, and gives the reason to refuse, if any. Its docstring is its reference entry."""


def why_not(requirement: Requirement, *creatures: Any) -> str | None:
    """Why a requirement is not met, if it is not. `if in_reach(a, b)` would read as the opposite of what it tests."""
    return requirement(*creatures)


class Foiled(Exception):
    """Ends an action that has begun and can no longer be finished, as when an attack of opportunity fells the actor."""


@runtime_checkable
class Cost(Protocol):
    @property
    def payable_by(self) -> Sequence[str]:
        """The counters that it draws on. A game that lacks any of them cannot use it."""

    def shortfall(self, creature: Any) -> str | None:
        """Why it cannot be paid, if it cannot."""

    def pay(self, creature: Any) -> None:
        """Spend it, or raise `Refused`."""


class AtLeast(NamedTuple):
    """A cost that varies, which the rule pays itself. Knowing the least saves trying what cannot be afforded."""

    least: Cost
    text: str

    @property
    def payable_by(self) -> Sequence[str]:
        return self.least.payable_by

    def shortfall(self, creature: Creature) -> str | None:
        return self.least.shortfall(creature)

    def pay(self, creature: Creature) -> None:
        """Nothing as yet."""

    def __str__(self) -> str:
        return self.text


class Role(StrEnum):
    """What an action is for, so that no layer above the rules needs to know its name."""

    STRIKE = "strike"  # the plain way to deal damage
    MANEUVER = "maneuver"
    UPKEEP = "upkeep"  # keeps a hold, or gives it up
    RECOVERY = "recovery"  # gets rid of a hold or a condition
    MOVEMENT = "movement"  # the first such of a game is its plain walk
    POWER = "power"  # is whatever its keys say
    TIMING = "timing"  # changes when something is done
    HOUSEKEEPING = "housekeeping"


class Source(StrEnum):
    """Where an item is taken in hand from."""

    GROUND = "ground"
    CARRIED = "carried"


class Aim(NamedTuple):
    """Whom an action is usually aimed at. The menu offers these; a command may name anyone."""

    name: str
    candidates: Callable[[Any], Sequence[Creature]]
    most: int = 1  # if more, a command lists them with commas, and the rule gets them all
    anyone: bool = False  # a command may also name the actor, or nobody


FOE = Aim("TARGET", lambda actor: actor.enemies)
ALLY = Aim("ALLY", lambda actor: actor.allies)
HELD = Aim("TARGET", lambda actor: actor.holding)
HOLDER = Aim("HOLDER", lambda actor: actor.holders)


@dataclass(frozen=True, eq=False)
class Action:
    id: str
    description: str
    rule: Rule
    cost: Cost | str
    aim: Aim | None
    subject: Choice | None
    requires: Sequence[Requirement]
    choices: Mapping[str, Choice]
    despite: Sequence[Condition]
    rolls: str
    any_turn: bool
    declared_role: Role | None = None
    presets: Callable[[Any], Sequence[tuple[Aim | None, Mapping[str, str]]]] | None = None
    """The actor's own versions of it, each with its aim and its keys. The menu offers these in its place."""

    sets_off: Condition | None = None
    """The condition that holds a command back until this action, which a table then offers on anybody's turn."""

    takes_from: Source | None = None
    """If it takes the item that is its subject in hand: from where. This is how a tactic's `rearm` finds it."""

    @property
    def name(self) -> str:
        return self.id

    @property
    def role(self) -> Role:
        return self.declared_role or (Role.MANEUVER if self.aim else Role.HOUSEKEEPING)

    @property
    def usage(self) -> str:
        subject = self.subject.kind.value if self.subject else self.aim.name if self.aim else ""
        return f"{self.id} {subject}".strip()

    def obstacle(self, *creatures: Creature) -> str | None:
        """The first requirement that the actor and its target do not meet."""
        for requirement in self.requires:
            if reason := requirement(*creatures):
                return reason
        return None

    def __str__(self) -> str:
        return self.id


def action(
    *,
    cost: Cost | str,
    aim: Aim | None = FOE,
    subject: Choice | None = None,
    requires: Sequence[Requirement] = (),
    choices: Sequence[Choice] = (),
    despite: Sequence[Condition] = (),
    rolls: str = "",
    any_turn: bool = False,
    role: Role | None = None,
    takes_from: Source | None = None,
) -> Callable[[Rule], Action]:
    """Declare a rule as an action, named after its function and described by its docstring.

    cost: what it takes. Text only describes a cost that varies, which the rule then pays itself.
    subject: a choice that a command gives in place of a target, as in `draw knife`.
    despite: disabling conditions in which it can still be used.
    rolls: the order of its dice, in words.
    any_turn: it can be taken on somebody else's turn.
    role: what it is for. By default a maneuver or, if it has no target, housekeeping.
    takes_from: where its subject comes from, if it takes that item in hand.
    """
    from tussle.core.traits import Condition  # which itself lists actions

    def declare(rule: Rule) -> Action:
        name = rule.__name__.strip("_").replace("_", "-")
        given = SimpleNamespace(name=name, requires=requires, choices=choices, despite=despite)
        expect_list(given, "requires", FUNCTION)
        expect_list(given, "choices", Choice)
        expect_list(given, "despite", Condition)
        keys = {choice.name: choice for choice in ([subject, *choices] if subject else choices)}
        description = " ".join((inspect.getdoc(rule) or "").split())
        return Action(
            name,
            description,
            rule,
            cost,
            None if subject else aim,
            subject,
            requires,
            keys,
            despite,
            rolls,
            any_turn,
            role,
            takes_from=takes_from,
        )

    return declare


class Command(NamedTuple):
    """An action, who takes it, and whatever was said beforehand about its choices and dice."""

    actor: str | None  # None stands for whoever's turn it is
    action: Action
    target: str | None = None
    answers: Mapping[str, str] = {}
    dice: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    naturals: tuple[int, ...] = ()
    bonus: Dice | None = None  # added to the actor's first roll
    dice_for: str | None = None  # the only creature whose rolls take the typed numbers
    skips_the_down: bool = False  # for `next`

    def __str__(self) -> str:
        answers = dict(self.answers)
        subject = answers.pop(self.action.subject.name, None) if self.action.subject else self.target
        numbers = {"dice": self.dice, "totals": self.totals, "natural": self.naturals}
        answers |= {key: ",".join(map(str, values)) for key, values in numbers.items() if values}
        answers |= {"bonus": str(self.bonus)} if self.bonus else {}
        answers |= {"dice-for": self.dice_for} if self.dice_for else {}
        answers |= {"skip": "down"} if self.skips_the_down else {}
        keys = (f"{key}={value}" for key, value in answers.items())
        return " ".join(filter(None, [self.actor, self.action.id, subject, *keys]))


class Interruption(NamedTuple):
    """A rule that comes before a legal command, which goes ahead afterwards if it still can.

    Both functions take the actor and the command.
    """

    when: Callable[[Any, Command], bool]
    rule: Callable[[Any, Command], None]
