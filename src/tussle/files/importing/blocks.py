"""What every format is turned into, and what the one reader of creatures gives back.

creatures.read_creature(block: Block, ruleset_name: str) -> Imported   # BadInput says why to skip it
texts.blocks_in_text(text: str) -> list[Block]   # plain text, Markdown, HTML and Obsidian notes
"""

from dataclasses import dataclass, field
from typing import Any, Literal

Game = Literal["pf1", "d35", "saga"]

RULESETS = ("pf1", "d35", "sagas")
"""The rulesets that a stat block can be read for."""

LABELS = {
    "size/type": "NE Large magical beast (aquatic)",
    "cr": "4",
    "class": "human fighter 3",
    "init": "+2",
    "hp": "45 (6d10+12); regeneration 5",
    "hd": "6d10+12 (45 hp)",
    "ac": "17, touch 11, flat-footed 15 (+2 Dex, +6 natural, -1 size)",
    "saves": "Fort +7, Ref +7, Will +3",
    "defenses": "Ref 15 (flat-footed 13), Fort 14, Will 12",
    "threshold": "14",
    "sr": "15",
    "dr": "5/silver",
    "immune": "poison, trip",
    "resist": "fire 10",
    "weaknesses": "light blindness",
    "defensive abilities": "ferocity",
    "speed": "30 ft., fly 60 ft. (good)",
    "space/reach": "10 ft./5 ft.",
    "space": "10 ft.",
    "reach": "5 ft. (10 ft. with bite)",
    "melee": "bite +9 (1d8+4 plus grab), 2 claws +9 (1d6+4)",
    "ranged": "longbow +7 (1d8/x3)",
    "attack": "Bite +9 melee (1d8+4)",
    "full attack": "Bite +9 melee (1d8+4) and 2 claws +4 melee (1d6+2)",
    "special attacks": "constrict (1d8+6)",
    "abilities": "Str 19, Dex 15, Con 15, Int 2, Wis 12, Cha -",
    "bab": "+6",
    "cmb": "+11 (+15 grapple)",
    "cmd": "23 (27 vs. trip)",
    "grapple": "+14",
    "feats": "Power Attack, Weapon Focus (bite)",
    "skills": "Acrobatics +6, Perception +8",
    "sq": "amphibious",
    "gear": "rope, dagger",
}
"""The canonical labels, each with an example of its text. Any may be missing; another label goes to the notes."""


@dataclass(frozen=True)
class Block:
    """One creature as printed. With no `game`, the reader tells it from the lines."""

    name: str
    game: Game | None
    lines: dict[str, str]


@dataclass(frozen=True)
class Imported:
    """`entry` has the keys of an encounter file's combatant. Its `id` comes from the name, so it may repeat."""

    entry: dict[str, Any]
    warnings: list[str] = field(default_factory=list)
