"""An Elemental D6 character sheet."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tussle import limits
from tussle.core.fields import ONE_OR_MANY, Flag, Form, Formula, Hint, Id, Positive, Slug, Text, between
from tussle.core.sheet import ItemSheet, Sheet
from tussle.core.state import Item
from tussle.dice import Dice
from tussle.errors import BadInput, located
from tussle.rulesets.common.gear import BODY_TAGS
from tussle.spelling import listing, one_of, slug


def only_d6(formula: Dice) -> Dice:
    if any(pool != (pool.number, 6, 1, 0, 0, 0) for pool in formula.pools):
        raise BadInput(f"an attack or defence is a number plus plain d6s, such as 4+2d6, not {formula}")
    return formula


def _named(value: object) -> object:
    return value if isinstance(value, dict) else {"defense": value}


Score = Annotated[Formula, AfterValidator(only_d6)]


class Attack(Form):
    asked_first = ("id", "attack", "damage", "range", "item")

    id: Id = Field(description="Its name for `with=`.")
    attack: Annotated[Score, Hint("4+2d6")] = Field(
        description="Its formula, such as `4+2d6`: the number, plus 1 for each die of 4 or more."
    )
    damage: Annotated[Formula, Hint("1d6+2")] = Field(description="Its damage, summed.")
    type: Text = Field("", description="Its type of damage.")
    range: Positive = Field(1, description="Hexes. Above 1, it is a ranged attack.")
    selective: Flag = Field(True, description="It can pick its target, as a maneuver needs.")
    item: Annotated[Id | None, Hint(namesake_in="items")] = Field(
        None, description="An item that must be held, and unbroken, to use it."
    )

    @property
    def ranged(self) -> bool:
        return self.range > 1

    def uses(self, item: Item) -> bool:
        return self.item is not None and slug(item.sheet.id) == slug(self.item)


class ElementalItem(ItemSheet):
    asked_first = ("name", "hp", "hands")
    body_tags = BODY_TAGS

    profession: Slug = Field("", description="The craft that repairs it.")

    __hash__ = ItemSheet.__hash__


class ElementalSheet(Sheet):
    often_written = dict(Sheet.often_written) | dict.fromkeys(("ac", "armor_class"), "defense")
    asked_first = ("str", "speed", "defense", "attacks")

    items: Annotated[tuple[ElementalItem, ...], ONE_OR_MANY] = Field((), description="What it holds and carries.")
    attacks: Annotated[tuple[Attack, ...], ONE_OR_MANY] = Field(description="What it can attack with.")
    defense: Annotated[dict[Id, Score], BeforeValidator(_named), Hint("3+4d6, or dodge = 3+4d6, block = 4+1d6")] = (
        Field(description="A formula, or a table of named ones.")
    )
    strength: Annotated[int, between(0, limits.DICE.most)] = Field(
        3, alias="str", description="Dice in a Strength check."
    )
    professions: Annotated[tuple[Slug, ...], ONE_OR_MANY] = Field((), description="Its crafts, for `repair`.")

    @property
    def names(self) -> list[str]:
        return [*super().names, *(attack.id for attack in self.attacks), *self.defense]

    @property
    def answers(self) -> dict[str, list[str]]:
        return {"with": [attack.id for attack in self.attacks]}

    def ignored(self) -> Iterator[str]:
        for item in self.items:
            if idle := [key for key in ("damage", "range", "reach", "light") if getattr(item, key)]:
                yield (
                    f"the {listing(idle)} of {self.id}'s {item.id} {'has' if len(idle) == 1 else 'have'} no effect in "
                    f'elemental-d6: a weapon\'s numbers go on one of its attacks, with item = "{item.id}"'
                )

    @model_validator(mode="after")
    def _can_fight(self) -> Self:
        if not self.defense:
            raise BadInput("defense: there must be at least one")
        if len({slug(attack.id) for attack in self.attacks}) < len(self.attacks):
            raise BadInput("attacks: two have the same id")
        return self

    def check_against(self, names: list[str]) -> None:
        for attack in self.attacks:
            with located(f"attacks '{attack.id}'"):
                if attack.item:  # it may be one that somebody else starts with
                    one_of("item", attack.item, names)
