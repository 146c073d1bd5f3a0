"""Size, abilities, hit points, base attack and movement."""

import re

from tussle import limits
from tussle.core.importing import Edition
from tussle.core.sheet import Size
from tussle.errors import BadInput
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.punctuation import SIZES, is_dash, leading_number, number_after, pieces
from tussle.spelling import listing, quoted

_SCORE = re.compile(r"(?<![a-z])(str|dex|con|int|wis)[a-z]{0,9}[ :]{0,3}(\d{1,3}|-|none|null|n/a)")
_DISTANCE = re.compile(r"(\d{1,4})(?:[- ]?1/2|\.\d)? ?(sq)?")
_QUARTERS_PER_DIE = {"6": 2, "8": 3}
"""Pathfinder ties base attack to the Hit Die: half for a d6, three quarters for a d8, and all for larger ones."""


def read_body(draft: Draft) -> None:
    for read in (_hit_points, _base_attack, _size, _abilities, _speed, _reach, _concentration):
        read(draft)
    draft.put("init", draft.number("init"))


def _base_attack(draft: Draft) -> None:
    if (bab := draft.number("bab")) is None:
        hit_dice = (draft.peek("hd") or draft.peek("hp")) if draft.edition is Edition.PATHFINDER else ""
        dice = re.findall(r"(\d{1,3}) ?d(\d+)", hit_dice)
        bab = sum(int(count) * _QUARTERS_PER_DIE.get(sides, 4) // 4 for count, sides in dice)
        draft.warn(f"no base attack is printed, so it counts as +{bab}{', from its Hit Dice' if dice else ''}")
    draft.put("bab", bab)


def _hit_points(draft: Draft) -> None:
    hp, hd = draft.take("hp").lower(), draft.take("hd").lower()
    in_dice = re.search(r"(\d{1,6}) ?hp", hd)
    points = leading_number(hp) if hp else int(in_dice[1]) if in_dice else None
    if points is None or points < 1:
        raise BadInput(f"its hit points cannot be read from {quoted(hp or hd)}" if hp or hd else "it has no hit points")
    draft.put("hp", points)
    dice = hd or hp.partition(")")[0]
    stated = re.search(r"(\d{1,3}) hd", dice)
    count = int(stated[1]) if stated else sum(map(int, re.findall(r"(\d{1,3}) ?d\d", re.sub(r"\d/\d", "1", dice))))
    draft.put("hit_dice", count or None)
    for extra in pieces(hp, ";|, ")[1:]:
        draft.keep("hp", extra)


def _size(draft: Draft) -> None:
    if size := re.search(rf"\b({SIZES})\b", draft.peek("size/type")):
        draft.put("size", size[1])
    else:
        draft.warn("no size is printed, so it counts as medium")


def _abilities(draft: Draft) -> None:
    text = draft.take("abilities")
    for name, score in _SCORE.findall(text.lower()):
        draft.facts.setdefault(name, int(score) if score.isdigit() else "none")
    if missing := [name for name in ("str", "dex", "con", "int", "wis") if name not in draft.facts]:
        draft.warn(f"no score was found for {listing(missing)}, so 10 is used")
    if missing or "(" in text:
        draft.keep("abilities", text)


def _squares(draft: Draft, label: str, text: str) -> int | None:
    found = _DISTANCE.search(text)
    if not found:
        if not is_dash(text):
            draft.puzzled(label, text)
        return None
    in_squares = found[2] or (draft.edition is Edition.SAGA and "ft" not in text)
    squares = int(found[1]) // (1 if in_squares else 5)
    if squares > limits.DISTANCE.most:
        draft.warn(f"{label}: {squares} squares is cut to the limit of {limits.DISTANCE.most}")
    return min(squares, limits.DISTANCE.most)


def _speed_as_equipped(text: str) -> str:
    """The first way of moving, in armor if that is printed too, since the block's other numbers assume the armor."""
    first = re.split(r"(?<=.)\b(?:fly|swim|climb|burrow)\b", text, maxsplit=1)[0]
    armored = re.search(
        r"\d{1,3} ?(?:ft\.?|feet|squares)? (?:\(\d{1,2} squares\) )?\(?(?:in|with|wearing) (?!no )"
        r"(?:[a-z+\d-]{1,12} ){0,3}(?:armou?r|[a-z-]{0,6}(?:mail|plate)|hide|barding)\b",
        first,
    )
    return armored[0] if armored else (pieces(text) or [""])[0]


def _speed(draft: Draft) -> None:
    text = draft.take("speed").lower()
    draft.put("speed", _squares(draft, "speed", _speed_as_equipped(text)))
    if "speed" not in draft.facts:
        draft.warn("no speed is printed, so it moves 6 squares")
    if text.startswith("fly") or (draft.facts.get("speed") == 0 and "fly" in text):
        draft.put("flying", True)
        draft.put("speed", _squares(draft, "speed", _speed_as_equipped(text.partition("fly")[2])))
    if not re.fullmatch(r"\d+ ?(?:ft\.?|feet|squares)?(?: \(\d+ squares\))?|", text):
        draft.keep("speed", text)


def _reach(draft: Draft) -> None:
    both = re.sub(r"[- ]?1/2", "", draft.take("space/reach"))
    _space(draft, (draft.take("space") or both.partition("/")[0]).lower())
    text = (draft.take("reach") or both.partition("/")[2]).lower()
    reach = _squares(draft, "reach", text)
    size = draft.size
    if reach is None and not Size.SMALL <= size <= Size.MEDIUM:
        reach = int(size > Size.MEDIUM)
        draft.warn(f"no reach is printed, so it is {reach}")
    draft.put("reach", reach)
    if "(" in text and not re.search(r"\(\d[^()]* (?:with|for) ", text):
        draft.keep("reach", text)


def _space(draft: Draft, text: str) -> None:
    """Only where it is not the usual one for its size, as with a swarm."""
    found = re.fullmatch(r"(\d{1,2}) ?(?:ft\.?|feet)?", text) if draft.edition is not Edition.SAGA else None
    if found and draft.size.span < (squares := int(found[1]) // 5) <= 12 and "swarm" in draft.peek("size/type"):
        draft.put("space", squares)


def _concentration(draft: Draft) -> None:
    draft.put("concentration", number_after("concentration", draft.peek("spells")))
