"""Counting a deed toward what a turn allows, where the deed's own rule does not: an effect, or a readied command."""

from collections.abc import Iterable, Sequence

from tussle.core.actions import Requirement
from tussle.errors import Refused
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.holds import may_choke, may_crush, may_struggle
from tussle.rulesets.still_human.restraint import (
    free_to_attack,
    has_not_attacked,
    heeds_taunts,
    may_push,
    pushes_its_holder,
)
from tussle.rulesets.still_human.taunting import first_taunt

_COUNTED_IN: dict[Requirement, str | None] = {
    free_to_attack: "has_attacked",
    first_taunt: "has_taunted",
    may_struggle: "escapes",
    may_push: "escapes",
    may_crush: "crushes",
    may_choke: "has_choked",
    has_not_attacked: None,
    heeds_taunts: None,
}
"""Each requirement that is about the turn, with the counter that a deed which meets it adds to."""


def count_toward_the_turn(actor: Fighter, requirements: Iterable[Requirement], targets: Sequence[Fighter]) -> None:
    """`Refused` if what it has done in this turn rules out a deed that has these requirements."""
    limits = [one for one in requirements if one in _COUNTED_IN]
    if not pushes_its_holder(actor, *targets) and may_push in limits:
        limits.remove(may_push)
    if reason := next(filter(None, (limit(actor, *targets) for limit in limits)), None):
        raise Refused(reason)
    for counter in filter(None, map(_COUNTED_IN.get, limits)):
        setattr(actor, counter, getattr(actor, counter) + 1)
