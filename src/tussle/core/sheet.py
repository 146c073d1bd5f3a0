"""What an encounter file says of a creature and its items: the part that no fight changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum, IntEnum
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, PlainValidator, model_validator

from tussle import limits
from tussle.core.fields import (
    ONE_OR_MANY,
    Answer,
    Count,
    Distance,
    Flag,
    Form,
    Formula,
    Hint,
    Id,
    Number,
    Place,
    Positive,
    Slug,
    Text,
    between,
    read_field,
    read_text,
    word,
)
from tussle.core.powers import Impact, Power
from tussle.errors import BadInput, located
from tussle.spelling import counted, one_of, slug


class Size(IntEnum):
    """Size categories, counted from Medium."""

    FINE = -4
    DIMINUTIVE = -3
    TINY = -2
    SMALL = -1
    MEDIUM = 0
    LARGE = 1
    HUGE = 2
    GARGANTUAN = 3
    COLOSSAL = 4

    @classmethod
    def read(cls, value: object) -> Self:
        return cls[one_of("size", read_text(value), map(str, cls)).upper()]

    @property
    def span(self) -> int:
        """How many squares across a creature of this size is."""
        return (1, 2, 3, 4, 6)[max(self, 0)]

    def __str__(self) -> str:
        return self.name.lower()


Carried = Literal["loose", "fastened", "worn", "packed"]
Limbs = Annotated[int, between(0, 100)]


class ItemSheet(Form):
    asked_first: ClassVar[Sequence[str]] = ("name", "damage", "hands")
    body_tags: ClassVar[Sequence[str]] = ()
    """The tags that make an item part of its owner's body."""

    id: Id = Field(description="Its name in commands. A second `knife` in one place becomes `knife-2`.")
    name: Text = Field("", description="Its name for people.")
    hands: Limbs = Field(0, description="How many hands hold it now.")
    grip: Annotated[int, between(1, 100)] | None = Field(
        None, description="How many hands it takes to use. Default: `hands`, or 1."
    )
    damage: Annotated[Formula | None, Hint("1d8", gives_way_to="damage_total")] = Field(
        None, description="Its dice, without an ability's bonus. Makes it a weapon."
    )
    light: Flag = Field(False, description="Small enough to use in a grapple.")
    range: Positive | None = Field(None, description="How many cells away it can hit.")
    reach: Annotated[int, between(1, limits.DISTANCE.most)] | None = Field(
        None, description="How many cells away a melee weapon can hit. Default: its wielder's `reach`."
    )
    hp: Positive | None = Field(None, description="Hit points. Without them it cannot be sundered.")
    hp_now: Count | None = Field(None, description="Hit points left. Default: `hp`.")
    broken: Flag = Field(False, description="It is broken already.")
    hardness: Count = Field(0, description="Comes off any damage to it.")
    carried: Annotated[Carried, word("way to carry", get_args(Carried))] = Field(
        "loose", description="Where it is when not held: `loose`, `fastened`, `worn` or `packed`."
    )
    tags: Annotated[tuple[Slug, ...], ONE_OR_MANY] = Field((), description="What kind of thing it is.")

    @model_validator(mode="after")
    def _melee_or_ranged(self) -> Self:
        if self.range and self.reach:
            raise BadInput("give a melee weapon a reach, or a ranged one a range, but not both")
        return self

    @property
    def part_of_body(self) -> bool:
        """Claws and the like need no hand, and cannot be taken."""
        return not set(self.tags).isdisjoint(self.body_tags)

    def __hash__(self) -> int:
        return hash(self.id)  # every state is hashed, and holds these


