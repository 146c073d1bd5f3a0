"""Tactics: commands without the actor, in order of preference, with selectors and guards."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tussle.core.actions import FOE, Aim, Command, Cost
from tussle.core.choices import Kind
from tussle.core.creature import Creature
from tussle.core.grammar import parse_action
from tussle.core.scene import Scene
from tussle.core.traits import DOWN
from tussle.errors import BadInput, located
from tussle.spelling import one_of, quoted, slug, whole_number
from tussle.tactics.approach import approach

APPROACH = "approach"
_SUBJECTS = ("self", "target")

Test = Callable[[Creature], bool]
Selector = Callable[[Creature, Sequence[Creature]], Creature | None]


class Lookups:
    """What the lines of a tactic ask at one moment. Most ask the same things, so each is found out once."""

    def __init__(self, actor: Creature) -> None:
        self.actor = actor
        self._affords: dict[int, bool] = {}
        self._picks: dict[object, Creature | None] = {}

    def affords(self, cost: Cost | str) -> bool:
        if id(cost) not in self._affords:
            self._affords[id(cost)] = isinstance(cost, str) or not cost.shortfall(self.actor)
        return self._affords[id(cost)]

    def picks(self, selector: Selector, aim: Aim) -> Creature | None:
        if (key := (selector, aim.candidates)) not in self._picks:
            self._picks[key] = selector(self.actor, aim.candidates(self.actor))
        return self._picks[key]


class TacticLine(NamedTuple):
    """One line of a tactic."""

    text: str
    command: Command | None  # None for `approach`
    selector: Selector
    own_guards: Sequence[Test]
    target_guards: Sequence[Test]

    def for_(self, lookups: Lookups) -> Command | None:
        """The command that this comes to now, if it is affordable, its guards pass and it has somebody to aim at."""
        actor = lookups.actor
        command = self.command
        if not (lookups.affords(command.action.cost) if command else actor.can_still_move):
            return None
        if self.own_guards and not all(test(actor) for test in self.own_guards):
            return None
        if command and not command.action.aim and not self.target_guards:
            return command
        aim = (command.action.aim if command else None) or FOE
        if (target := lookups.picks(self.selector, aim)) is None:
            return None
        if self.target_guards and not all(test(target) for test in self.target_guards):
            return None
        if not command:
            return approach(actor, target)
        if command.target or not command.action.aim:
            return command
        return Command(command.actor, command.action, target.id, *command[3:])

    @property
    def names_a_cell(self) -> bool:
        choices = self.command.action.choices if self.command else {}
        return any(
            choices[key].kind in (Kind.CELL, Kind.COMMAND) for key in (self.command.answers if self.command else ())
        )


def tactic_of(actor: str, lines: Sequence[str], scene: Scene) -> list[TacticLine]:
    plans = []
    for text in lines:
        with located(f"combatant '{actor}': tactic {quoted(text)}"):
            plans.append(parse_plan(text, actor, scene))
    return plans


def parse_plan(text: str, actor: str, scene: Scene) -> TacticLine:
    words = re.sub(r"\s*(<=|>=|[=,:<>])\s*", r"\1", text).split()
    guards = [_guard(term, scene) for word in words if slug(word).startswith("if=") for term in word[3:].split(",")]
    own, on_target = ([test for about, test in guards if about == subject] for subject in _SUBJECTS)
    verb, *rest = [word for word in words if not slug(word).startswith("if=")]
    action = scene.ruleset.action.get(slug(verb))
    selector: Selector = nearest
    if rest and "=" not in rest[0] and (action is None or action.aim):
        named = rest[0].split(",")
        selector = _selector(named[0], scene)
        rest = rest if len(named) > 1 else rest[1:]
    if slug(verb) == APPROACH and action is None:
        if rest:
            raise BadInput("approach takes only a target and if=")
        return TacticLine(text, None, selector, own, on_target)
    return TacticLine(text, parse_action(actor, " ".join([verb, *rest]), scene), selector, own, on_target)


def _standing_first(candidates: Sequence[Creature]) -> Sequence[Creature]:
    return candidates if len(candidates) < 2 else [one for one in candidates if not one.has(DOWN)] or candidates


def nearest(actor: Creature, candidates: Sequence[Creature]) -> Creature | None:
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    return min(_standing_first(candidates), key=actor.distance_to)


def _farthest(actor: Creature, candidates: Sequence[Creature]) -> Creature | None:
    return max(_standing_first(candidates), key=actor.distance_to, default=None)


def _weakest(actor: Creature, candidates: Sequence[Creature]) -> Creature | None:
    """Whoever has the fewest hit points left, found by thresholds as any rule must. The nearer wins a tie."""
    left = sorted(_standing_first(candidates), key=actor.distance_to)
    least, most = 0, max((one.sheet.hp for one in left), default=0)
    while len(left) > 1 and least < most:
        middle = (least + most) // 2
        if below := [one for one in left if one.hp_at_most(middle, less_nonlethal=True)]:
            left, most = below, middle
        else:
            least = middle + 1
    return next(iter(left), None)


_SELECTORS: dict[str, Selector] = {"nearest": nearest, "farthest": _farthest, "weakest": _weakest}


def _selector(word: str, scene: Scene) -> Selector:
    """A combatant, a way to pick one, or a condition that the nearest must have (with `!`, must lack)."""
    known = [*scene.seats, *_SELECTORS, *_facts(scene)]
    name = one_of("target", word.removeprefix("!"), known)
    if name in scene.seats:
        return lambda actor, _: actor.find(name)
    if name in _SELECTORS:
        return _SELECTORS[name]
    test = _test(word, scene)
    return lambda actor, candidates: nearest(actor, [one for one in candidates if test(one)])


def _facts(scene: Scene) -> dict[str, Test]:
    def having(name: str) -> Test:
        return lambda creature: name in creature.status.keys

    return {
        **{name: having(name) for name in scene.ruleset.condition},
        "armed": lambda creature: any(
            item.sheet.damage and (item.hands or item.part_of_body) for item in creature.items
        ),
        "holding": lambda creature: bool(creature.holding),
        "held": lambda creature: bool(creature.holders),
    }


_COMPARISONS = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt}


def _test(text: str, scene: Scene) -> Test:
    if text.startswith("!"):
        opposite = _test(text[1:], scene)
        return lambda creature: not opposite(creature)
    if not (compared := re.fullmatch(r"([\w-]+)(<=|<|>=|>)(.+)", text)):
        facts = _facts(scene)
        return facts[one_of("condition", text, facts)]
    name = one_of("number", compared[1], ["hp", *scene.ruleset.creature.counters])
    sign, number = compared[2], whole_number(compared[3])
    if name == "hp":
        threshold = number if sign in ("<=", ">") else number - 1
        return lambda creature: creature.hp_at_most(threshold) == sign.startswith("<")
    return lambda creature: bool(_COMPARISONS[sign](creature.counters[name].count(creature), number))


def _guard(term: str, scene: Scene) -> tuple[str, Test]:
    negated = "!" * term.startswith("!")
    subject, colon, test = term.removeprefix("!").partition(":")
    if not colon or not test:
        raise BadInput(f"write a guard as self:CONDITION, !target:CONDITION or target:hp<=10, not {quoted(term)}")
    return one_of("subject", subject, _SUBJECTS), _test(negated + test, scene)
