"""What Disarm, Steal and Sunder need before their rolls, and what they do to an item."""

from typing import cast

from tussle.core import items
from tussle.core.actions import Foiled, why_not
from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell
from tussle.core.hooks import Step
from tussle.core.modifiers import Modifier
from tussle.core.movement import beyond_reach
from tussle.core.state import Item
from tussle.errors import Evident, Refused
from tussle.rulesets.common.requirements import has_a_free_hand
from tussle.rulesets.d20.attacks import C
from tussle.rulesets.d20.checks import Check
from tussle.rulesets.d20.conditions import UNAWARE
from tussle.rulesets.d20.hooks import has_destroyed
from tussle.rulesets.d20.requirements import cannot_be_sundered
from tussle.rulesets.d20.sheet import D20Item
from tussle.rulesets.d20.weapons import Weapon, fists

ITEM = Choice("item", Kind.ITEM, "Which item?", default="the first that will do, held ones first")
LOOT = Choice("item", Kind.ITEM, "Steal what?", default="the first that can be stolen", listed=True)
TAKE = Choice("take", Kind.FLAG, "Pick up the dropped item?", default="true")
WHIP = Choice("with", Kind.ITEM, "With a whip?", default="by hand", words=("hand",), asked=False, listed=True)
DESTROY = Choice("destroy", Kind.FLAG, "Destroy it, rather than leave it with 1 hit point?", default="true")


def as_it_is_now(owner: C, item: Item) -> Item:
    """An item that was picked before the check, since an attack of opportunity may have come between."""
    for carried in owner.items:
        if carried.id == item.id:
            return carried
    raise Foiled(f"{owner} no longer has the {item.id}")


@Step
def where_it_falls(attacker: C, target: C) -> Cell:
    """Where an item lands that the attacker has knocked from the target's hand."""
    return target.at


def knock_from_hand(attacker: C, target: C, item: Item, weapon: Weapon, result: Check) -> None:
    """The item falls, and by a wide margin a second one too. An attacker that used no weapon may take it."""
    item = as_it_is_now(target, item)
    takes = not weapon.in_hand and attacker.wishes(TAKE, by_default=True, unless=why_not(has_a_free_hand, attacker))
    fallen = items.drop(target, item, None if takes else where_it_falls(attacker, target))
    if target.held_items and result.beat_by(attacker.maneuvers.options.disarm_margin):
        items.drop(target, target.held_items[0])  # two items at most, however many hands it has
    if takes:
        items.take(attacker, fallen)


def _cannot_be_stolen(item: Item) -> str | None:
    if item.hands:
        return f"the {item.id} is held, so it takes a disarm"
    if item.carried in ("worn", "packed") or item.part_of_body:
        return f"the {item.id} is {'packed away' if item.carried == 'packed' else 'worn'}, and cannot be stolen"
    return None


def choose_loot(thief: C, target: C) -> tuple[Item, Modifier, Modifier]:
    """What to steal, by hand or with a whip. Returns that, what the whip adds to the roll, and its fastening to CMD."""
    options = thief.maneuvers.options
    whips = {item.id: item for item in thief.held_items if "whip" in item.sheet.tags}

    def cannot_steal_with(name: str) -> str | None:
        if not (item := whips.get(name)):
            return None
        return thief.hindered_with(fists(thief)._replace(id=name, item=item, reach=thief.reach_with(item)), target)

    whip = whips.get(thief.choose(WHIP, ["hand", *whips], cannot_steal_with))
    if reason := beyond_reach(thief, target, thief.reach_with(whip) if whip else thief.sheet.reach):
        raise Refused(reason)
    item = thief.choose(LOOT, target.items, _cannot_be_stolen)
    own = cast("D20Item", item.sheet).fastening
    fastening = (options.fastened_bonus if own is None else own) * (item.carried == "fastened")
    return (
        item,
        Modifier("whip", -options.whip_penalty * bool(whip), "whip_penalty"),
        Modifier("fastened", fastening, "fastened_bonus"),
    )


def tell_of_the_theft(thief: C, target: C, *, unnoticed: bool) -> None:
    if unnoticed:
        target.gain(UNAWARE, target.next_turn_ends(), source=thief, detail="of the theft")
    else:
        thief.table.note(Evident(f"{target} notices the theft."))


def choose_item_to_break(attacker: C, target: C) -> Item:
    return attacker.choose(ITEM, sorted(target.items, key=lambda one: not one.hands), cannot_be_sundered)


def damage_item(attacker: C, bearer: C, item: Item, rolled: int) -> None:
    """Less its hardness. At half its hit points it is broken, and below 0 it may be destroyed."""
    assert item.hp is not None
    damage = max(rolled, 1)
    if hardness := min(item.sheet.hardness, damage):
        attacker.table.note(f"The {item.id}'s hardness stops {hardness}.")
    left = item.hp - (damage - hardness)
    if left < 0 and attacker.wishes(DESTROY, by_default=True):
        items.destroy(bearer, item)
        has_destroyed(attacker, bearer, -left)
    else:
        items.damage(bearer, item, left if left >= 0 else 1, broken=left * 2 <= (item.sheet.hp or item.hp))
