"""Items that are known by their name alone: a rope in a block's gear, or a gift in mid-fight."""

import re

from tussle.core.sheet import Size
from tussle.errors import BadInput
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.weapon_table import standard
from tussle.files.importing.stat_blocks.weapons import Item, id_for, made_weapon
from tussle.spelling import quoted

_ROPE = re.compile(r"(?<!animate )\bropes?\b(?! (?:trick|ladder|dart|belt))")


def _rope(name: str) -> Item:
    return {"id": "rope", "name": name, "tags": ["rope"], "hp": 4 if "silk" in name else 2}


def read_gear(draft: Draft) -> None:
    if found := _ROPE.search(gear := draft.peek("gear")):
        silk = "silk" in gear[max(found.start() - 8, 0) : found.end() + 8]
        items = draft.facts.setdefault("items", [])
        if all(item["id"] != "rope" for item in items):
            items.append(_rope("silk rope" if silk else "rope"))


def item_named(name: str, size: Size) -> Item:
    """A rope, a standard weapon for a creature of that size, or else an item with nothing but its name."""
    name = name.lower().replace("-", " ").strip()
    if _ROPE.search(name):
        return _rope(name)
    if not (weapon := standard(name)):
        return {"id": id_for(name), "name": name}
    if not weapon.dice or size is not Size.MEDIUM:
        example = f'give={{id="{id_for(name)}",damage="1d6"}}'
        raise BadInput(f"the dice of {quoted(name)} for a {size} creature are not known: write them, as in {example}")
    item = made_weapon(name, size, ranged=weapon.build == "projectile") | {"damage": weapon.dice}
    if weapon.critical:
        item["multiplier" if "x" in weapon.critical else "threat"] = int(weapon.critical.lstrip("x"))
    return item | ({"reach": 3} if "whip" in item["tags"] else {})
