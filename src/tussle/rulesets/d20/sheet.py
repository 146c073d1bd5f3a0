"""The fields and options of every d20 game."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tussle.core.fields import ONE_OR_MANY, Count, Distance, Formula, Number, Options
from tussle.core.sheet import ItemSheet, Sheet
from tussle.dice import Dice


class D20Item(ItemSheet):
    attack_total: Number | None = Field(
        None, description="Its owner's printed attack bonus with it, which wins over the formula."
    )
    damage_total: Formula | None = Field(
        None, description="Its owner's printed damage with it, such as `1d8+3`, which wins over the formula."
    )

    @model_validator(mode="after")
    def _printed_damage_makes_a_weapon(self) -> Self:
        if self.damage_total and not self.damage:
            dice = Dice(self.damage_total.pools) if self.damage_total.pools else self.damage_total
            return self.model_copy(update={"damage": dice})
        return self

    __hash__ = ItemSheet.__hash__


class D20Sheet(Sheet):
    items: Annotated[tuple[D20Item, ...], ONE_OR_MANY] = Field((), description="What it holds and carries.")
    bab: Number = Field(0, description="Base attack bonus.")
    strength: Count = Field(10, alias="str", description="Strength score.")
    dexterity: Count = Field(10, alias="dex", description="Dexterity score.")
    constitution: Count = Field(10, alias="con", description="Constitution score.")
    wisdom: Count = Field(10, alias="wis", description="Wisdom score.")
    dr: Count = Field(0, description="Comes off the damage of each hit.")
    unarmed: Formula | None = Field(None, description="Unarmed damage dice. Default: by size.")


class D20Options(Options):
    crawl_speed: Distance = Field(1, description="Squares that a prone creature can move in an action.")
    charge_bonus: Number = Field(2, description="Added to the roll at the end of a charge.")
    aid_bonus: Number = Field(2, description="What each helper adds.")
    extra_leg_bonus: Number = Field(2, description="Added to the defence against Trip and Overrun per leg past two.")


def ability_modifier(score: int) -> int:
    return score // 2 - 5
