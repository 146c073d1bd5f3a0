"""The fields and options of every d20 game."""

from enum import Enum
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, model_validator

from tussle.core.fields import ONE_OR_MANY, Count, Distance, Flag, Form, Formula, Number, Options
from tussle.core.sheet import ItemSheet, Sheet
from tussle.dice import Dice
from tussle.errors import BadInput
from tussle.spelling import plain, slug, whole_number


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
    def opportunities(self) -> int:
        """Attacks of opportunity in a round."""
        return 1

    def knows(self, feat: str) -> bool:
        return bool(self.feats) and slug(feat) in self.feat_slugs

    def modifier(self, ability: Ability) -> int:
        """An ability's modifier. One that a creature lacks altogether counts as +0."""
        score: int | None = getattr(self, ability.value.lower())
        return 0 if score is None else ability_modifier(score)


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
