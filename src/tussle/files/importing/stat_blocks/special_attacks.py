"""The monster abilities that the rules model. Pathfinder prints their numbers in brackets, and 3.5 in a paragraph."""

import re
from collections.abc import Callable
from typing import Any

from tussle.core.sheet import Size
from tussle.core.state import unused_id
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.hits import DICE, ENERGY, read_hit
from tussle.files.importing.stat_blocks.punctuation import SIZES, number_after
from tussle.files.importing.stat_blocks.weapons import Item, natural_weapon
from tussle.files.importing.stat_blocks.wielding import named_in

_NUMBERS = {"one": 1, "two": 2, "both": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = rf"\b(\d{{1,2}}|{'|'.join(_NUMBERS)}) (?:or more )?(?:claw|talon|[a-z]+s\b)"
_DAMAGE_IN_PROSE = re.compile(rf"{DICE} points of (?:[a-z]+ )?damage(?: (?:plus|and) [^.]{{1,14}} of (?:{ENERGY}))?")
_NOT_DAMAGE = re.compile(r"[,;]? ?(?:(?:reflex |ref )?dc \d+|\bac \d+|\d+ hp|\bhp \d+)")


def read_special_attacks(draft: Draft) -> None:
    """An ability whose numbers are not printed stays listed, and so becomes a reminder."""
    for ability in list(draft.abilities):
        found = _NAME.match(ability.text)
        if found and _READERS[found[1]](draft, ability.text[found.end() :].strip(" ()"), draft.described(found[0])):
            draft.abilities.remove(ability)


def _melee(draft: Draft) -> list[Item]:
    """Natural weapons first."""
    items = draft.facts.get("items", ())
    return sorted((one for one in items if "range" not in one and "rake" not in one["tags"]), key=lambda i: "grip" in i)


def _count(text: str) -> int:
    found = re.search(_COUNT, text)
    return min(_NUMBERS.get(found[1]) or int(found[1]), 15) or 1 if found else 2


def _damage(printed: str, described: str) -> dict[str, Any]:
    """From the first dice in brackets, or else from the first in a paragraph."""
    if found := re.search(rf"{DICE}.*", printed):
        hit = read_hit(_NOT_DAMAGE.sub("", found[0]))
    elif found := _DAMAGE_IN_PROSE.search(described):
        hit = read_hit(found[0])
    else:
        return {}
    kept = {key: hit[key] for key in ("damage_type", "plus", "reminders") if key in hit}
    return kept | ({"damage": hit["damage_total"]} if "damage_total" in hit else {})


def _size_limit(draft: Draft, text: str) -> str | None:
    """The largest size that an ability's words allow."""
    if named := re.search(rf"\b({SIZES})\b(?: or smaller|$| creature)", text):
        return named[1]
    if relative := re.search(r"(one|two|three) (?:or more )?size(?:s| categor[a-z]+)? (larger|smaller)", text):
        steps = _NUMBERS[relative[1]] * (1 if relative[2] == "larger" else -1)
        return str(Size(min(max(draft.size + steps, min(Size)), max(Size))))
    return str(max(Size)) if "any size" in text else str(draft.size) if "its own size" in text else None


def _after_a_hit(ability: str) -> Callable[[Draft, str, str], bool]:
    def read(draft: Draft, printed: str, described: str) -> bool:
        if not (melee := _melee(draft)):
            return False
        opening = described.partition(". ")[0]
        if not any(item.get(ability) for item in melee):
            if not (meant := named_in(f"{printed} {opening.partition('hit')[2]}", melee)):
                draft.warn(f"the block does not say which attack has {ability}, so its {melee[0]['name']} does")
            for item in meant or melee[:1]:
                item[ability] = True
        if ability == "grab":
            draft.put("grab_size", _size_limit(draft, printed) or _size_limit(draft, opening))
        if re.search(r"with (?:both|two|at least)", opening):
            draft.remind(f"{ability} only after more than one hit", "turn")
        return True

    return read


def _forcing(ability: str) -> Callable[[Draft, str, str], bool]:
    def read(draft: Draft, printed: str, _: str) -> bool:
        distance = re.search(r"(\d{1,2}) ?f", printed)
        for item in (meant := named_in(printed.partition(",")[0], draft.facts.get("items", [])) if distance else []):
            item[ability] = int(distance[1]) // 5 if distance else 0
            _forget(item, ability)
        return bool(meant)

    return read


def _forget(item: Item, ability: str) -> None:
    """A reminder of what is modelled would have the game master apply it twice."""
    if reminders := [name for name in item.pop("reminders", ()) if name != ability]:
        item["reminders"] = reminders


def _constrict(draft: Draft, printed: str, described: str) -> bool:
    damage = _damage(printed, described)
    draft.put("constrict", damage.get("damage"))
    extras = (f"{extra['damage']} {extra.get('damage_type', '')}".strip() for extra in damage.get("plus", ()))
    for more in (*extras, *damage.get("reminders", ())):
        draft.remind(f"{more} when it constricts", "grapple")
    return "damage" in damage


def _blood_drain(draft: Draft, printed: str, described: str) -> bool:
    found = re.search(rf"({DICE}|\d)(?: points? of)? con(?:stitution)?\b", f"{printed} {described}")
    draft.put("blood_drain", found and found[1].replace(" ", ""))
    return bool(found)


def _rake(draft: Draft, printed: str, described: str) -> bool:
    damage = re.search(DICE, f"{printed} {described}")
    bonus = re.search(r"(?<![\w)])([+-] ?\d{1,3})\b(?!d)", f"{printed} {described}")
    claws = named_in("claw talon", _melee(draft))
    if not damage or not (bonus or (claws and "attack_total" in claws[0])):
        return False
    if not bonus:
        draft.warn(f"no attack bonus is printed for its rake, so that of its {claws[0]['name']} is used")
    rake = natural_weapon("claw", ranged=False) | read_hit(damage.string[damage.start() : len(printed)] or damage[0])
    items = draft.facts.setdefault("items", [])
    rake |= {"id": unused_id("rake", [item["id"] for item in items]), "name": "rake", "tags": [*rake["tags"], "rake"]}
    total = int(bonus[1].replace(" ", "")) if bonus else claws[0]["attack_total"]
    items.append(rake | {"attack_total": total, "count": _count(f"{printed} {described}")})
    return True


def _rend(draft: Draft, printed: str, described: str) -> bool:
    damage, melee = _damage(printed, described), _melee(draft)
    words = re.split(DICE, printed)[0] or described.partition(". ")[0] or "claw"
    if "damage" not in damage or "grapple" in described or not (meant := named_in(words, melee)):
        return False
    draft.put("rend", {"item": meant[0]["id"], "hits": _count(words), **damage})
    _forget(meant[0], "rend")
    return True


def _running_over(ability: str) -> Callable[[Draft, str, str], bool]:
    def read(draft: Draft, printed: str, described: str) -> bool:
        damage, dc = _damage(printed, described), number_after("dc", f"{printed} {described}")
        is_the_usual_one = damage or (ability == "engulf" and "ooze" in draft.peek("size/type"))
        if dc is None and is_the_usual_one and isinstance(strength := draft.facts.get("str"), int):
            dc = 10 + draft.facts.get("hit_dice", 0) // 2 + (strength - 10) // 2
            draft.warn(f"no DC is printed for its {ability}, so the formula's {dc} is used")
        if dc is None or dc < 0 or (ability == "trample" and "damage" not in damage):
            return False
        if not damage:
            on_a_hit = [name for item in _melee(draft) for name in item.get("reminders", ())]
            damage = {"reminders": on_a_hit or ["effects that its block does not print"]}
        draft.put(ability, {"dc": dc, **damage})
        return True

    return read


def _swallow(draft: Draft, printed: str, described: str) -> bool:
    both = f"{printed} {described}"
    hp = re.search(r"([1-9]\d{0,3}) hp|\bhp ([1-9]\d{0,3})|deal(?:ing)? ([1-9]\d{0,3}) points of damage to", both)
    if not hp or (ac := number_after(r"ac|armor class", both)) is None:
        return False
    size = _size_limit(draft, described.partition(". ")[0])
    facts = {"ac": ac, "hp": int(hp[hp.lastindex or 1]), **_damage(printed, described)}
    draft.put("swallow", facts | ({"size": size} if size else {}))
    return True


def _powerful_charge(draft: Draft, printed: str, described: str) -> bool:
    damage, melee = _damage(printed, described), _melee(draft)
    meant = named_in(re.split(DICE, printed)[0] or described, melee) or named_in("gore", melee) or melee
    if "damage" not in damage or not meant:
        return False
    meant[0]["charge_damage"] = damage["damage"]
    return len(damage) == 1


def _pounce(draft: Draft, *_: str) -> bool:
    draft.put("pounce", True)
    return True


def _sneak_attack(draft: Draft, printed: str, _: str) -> bool:
    found = re.match(r"\+?(\d{1,2})d6", printed)
    draft.put("sneak", found and min(int(found[1]), 50))
    return bool(found and found.end() == len(printed))


_READERS: dict[str, Callable[[Draft, str, str], bool]] = {
    **{ability: _after_a_hit(ability) for ability in ("grab", "trip", "attach")},
    **{ability: _forcing(ability) for ability in ("push", "pull")},
    **{ability: _running_over(ability) for ability in ("trample", "engulf")},
    "constrict": _constrict,
    "blood drain": _blood_drain,
    "rake": _rake,
    "rend": _rend,
    "swallow whole": _swallow,
    "powerful charge": _powerful_charge,
    "pounce": _pounce,
    "sneak attack": _sneak_attack,
}
NAMES = "|".join(_READERS)
_NAME = re.compile(rf"(?:improved (?=grab))?({NAMES})(?= ?$| ?\(| [+\d])")
