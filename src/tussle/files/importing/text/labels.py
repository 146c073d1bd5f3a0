"""The labels that books print, and the canonical one that each stands for."""

import re

from tussle.files.importing.stat_blocks.punctuation import one_line, pieces

FIGURES = {
    "init": "init|initiative",
    "hp": "hp|hit points",
    "hd": "hit dice|hd",
    "ac": "ac|armor class|armour class",
    "threshold": "threshold|damage threshold|dt",
    "sr": "sr|shield rating",
    "dr": "dr|damage reduction",
    "space/reach": "space/reach|face/reach",
    "space": "space|fighting space",
    "reach": "reach",
    "bab/grapple": "base attack/grapple|base atk/grapple|bab/grapple",
    "bab": "base atk|base attack|base attack bonus|bab",
    "cmb": "cmb",
    "cmd": "cmd",
    "grapple": "grp|grapple|grab",
    "cr": "challenge rating|cr",
}
"""Labels that a number or a dash follows."""

PHRASES = {
    "size/type": "size/type|size and type",
    "speed": "speed|spd",
    "saves": "saves|sv|saving throws",
    "abilities": "abilities|ability scores",
    "defenses": "defenses",
    "immune": "immune|immunities",
    "weaknesses": "weaknesses|weakness",
    "special attacks": "special attacks|special attack|atk options|attack options|special actions|sa",
    "attack": "attack|atk",
    "full attack": "full attack|full atk",
    "alignment": "alignment|al",
    "skills and feats": "skills and feats|skills & feats",
    "sq": "sq|special qualities",
    "gear": "gear|combat gear|other gear|possessions|equipment",
    "spells": (
        "spells known|spells prepared|spell-like abilities|spell-like ability|force powers known|extracts prepared"
        "|psychic magic"
    ),
    "defensive abilities": "defensive abilities|defensive ability",
    "organization": "organization|organisation",
} | {
    label: label
    for label in (
        *("melee", "ranged", "attacks", "damage", "feats", "skills", "resist", "senses"),
        *("aura", "languages", "traits", "talents", "racial modifiers", "environment", "treasure", "morale"),
        *("advancement", "level adjustment", "special abilities", "before combat", "during combat", "base statistics"),
    )
}

_REPEATED = ("gear", "spells", "special attacks", "sq", "defensive abilities", "immune", "resist", "feats")
_LONGEST_JOINED = 20_000
_ALTERNATIVES = ("melee", "ranged")
REPEATABLE = (*_REPEATED, *_ALTERNATIVES)
"""Labels that a block may print several times, and whose lines are then joined."""


def _letters(printed: str) -> str:
    """A broken line leaves `Spell- Like`."""
    return re.sub(r"[-\s:.]", "", printed.lower())


CANONICAL = {_letters(form): label for label, forms in (FIGURES | PHRASES).items() for form in forms.split("|")}


def canonical(printed: str) -> str:
    return CANONICAL.get(_letters(printed)) or re.sub(" ?/ ?", "/", one_line(printed.lower()).rstrip(": "))


def put(lines: dict[str, str], label: str, text: str) -> None:
    """File a line under its label, or under two if it prints two things."""
    if label == "feats":
        text = text.removesuffix(".")
    if label == "attack" and "attack" in lines:  # a misprint of the line below it
        label = "full attack"
    if label == "bab/grapple":
        bab, _, lines["grapple"] = text.partition("/")
        lines["bab"] = bab
    elif label == "skills and feats":
        for part in pieces(text, ";"):
            put(lines, "skills" if re.search(r"[+-]\d", part) else "feats", part)
    elif label not in lines:
        lines[label] = text
    elif label not in REPEATABLE and label in CANONICAL.values():  # the first is read, and this goes to the notes
        put(lines, f"more {label}", text)
    elif len(lines[label]) < _LONGEST_JOINED:
        joint = " or " if label in _ALTERNATIVES else ", "
        lines[label] += (" " if lines[label].endswith((" and", " or")) else joint) + text
