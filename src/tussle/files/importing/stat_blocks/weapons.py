"""What a stat block leaves unsaid about a weapon, going by its name."""

import re
from typing import Any

from tussle.core.importing import Edition
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.spelling import counted

Item = dict[str, Any]

_NATURAL = re.compile(
    r"\b(?:bite|claw|foreclaw|slam|gore|sting|tail|tentacle|wing|talon|hoof|hoove|pincer|horn|touch|tongue|swarm|troop"
    r"|unarmed|flurry|tendril|vine|arm|butt|stamp|tusk|rake|beak|fist|kick|leg|mandible|pseudopod|slap)(?:e?s)?\b"
)
_MADE = re.compile(
    r"^\+\d|mwk|masterwork|sword|axe|mace|club|dagger|spear|hammer|flail|staff|scimitar|rapier|star\b|whip|lance|knife"
    r"|glaive|halberd|falchion|scythe|sickle|trident|pick|kukri|chain|saber|baton|blade|pike|ranseur|guisarme|shield"
)
_TWO_HANDED = re.compile(r"great|longspear|glaive|halberd|falchion|scythe|quarterstaff|ranseur|guisarme|bow|rifle")
_LIGHT = re.compile(r"dagger|knife|short ?sword|kukri|sickle|handaxe|light (?:mace|hammer|pick)|\bsap\b")
_SHOT = re.compile("bow|sling|pistol|rifle|carbine|gun")
_TAGS = {
    "reach": re.compile("longspear|glaive|ranseur|guisarme|lance"),
    "finesse": re.compile("rapier|whip"),
    "trip": re.compile("flail|guisarme|halberd|scythe|sickle|spiked chain|whip"),
    "crossbow": re.compile("crossbow"),
}
_RANGES = {
    "composite longbow": 22,
    "longbow": 20,
    "composite shortbow": 14,
    "shortbow": 12,
    "heavy crossbow": 24,
    "hand crossbow": 6,
    "crossbow": 16,
    "sling": 10,
    "javelin": 6,
    "throwing axe": 2,
    "spear": 4,
    "dart": 4,
    "dagger": 2,
    "grenade": 6,
    "pistol": 20,
    "rifle": 30,
    "carbine": 30,
}
_USUAL_RANGE = 6


def outfit(draft: Draft, item: Item, *, ranged: bool) -> None:
    """Give an attack its range and, unless it is natural, its grip and tags."""
    name = item["name"]
    made = bool(_MADE.search(name)) and "unarmed" not in name
    if ranged:
        known = next((squares for weapon, squares in _RANGES.items() if weapon in name), None)
        item["range"] = known or _USUAL_RANGE
        made = made or bool(known) or "rock" in name
    if not made and not _NATURAL.search(name):
        made = "humanoid" in draft.peek("size/type") or draft.edition is Edition.SAGA
        draft.warn(f"its {name} is taken to be {'a weapon that it holds' if made else 'part of its body'}")
    if not made:
        item["tags"] = ["natural"]
        return
    item["grip"] = 2 if _TWO_HANDED.search(name) else 1
    if _LIGHT.search(name):
        item["light"] = True
    thrown = ranged and not _SHOT.search(name)
    if tags := ["thrown"] if thrown else [tag for tag, pattern in _TAGS.items() if pattern.search(name)]:
        item["tags"] = tags


def take_up(draft: Draft, items: list[Item]) -> None:
    """Put the first weapon in its hands, and say all that was assumed."""
    if first := next((item for item in items if "grip" in item), None):
        first["hands"] = first["grip"]
    if assumed := [f"{item['id']} ({words})" for item in items if (words := _assumed(item))]:
        draft.warn(f"not printed, so assumed: {'; '.join(assumed)}")


def _assumed(item: Item) -> str:
    words = [
        "held" if "hands" in item else "",
        counted(item["grip"], "hand") if "grip" in item else "",
        f"range {item['range']}" if "range" in item else "",
        "light" if "light" in item else "",
        *(tag for tag in item.get("tags", ()) if tag != "natural"),
    ]
    return ", ".join(filter(None, words))
