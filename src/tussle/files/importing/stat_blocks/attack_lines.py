"""Attack lines, as the routines that they print."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.punctuation import is_dash, pieces

_ATTACK = re.compile(
    r"(?:(?P<count>\d{1,3}) )?(?P<name>[^()]{0,80}?[a-z.'](?: ?\([^()]{0,40}\))??) ?"
    r"(?P<bonuses>[+-] ?\d{1,3}(?:(?: ?/ ?[+-]? ?|\+)\d{1,3}){0,11})?"
    r"(?P<manner>(?: (?:melee|ranged|touch|incorporeal|each|attack)){0,3})"
    r" ?(?:\((?P<effect>[^()]*(?:\([^()]*\)[^()]*)?)\){0,2})?"
    r"(?P<aside>(?<=\)) (?:with [^()]{1,80}|\d|\([^()]{1,80}\)))?\.?"
)
_BETWEEN_ATTACKS = r"[,;]|\band\b(?!(?<=[a-z] and) [a-z])|(?<=\)) (?=\d? ?[a-z]+(?: [a-z]+)? [+-]\d{1,3} \()"
_MANNER_OF_USE = re.compile(r"\(?\b(?:flurry(?: of blows)?|rapid shot|manyshot|primary|off-hand)\b\)?")
_OTHER_END = re.compile(r"/(\d{1,2}d\d{1,2}(?:[+-]\d{1,3})?)")
UNARMED_STRIKE = "unarmed strike"


class Attack(NamedTuple):
    """One entry of a line, such as `2 claws +8 (1d4+2)`."""

    name: str
    number: int
    bonuses: list[int]
    ranged: bool
    touch: bool
    effect: str


def routines_in(draft: Draft, label: str) -> list[list[Attack]]:
    routines: list[list[Attack]] = []
    before: Attack | None = None
    for alternative in pieces(draft.take(label).lower().replace("*", ""), r"\bor(?![a-z])"):
        routine: list[Attack] = []
        for text in pieces(alternative, _BETWEEN_ATTACKS):
            if not is_dash(text) and (attack := _attack(draft, label, text, before)):
                routine += _each_end(before := attack)
        routines.append(routine)
    return [routine for routine in routines if routine]


def singular(name: str) -> str:
    name = re.sub(r"(hoo|kni|sta)ves$", lambda found: found[1] + {"hoo": "f", "kni": "fe", "sta": "ff"}[found[1]], name)
    return re.sub(r"(?:(?<=ch)|(?<=sh))es$|(?<![su])s$", "", name)


def _attack(draft: Draft, label: str, text: str, before: Attack | None) -> Attack | None:
    found = _ATTACK.fullmatch(text) if len(text) < 300 else None
    if not found or not (found["bonuses"] or found["effect"]):
        draft.puzzled(label, text)
        return None
    if found["aside"]:
        draft.keep(label, text)
    count, effect = int(found["count"] or 1), found["effect"] or ""
    name = _weapon_meant(found["name"].strip(), effect, before)
    return Attack(
        singular(name) if count > 1 else name,
        count,
        [int(bonus) for bonus in re.findall(r"[+-]?\d+", (found["bonuses"] or "").replace(" ", ""))],
        ranged=label == "ranged" or "ranged" in found["manner"],
        touch=bool(re.search(r"touch|incorporeal", found["manner"]) or re.search(r"(?<!ghost )\btouch|^incorp", name)),
        effect=effect,
    )


def _weapon_meant(name: str, effect: str, before: Attack | None) -> str:
    """A flurry that names no weapon is made with the one before it, if that has the same dice."""
    name = " ".join(_MANNER_OF_USE.sub(" ", name).split()).removeprefix("with ").removesuffix(" with")
    if not name and before and re.split("[+/ -]", before.effect)[0] == re.split("[+/ -]", effect)[0]:
        return before.name
    return UNARMED_STRIKE if name in ("", "unarmed") else name


def _each_end(attack: Attack) -> Iterator[Attack]:
    """A double weapon prints the damage of both ends, as in `+2/+2 (1d8+4/1d8+1)`."""
    other = _OTHER_END.search(attack.effect)
    if other and len(attack.bonuses) > 1:
        yield attack._replace(bonuses=attack.bonuses[:-1], effect=_OTHER_END.sub("", attack.effect))
        yield attack._replace(bonuses=attack.bonuses[-1:], effect=attack.effect[other.start(1) :])
    else:
        yield attack._replace(effect=_OTHER_END.sub("", attack.effect))
