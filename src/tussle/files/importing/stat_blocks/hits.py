"""What a hit does, from the brackets after an attack or an ability."""

import re
from typing import Any

from tussle.files.importing.stat_blocks.punctuation import pieces
from tussle.spelling import slug

DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?(?![\dd])){0,4}"
ENERGY = "acid|cold(?! iron)|electricity|fire|sonic|force|negative energy|positive energy"

_PART = re.compile(rf"\+?({DICE}|\d{{1,3}}\b)(?: points?(?: of)?)? ?(.*?)(?: ?damage)?")
_BETWEEN_PARTS = r"[,;]|\b(?:plus|and)\b|\+(?= ?\d{1,3}d\d{1,3} [a-z])"
_CRITICAL = re.compile(r" ?[/, ] ?\(?(?:(1\d) ?- ?20|x ?(\d)|(?<=/)([2-5]))\b(?:(?<=\(\d\d-20)\))?")
_LATE_BONUS = re.compile(r"( nonlethal)([+-]\d{1,3})\b")  # Hero Lab prints `1d3 nonlethal+2`
_PHYSICAL = re.compile(r"(?:(?:bludgeoning|crushing|piercing|slashing|nonlethal|subdual|or)\b ?)*")
_NOT_HIT_POINTS = re.compile(
    r"(?:temporary |permanent )?(?:str|dex|con|int|wis|cha|negative l|level|round|minute|bleed|ability)|.*drain"
)
_FOLLOW_UPS = {"grab": "grab", "improved grab": "grab", "grapple": "grab", "trip": "trip", "attach": "attach"}


def read_hit(text: str) -> dict[str, Any]:
    """By the keys of an item: `damage_total`, `plus`, `threat`, `grab`, `reminders` and so on."""
    hit: dict[str, Any] = {}
    text = _LATE_BONUS.sub(r"\2\1", re.sub(r"(?<=\d)(?=plus)", " ", text))
    for threat, *multiplier in _CRITICAL.findall(text):
        hit["threat" if threat else "multiplier"] = int(threat or "".join(multiplier))
    text = re.sub(r"(?<![\w])d(?=\d)", "1d", _CRITICAL.sub("", text)).replace("[", "(").replace("]", ")")
    for place, part in enumerate(pieces(re.sub(r"\belectric(?:al)?\b", "electricity", text), _BETWEEN_PARTS)):
        found = _PART.fullmatch(part)
        if part in _FOLLOW_UPS:
            hit[_FOLLOW_UPS[part]] = True
        elif rest := (_damage(hit, found[1].replace(" ", ""), found[2], first=not place) if found else part):
            hit.setdefault("reminders", []).append(part if found and "damage_total" not in hit else rest)
    return hit


def _damage(hit: dict[str, Any], dice: str, kind: str, *, first: bool) -> str:
    """Take in one part of the damage. Returns what of it is not modelled."""
    energy = {"damage_type": slug(kind)} if re.fullmatch(ENERGY, kind) else {}
    known = energy or _PHYSICAL.fullmatch(kind)
    if first and not _NOT_HIT_POINTS.match(kind):
        hit |= {"damage_total": dice, **energy}
        if re.search("nonlethal|subdual", kind):
            hit["tags"] = ["nonlethal"]
        return "" if known else kind
    if not known or re.search("nonlethal|subdual", kind):
        return f"{dice} {kind}"
    hit.setdefault("plus", []).append({"damage": dice, **energy})
    return ""
