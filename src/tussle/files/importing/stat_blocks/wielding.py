"""How a creature holds its weapons: in which hands, with how much Strength, and how far they reach."""

import re

from tussle import limits
from tussle.core.importing import Edition
from tussle.core.sheet import Size
from tussle.files.importing.stat_blocks.attack_lines import singular
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.punctuation import pieces
from tussle.files.importing.stat_blocks.weapons import Item
from tussle.spelling import counted

_REACH_WITH = re.compile(r"(\d{1,3}) ?(?:ft\.?|feet|(squares?)) (?:with|for) (.{1,80}?)(?=[,;] ?(?:and )?\d|\)|$)")
_ASSUMED_TAGS = ("reach", "thrown", "finesse", "trip", "disarm")


def named_in(text: str, items: list[Item]) -> list[Item]:
    """The weapons that some words mean: by a whole name, or else by a word of one."""
    words = [singular(word) for word in re.findall("[a-z]+", text)]
    names = [(item, [singular(word) for word in item["id"].split("-") if not word.isdigit()]) for item in items]
    whole = [item for item, name in names if f" {' '.join(name)} " in f" {' '.join(words)} "]
    return whole or [item for item, name in names if set(name) & (set(words) - {"of", "the", "and", "attack"})]


def read_reach_by_weapon(draft: Draft, items: list[Item]) -> None:
    melee = [item for item in items if "range" not in item]
    text = draft.peek("reach", "space/reach")
    if (
        melee
        and "reach" in melee[0]["tags"]
        and "(" not in text
        and draft.facts.get("reach") == 2 * _usual_reach(draft)
    ):
        draft.put("reach", _usual_reach(draft))
        draft.warn(f"its printed reach is taken to be that of its {melee[0]['name']}")
    for item in melee:
        if "whip" in item["tags"]:
            item["reach"] = 3 * min(max(draft.facts.get("reach", 1), 1), _usual_reach(draft))
        elif "spiked chain" in item["name"] and draft.edition is Edition.D35:  # there it reaches both near and far
            item["reach"] = 2 * _usual_reach(draft)
    for distance, in_squares, names in _REACH_WITH.findall(text):
        squares = min(int(distance) // (1 if in_squares else 5), limits.DISTANCE.most)
        for name in pieces(names, r",|\b(?:and|or)\b"):
            for item in (meant := named_in(name, melee) if squares else []):
                item["reach"] = squares
            if not meant:
                draft.remind(f"reach {distance} {in_squares or 'ft.'} with {name}", "turn")


def _usual_reach(draft: Draft) -> int:
    return draft.size.span if draft.size > Size.MEDIUM else 1


def share_of_strength(draft: Draft, item: Item, *, is_unarmed: bool) -> Item:
    """How much Strength a printed damage has in it, where that can be told. Power Attack and buffs go by it."""
    score = draft.facts.get("str", 10)
    bonus = (score - 10) // 2 if isinstance(score, int) else 0
    flat = sum(map(int, re.findall(r"[+-]\d+(?![\dd])", item["damage_total"]))) - item.get("enhancement", 0)
    if is_unarmed:
        return {"strength": "full"}
    if "range" in item:
        return {}
    if not flat and (item.get("touch") or bonus > 1):
        return {"strength": "none"}
    if bonus < 2 or ("grip" in item and re.search("weapon (?:spec|train)", draft.peek("feats", "special attacks"))):
        return {}
    shares = {bonus // 2: "half", bonus * 3 // 2: "one-and-a-half"} | ({} if "grip" in item else {bonus: "full"})
    return {"strength": shares[flat]} if flat in shares else {}


def take_up(draft: Draft, items: list[Item], routines: list[list[Item]]) -> None:
    """Put the first routine's weapons in its hands, and say all that was assumed."""
    for item in routines[0] if routines else ():
        if "grip" in item:
            item["hands"] = item["grip"]
    each = ({item["id"]: item.get("grip", 0) for item in routine} for routine in routines)
    if (hands := max((sum(grips.values()) for grips in each), default=0)) > 2:
        draft.put("hands", hands)
        draft.warn(f"its weapons are taken to mean {hands} hands")
    if assumed := [f"{item['id']} ({words})" for item in items if (words := _assumed(item))]:
        draft.warn(f"not printed, so assumed: {'; '.join(assumed)}")


def _assumed(item: Item) -> str:
    words = [
        "held" if "hands" in item else "",
        counted(item["grip"], "hand") if "grip" in item else "",
        f"range {item['range']}" if "range" in item else "",
        "light" if "light" in item else "",
        *(tag for tag in item["tags"] if tag in _ASSUMED_TAGS),
        f"{item['hp']} hp, hardness {item['hardness']}" if "hp" in item else "",
    ]
    return ", ".join(filter(None, words))
