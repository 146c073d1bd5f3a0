"""The fields of a Pathfinder stat block."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from tussle.core.fields import ONE_OR_MANY, Number
from tussle.rulesets.d20.srd.items import ITEMS_HELP, SrdItem
from tussle.rulesets.d20.srd.sheet import ManeuverName, SrdSheet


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


class Pf1Sheet(SrdSheet):
    asked_first = (*SrdSheet.asked_first, "cmb", "cmd")

    items: Annotated[tuple[SrdItem, ...], ONE_OR_MANY] = Field((), description=f"{ITEMS_HELP} Tying up takes a `rope`.")
    cmb: Number | None = Field(None, description="Printed CMB. It wins over the formula, feats included.")
    cmd: Number | None = Field(None, description="Printed CMD. It wins over the formula, feats and legs included.")
    cmb_by: dict[ManeuverName, Number] = Field(
        {}, description="Printed CMB by maneuver, such as `{ grapple = 13 }`. These are totals, not increments."
    )
    cmd_by: dict[ManeuverName, Number] = Field({}, description="Printed CMD by maneuver, such as `{ trip = 25 }`.")

    @property
    def printed_totals(self) -> list[str]:
        totals = (name for name in ("cmb", "cmd", "cmb_by", "cmd_by") if getattr(self, name) not in (None, {}))
        return [*super().printed_totals, *totals]
