"""A Still Human character sheet."""

from typing import Annotated, Self, cast

from pydantic import Field, model_validator

from tussle.core.fields import ONE_OR_MANY, Count, Formula, Number, between
from tussle.core.sheet import ItemSheet, Sheet
from tussle.core.state import Item
from tussle.core.stats import Statistic
from tussle.dice import Dice
from tussle.errors import BadInput
from tussle.rulesets.common.gear import BODY_TAGS
from tussle.spelling import slug

Points = Annotated[int, between(0, 1000)]  # every amount up to the pool is an option of `ap=` and `parry=`


class Gear(ItemSheet):
    asked_first = ("name", "damage", "base_ap", "hands")
    body_tags = BODY_TAGS

    grip: Annotated[int, between(1, 100)] = Field(1, description="How many hands it takes to use.")
    hardness: Count = Field(0, description="Its DR, which comes off any damage to it.")
    base_ap: Points | None = Field(
        None, description="AP for a base attack with it, or to draw it. Default: its wielder's `unarmed_ap`."
    )
    medium_ap: Points | None = Field(None, description="AP for a medium attack. Without it, it cannot sweep.")
    medium_damage: Formula | None = Field(None, description="Its dice in a medium attack. Default: `damage`.")
    attack_total: Number | None = Field(
        None,
        description="What its owner's sheet prints as a base attack's bonus, its AP included. It wins over `base_ap` "
        "in the roll, and any further AP adds to it.",
    )
    damage_total: Formula | None = Field(
        None,
        description="Its owner's printed damage, such as `1d8+3`, which wins over `damage` and Strength. A medium "
        "attack keeps the printed bonus.",
    )
    defense_bonus: Points = Field(0, description="Added to passive defence while it is held. Makes it a shield.")

    @model_validator(mode="after")
    def _medium_damage_can_be_dealt(self) -> Self:
        if self.medium_damage and (self.medium_ap is None or not (self.damage or self.damage_total)):
            raise BadInput("medium_damage needs both damage and medium_ap")
        return self

    @model_validator(mode="after")
    def _printed_damage_makes_a_weapon(self) -> Self:
        if self.damage or not (printed := self.damage_total):
            return self
        return self.model_copy(update={"damage": Dice(printed.pools) if printed.pools else printed})

    __hash__ = ItemSheet.__hash__


def gear(item: Item) -> Gear:
    return cast("Gear", item.sheet)


class StillHumanSheet(Sheet):
    often_written = dict(Sheet.often_written) | dict.fromkeys(("ac", "armor_class"), "defense")

    printed_from = ("str_bonus",)
    asked_first = ("ap", "defense", "dr", "body", "quickness", "str_bonus", "dex_bonus", "speed")

    items: Annotated[tuple[Gear, ...], ONE_OR_MANY] = Field(
        (), description="What it holds and carries. An item's `hp` is its Structure Points."
    )
    ap: Points = Field(50, description="Attack Pool: the AP that it has each round, to attack and to parry.")
    defense: Number = Field(15, description="Passive defence, without a shield.")
    body: Number = Field(0, description="Body, for Trip, Disarm and Push.")
    quickness: Number = Field(0, description="Quickness, for the same, for initiative and after a failed grab.")
    mind: Number = Field(0, description="Mind, to resist a Taunt.")
    persuasion: Number = Field(0, description="Persuasion, to Taunt.")
    str_bonus: Annotated[int, between(-500, 500)] = Field(
        0, description="Strength bonus, for melee damage, Crushing, Push and holds."
    )
    dex_bonus: Number = Field(0, description="Dexterity bonus, for holds.")
    dr: Count = Field(0, description="Its armour's Damage Reduction.")
    crit_resistance: Count = Field(0, description="Comes off the roll for a critical hit on it.")
    unarmed: Formula = Field(Dice.of(1, 4), description="Unarmed damage dice.")
    unarmed_ap: Points = Field(10, description="AP for an unarmed attack.")

    @property
    def printed_totals(self) -> list[str]:
        return ["items"] * any(item.damage_total for item in self.items)


ATTRIBUTES = [
    Statistic(slug(field), summary, field=field, limits=(-500, 500))
    for field, summary in {
        "body": "Body.",
        "quickness": "Quickness.",
        "mind": "Mind.",
        "persuasion": "Persuasion.",
        "str_bonus": "The Strength bonus.",
        "dex_bonus": "The Dexterity bonus.",
    }.items()
]
