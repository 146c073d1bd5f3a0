"""Attack lines, as the items that make those attacks."""

import re

from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.punctuation import SIZES, bracketed, is_dash, pieces
from tussle.files.importing.stat_blocks.weapons import Item, outfit, take_up

_DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
_ATTACK = re.compile(
    r"(?:(?P<count>\d{1,2}) )?(?P<name>[^()]{0,80}?[a-z.'](?: ?\([^()]{0,40}\))??) ?"
    r"(?:(?P<bonus>[+-] ?\d{1,3})(?:/ ?[+-]?\d{1,3}){0,8})?"
    r"(?P<manner>(?: (?:melee|ranged|touch|incorporeal|each)){0,3})"
    r" ?(?:\((?P<effect>[^()]*(?:\([^()]*\)[^()]*)?)\)?)?(?P<feat>(?<=\)) with [^()]{1,80})?\.?"
)
_BETWEEN_ATTACKS = r"[,;]|\b(?:and|or)\b(?!(?<=[a-z] and) [a-z])|(?<=\d\)) (?=\d? ?[a-z]+ [+-])"
_DAMAGE = re.compile(rf"({_DICE}|\d{{1,3}}\b)(?![\d+-]| ?(?:points? of )?(?:str|dex|con|int|wis|cha|negative l|round))")
_CRITICAL = re.compile(r"[/,] ?(?:(1\d) ?- ?20|x(\d))")
_MOST_IN_A_ROUTINE = 15


def read_attacks(draft: Draft) -> None:
    by_id: dict[str, Item] = {}
    for label in ("melee", "full attack", "attack", "ranged"):
        for piece in pieces(draft.take(label).lower().replace("*", ""), _BETWEEN_ATTACKS):
            if is_dash(piece) or not (item := _item(draft, label, piece)):
                continue
            if "range" in item and "range" not in by_id.get(item["id"], item):
                item["id"] = f"{'thrown' if 'grip' in item else 'ranged'}-{item['id']}"
            if (singular := item["id"].removesuffix("s")) in by_id:  # "2 claws" in one line is "claws" in another
                item["id"] = singular
            first = by_id.setdefault(item["id"], item)
            if any(first.get(total) != item.get(total) for total in ("attack_total", "damage_total")):
                draft.keep(label, piece)  # another way to use the same weapon
    items = list(by_id.values())
    take_up(draft, items)
    draft.put("items", items)
    _special_attacks(draft, items)


def _item(draft: Draft, label: str, text: str) -> Item | None:
    found = _ATTACK.fullmatch(text) if len(text) < 300 else None
    if not found or not (found["bonus"] or found["effect"]):
        draft.puzzled(label, text)
        return None
    name, count = found["name"].strip(), int(found["count"] or 1)
    if count > 1:
        name = re.sub(r"(?<=ch)es$|(?<!s)s$", "", name.replace("hooves", "hoof"))
    ranged = label == "ranged" or "ranged" in found["manner"]
    words = re.findall("[a-z]+", re.sub(r"mwk|masterwork|\(.*", "", name))
    item: Item = {"id": "-".join(words)[:50] or "weapon", "name": name}
    if item["id"] == "unarmed":  # the word that commands use for having no weapon
        item["id"] = "unarmed-strike"
    if found["bonus"]:
        item["attack_total"] = int(found["bonus"].replace(" ", ""))
    rest = _effect(item, found["effect"] or "")
    outfit(draft, item, ranged=ranged)
    repeats = "grip" not in item and 1 < count <= _MOST_IN_A_ROUTINE
    if repeats:
        item["count"] = count
    if rest or found["feat"] or "touch" in found["manner"] or not found["bonus"] or (count > 1 and not repeats):
        draft.keep(label, text)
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


def _special_attacks(draft: Draft, items: list[Item]) -> None:
    melee = sorted((item for item in items if "range" not in item), key=lambda item: "grip" in item)
    for piece in pieces(draft.peek("special attacks")):
        if found := re.match(rf"constrict\b[^\d]{{0,30}}({_DICE})", piece):
            draft.put("constrict", found[1].replace(" ", ""))
        elif found := re.match(r"sneak attack \(?\+?(\d{1,2})d6", piece):
            draft.put("sneak", int(found[1]))
        elif found := re.match(r"(push|pull) \(([a-z ]{1,30}), (\d{1,2}) ?f", piece):
            for item in (item for item in melee if found[2].rstrip("s") in item["name"]):
                item[found[1]] = int(found[3]) // 5
        elif found := re.match(r"(?:improved )?(grab|trip)\b", piece):
            if melee and not any(item.get(found[1]) for item in melee):
                melee[0][found[1]] = True
                draft.warn(f"the block does not say which attack has {found[1]}, so its {melee[0]['name']} does")
            if size := re.search(SIZES, bracketed(piece)):
                draft.put("grab_size", size[0])
