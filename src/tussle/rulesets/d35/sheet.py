"""The fields and feats of a 3.5 stat block."""

from typing import Annotated

from pydantic import Field, PlainValidator

from tussle.core.fields import ONE_OR_MANY, Flag
from tussle.core.sheet import Size
from tussle.rulesets.d20.srd.sheet import ITEMS_HELP, SrdItem, SrdSheet

IMPROVED_BULL_RUSH = "Improved Bull Rush"
IMPROVED_DISARM = "Improved Disarm"
IMPROVED_GRAPPLE = "Improved Grapple"
IMPROVED_OVERRUN = "Improved Overrun"
IMPROVED_SUNDER = "Improved Sunder"
IMPROVED_TRIP = "Improved Trip"

FEATS = {
    IMPROVED_BULL_RUSH: "+4 to a bull rush, which provokes nothing from its target.",
    IMPROVED_DISARM: "+4 to disarm, which provokes nothing. See also `improved_disarm_is_safe`.",
    IMPROVED_GRAPPLE: "+4 to all grapple checks, unless `grapple` is printed. Starting a grapple provokes nothing.",
    IMPROVED_OVERRUN: "+4 to an overrun, which provokes nothing from its target and cannot be avoided.",
    IMPROVED_SUNDER: "+4 to sunder, which provokes nothing.",
    IMPROVED_TRIP: "+4 to the Strength check of a trip, which provokes nothing. A success gives a free melee attack.",
}


class D35Item(SrdItem):
    size: Annotated[Size, PlainValidator(Size.read)] = Field(
        Size.MEDIUM, description="Its size as an object, for its AC against `sunder`."
    )

    __hash__ = SrdItem.__hash__


class D35Sheet(SrdSheet):
    items: Annotated[tuple[D35Item, ...], ONE_OR_MANY] = Field(
        (), description=f"{ITEMS_HELP} Also `locked`, `shield`, `armor`, `piercing`, `slashing` and `bludgeoning`."
    )
    stability: Flag = Field(False, description="As hard to push or topple as if it had four legs, like a dwarf.")
    monk: Flag = Field(False, description="Its grapple damage is lethal, or nonlethal at no penalty.")
