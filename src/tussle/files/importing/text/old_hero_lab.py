"""The lines of older versions of Hero Lab, in the usual form. They print `Claw x2 (Bear) +8 x2 (1d6+3/20/x2)`."""

import re

from tussle.files.importing.stat_blocks.punctuation import pieces

_SIGN = re.compile(
    r"/20/x\d|[a-z] x\d{1,2} [(+-]|\d x\d{1,2} \(|[A-Z][a-z]{1,20}, (?:Heavy|Light|Hand|Comp|Short|Bastard)"
    r"|[A-Z][a-z]{1,20} [+-][^A-Z]{1,50}-20/x2\)"
)
_ATTACK = re.compile(
    r"(?P<name>.{1,80}?)(?: x(?P<count>\d{1,2}))?(?: \((?P<owner>[^()\d]{1,60})\)?)?"
    r" (?P<bonus>[+-]\d{1,3}(?:/[+-]\d{1,3}){0,8})(?: x(?P<times>\d{1,2}))? \((?P<effect>[^()]{0,200})\)"
)
_QUALITY = re.compile(r"(?:(?:\+\d|masterwork|mwk|adamantine|mithral|cold iron|silver) ){0,4}")
_NATURAL = re.compile(r"(?:bite|claw|gore|slam|sting|talon|tail|tentacle|wing|hoo[fv]|pincer)")


def from_old_hero_lab(lines: dict[str, str]) -> dict[str, str]:
    """The lines of any other block are left as they are."""
    attacks = {label: lines[label] for label in ("melee", "ranged") if 0 < len(lines.get(label, "")) < 3_000}
    if not any(map(_SIGN.search, attacks.values())):
        return lines
    two_weapons = "two-weapon fighting" in lines.get("feats", "").lower()
    lines = dict(lines)
    for label, line in attacks.items():
        lines[label] = _routines(line, two_weapons=two_weapons and label == "melee")
    if "abilities" in lines:  # the score without its bonuses comes first
        lines["abilities"] = re.sub(r"\b\d{1,2}/(?=\d)", "", lines["abilities"])
    if "feats" in lines:  # "Power Attack -2/+4"
        lines["feats"] = re.sub(r" [+-][+/\d-]{1,12}(?=,|$)", "", lines["feats"])
    return lines


def _routines(line: str, *, two_weapons: bool) -> str:
    """It prints "and" between all that a creature has, but only natural attacks are made together."""
    natural: list[str] = []
    weapons: list[str] = []
    unarmed: list[str] = []
    for printed in pieces(line, r"(?<=\)),? (?:and|or) |(?<=\)), "):
        if not (found := _ATTACK.fullmatch(printed)):
            weapons.append(printed)
            continue
        name, count = _name(found["name"]), int(found["count"] or found["times"] or 1)
        effect = re.sub(r"/20(?=/|$| )|/x2\b", "", found["effect"])
        group = natural if found["owner"] or count > 1 or _NATURAL.match(name) else weapons
        (unarmed if name == "unarmed strike" else group).append(f"{_counted(count, name)} {found['bonus']} ({effect})")
    if two_weapons and len(weapons) == 2:
        weapons = [", ".join(weapons)]
    return " or ".join(filter(None, [*weapons, ", ".join(natural), *unarmed]))


def _name(printed: str) -> str:
    """`+1 Crossbow, Heavy` is a +1 heavy crossbow."""
    name, bracket, rest = printed.lower().replace("comp.", "composite").partition(" (")
    quality = _QUALITY.match(name)
    assert quality
    return quality[0] + " ".join(reversed(name[quality.end() :].split(", "))) + bracket + rest


def _counted(count: int, name: str) -> str:
    if count == 1:
        return name
    return f"{count} {name if name.endswith('s') else 'hooves' if name == 'hoof' else name + 's'}"
