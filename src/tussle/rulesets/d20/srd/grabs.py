"""What a monster took a hold with, and who is grappled by it."""

from typing import NamedTuple

from tussle.core.creature import Creature
from tussle.core.state import Hold
from tussle.rulesets.common.upgrades import from_details
from tussle.rulesets.d20.conditions import GRAPPLE, GRAPPLED


class Grabbed(NamedTuple):
    weapon: str
    limb_only: bool = False  # which leaves the holder free
    attached: bool = False  # which leaves the target free

    def __str__(self) -> str:
        return self.weapon + " alone" * self.limb_only + " attached" * self.attached


_BY_HAND = Grabbed("")


def how_held(hold: Hold) -> Grabbed:
    return hold.read(Grabbed) or _BY_HAND


def grapples_of(holder: Creature) -> list[Hold]:
    return [hold for hold in holder.table.state.holds if hold.holder == holder.id and hold.kind == GRAPPLE.name]


def grappled_or_not(creature: Creature, from_holds: list[str]) -> list[str]:
    """The conditions that its holds give it, allowing for those that leave one of the two free."""
    for hold in creature.table.state.holds:
        if hold.kind == GRAPPLE.name and hold.holder == creature.id and not how_held(hold).limb_only:
            from_holds.append(GRAPPLED.name)
        elif hold.kind == GRAPPLE.name and hold.target == creature.id and how_held(hold).attached:
            from_holds.remove(GRAPPLED.name)
    return from_holds


UPGRADE_GRABS = from_details(
    [GRAPPLE.name], lambda detail: Grabbed(detail.removesuffix(" alone"), detail.endswith(" alone"))
)
