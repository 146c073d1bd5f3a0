"""A Sagas character sheet."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, PlainValidator, model_validator

from tussle.core.fields import ONE_OR_MANY, Count, Flag, Number, Slug, between, read_text, word
from tussle.errors import located
from tussle.rulesets.d20.sheet import D20Item, D20Sheet
from tussle.spelling import one_of, whole_number

LAST_STEP = 11
INJURIES = ("injured", "fractured", "broken", "shattered", "mangled", "severed")


class Maneuver(StrEnum):
    """The checks that a sheet can have a bonus to, or against."""

    CHOKE = "choke"
    DISARM = "disarm"
    DIRTY_TRICK = "dirty-trick"
    GRAB = "grab"
    MAINTAIN = "maintain"
    CHOKE_HOLD = "choke-hold"
    DRAG = "drag"
    PIN = "pin"
    SLAM = "slam"
    SUBMISSION_HOLD = "submission-hold"
    TIE_UP = "tie-up"
    ESCAPE = "escape"
    OVERRUN = "overrun"
    SHOVE = "shove"
    STEAL = "steal"
    SUNDER = "sunder"
    TACKLE = "tackle"
    TRIP = "trip"


class Skill(StrEnum):
    ACROBATICS = "acrobatics"
    INITIATIVE = "initiative"
    PERCEPTION = "perception"
    STEALTH = "stealth"


def _read_bonus(value: object) -> int | dict[str, int]:
    if not isinstance(value, dict):
        return whole_number(value)
    bonuses = {}
    for name, bonus in value.items():
        with located(maneuver := one_of("maneuver", read_text(name), map(str, Maneuver))):
            bonuses[maneuver] = whole_number(bonus)
    return bonuses


ByManeuver = Annotated[int | dict[str, int], PlainValidator(_read_bonus)]


class SagasSheet(D20Sheet):
    often_written = dict(D20Sheet.often_written) | dict.fromkeys(("ac", "armor_class"), "defense") | {"cmb": "cmab"}

    printed_from = (*D20Sheet.printed_from, "level")
    asked_first = ("defense", "fortitude", "level", "bab", "str", "dex", "con", "speed", "cmab", "cmd", "feats")

    items: Annotated[tuple[D20Item, ...], ONE_OR_MANY] = Field(
        (), description="What it holds and carries. Tags with an effect: `rope`, `whip`, `natural`, `spikes`."
    )
    level: Count = Field(0, description="Half of it is added to damage.")
    defense: Number | None = Field(None, description="General Defense. Default: 10 + Dexterity.")
    fortitude: Number | None = Field(None, description="Fortitude Defense. Default: 10 + Constitution.")
    threshold: Number | None = Field(
        None, description="Damage threshold. Default: Fortitude, plus 5, 10, 20 or 50 from Large up."
    )
    shield: Count = Field(0, description="Shield rating.")
    track: Annotated[int, between(0, LAST_STEP)] = Field(0, description="Its step on the condition track.")
    limbs: dict[Slug, Annotated[str, word("injury", INJURIES)]] = Field(
        {}, description='Limbs that are already hurt, such as `{ left-arm = "injured" }`.'
    )
    skills: dict[Annotated[Skill, word("skill", map(str, Skill))], Number] = Field(
        {},
        description="Totals for `acrobatics`, `initiative`, `perception` and `stealth`. Default: the ability's.",
    )
    cmab: Number | None = Field(
        None, description="Printed CMAB. It wins over the formula, and is the CMAB in the formula for CMD."
    )
    cmd: Number | None = Field(None, description="Printed CMD. It wins over the formula.")
    cmab_bonus: ByManeuver = Field(
        0,
        description="A number, which also counts in CMD, or a table by maneuver. `grab` covers every grapple check.",
    )
    cmd_bonus: ByManeuver = Field(0, description="A number, or a table by maneuver.")
    humanoid: Flag = Field(True, description="A humanoid needs two free hands to grapple well.")

    @property
    def printed_totals(self) -> list[str]:
        totals = ("cmab", "cmd", "defense", "fortitude", "threshold", "skills")
        return [*super().printed_totals, *(name for name in totals if getattr(self, name) not in (None, {}))]

    @property
    def arm_names(self) -> list[str]:
        return _limb_names("arm", self.hands)

    @property
    def leg_names(self) -> list[str]:
        return _limb_names("leg", self.legs)

    def ignored(self) -> Iterator[str]:
        for name, printed, bonus in (("cmab", self.cmab, self.cmab_bonus), ("cmd", self.cmd, self.cmd_bonus)):
            in_no_formula = printed is not None and isinstance(bonus, int)
            if bonus and in_no_formula:
                yield f"{self.id}'s {name}_bonus is not added to its {name}, which is taken to include it"

    @model_validator(mode="after")
    def _has_those_limbs(self) -> Self:
        for limb in self.limbs:
            one_of("limb", limb, self.arm_names + self.leg_names)
        return self


def _limb_names(limb: str, number: int) -> list[str]:
    return [f"left-{limb}", f"right-{limb}", *(f"{limb}-{n}" for n in range(3, number + 1))][:number]
