"""Bringing positions of format 1 up to date. That format kept a rule's facts only in the words of a `detail`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tussle.core.grammar import parse_action
from tussle.core.ruleset import Upgrade
from tussle.core.scene import Scene
from tussle.core.state import packed
from tussle.rulesets.common.plans import Plan
from tussle.rulesets.common.timing import READIED

Stored = dict[str, Any]


def stored_effects(position: Stored, *conditions: str) -> Iterator[tuple[str, Stored]]:
    """Each effect of some conditions, with whose it is."""
    for name, body in position["combatants"].items():
        yield from ((name, one) for one in body["effects"] if one["condition"] in conditions and not one["to"])


def from_details(names: Sequence[str], facts_in: Callable[[str], tuple[Any, ...] | None]) -> Upgrade:
    """Gives each of the named conditions and holds the payload that its detail stands for."""

    def upgrade(position: Stored, _: Scene) -> None:
        effects = (effect for _, effect in stored_effects(position, *names))
        for one in (*effects, *(hold for hold in position["holds"] if hold["kind"] in names)):
            one["payload"] = packed(facts_in(one["detail"]) if one["detail"] else None)

    return upgrade


def readied_commands(position: Stored, scene: Scene) -> None:
    for name, effect in stored_effects(position, READIED.name):
        effect["payload"] = packed(Plan.of(parse_action(name, effect["detail"], scene)))
