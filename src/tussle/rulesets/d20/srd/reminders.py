"""Naming what is not modelled, at the moment that it applies."""

from tussle.core.hooks import turn_starts
from tussle.core.traits import DOWN, Trait
from tussle.rulesets.d20.hooks import has_grappled
from tussle.rulesets.d20.srd.abilities import When
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.hooks import has_been_hurt, is_attacked
from tussle.spelling import listing


def remind(creature: SrdCreature, when: When) -> None:
    if names := [one.name for one in creature.sheet.reminders if one.when == when]:
        creature.table.note(f"Reminder: {creature} has {listing(names)}.")


def _as_its_turn_starts(creature: SrdCreature) -> None:
    if not creature.has(DOWN):
        remind(creature, "turn")


def remind_of_a_hold(holder: SrdCreature, target: SrdCreature) -> None:
    remind(holder, "grapple")
    remind(target, "grapple")


def _in_a_new_grapple(holder: SrdCreature, target: SrdCreature, then: str) -> None:
    if not then:
        remind_of_a_hold(holder, target)


def _if_down(creature: SrdCreature, _: object) -> None:
    if any(one.when == "down" for one in creature.sheet.reminders) and creature.has(DOWN):
        remind(creature, "down")


REMINDERS = (
    Trait(
        "reminders",
        "The log names each of its `reminders` when that applies.",
        on_sheets=lambda sheet: sheet.reminders,
        on={
            turn_starts: _as_its_turn_starts,
            is_attacked: lambda one: remind(one, "attacked"),
            has_been_hurt: _if_down,
        },
        quiet=True,
    ),
    Trait("reminders in a grapple", "Those of either creature.", on={has_grappled: _in_a_new_grapple}),
)
