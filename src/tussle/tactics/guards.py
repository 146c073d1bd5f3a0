"""What a tactic can ask of a creature: the guards after `if=`, and the conditions that pick a target."""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple

from tussle import limits
from tussle.core.creature import Creature
from tussle.core.scene import Scene
from tussle.errors import BadInput
from tussle.spelling import one_of, quoted, slug, whole_number

SELF, TARGET = "self", "target"
_HP, _DISTANCE, _ROUND = "hp", "distance", "round"

_COMPARISON = re.compile(r"([\w-]+)(<=|<|>=|>)(.+)")
_SIGNS = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, ">": operator.gt}

Test = Callable[[Creature], bool]


class Guard(NamedTuple):
    subject: str
    test: Test
    settled_from: int = 1
    """The round from which the round no longer matters to it."""


def read_guard(term: str, actor: str, scene: Scene) -> Guard:
    subject, colon, text = term.removeprefix("!").partition(":")
    if not colon and (compared := _COMPARISON.fullmatch(subject)) and slug(compared[1]) == _ROUND:
        guard = _round_guard(compared[2], whole_number(compared[3]))
    elif not colon or not text:
        forms = "self:CONDITION, !target:CONDITION, target:hp<=10, self:hp<50%, target:distance>1 or round<=2"
        raise BadInput(f"write a guard as {forms}, not {quoted(term)}")
    else:
        guard = Guard(one_of("subject", subject, (SELF, TARGET)), read_test(text, actor, scene))
        if guard.subject == SELF and re.match(f"!*{_DISTANCE}[<>]", text, re.IGNORECASE):
            raise BadInput(f"a distance is to the target: write {TARGET}:{text}")
    return guard._replace(test=_opposite(guard.test)) if term.startswith("!") else guard


def facts(scene: Scene) -> dict[str, Test]:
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


def read_test(text: str, actor: str, scene: Scene) -> Test:
    if text.startswith("!"):
        return _opposite(read_test(text[1:], actor, scene))
    if not (compared := _COMPARISON.fullmatch(text)):
        known = facts(scene)
        return known[one_of("condition", text, known)]
    counters = scene.ruleset.creature.counters
    name, sign = one_of("number", compared[1], [_HP, *counters, _DISTANCE]), compared[2]
    if name == _HP:
        return _hit_points(sign, compared[3])
    holds, number = _SIGNS[sign], whole_number(compared[3])
    if name in counters:
        return lambda creature: bool(holds(creature.counters[name].count(creature), number))
    return lambda creature: bool(holds(creature.find(actor).distance_to(creature), number))


def _opposite(test: Test) -> Test:
    return lambda creature: not test(creature)


def _hit_points(sign: str, amount: str) -> Test:
    """As one threshold, which is the only way that anything may read them."""
    number, is_a_share = whole_number(amount.removesuffix("%")), amount.endswith("%")
    strictly, below = sign in ("<", ">="), sign.startswith("<")
    if not is_a_share:
        return lambda creature: creature.hp_at_most(number - strictly) == below
    if not 0 <= number <= 100:
        raise BadInput(f"a share of hit points is from 0% to 100%, not {amount}")
    return lambda creature: creature.hp_at_most((number * creature.sheet.hp - strictly) // 100) == below


def _round_guard(sign: str, number: int) -> Guard:
    limits.ROUNDS.check(number)
    if number < 1:
        raise BadInput(f"rounds count from 1, not {number}")
    holds = _SIGNS[sign]
    return Guard(SELF, lambda creature: bool(holds(creature.table.round, number)), number + (sign in ("<=", ">")))
