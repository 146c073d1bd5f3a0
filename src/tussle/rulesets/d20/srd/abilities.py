"""The tables that a sheet gives its printed routines, its monster's abilities and its reminders in."""

import re
from collections.abc import Set
from typing import Annotated, Literal, get_args

from pydantic import Field, PlainValidator

from tussle.core.fields import ONE_OR_MANY, Count, Form, Formula, Id, Number, Positive, Slug, Text, read_text, word
from tussle.core.sheet import Size
from tussle.rulesets.d20.srd.items import ExtraDamage
from tussle.spelling import slug

AnySize = Annotated[Size, PlainValidator(Size.read)]
When = Literal["turn", "attacked", "effect", "grapple", "down", "never"]


def _read_alternatives(value: object) -> tuple[frozenset[str], ...]:
    alternatives = re.split(r"\bor\b|,", read_text(value).lower())
    needs = (frozenset(filter(None, map(slug, re.split(r"\band\b", one)))) - {"-"} for one in alternatives)
    return tuple(filter(None, needs))


Qualities = Annotated[tuple[frozenset[str], ...], PlainValidator(_read_alternatives)]
"""Written as `good or cold iron and magic`. Any one of the sets will do."""


def passes(qualities: Set[str], needed: Qualities) -> bool:
    return any(all_of_these <= qualities for all_of_these in needed)


class RoutineEntry(Form):
    item: Id = Field(description="The weapon.")
    bonuses: Annotated[tuple[Number, ...], Field(min_length=1, max_length=50)] = Field(
        description="The printed bonus of each attack with it, such as `[11, 6]`, or `[8, 8]` for two claws."
    )
    damage_total: Formula | None = Field(None, description="Its printed damage here. Default: the item's.")


class Routine(Form):
    attacks: Annotated[tuple[RoutineEntry, ...], ONE_OR_MANY, Field(min_length=1, max_length=30)] = Field(
        description="Each an `item`, its `bonuses`, and a `damage_total` if that is not the item's."
    )


class Reduction(Form):
    dr: Count = Field(description="Comes off the damage of each hit.")
    passed_by: Qualities = Field((), description="What gets past it.")


class SpecialDamage(Form):
    damage: Formula | None = Field(None, description="Its printed damage.")
    damage_type: Slug = Field("", description="Such as `acid`, if it is energy.")
    plus: Annotated[tuple[ExtraDamage, ...], ONE_OR_MANY] = Field((), description="More damage with it.")
    reminders: Annotated[tuple[Text, ...], ONE_OR_MANY] = Field((), description="What else it does. The log names it.")


class Rend(SpecialDamage):
    item: Id = Field(description="The weapon that must hit.")
    hits: Positive = Field(2, description="How often in one turn.")


class Avoidable(SpecialDamage):
    dc: Count = Field(description="Of the Reflex save.")


class Swallow(SpecialDamage):
    ac: Number = Field(description="The Armor Class of its insides.")
    hp: Positive = Field(description="The damage that it takes to cut a way out.")
    size: AnySize | None = Field(None, description="The largest that it can swallow. Default: one size below its own.")


class Reminder(Form):
    name: Text = Field(description="An ability that is not modelled, as the block prints it.")
    when: Annotated[When, word("moment", get_args(When))] = Field(
        "turn",
        description="When the log names it: as its `turn` starts, when it is `attacked`, when an `effect` reaches it, "
        "when a `grapple` with it starts, when it goes `down`, or `never`.",
    )
