"""Armor Class and its parts, saves, and what damage does not get through."""

import re

from tussle.files.importing.reading import Reading
from tussle.files.importing.wording import SIGNED, bracketed, leading_number, number_after, pieces
from tussle.rulesets.d20.srd.sheet import BODILY_BONUSES, OTHER_BONUSES

_TYPES = {kind: kind for kind in ("natural", *BODILY_BONUSES, *OTHER_BONUSES)} | {
    "buckler": "shield",
    "ring of protection": "deflection",
    r"\bwis": "monk",
    "mail|plate|leather|hide|chain|padded|bracers|armour|barding": "armor",
}
_TYPE = [(re.compile(pattern), kind) for pattern, kind in _TYPES.items()]
_NO_VITALS = {
    "pf1": r"\b(?:ooze|elemental|incorporeal|swarm)\b",
    "d35": r"\b(?:ooze|elemental|incorporeal|swarm|undead|construct|plant)\b",
    "saga": r"\bswarm\b",
}


def read_defences(reading: Reading) -> None:
    if reading.game == "saga":
        _saga_defenses(reading)
    else:
        _armor_class(reading)
        _saves(reading)
    reduction = reading.take("dr").lower()
    in_qualities = re.search(r"(?:damage reduction|\bdr) (\d[^,;]*)", reading.peek("sq", "defensive abilities"))
    if reduction := reduction or (in_qualities[1] if in_qualities else ""):
        reading.put("dr", leading_number(reduction))
        if not re.fullmatch(r"\d+(?:/-+)?", reduction):
            reading.keep("dr", f"{reduction} (here, nothing gets past it)")
    immunities = reading.peek("immune", "defensive abilities")
    if re.search(_NO_VITALS[reading.game], reading.peek("size/type")) or re.search("critical h|amorphous", immunities):
        reading.put("crit_immune", True)


def _armor_class(reading: Reading) -> None:
    text = reading.take("ac").lower()
    reading.put("ac", leading_number(text))
    if "ac" not in reading.facts:
        reading.warn("no AC was found, so it comes from the formula")
    reading.put("touch", number_after("touch", text))
    reading.put("flat_footed", number_after("flat[- ]{0,2}footed", text))
    bonuses: dict[str, int] = {}
    breakdown, _, situational = bracketed(text).partition(";")
    for part in pieces(breakdown, r",|(?<=[a-z]) (?=[+-]\d+ [a-z])"):
        if not (amount := re.search(SIGNED, part)) or re.search(r"\b(?:vs|against)\b", part):
            situational = part
        elif not re.search(r"\b(?:dex|size)", part):
            kind = next((kind for pattern, kind in _TYPE if pattern.search(part)), None)
            if kind is None:
                reading.warn(f"ac: '{part}' counts as an untyped bonus")
            bonuses[kind or "untyped"] = bonuses.get(kind or "untyped", 0) + (leading_number(amount[0]) or 0)
    reading.put("ac_bonuses", bonuses)
    if text and (situational or text.count("(") > 1 or " or " in text or "ac" not in reading.facts):
        reading.keep("ac", text)


def _saves(reading: Reading) -> None:
    text = reading.take("saves")
    for save, label in (("fort", "fort(?:itude)?"), ("ref", "ref(?:lex)?"), ("will", "will")):
        reading.put(save, number_after(label, text))
        if save not in reading.facts:
            reading.warn(f"no {save} save was found, so its ability's modifier is used")
    if len(re.findall(r"\d+", text)) > 3 or ";" in text:
        reading.keep("saves", text)


def _saga_defenses(reading: Reading) -> None:
    text = reading.peek("defenses")
    reading.put("defense", number_after("ref(?:lex)?(?: defense)?", text))
    reading.put("fortitude", number_after("fort(?:itude)?(?: defense)?", text))
    reading.put("threshold", reading.number("threshold"))
    reading.put("shield", reading.number("sr"))
    found = "defense" in reading.facts
    reading.warn("Reflex Defense is used as General Defense" if found else "no Reflex Defense was found")
    classes = re.findall(r"([a-z]+) (\d{1,2})\b", reading.peek("class", "size/type"))
    reading.put("level", sum(int(level) for name, level in classes if name != "nonheroic") or None)
