"""The fields of an item in 3.5 and Pathfinder."""

from typing import Annotated, Literal, Self, cast, get_args

from pydantic import Field, model_validator

from tussle.core.fields import ONE_OR_MANY, Distance, Flag, Form, Formula, Hint, Slug, Text, between, word
from tussle.core.powers import Impact
from tussle.errors import BadInput
from tussle.rulesets.d20.sheet import D20Item
from tussle.rulesets.d20.weapons import Weapon

Share = Literal["none", "half", "full", "one-and-a-half"]

ITEMS_HELP = (
    "What it holds and carries. Tags with an effect: `natural`, `unarmed`, `spikes`, `reach`, `finesse`, `thrown`, "
    "`trip`, `disarm`, `nonlethal`, `bow`, `composite`, `sling`, `rake`, `swarm`, `ghost-touch`, and whatever can pass "
    "damage reduction."
)


class ExtraDamage(Form):
    damage: Formula = Field(description="Its dice.")
    damage_type: Slug = Field("", description="Such as `fire`. Without one it counts as part of the blow.")


class SrdItem(D20Item):
    threat: Annotated[int, between(2, 20)] = Field(20, description="The least natural roll that threatens a critical.")
    multiplier: Annotated[int, between(1, 10)] = Field(2, description="How many times a critical rolls its damage.")
    deadly: Flag = Field(False, description="A deadly method, such as a grenade or a contact poison, for `capture`.")
    effect: Impact | None = Field(
        None,
        description="What a `deadly` item does when a coup de grace delivers it, with the keys of the `effect` action: "
        '`{ save = "fortitude", dc = 20, damage = "3d6" }`.',
    )
    touch: Flag = Field(False, description="An attack with it need only touch, as with a contact poison.")
    count: Annotated[int, between(1, 15)] = Field(1, description="Attacks with a natural weapon in a full attack.")
    secondary: Flag = Field(False, description="A secondary natural weapon: −5 to attack, and half Strength.")

    enhancement: Annotated[int, between(0, 20)] = Field(
        0, description="A magic weapon's bonus. Printed totals hold it already."
    )
    strength: Annotated[Share, word("share of Strength", get_args(Share))] | None = Field(
        None,
        description="Its damage's Strength: `none`, `half`, `full` or `one-and-a-half`. Default: by the rules.",
    )
    damage_type: Slug = Field(
        "", description="Such as `fire`, if its damage is energy, which damage reduction does not stop."
    )
    plus: Annotated[tuple[ExtraDamage, ...], ONE_OR_MANY] = Field(
        (), description="More damage on each hit, which no critical multiplies."
    )
    charge_damage: Formula | None = Field(
        None, description="Its damage at the end of a charge, with a powerful charge."
    )
    grab: Flag = Field(False, description="A hit with it allows a free grapple. The tag `grab` says the same.")
    trip: Flag = Field(
        False, description="A hit with it allows a free trip. On a natural weapon, the tag `trip` says the same."
    )
    attach: Flag = Field(False, description="A hit with it latches on, with no check.")
    push: Distance = Field(0, description="A hit with it allows a free check to push the target so many squares.")
    pull: Distance = Field(0, description="A hit with it allows a free check to pull the target so many squares.")
    reminders: Annotated[tuple[Text, ...], ONE_OR_MANY, Hint(whole_lines=True)] = Field(
        (), description="What else a hit does, such as `poison`. The log names it."
    )

    @model_validator(mode="after")
    def _only_a_deadly_one_has_an_effect(self) -> Self:
        if self.effect and not self.deadly:
            raise BadInput("an item with an effect must be deadly")
        return self

    __hash__ = D20Item.__hash__

    @property
    def grabs(self) -> bool:
        return self.grab or "grab" in self.tags

    @property
    def trips(self) -> bool:
        """On any other weapon, the tag only makes it one to trip with."""
        return self.trip or {"trip", "natural"} <= set(self.tags)


_BARE_HANDS = SrdItem.model_construct(id="unarmed", tags=("bludgeoning",))


def details(weapon: Weapon) -> SrdItem:
    return cast("SrdItem", weapon.item.sheet) if weapon.item else _BARE_HANDS
