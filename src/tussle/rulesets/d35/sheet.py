"""The fields of a 3.5 stat block."""

from typing import Annotated

from pydantic import Field, PlainValidator

from tussle.core.fields import ONE_OR_MANY, Flag
from tussle.core.sheet import Size
from tussle.rulesets.d20.srd.items import ITEMS_HELP, SrdItem
from tussle.rulesets.d20.srd.sheet import SrdSheet


class D35Item(SrdItem):
    size: Annotated[Size, PlainValidator(Size.read)] = Field(
        Size.MEDIUM, description="Its size as an object, for its AC against `sunder`."
    )

    __hash__ = SrdItem.__hash__


class D35Sheet(SrdSheet):
    asked_first = (*SrdSheet.asked_first, "grapple")

    items: Annotated[tuple[D35Item, ...], ONE_OR_MANY] = Field(
        (), description=f"{ITEMS_HELP} Also `locked`, `shield`, `armor`, `piercing`, `slashing` and `bludgeoning`."
    )
    stability: Flag = Field(False, description="As hard to push or topple as if it had four legs, like a dwarf.")
    monk: Flag = Field(False, description="Its grapple damage is lethal, or nonlethal at no penalty.")
