"""Importing a bestiary in Combat Manager's XML, beside merely parsing it."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measure import TUSSLE, process, report, seconds

from tussle import BadInput
from tussle.files.importing import import_bytes

PARSE = "import sys, xml.etree.ElementTree as tree; tree.parse(sys.argv[1])"
# Real records are mostly fields that have no bearing on a fight.
OTHER_FIELDS = "XP Senses Languages Environment Organization Treasure Source Group Fly Climb Burrow Swim Land id"
FLAGS = "IsTemplate CharacterFlag CompanionFlag AgeCategory DontUseRacialHD LinkText UniqueMonster MR Mythic MT"
JUNK = "(", " ", "9", "a ", "<a ", "[[", "\t", "+1/", "\n", "Melee ", "hp 1 ", "&#9"
BLOCK = """Bog Strangler CR 4
Init +2
AC 17, touch 11, flat-footed 15
hp 45 (6d10+12)
Melee bite +9 (1d8+4 plus grab)
Base Atk +6; CMB +11; CMD 23
Feats Power Attack
"""


def monster(number: int, random: Random) -> str:
    """Its numbers vary, so that no cache makes it cheaper than a real one."""
    bab, might, agility, hide = (random.randint(1, most) for most in (20, 12, 6, 15))
    cmb = bab + might + 1
    fields = dict.fromkeys(OTHER_FIELDS.split(), "some words about it") | dict.fromkeys(FLAGS.split(), 0)
    fields |= {
        "Name": f"Bog Strangler {number}",
        "CR": bab,
        "Alignment": "NE",
        "Size": "Large",
        "Type": "magical beast",
        "SubType": "(aquatic)",
        "Init": agility,
        "AC": f"{9 + agility + hide}, touch {9 + agility}, flat-footed {9 + hide}",
        "AC_Mods": f"(+{agility} Dex, +{hide} natural, -1 size)",
        "HP": bab * 15 // 2,
        "HD": f"({bab}d10+{2 * bab})",
        "Saves": f"Fort +{bab}, Ref +{agility}, Will +{hide}",
        "Fort": bab,
        "Ref": agility,
        "Will": hide,
        "Immune": "poison",
        "Speed": "30 ft., swim 40 ft.",
        "Melee": f"bite +{cmb - 2} (1d8+{might} plus grab), 2 claws +{cmb - 2} (1d6+{might})",
        "Space": "10 ft.",
        "Reach": "10 ft.",
        "AbilitiyScores": f"Str {10 + 2 * might}, Dex {10 + 2 * agility}, Con 15, Int 2, Wis 12, Cha 6",
        "BaseAtk": bab,
        "CMB": f"+{cmb} (+{cmb + 4} grapple)",
        "CMD": f"{10 + cmb + agility} ({14 + cmb + agility} vs. trip)",
    }
    return "  <Monster>\n" + "".join(f"    <{tag}>{text}</{tag}>\n" for tag, text in fields.items()) + "  </Monster>\n"


def bestiary(folder: str, count: int) -> str:
    path, random = Path(folder, f"{count}.xml"), Random(0)
    path.write_text(f"<ArrayOfMonster>\n{''.join(monster(number, random) for number in range(count))}</ArrayOfMonster>")
    return str(path)


def junk_growth(filler: str) -> float:
    """How much longer ten times the junk takes. A pattern that backtracks would make it a hundred or more."""

    def read(count: int) -> None:
        for label in ("Bog", "Melee", "AC", "hp", "CMB +11", "Feats"):
            with suppress(BadInput):
                import_bytes(BLOCK.replace(label, f"{label} {filler * count}", 1).encode(), "pf1")

    short, long = seconds(lambda: read(3_000), lambda: read(30_000), repeats=3)
    return long / short


if __name__ == "__main__":
    worst = max(map(junk_growth, JUNK))
    report("ten times the junk in a stat block, at worst", f"{worst:.1f}×", "20×", worst <= 20)
    with TemporaryDirectory() as folder:
        small, large = bestiary(folder, 1_000), bestiary(folder, 10_000)
        command = (TUSSLE, "import", "--ruleset", "pf1", "--json")
        assert len(json.loads(subprocess.check_output([*command, small]))["creatures"]) == 1_000
        works = process(sys.executable, "-c", PARSE, small), process(*command, small), process(*command, large)
        parsing, few, many = seconds(*works, repeats=3)
    report("1,000 creatures, against parsing", f"{few / parsing:.1f}× ({few:.2f} s)", "20×", few <= 20 * parsing)
    report("10,000 creatures, against 1,000", f"{many / few:.1f}×", "12×", many <= 12 * few)
