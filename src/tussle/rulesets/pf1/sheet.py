"""The fields of a Pathfinder stat block."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from pydantic import Field, PlainValidator

from tussle.core.fields import ONE_OR_MANY, Count, Distance, Flag, Formula, Number, word
from tussle.core.sheet import Size
from tussle.rulesets.d20.srd.sheet import ITEMS_HELP, SrdItem, SrdSheet


class Maneuver(StrEnum):
    BULL_RUSH = "bull-rush"
    DIRTY_TRICK = "dirty-trick"
    DISARM = "disarm"
    DRAG = "drag"
    GRAPPLE = "grapple"
    OVERRUN = "overrun"
    REPOSITION = "reposition"
    STEAL = "steal"
    SUNDER = "sunder"
    TRIP = "trip"


ManeuverName = Annotated[str, word("maneuver", map(str, Maneuver))]


class Pf1Item(SrdItem):
    grab: Flag = Field(False, description="A hit with it allows a free grapple. The tag `grab` says the same.")
    trip: Flag = Field(
        False, description="A hit with it allows a free trip. On a natural weapon, the tag `trip` says the same."
    )
    push: Distance = Field(0, description="A hit with it allows a free check to push the target so many squares.")
    pull: Distance = Field(0, description="A hit with it allows a free check to pull the target so many squares.")

    __hash__ = SrdItem.__hash__

    @property
    def grabs(self) -> bool:
        return self.grab or "grab" in self.tags

    @property
    def trips(self) -> bool:
        """On any other weapon, the tag only lets its wielder drop it to stay up."""
        return self.trip or {"trip", "natural"} <= set(self.tags)


class Pf1Sheet(SrdSheet):
    printed_from = (*SrdSheet.printed_from, "hit_dice")

    items: Annotated[tuple[Pf1Item, ...], ONE_OR_MANY] = Field((), description=f"{ITEMS_HELP} Tying up takes a `rope`.")
    cmb: Number | None = Field(None, description="Printed CMB. It wins over the formula, feats included.")
    cmd: Number | None = Field(None, description="Printed CMD. It wins over the formula, feats and legs included.")
    cmb_by: dict[ManeuverName, Number] = Field(
        {}, description="Printed CMB by maneuver, such as `{ grapple = 13 }`. These are totals, not increments."
    )
    cmd_by: dict[ManeuverName, Number] = Field({}, description="Printed CMD by maneuver, such as `{ trip = 25 }`.")
    immune: Annotated[tuple[ManeuverName, ...], ONE_OR_MANY] = Field(
        (), description="Maneuvers that cannot be used on it."
    )
    hit_dice: Count | None = Field(None, description="Hit Dice, for Defensive Combat Training. Default: `bab`.")
    grab_size: Annotated[Size, PlainValidator(Size.read)] | None = Field(
        None, description="The largest size that its grab works on. Default: its own."
    )
    constrict: Formula | None = Field(
        None, description="Damage, such as `1d8+6`, whenever it starts or maintains a grapple."
    )

    @property
    def printed_totals(self) -> list[str]:
        totals = (
            name for name in ("cmb", "cmd", "cmb_by", "cmd_by", "constrict") if getattr(self, name) not in (None, {})
        )
        return [*super().printed_totals, *totals]

    @cached_property
    def has_grab(self) -> bool:
        return any(item.grabs for item in self.items)
