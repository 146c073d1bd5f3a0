"""The fields and options of a 3.5 or Pathfinder stat block."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from tussle.core.fields import ONE_OR_MANY, Count, Flag, Formula, Number, Slug, between, word
from tussle.core.powers import Impact
from tussle.errors import located
from tussle.rulesets.d20.sheet import D20Options, D20Sheet, Score
from tussle.rulesets.d20.srd.abilities import AnySize, Avoidable, Qualities, Reduction, Reminder, Rend, Routine, Swallow
from tussle.rulesets.d20.srd.items import ITEMS_HELP, SrdItem
from tussle.rulesets.d20.srd.reprinting import reprinted
from tussle.spelling import slug, unknown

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


MANEUVERS = (
    "bull-rush",
    "dirty-trick",
    "disarm",
    "drag",
    "grapple",
    "overrun",
    "reposition",
    "steal",
    "sunder",
    "trip",
)
ManeuverName = Annotated[str, word("maneuver", MANEUVERS)]

_MOMENTS = {
    "turn": "On its turn.",
    "attacked": "When it is attacked.",
    "effect": "Against an effect.",
    "grapple": "In a grapple.",
    "down": "When it goes down.",
    "never": "",
}

_COUNTED_IN = {
    "hp": "toughness",
    "init": "improved-initiative",
    "fort": "great-fortitude",
    "ref": "lightning-reflexes",
    "will": "iron-will",
    "ac": "dodge|improved-natural-armor|(greater-)?shield-focus|two-weapon-defense|.*(armor|shield)-proficiency",
    "items": "(greater-)?weapon-(focus|specialization)|improved-(critical|natural-attack)|(improved-)?multiattack"
    "|(improved-|greater-)?(two-|multi)weapon-fighting|double-slice|.*weapon-proficiency",
    "skills": "skill-focus|acrobatic|agile|alertness|animal-affinity|athletic|deceitful|deft-hands|intimidating-prowess"
    "|magical-aptitude|negotiator|persuasive|self-sufficient|stealthy",
}
"""By printed total, the feats that do nothing but add to it."""


class SrdSheet(D20Sheet):
    often_written = dict(D20Sheet.often_written) | dict.fromkeys(("defense", "armor_class"), "ac")

    printed_from = (*D20Sheet.printed_from, "ac_bonuses", "hit_dice")
    repeating = ("routines",)
    asked_first: ClassVar[Sequence[str]] = ("ac", "bab", "str", "dex", "con", "speed", "feats")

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
    flank_immune: Flag = Field(False, description="It cannot be flanked, as an ooze or with all-around vision.")
    routines: Annotated[tuple[Routine, ...], ONE_OR_MANY] = Field(
        (),
        description='Its printed full attacks, one for each "or". With these, its own weapons attack only as printed.',
    )
    space: Annotated[int, between(1, 12)] | None = Field(
        None, description="How many squares across it is. Default: by size."
    )
    hit_dice: Count | None = Field(None, description="Hit Dice, for the few rules that count them. Default: `bab`.")
    concentration: Number | None = Field(None, description="Its bonus to cast in a grapple. Default: that skill, or 0.")
    immune: Annotated[tuple[ManeuverName, ...], ONE_OR_MANY] = Field(
        (), description="Maneuvers that cannot be used on it."
    )
    dr_passed_by: Qualities = Field(
        (), description="What gets past its `dr`, such as `magic and silver` or `good or cold iron`."
    )
    more_dr: Annotated[tuple[Reduction, ...], ONE_OR_MANY] = Field(
        (), description="Other damage reduction. The best that applies counts."
    )
    resist: dict[Slug, Count] = Field({}, description="What comes off each type of energy, such as `{ fire = 10 }`.")
    immune_to: Annotated[tuple[Slug, ...], ONE_OR_MANY] = Field(
        (), description="Types of damage that it takes none of."
    )
    vulnerable_to: Annotated[tuple[Slug, ...], ONE_OR_MANY] = Field(
        (), description="Types of damage that it takes half as much again of."
    )
    temp_hp: Count = Field(0, description="Temporary hit points, which are lost first.")
    fast_healing: Count = Field(0, description="Hit points that it regains as each of its turns starts.")
    regeneration: Count = Field(0, description="The same, and it is hard to kill.")
    regeneration_stopped_by: Qualities = Field((), description="Such as `acid or fire`.")
    incorporeal: Flag = Field(False, description="It has no body.")
    swarm: Flag = Field(False, description="It is a swarm of creatures of its `size`.")
    grab_size: AnySize | None = Field(
        None, description="The largest size that its grab works on. Default: by the rules."
    )
    constrict: Formula | None = Field(None, description="Damage, such as `1d8+6`, for each grapple check that it wins.")
    blood_drain: Formula | None = Field(None, description="Constitution damage to whoever it holds as its turn ends.")
    pounce: Flag = Field(False, description="It can make a full attack at the end of a charge.")
    rend: Rend | None = Field(
        None, description="`{ item, hits, damage }`: more damage when a weapon hits one foe twice in a turn."
    )
    trample: Avoidable | None = Field(None, description="`{ damage, dc }`, for `trample`.")
    engulf: Avoidable | None = Field(None, description="`{ damage, dc }`, for `engulf`.")
    swallow: Swallow | None = Field(
        None, description="`{ damage, ac, hp }`: it can swallow whole, and deals that each round."
    )
    reminders: Annotated[tuple[Reminder, ...], ONE_OR_MANY] = Field((), description="Abilities that are not modelled.")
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
        totals = ["ac", "touch", "flat_footed", "fort", "ref", "will", "init", "grapple", "skills"]
        totals += ("constrict", "rend", "trample")
        return [
            *(["items"] if self.routines else super().printed_totals),
            *(name for name in totals if getattr(self, name) not in (None, {})),
        ]

    def kept_in_step(self, edited: Self) -> dict[str, Any]:
        routines = reprinted(self.routines, self.items, edited.items)
        return {} if routines == reprinted(self.routines, self.items, self.items) else {"routines": routines}

    @cached_property
    def is_humanoid(self) -> bool:
        if self.humanoid is None:
            return bool(self.hands) and not any("natural" in item.tags for item in self.items)
        return self.humanoid

    @cached_property
    def has_grab(self) -> bool:
        return any(item.grabs for item in self.items)

    @property
    def dice_of_hp(self) -> int:
        """Its Hit Dice, or what stands in for them."""
        return self.hit_dice or max(self.bab, 1)

    @property
    def span(self) -> int:
        return self.space or (2 if self.swarm else self.size.span)

    def already_counts(self, feat: str) -> bool:
        name = slug(feat.partition("(")[0])
        return any(
            re.fullmatch(_COUNTED_IN[total], name) for total in ("hp", *self.printed_totals) if total in _COUNTED_IN
        )

    @model_validator(mode="after")
    def _has_those_weapons(self) -> Self:
        armory = [item.id for item in self.items if item.damage]
        named = {"routines": [entry.item for routine in self.routines for entry in routine.attacks]}
        for field, names in (named | {"rend": [self.rend.item] if self.rend else []}).items():
            for name in (name for name in names if name not in armory):
                with located(field):
                    raise unknown("weapon", name, armory)
        return self

    @property
    def impacts(self) -> Iterator[tuple[str, Impact]]:
        yield from super().impacts
        yield from ((f"items '{item.id}': effect", item.effect) for item in self.items if item.effect)

    @property
    def reminded_of(self) -> Iterator[tuple[str, str]]:
        yield from ((one.name, _MOMENTS[one.when]) for one in self.reminders)
        yield from ((name, f"On a hit with its {item.id}.") for item in self.items for name in item.reminders)

    def ignored(self) -> Iterator[str]:
        for item in self.items:
            if item.deadly and not item.damage and not item.effect:
                yield f"{self.id}'s {item.id} is deadly, but does no harm of its own until it has damage or an effect"


class SrdOptions(D20Options):
    start_flat_footed: Flag = Field(
        False, description="On, everybody is flat-footed until their first turn, as in the book."
    )
    long_reach_counts_diagonals: Flag = Field(
        False,
        description="On, from 15 feet up every second diagonal counts double, so that reach falls short of the third.",
    )
    grab_damage_stacks: Flag = Field(
        False,
        description="On, dealing damage in a grapple comes on top of a grab's automatic damage, not in its place.",
    )
    limb_penalty: Number = Field(20, description="Comes off a grab that holds with one part of the body alone.")
    flanking_bonus: Number = Field(2, description="Added to a melee attack against a flanked target.")
    cover_bonus: Number = Field(
        4, description="Added to AC by a low obstacle, a wall's corner or, against shots, a creature."
    )
    into_melee_penalty: Number = Field(4, description="Comes off a shot at a target that is in melee with an ally.")
    range_penalty: Number = Field(2, description="Comes off a shot for each `range` past the first.")
    coup_de_grace_dc: Count = Field(10, description="Added to the damage for the Fortitude save of a coup de grace.")
