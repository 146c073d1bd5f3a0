"""The fields and options of every d20 game."""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, PlainValidator, model_validator

from tussle.core.fields import ONE_OR_MANY, Count, Distance, Flag, Form, Formula, Number, Options
from tussle.core.modifiers import Modifier
from tussle.core.sheet import ItemSheet, Sheet
from tussle.dice import Dice
from tussle.errors import BadInput
from tussle.rulesets.common.gear import BODY_TAGS
from tussle.spelling import plain, whole_number


class Ability(Enum):
    STR = "Strength"
    DEX = "Dexterity"
    CON = "Constitution"
    WIS = "Wisdom"

    __hash__ = object.__hash__  # looked up for every roll, and an Enum's own is slow


def _read_score(value: object) -> int | None:
    if isinstance(value, str) and plain(value).strip("-") in ("none", ""):
        return None
    if (score := whole_number(value)) < 0:
        raise BadInput(f"must be at least 0, not {score}")
    return score


Score = Annotated[int | None, PlainValidator(_read_score)]


class D20Item(ItemSheet):
    asked_first = ("name", "attack_total", "damage", "hands")
    body_tags = BODY_TAGS

    attack_total: Number | None = Field(
        None, description="Its owner's printed attack bonus with it, which wins over the formula."
    )
    damage_total: Formula | None = Field(
        None, description="Its owner's printed damage with it, such as `1d8+3`, which wins over the formula."
    )

    fastening: Count | None = Field(
        None, description="When fastened, what it adds to the defence against a theft. Default: `fastened_bonus`."
    )

    @model_validator(mode="after")
    def _printed_damage_makes_a_weapon(self) -> Self:
        if self.damage_total and not self.damage:
            dice = Dice(self.damage_total.pools) if self.damage_total.pools else self.damage_total
            return self.model_copy(update={"damage": dice})
        return self

    __hash__ = ItemSheet.__hash__


class D20Sheet(Sheet):
    printed_from: ClassVar[Sequence[str]] = (
        "bab",
        "strength",
        "dexterity",
        "constitution",
        "wisdom",
        "size",
        "legs",
        "feats",
    )

    items: Annotated[tuple[D20Item, ...], ONE_OR_MANY] = Field((), description="What it holds and carries.")
    bab: Number = Field(0, description="Base attack bonus.")
    strength: Score = Field(10, alias="str", description='Strength score. An ability that it lacks is `"none"`.')
    dexterity: Score = Field(10, alias="dex", description="Dexterity score.")
    constitution: Score = Field(10, alias="con", description="Constitution score.")
    wisdom: Score = Field(10, alias="wis", description="Wisdom score.")
    dr: Count = Field(0, description="Comes off the damage of each hit.")
    unarmed: Formula | None = Field(None, description="Unarmed damage dice. Default: by size.")
    flying: Flag = Field(False, description="A flying creature cannot be tripped.")

    @property
    def printed_totals(self) -> list[str]:
        """Its weapons' totals were printed together."""
        return ["items"] * any(item.attack_total is not None or item.damage_total for item in self.items)

    @cached_property
    def ability_modifiers(self) -> dict[Ability, Modifier]:
        """One that a creature lacks altogether counts as +0."""
        scores = {ability: getattr(self, ability.value.lower()) for ability in Ability}
        return {
            one: Modifier(one.value, 0 if score is None else ability_modifier(score)) for one, score in scores.items()
        }

    def modifier(self, ability: Ability) -> int:
        return self.ability_modifiers[ability].value


class D20Options(Options):
    crawl_speed: Distance = Field(1, description="Squares that a prone creature can move in an action.")
    charge_bonus: Number = Field(2, description="Added to the roll at the end of a charge.")
    prone_modifier: Number = Field(
        4, description="Comes off a prone creature's melee attacks, and works for those against it."
    )
    aid_bonus: Number = Field(2, description="What each helper adds.")


def ability_modifier(score: int) -> int:
    return score // 2 - 5


def restated(form: type[Form], name: str, default: object) -> Any:
    """A field of the family's, with one game's own default."""
    return Field(default, description=form.model_fields[name].description)
