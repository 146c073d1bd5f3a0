"""The fields and options of a 3.5 or Pathfinder stat block."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from tussle.core.fields import ONE_OR_MANY, Count, Flag, Number, Slug, between, word
from tussle.core.powers import Impact
from tussle.errors import BadInput
from tussle.rulesets.d20.sheet import D20Item, D20Options, D20Sheet, Score

BODILY_BONUSES = ("armor", "shield", "natural", "enhancement")
"""The bonuses to AC that a touch attack ignores."""
OTHER_BONUSES = (
    "dodge",
    "deflection",
    "circumstance",
    "insight",
    "luck",
    "monk",
    "morale",
    "profane",
    "sacred",
    "untyped",
)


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

    @model_validator(mode="after")
    def _only_a_deadly_one_has_an_effect(self) -> Self:
        if self.effect and not self.deadly:
            raise BadInput("an item with an effect must be deadly")
        return self

    __hash__ = D20Item.__hash__


ITEMS_HELP = (
    "What it holds and carries. Tags with an effect: `natural`, `spikes`, `reach`, `finesse`, `thrown`, `trip`."
)


class SrdSheet(D20Sheet):
    often_written = dict(D20Sheet.often_written) | dict.fromkeys(("defense", "armor_class"), "ac")

    printed_from = (*D20Sheet.printed_from, "ac_bonuses")

    items: Annotated[tuple[SrdItem, ...], ONE_OR_MANY] = Field((), description=ITEMS_HELP)
    intelligence: Score = Field(10, alias="int", description="Intelligence score.")
    ac: Number | None = Field(None, description="Armor Class. Default: 10 + Dexterity + size + `ac_bonuses`.")
    touch: Number | None = Field(None, description="Touch AC. Default: the same without armor, shield and natural.")
    flat_footed: Number | None = Field(None, description="Flat-footed AC. Default: AC less Dexterity and dodge.")
    ac_bonuses: dict[Annotated[str, word("type of bonus", BODILY_BONUSES + OTHER_BONUSES)], Number] = Field(
        {}, description="Bonuses to AC by type: `armor`, `shield`, `natural`, `dodge`, `deflection` and so on."
    )
    fort: Number | None = Field(None, description="Fortitude save. Default: Constitution.")
    ref: Number | None = Field(None, description="Reflex save. Default: Dexterity.")
    will: Number | None = Field(None, description="Will save. Default: Wisdom.")
    init: Number | None = Field(None, description="Initiative modifier. Default: Dexterity.")
    grapple: Number | None = Field(None, description="A printed grapple bonus, which wins over the formula.")
    sneak: Annotated[int, between(0, 50)] = Field(0, description="Dice of sneak attack, all d6.")
    crit_immune: Flag = Field(False, description="Immune to criticals, sneak attack and the coup de grace.")
    humanoid: Flag | None = Field(
        None, description="Whether it is a humanoid. Default: it has hands and no natural weapon."
    )
    skills: dict[Slug, Number] = Field(
        {},
        description="Totals by name. These have an effect: `acrobatics` and `escape-artist` (default: Dexterity), "
        "`sense-motive` (Wisdom) and `bluff` (0).",
    )

    @property
    def printed_totals(self) -> list[str]:
        totals = ("ac", "touch", "flat_footed", "fort", "ref", "will", "init", "grapple", "skills")
        return [*super().printed_totals, *(name for name in totals if getattr(self, name) not in (None, {}))]

    @cached_property
    def is_humanoid(self) -> bool:
        if self.humanoid is None:
            return bool(self.hands) and not any("natural" in item.tags for item in self.items)
        return self.humanoid

    @property
    def impacts(self) -> Iterator[tuple[str, Impact]]:
        yield from super().impacts
        yield from ((f"items '{item.id}': effect", item.effect) for item in self.items if item.effect)

    def ignored(self) -> Iterator[str]:
        for item in self.items:
            if item.deadly and not item.damage and not item.effect:
                yield f"{self.id}'s {item.id} is deadly, but does no harm of its own until it has damage or an effect"


class SrdOptions(D20Options):
    flanking_bonus: Number = Field(2, description="Added to a melee attack against a flanked target.")
    cover_bonus: Number = Field(
        4, description="Added to AC by a low obstacle, a wall's corner or, against shots, a creature."
    )
    into_melee_penalty: Number = Field(4, description="Comes off a shot at a target that is in melee with an ally.")
    range_penalty: Number = Field(2, description="Comes off a shot for each `range` past the first.")
    coup_de_grace_dc: Count = Field(10, description="Added to the damage for the Fortitude save of a coup de grace.")
