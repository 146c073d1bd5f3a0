"""The labels that books print, and the canonical one that each stands for."""

import re

from tussle.files.importing.stat_blocks.punctuation import one_line

FIGURES = {
    "init": "init|initiative",
    "hp": "hp|hit points",
    "hd": "hit dice",
    "ac": "ac|armor class|armour class",
    "threshold": "threshold|damage threshold",
    "sr": "sr|shield rating",
    "dr": "dr",
    "space/reach": "space/reach|face/reach",
    "space": "space|fighting space",
    "reach": "reach",
    "bab/grapple": "base attack/grapple|base atk/grapple|bab/grapple",
    "bab": "base atk|base attack|base attack bonus|bab",
    "cmb": "cmb",
    "cmd": "cmd",
    "grapple": "grp|grapple|grab",
    "cr": "challenge rating",
}
"""Labels that a number or a dash follows."""

PHRASES = {
    "size/type": "size/type|size and type",
    "speed": "speed|spd",
    "saves": "saves",
    "abilities": "abilities",
    "defenses": "defenses",
    "immune": "immune|immunities",
    "weaknesses": "weaknesses|weakness",
    "special attacks": "special attacks|special attack|atk options|attack options|special actions",
    "sq": "sq|special qualities",
    "gear": "gear|combat gear|other gear|possessions",
    "spells": "spells known|spells prepared|spell-like abilities|force powers known",
    "organization": "organization|organisation",
} | {
    label: label
    for label in (
        *("melee", "ranged", "attack", "full attack", "feats", "skills", "resist", "defensive abilities", "senses"),
        *("aura", "languages", "traits", "talents", "racial modifiers", "environment", "treasure", "alignment"),
        *("advancement", "level adjustment", "special abilities", "before combat", "during combat", "base statistics"),
    )
}

CANONICAL = {printed: label for label, forms in (FIGURES | PHRASES).items() for printed in forms.split("|")}


def canonical(printed: str) -> str:
    label = re.sub(" ?/ ?", "/", one_line(printed.lower()).rstrip(": "))
    return CANONICAL.get(label, label)


def put(lines: dict[str, str], label: str, text: str) -> None:
    """File a line under its label, or under two if it prints two things."""
    if label == "bab/grapple":
        bab, _, lines["grapple"] = text.partition("/")
        lines["bab"] = bab
    else:
        lines[label] = text
