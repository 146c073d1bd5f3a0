"""Armor Class and its parts, saves, and what damage does not get through."""

import re

from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.punctuation import SIGNED, bracketed, leading_number, number_after, pieces

_PRINTED = (
    *("natural", "armor", "shield", "enhancement", "dodge", "deflection", "circumstance"),
    *("insight", "luck", "monk", "morale", "profane", "sacred", "untyped"),
)
_TYPES = {kind: kind for kind in _PRINTED} | {
    "buckler": "shield",
    "ring of protection": "deflection",
    r"\bwis": "monk",
    "mail|plate|leather|hide|chain|padded|bracers|armour|barding": "armor",
}
_TYPE = [(re.compile(pattern), kind) for pattern, kind in _TYPES.items()]


def read_armor_class(draft: Draft) -> None:
    text = draft.take("ac").lower()
    draft.put("ac", leading_number(text))
    if "ac" not in draft.facts:
        draft.warn("no AC was found, so it comes from the formula")
    draft.put("touch", number_after("touch", text))
    draft.put("flat_footed", number_after("flat[- ]{0,2}footed", text))
    bonuses: dict[str, int] = {}
    breakdown, _, situational = bracketed(text).partition(";")
    for part in pieces(breakdown, r",|(?<=[a-z]) (?=[+-]\d+ [a-z])"):
        if not (amount := re.search(SIGNED, part)) or re.search(r"\b(?:vs|against)\b", part):
            situational = part
        elif not re.search(r"\b(?:dex|size)", part):
            kind = next((kind for pattern, kind in _TYPE if pattern.search(part)), None)
            if kind is None:
                draft.warn(f"ac: '{part}' counts as an untyped bonus")
            bonuses[kind or "untyped"] = bonuses.get(kind or "untyped", 0) + (leading_number(amount[0]) or 0)
    draft.put("ac_bonuses", bonuses)
    if text and (situational or text.count("(") > 1 or " or " in text or "ac" not in draft.facts):
        draft.keep("ac", text)


def read_saves(draft: Draft) -> None:
    text = draft.take("saves")
    for save, label in (("fort", "fort(?:itude)?"), ("ref", "ref(?:lex)?"), ("will", "will")):
        draft.put(save, number_after(label, text))
        if save not in draft.facts:
            draft.warn(f"no {save} save was found, so its ability's modifier is used")
    if len(re.findall(r"\d+", text)) > 3 or ";" in text:
        draft.keep("saves", text)


def read_saga_defenses(draft: Draft) -> None:
    text = draft.peek("defenses")
    draft.put("defense", number_after("ref(?:lex)?(?: defense)?", text))
    draft.put("fortitude", number_after("fort(?:itude)?(?: defense)?", text))
    draft.put("threshold", draft.number("threshold"))
    draft.put("shield", draft.number("sr"))
    found = "defense" in draft.facts
    draft.warn("Reflex Defense is used as General Defense" if found else "no Reflex Defense was found")
    classes = re.findall(r"([a-z]+) (\d{1,2})\b", draft.peek("class", "size/type"))
    draft.put("level", sum(int(level) for name, level in classes if not name.endswith("heroic")) or None)
