"""A block's routines, and the items that make their attacks."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tussle.core.importing import Edition
from tussle.core.state import unused_id
from tussle.files.importing.stat_blocks.attack_lines import UNARMED_STRIKE, Attack, routines_in, singular
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.hits import read_hit
from tussle.files.importing.stat_blocks.weapons import Item, is_made, made_weapon, natural_weapon
from tussle.files.importing.stat_blocks.wielding import read_reach_by_weapon, share_of_strength, take_up

_MOST_OF_A_KIND = 15
_MOST_BONUSES = 50
_MOST_ENTRIES = 30

Entry = tuple[Item, Attack]


def read_attacks(draft: Draft) -> None:
    armory = _Armory(draft)
    routines = [armory.entries(one) for label in ("melee", "full attack") for one in routines_in(draft, label)]
    for single in map(armory.entries, routines_in(draft, "attack")):
        if not _is_part_of(routines, single):
            routines.append(single)
    for shots in map(armory.entries, routines_in(draft, "ranged")):
        routines += _one_weapon_at_a_time(shots)
    items = armory.items
    read_reach_by_weapon(draft, items)
    take_up(draft, items, [[item for item, _ in routine] for routine in routines])
    draft.put("items", items)
    draft.put("routines", [{"attacks": attacks} for routine in routines if (attacks := _written(draft, routine))])


class _Armory:
    """One item for each weapon, however many routines use it. It has the numbers of its best attack."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._by_name: dict[tuple[str, bool, int], Item] = {}

    @property
    def items(self) -> list[Item]:
        return list(self._by_name.values())

    def entries(self, routine: list[Attack]) -> list[Entry]:
        held: Counter[str] = Counter()
        return [entry for attack in routine for entry in self._with_items(attack, held)]

    def _with_items(self, attack: Attack, held: Counter[str]) -> Iterator[Entry]:
        """Two swords in one routine are two items. Two claws, or the two ends of a staff, are one."""
        first = self._item(attack, 0)
        if "grip" not in first or attack.ranged or "double" in first["tags"] or attack.number > _MOST_OF_A_KIND:
            if "grip" not in first and attack.number > first.get("count", 1):
                first["count"] = min(attack.number, _MOST_OF_A_KIND)
            yield self._used(first, attack)
            return
        for _ in range(attack.number):
            yield self._used(self._item(attack, held[first["id"]]), attack._replace(number=1))
            held[first["id"]] += 1

    def _item(self, attack: Attack, copy: int) -> Item:
        if (key := (singular(attack.name), attack.ranged, copy)) not in self._by_name:
            item = self._new(attack)
            taken = [other["id"] for other in self.items]
            if attack.ranged and any(other["id"] == item["id"] and "range" not in other for other in self.items):
                item["id"] = f"{'thrown' if 'grip' in item else 'ranged'}-{item['id']}"
            self._by_name[key] = item | {"id": unused_id(item["id"], taken)}
        return self._by_name[key]

    def _new(self, attack: Attack) -> Item:
        draft, name = self._draft, attack.name
        if (made := is_made(name)) is None:
            iterates = len(set(attack.bonuses)) > 1
            by_kind = "humanoid" in draft.peek("size/type") or draft.edition is Edition.SAGA
            made = iterates or (by_kind and attack.number == 1 and not attack.touch)
            draft.warn(f"its {name} is taken to be {'a weapon that it holds' if made else 'part of its body'}")
        item = (
            made_weapon(name, draft.size, ranged=attack.ranged) if made else natural_weapon(name, ranged=attack.ranged)
        )
        if draft.edition is Edition.SAGA:  # the table of hit points and hardness is not that game's
            return {key: value for key, value in item.items() if key not in ("hp", "hardness")}
        subtypes = draft.peek("size/type").partition("(")[2]
        aligned = re.findall(r"\b(?:good|evil|lawful|chaotic)\b", subtypes)
        item["tags"] += [tag for tag in aligned if tag not in item["tags"]]
        return item | ({"touch": True} if attack.touch else {})

    def _used(self, item: Item, attack: Attack) -> Entry:
        hit = read_hit(attack.effect)
        totals = {"damage_total": hit.pop("damage_total", "0")}
        if attack.bonuses:
            totals["attack_total"] = attack.bonuses[0]
        if "damage_total" not in item or (attack.bonuses and attack.bonuses[0] > item.get("attack_total", -1000)):
            item |= totals
            item.pop("strength", None)
            item |= share_of_strength(self._draft, item, is_unarmed=item["name"] == UNARMED_STRIKE)
        for key in ("tags", "reminders"):
            if more := hit.pop(key, None):
                item[key] = list(dict.fromkeys([*item.get(key, ()), *more]))
        item |= hit | item
        return item, attack


def _is_part_of(routines: list[list[Entry]], single: list[Entry]) -> bool:
    """3.5 prints a single attack apart, which is news only if its bonus is."""
    known = {(item["id"], *attack.bonuses[:1]) for routine in routines for item, attack in routine}
    return all((item["id"], *attack.bonuses[:1]) in known for item, attack in single)


def _one_weapon_at_a_time(shots: list[Entry]) -> list[list[Entry]]:
    """A `Ranged` line often parts a bow from a javelin with a comma."""
    if not all("grip" in item for item, _ in shots):
        return [shots]
    names = dict.fromkeys(item["id"] for item, _ in shots)
    return [[entry for entry in shots if entry[0]["id"] == name] for name in names]


def _written(draft: Draft, routine: list[Entry]) -> list[dict[str, Any]]:
    attacks: list[dict[str, Any]] = []
    for item, attack in routine:
        if not (bonuses := attack.bonuses * attack.number):
            if "swarm" not in item["tags"]:
                draft.warn(f"no attack bonus is printed for its {attack.name}")
                draft.remind(f"{attack.name} ({attack.effect})", "turn")
            continue
        if len(attack.bonuses) == attack.number:  # "2 claws +8/+8" is two attacks
            bonuses = attack.bonuses if len(set(attack.bonuses)) == 1 else bonuses
        if len(bonuses) > _MOST_BONUSES or len(attacks) == _MOST_ENTRIES:
            draft.warn(f"a routine has too many attacks, so some with its {attack.name} are left out")
        damage = read_hit(attack.effect).get("damage_total", "0")
        own_damage = {} if damage == item["damage_total"] else {"damage_total": damage}
        attacks.append({"item": item["id"], "bonuses": bonuses[:_MOST_BONUSES], **own_damage})
    return attacks[:_MOST_ENTRIES]
