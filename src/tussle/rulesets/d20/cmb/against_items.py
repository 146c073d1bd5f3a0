"""The procedures of Disarm, Steal and Sunder."""

from collections.abc import Callable, Sequence
from typing import cast

from tussle.core import items
from tussle.core.actions import Foiled
from tussle.core.choices import Choice, Kind
from tussle.core.conditions import DOWN
from tussle.core.grid import Cell
from tussle.core.modifiers import Modifier
from tussle.core.movement import beyond_reach
from tussle.core.state import Item
from tussle.errors import Refused
from tussle.rulesets.common.requirements import has_a_free_hand
from tussle.rulesets.d20.cmb.check import M, maneuver_check
from tussle.rulesets.d20.conditions import UNAWARE
from tussle.rulesets.d20.requirements import cannot_be_sundered
from tussle.rulesets.d20.sheet import D20Item
from tussle.rulesets.d20.weapons import Weapon, fists

ITEM = Choice("item", Kind.ITEM, "Which item?", default="the first that will do, held ones first")
LOOT = Choice("item", Kind.ITEM, "Steal what?", default="the first that can be stolen", listed=True)
TAKE = Choice("take", Kind.FLAG, "Pick up the dropped item?", default="true")
WHIP = Choice("with", Kind.ITEM, "With a whip?", default="by hand", words=("hand",), asked=False, listed=True)
DESTROY = Choice("destroy", Kind.FLAG, "Destroy it, rather than leave it with 1 hit point?", default="true")


def _as_it_is_now(owner: M, item: Item) -> Item:
    """An item that was picked before the check, since an attack of opportunity may have come between."""
    for carried in owner.items:
        if carried.id == item.id:
            return carried
    raise Foiled(f"{owner} no longer has the {item.id}")


def try_disarm(
    attacker: M, target: M, weapon: Weapon, bonuses: Sequence[Modifier], lands: Callable[[], Cell] | None = None
) -> None:
    """Make the target drop an item, at its feet or wherever it `lands`. A bad failure drops the attacker's own."""
    options, item = attacker.options, attacker.choose(ITEM, target.held_items)
    result = maneuver_check(attacker, target, "disarm", bonuses, weapon=weapon)
    if result.succeeded:
        item = _as_it_is_now(target, item)
        takes = not weapon.in_hand and attacker.wishes(TAKE, by_default=True, unless=has_a_free_hand(attacker))
        fallen = items.drop(target, item, lands() if lands and not takes else None)
        if target.held_items and result.beat_by(options.disarm_margin):
            items.drop(target, target.held_items[0])  # two items at most, however many hands it has
        if takes:
            items.take(attacker, fallen)
    elif weapon.item and weapon.item in attacker.held_items and result.failed_by(options.disarm_backfire):
        items.drop(attacker, weapon.item)


def _cannot_be_stolen(item: Item) -> str | None:
    if item.hands:
        return f"the {item.id} is held, so it takes a disarm"
    if item.carried in ("worn", "packed") or item.part_of_body:
        return f"the {item.id} is {'packed away' if item.carried == 'packed' else 'worn'}, and cannot be stolen"
    return None


def try_steal(thief: M, target: M, unnoticed: Callable[[], bool]) -> None:
    """Take an item that is neither held, worn nor packed, by hand or with a whip."""
    options = thief.options
    whips = {item.id: item for item in thief.held_items if "whip" in item.sheet.tags}

    def cannot_steal_with(name: str) -> str | None:
        if not (item := whips.get(name)):
            return None
        return thief.hindered_with(fists(thief)._replace(id=name, item=item, reach=thief.reach_with(item)), target)

    whip = whips.get(thief.choose(WHIP, ["hand", *whips], cannot_steal_with))
    if reason := beyond_reach(thief, target, thief.reach_with(whip) if whip else thief.sheet.reach):
        raise Refused(reason)
    item = thief.choose(LOOT, target.items, _cannot_be_stolen)
    fastening = cast("D20Item", item.sheet).fastening
    fastened = Modifier("fastened", options.fastened_bonus if fastening is None else fastening, "fastened_bonus")
    bonuses = [Modifier("whip", -options.whip_penalty, "whip_penalty")] if whip else []
    if maneuver_check(thief, target, "steal", bonuses, defense=[fastened] * (item.carried == "fastened")).succeeded:
        items.take(thief, _as_it_is_now(target, item), target)
        if target.has(DOWN) or unnoticed():
            target.gain(UNAWARE, target.next_turn_ends(), source=thief, detail="of the theft")
        else:
            thief.table.note(f"{target} notices the theft.")


def try_sunder(
    attacker: M, target: M, weapon: Weapon, roll_damage: Callable[[], int], bonuses: Sequence[Modifier] = ()
) -> int:
    """Damage an item. Returns the damage that was left over after destroying it, if any."""
    item = attacker.choose(ITEM, sorted(target.items, key=lambda one: not one.hands), cannot_be_sundered)
    if not maneuver_check(attacker, target, "sunder", bonuses, weapon=weapon).succeeded:
        return 0
    item = _as_it_is_now(target, item)
    assert item.hp is not None
    assert item.sheet.hp is not None
    damage = max(roll_damage(), 1)
    if hardness := min(item.sheet.hardness, damage):
        attacker.table.note(f"The {item.id}'s hardness stops {hardness}.")
    left = item.hp - (damage - hardness)
    if left < 0 and attacker.wishes(DESTROY, by_default=True):
        items.destroy(target, item)
        return -left
    items.damage(target, item, left if left >= 0 else 1, broken=left * 2 <= item.sheet.hp)
    return 0
