"""Attack lines, as the items that make those attacks."""

import re
from typing import Any

from tussle.files.importing.reading import Reading
from tussle.files.importing.wording import SIZES, bracketed, is_dash, pieces

Item = dict[str, Any]

_DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
_ATTACK = re.compile(
    r"(?:(?P<count>\d{1,2}) )?(?P<name>[^()]{0,80}?[a-z.'](?: ?\([^()]{0,40}\))??) ?"
    r"(?:(?P<bonus>[+-] ?\d{1,3})(?P<more>(?:/ ?[+-]?\d{1,3}){0,8}))?"
    r"(?P<manner>(?: (?:melee|ranged|touch|incorporeal)){0,3}) ?(?:\((?P<effect>[^()]*(?:\([^()]*\)[^()]*)?)\)?)?\.?"
)
_DAMAGE = re.compile(rf"({_DICE}|\d{{1,3}}\b)(?![\d+-]| ?(?:points? of )?(?:str|dex|con|int|wis|cha|negative l|round))")
_CRITICAL = re.compile(r"[/,] ?(?:(1\d) ?- ?20|x(\d))")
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
_TAGS = {"reach": "longspear|glaive|ranseur|guisarme|lance", "finesse": "rapier|whip"}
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
    "pistol": 20,
    "rifle": 30,
    "carbine": 30,
}
_USUAL_RANGE = 6
_MOST_IN_A_ROUTINE = 15


def read_attacks(reading: Reading) -> None:
    items: dict[str, Item] = {}
    for label in ("melee", "full attack", "attack", "ranged"):
        text = reading.take(label).lower().replace("*", "")
        for piece in pieces(text, r"[,;]|\b(?:and|or)\b(?!(?<=[a-z] and) [a-z])|(?<=\d\)) (?=\d? ?[a-z]+ [+-])"):
            if not is_dash(piece) and (item := _item(reading, label, piece)):
                items.setdefault(item["id"], item)
    armory = list(items.values())
    if made := next((item for item in armory if "grip" in item), None):
        made["hands"] = made["grip"]
    reading.put("items", armory)
    _special_attacks(reading, armory)


def _item(reading: Reading, label: str, text: str) -> Item | None:
    found = _ATTACK.fullmatch(text) if len(text) < 300 else None
    if not found or not (found["bonus"] or found["effect"]):
        reading.puzzled(label, text)
        return None
    name, count = found["name"].strip(), int(found["count"] or 1)
    if count > 1:
        name = re.sub(r"(?<=ch)es$|(?<!s)s$", "", name.replace("hooves", "hoof"))
    ranged = label == "ranged" or "ranged" in found["manner"]
    words = re.findall("[a-z]+", re.sub(r"mwk|masterwork|\(.*", "", name))
    item: Item = {"id": "-".join(words)[:50] or "weapon", "name": name}
    if item["id"] == "unarmed":  # the word that commands use for having no weapon
        item["id"] = "unarmed-strike"
    if ranged and label == "ranged" and _LIGHT.search(name):
        item["id"] = f"thrown-{item['id']}"
    if found["bonus"]:
        item["attack_total"] = int(found["bonus"].replace(" ", ""))
    rest = _effect(item, found["effect"] or "")
    _kind(reading, item, ranged=ranged)
    repeats = "grip" not in item and 1 < count <= _MOST_IN_A_ROUTINE
    if repeats:
        item["count"] = count
    if rest or "touch" in found["manner"] or not found["bonus"] or (count > 1 and not repeats):
        reading.keep(label, text)
    return item


def _effect(item: Item, text: str) -> str:
    """Read what a hit does, and return the rest."""
    if damage := _DAMAGE.match(text):
        item["damage_total"] = damage[1].replace(" ", "")
        text = text[damage.end() :]
    for threat, multiplier in _CRITICAL.findall(text):
        item["threat" if threat else "multiplier"] = int(threat or multiplier)
    for rider in re.findall(r"\b(grab|trip)\b", text):
        item[rider] = True
    return re.sub(r"\b(?:grab|trip|plus|and)\b", "", _CRITICAL.sub("", text)).strip(" ,")


def _kind(reading: Reading, item: Item, *, ranged: bool) -> None:
    name = item["name"]
    made = bool(_MADE.search(name)) and "unarmed" not in name
    if ranged:
        known = next((squares for weapon, squares in _RANGES.items() if weapon in name), None)
        item["range"] = known or _USUAL_RANGE
        made = made or bool(known) or "rock" in name
        if not known:
            reading.warn(f"the range of its {name} is not printed, so {_USUAL_RANGE} squares is used")
    if not made and not _NATURAL.search(name):
        made = "humanoid" in reading.peek("size/type") or reading.game == "saga"
        reading.warn(f"its {name} is taken to be {'a weapon that it holds' if made else 'part of its body'}")
    if not made:
        item["tags"] = ["natural"]
        return
    item["grip"] = 2 if _TWO_HANDED.search(name) else 1
    if _LIGHT.search(name):
        item["light"] = True
    tags = [tag for tag, pattern in _TAGS.items() if re.search(pattern, name)]
    if tags := ["thrown"] if ranged and not re.search("bow|sling|pistol|rifle|carbine", name) else tags:
        item["tags"] = tags


def _special_attacks(reading: Reading, items: list[Item]) -> None:
    melee = sorted((item for item in items if "range" not in item), key=lambda item: "grip" in item)
    for piece in pieces(reading.peek("special attacks")):
        if found := re.match(rf"constrict\b[^\d]{{0,30}}({_DICE})", piece):
            reading.put("constrict", found[1].replace(" ", ""))
        elif found := re.match(r"sneak attack \(?\+?(\d{1,2})d6", piece):
            reading.put("sneak", int(found[1]))
        elif found := re.match(r"(push|pull) \(([a-z ]{1,30}), (\d{1,2}) ?f", piece):
            for item in (item for item in melee if found[2].rstrip("s") in item["name"]):
                item[found[1]] = int(found[3]) // 5
        elif found := re.match(r"(?:improved )?(grab|trip)\b", piece):
            if melee and not any(item.get(found[1]) for item in melee):
                melee[0][found[1]] = True
                reading.warn(f"the block does not say which attack has {found[1]}, so its {melee[0]['name']} does")
            if size := re.search(SIZES, bracketed(piece)):
                reading.put("grab_size", size[0])