class Sheet(Form):
    often_written: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("position", "location"), "at"),
        **dict.fromkeys(("team", "faction"), "side"),
        **dict.fromkeys(("health", "hit_points", "max_hp"), "hp"),
        **dict.fromkeys(("weapons", "equipment", "inventory"), "items"),
    }
    printed_from: ClassVar[Sequence[str]] = ()
    """The fields that the formulas of its printed totals read."""
    repeating: ClassVar[Sequence[str]] = ()
    """The fields that repeat what others say, and that `kept_in_step` rewrites."""

    id: Id = Field(description="Its name in commands.")
    name: Text = Field("", description="Its name for people.")
    side: Text = Field("", description="Whom it fights with. Default: a side of its own.")
    at: Place | None = Field(None, description="`[column, row]` from the top left; a big creature's top-left cell.")
    initiative: Number | None = Field(
        None,
        description="Higher goes first. Left out, it is rolled in a fight, and file order decides for odds.",
    )
    hp: Positive = Field(description="Maximum hit points.")
    hp_now: Number | None = Field(None, description="Current hit points. Default: `hp`.")
    nonlethal: Count = Field(0, description="Nonlethal damage already taken.")
    size: Annotated[Size, PlainValidator(Size.read)] = Field(Size.MEDIUM, description="`fine` to `colossal`.")
    speed: Distance = Field(6, description="Cells in a move.")
    reach: Distance = Field(1, description="Cells at which it fights in melee.")
    legs: Limbs = Field(2, description="How many legs it has.")
    hands: Limbs = Field(2, description="How many hands it has.")
    hidden: Flag = Field(False, description="It has not arrived yet: `set ID hidden=false` brings it in.")
    notes: Text = Field("", description="Anything; it has no effect.")
    stat_block: Text = Field("", description="The lines that it was imported from, for its card. They have no effect.")
    feats: Annotated[tuple[Text, ...], ONE_OR_MANY] = Field(
        (), description="Free text. One that has no effect is kept, and reported."
    )
    conditions: Annotated[tuple[Slug, ...], ONE_OR_MANY] = Field(
        (), description="Conditions that it starts with. They last until something ends them."
    )
    holds: Annotated[tuple[Id, ...], ONE_OR_MANY] = Field((), description="Whom it starts the fight holding.")
    items: Annotated[tuple[ItemSheet, ...], ONE_OR_MANY] = Field((), description="What it holds and carries.")
    effects: Annotated[tuple[Power, ...], ONE_OR_MANY] = Field(
        (), description="Its spells and powers: each an `id`, with the keys of the `effect` action."
    )
    reactions: dict[Slug, Answer] = Field(
        {},
        description='Standing answers to its own choices, such as `{ counter = "no" }`. These are not asked.',
    )
    tactic: Annotated[tuple[Text, ...], ONE_OR_MANY, Hint(whole_lines=True)] = Field(
        (), description="Commands without the actor, in order of preference."
    )

    printed_with: dict[Text, dict[Text, Any]] = Field(
        {},
        description="What some fields were when a total was printed, such as `{ cmb = { str = 16 } }`. The total moves "
        "by as much as its formula has since. `set` fills this in.",
    )

    @model_validator(mode="after")
    def _possible(self) -> Self:
        with located("printed_with"):
            for field in self.printed_with:
                self.when_printed(one_of("field", field, type(self).model_fields))
        limits.ITEMS.check(len(self.items))
        if len({slug(power.id) for power in self.effects}) < len(self.effects):
            raise BadInput("effects: two have the same id")
        if self.hp_now is not None and self.hp_now > self.hp:
            raise BadInput(f"hp_now is {self.hp_now}, which is more than its hp of {self.hp}")
        if (busy := sum(item.hands for item in self.items)) > self.hands:
            raise BadInput(f"its items take {counted(busy, 'hand')}, and it has {self.hands}")
        return self

    @property
    def span(self) -> int:
        """How many squares across it is."""
        return self.size.span

    @property
    def names(self) -> list[str]:
        """The things on it that a command can name."""
        return [item.id for item in self.items]

    @property
    def answers(self) -> dict[str, list[str]]:
        """For each key that names one kind of thing on it, rather than any item: those things."""
        return {}

    @property
    def printed_totals(self) -> list[str]:
        """The fields in which it has totals that win over a formula."""
        return []

    def changed(self, values: Mapping[str, Any]) -> Self:
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        return self.model_construct(**{**fields, **values})

    def when_printed(self, field: str) -> Self:
        """Itself, as it was when the totals in a field were written down."""
        if not (then := self.printed_with.get(field)):
            return self
        fields = type(self).model_fields
        names = {fields[name].alias or name: name for name in self.printed_from}
        values = {names[one_of("field", key, names)]: value for key, value in then.items()}
        return self.changed(
            {name: None if value == "none" else read_field(fields[name], value) for name, value in values.items()}
        )

    def printed_before(self, changing: Collection[str]) -> dict[str, Any]:
        """The `printed_with` that goes with a change to some keys, as slugs. A total among them starts afresh."""
        fields = type(self).model_fields
        keys = {name: fields[name].alias or name for name in self.printed_from}
        old = {key: _as_written(getattr(self, name)) for name, key in keys.items() if slug(key) in changing}
        totals = (total for total in self.printed_totals if slug(total) not in changing)
        kept = {total: then for total in totals if (then := old | self.printed_with.get(total, {}))}
        return {"printed_with": kept} if (kept or self.printed_with) and "printed-with" not in changing else {}

    def kept_in_step(self, edited: Self) -> dict[str, Any]:
        """Those of its `repeating` fields that an edit outdates, as a file would now have them."""
        return {}

    @property
    def impacts(self) -> Iterator[tuple[str, Impact]]:
        """Every effect that it describes, each with where that is."""
        return ((f"effects '{power.id}'", power) for power in self.effects)

    def check_against(self, names: list[str]) -> None:
        """Refuse any reference to a thing that is not among the whole encounter's `names`."""

    def already_counts(self, feat: str) -> bool:
        """Whether a feat that the game does not model is in one of its printed totals."""
        return False

    @property
    def reminded_of(self) -> Iterator[tuple[str, str]]:
        """Its abilities that are not modelled, each with when it applies."""
        return iter(())

    def ignored(self) -> Iterator[str]:
        """A sentence on each thing on it that has no effect, feats aside."""
        return iter(())

    @cached_property
    def feat_slugs(self) -> frozenset[str]:
        return frozenset(map(slug, self.feats))


def _as_written(value: object) -> object:
    if isinstance(value, Enum) or value is None:
        return str(value).lower()
    return list(value) if isinstance(value, tuple) else value
