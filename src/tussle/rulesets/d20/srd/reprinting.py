"""Printed routines repeat their weapons' names and totals, so an edit to a weapon must reach them."""

from collections.abc import Sequence
from typing import Any

from tussle.dice import Dice
from tussle.rulesets.d20.srd.abilities import Routine, RoutineEntry
from tussle.rulesets.d20.srd.items import SrdItem


def reprinted(routines: Sequence[Routine], before: Sequence[SrdItem], after: Sequence[SrdItem]) -> list[dict[str, Any]]:
    """The routines as a file would have them once the items are edited. The attacks of one that is gone go too."""
    old, new = ({item.id: item for item in items} for items in (before, after))
    if len(old) == len(new) and len(old.keys() - new.keys()) == 1:  # one was renamed
        new = dict(zip(old, new.values(), strict=True))
    attacks = (
        [_moved(entry, old[entry.item], new[entry.item]) for entry in routine.attacks if entry.item in new]
        for routine in routines
    )
    return [{"attacks": entries} for entries in attacks if entries]


def _moved(entry: RoutineEntry, old: SrdItem, new: SrdItem) -> dict[str, Any]:
    was = max(entry.bonuses) if old.attack_total is None else old.attack_total
    gain = 0 if new.attack_total is None else new.attack_total - was
    damage = entry.damage_total
    if damage and old.damage_total and new.damage_total and old.damage_total != new.damage_total:
        damage = Dice(new.damage_total.pools, damage.flat + new.damage_total.flat - old.damage_total.flat)
    written = {"item": new.id, "bonuses": [bonus + gain for bonus in entry.bonuses]}
    return written | ({"damage_total": str(damage)} if damage else {})
