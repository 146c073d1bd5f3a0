"""Finding and labelling the lines of blocks in the less usual layouts."""

import textwrap

import pytest

from tests.importing.samples import GUARD, LURKER
from tussle.files.importing import import_bytes
from tussle.files.importing.text.finding import blocks_in_text

THIRD = """Fen Brute
Large Giant
Hit Dice: 5d8+15 (37 hp)
Initiative: -1 (Dex)
Speed: 30 ft.
AC: 15 (-1 size, -1 Dex, +7 natural)
Attacks: {}
Damage: {}
Face/Reach: 5 ft. by 5 ft./10 ft.
Saves: Fort +7, Ref +0, Will +1
Abilities: Str 21, Dex 8, Con 17, Int 6, Wis 10, Cha 7
"""
INLINE = (
    "Mire Cat (2): CR 2; Large animal; HD 3d8+6; hp 19; Init +2; Spd 40 ft.; AC 14, touch 11, flat-footed 12; "
    "Base Atk +2; Grp +9; Atk +4 melee (1d4+3, claw); Full Atk +4 melee (1d4+3, 2 claws) and -1 melee (1d6+1, bite); "
    "Space/Reach 10 ft./5 ft.; SA improved grab; SQ scent; AL N; SV Fort +5, Ref +5, Will +2; "
    "Str 16, Dex 15, Con 15, Int 2, Wis 12, Cha 6.\nSkills and Feats: Hide +4, Spot +5; Alertness, Run.\n"
)
WIKI_TABLE = """== Slate Crab ==
{| class="wikitable"
|-
! [[Size]]/[[Type]]
| style="width: 9em" | Small [[Vermin type|Vermin]]
|-
! Hit Dice
| 2d8 (9 hp)
|-
! AC/Touch/Flat-Footed
| 15/11/14
|-
! BAB/Grapple
| +1/-2
|-
! Fort/Ref/Will
| +3 / +0 / -1
|-
! Str/Dex/Con/Int/Wis/Cha
| 12/13/10/—/8/2
|}
[[Category:Crabs]]
"""


def lines(text):
    (block,) = blocks_in_text(text)
    return block.lines


def creature(text, ruleset="pf1"):
    (found,) = import_bytes(text.encode(), ruleset).creatures
    return found


@pytest.mark.parametrize("label", ["Spell- Like Abilities", "Spell-\nLike Abilities", "Spell Like Abilities"])
def test_a_broken_label_is_still_one(label):
    found = lines(LURKER.replace("STATISTICS", f"Lurker {label} (CL 5th; concentration +6)\nAt will-fog\nSTATISTICS"))
    assert found["spells"] == "(CL 5th; concentration +6) At will-fog"
    assert found["abilities"].startswith("Str 19")


def test_a_stray_word_does_not_beat_the_real_line():
    found = lines(LURKER.replace("web (", "Stolen Abilities, Hard Skills, web ("))
    assert found["special attacks"].startswith("constrict (1d8+6), Stolen Abilities, Hard Skills, web")
    assert (found["abilities"][:6], found["skills"]) == ("Str 19", "Escape Artist +6, Perception +8")


@pytest.mark.parametrize("line", ["Hero Points: 3 left", "Hero Points 3 left", "Hero points: 3 left"])
@pytest.mark.parametrize("before", ["Fort", "OFFENSE", "Melee", "Space", "STATISTICS", "Base Atk", "Feats", "Skills"])
def test_an_unknown_label_gets_its_own_line(line, before):
    text = LURKER.replace(f"\n{before}", f"\n{line}\n{before}")
    assert lines(text) == lines(LURKER) | {"hero points": "3 left"}


def test_an_unknown_label_is_noted_with_a_warning():
    entry, warnings, _ = creature(LURKER.replace("Space", "Omen: crows\nSpace"))
    assert "omen: crows" in entry["notes"]
    assert any("omen" in warning for warning in warnings)


@pytest.mark.parametrize("word", ["Bull Rush", "Weapon Focus", "Artist", "Dex 15", "Will", "Perception +8\n", "DC 15"])
def test_a_wrapped_line_is_no_label(word):
    assert lines(LURKER.replace(f" {word}", f"\n{word}")) == lines(LURKER)


@pytest.mark.parametrize(
    ("attacks", "damage", "joined"),
    [
        ("2 slams +7 melee", "Slam 1d6+5", "2 slams +7 melee (1d6+5)"),
        (
            "2 claws +7 melee, bite +2 melee",
            "Bite 1d8+2 and poison, claw 1d4+5",
            "2 claws +7 melee (1d4+5) and bite +2 melee (1d8+2 plus poison)",
        ),
        (
            "Huge greatclub +7/+2 melee; or rock +1 ranged",
            "Huge greatclub 2d6+7; or rock 2d4+5",
            "Huge greatclub +7/+2 melee (2d6+7) or rock +1 ranged (2d4+5)",
        ),
        ("Bite +7 melee", "1d8+7", "Bite +7 melee (1d8+7)"),
        ("8 tentacles +3 melee", "Tentacle paralysis", "8 tentacles +3 melee (paralysis)"),
    ],
)
def test_third_edition_damage_joins_its_attack(attacks, damage, joined):
    found = lines(THIRD.format(attacks, damage))
    assert (found["full attack"], found["ac"]) == (joined, "15 (-1 size, -1 Dex, +7 natural)")
    assert "damage" not in found


def test_damage_that_fits_no_attack_is_kept():
    assert lines(THIRD.format("Bite +7 melee", "Bite 1d8+7, spit 1d4"))["damage"] == "spit 1d4"


@pytest.mark.parametrize("text", [INLINE, INLINE.replace("; ", ";\n"), f"Two cats wait here.\n{INLINE}"])
def test_an_inline_block(text):
    (block,) = blocks_in_text(text)
    assert block.name == "Mire Cat"
    expected = {
        "size/type": "Large animal",
        "hp": "19",
        "attack": "claw +4 melee (1d4+3)",
        "full attack": "2 claws +4 melee (1d4+3) and bite -1 melee (1d6+1)",
        "special attacks": "improved grab",
        "sq": "scent",
        "saves": "Fort +5, Ref +5, Will +2",
        "skills": "Hide +4, Spot +5",
        "feats": "Alertness, Run",
    }
    assert {label: block.lines.get(label) for label in expected} == expected


def test_several_inline_blocks():
    person = INLINE.replace("Mire Cat (2): CR 2; Large animal", "Old Tam, male gnome Ftr3: CR 3; Size S")
    entries = import_bytes(f"{INLINE}{person}".encode(), "d35").entries
    assert [(entry["name"], entry["size"]) for entry in entries] == [("Mire Cat", "large"), ("Old Tam", "small")]


def test_each_melee_line_is_another_choice():
    found = lines(GUARD.replace("(1d4+3)", "(1d4+3) and\nMelee bite +1 (1d3)"))
    assert found["melee"] == "unarmed +4 (1d4+3) and bite +1 (1d3) or vibroblade +5 (2d6+3)"


@pytest.mark.parametrize(
    ("printed", "usual"),
    [
        ("Claw x2 (Bog Lurker) +9 x2 (1d6+4/20/x2)", "2 claws +9 (1d6+4)"),
        (
            "Bite (Wolf) +9 (1d8+4/20/x2) and\n  Tentacle x4 (Squid) +4 x4 (1d4 plus grab/20/x2) and\n"
            "  Unarmed Strike +9 (1d4+4/20/x2)",
            "bite +9 (1d8+4), 4 tentacles +4 (1d4 plus grab) or unarmed strike +9 (1d4+4)",
        ),
        (
            "+1 Flail, Heavy +10/+5 (1d10+7/19-20/x2) and\n  Pick, Light +9/+4 (1d4+4/20/x4)",
            "+1 heavy flail +10/+5 (1d10+7/19-20) or light pick +9/+4 (1d4+4/x4)",
        ),
    ],
)
def test_old_hero_lab_attacks(printed, usual):
    text = LURKER.replace("bite +9 (1d8+4/19–20 plus grab), 2 claws +9 (1d6+4 plus trip)", printed)
    assert lines(text)["melee"] == usual


@pytest.mark.parametrize(
    ("speed", "squares"),
    [
        ("30 ft. (20 ft. in armor)", 4),
        ("40 ft., 30 ft. with heavy armor", 6),
        ("30 ft. (6 squares); 20 ft. (4 squares) in chainmail", 4),
        ("20 ft. in full plate (4 squares); base speed 30 ft.", 4),
        ("30 ft. (40 ft. without armor)", 6),
        ("30 ft., fly 60 ft. (40 ft. in armor)", 6),
        ("fly 60 ft. (40 ft. in armor)", 8),
    ],
)
def test_speed_is_that_in_armor(speed, squares):
    assert creature(LURKER.replace("40 ft., swim 30 ft.", speed)).entry["speed"] == squares


@pytest.mark.parametrize(
    ("printed", "usual"),
    [
        ("shock stick +5 2d6+3", "shock stick +5 (2d6+3)"),
        ("knife +5, 1d4+3 or pike +4 2d8 stun", "knife +5 (1d4+3) or pike +4 (2d8 stun)"),
        ("Bite +5 (1d8+3) and Claws (2) +5 (1d6+3)", "Bite +5 (1d8+3) and 2 Claws +5 (1d6+3)"),
    ],
)
def test_saga_attacks(printed, usual):
    assert lines(GUARD.replace("blaster pistol +3 (3d6+1)", printed))["ranged"] == usual


def test_a_short_saga_block():
    entry, warnings, _ = creature(GUARD.replace("hp 44; Threshold 17", "HP 44; DT 22") + "Feats Pin, Throw", "sagas")
    assert (entry["threshold"], entry["feats"]) == (22, ["Advanced Combat Maneuver"])
    assert any("Pin and Throw" in warning for warning in warnings)


def test_wikitext():
    text = (
        "{{Stub}}\n== Ice Borer Statistics (CL 2) ==\nHuge [[Beast]] 3\n\n'''[[Initiative]]:''' +1\n===Defenses===\n"
        "[[Reflex Defense]]: 12, [[Fortitude Defense|Fortitude]]: 15\n\nHit Points: 33<ref>Page 9</ref>\n"
    )
    expected = {"name": "Ice Borer", "size": "huge", "hp": 33, "defense": 12, "fortitude": 15}
    assert creature(text, "sagas").entry.items() >= expected.items()


def test_a_wiki_table_with_joined_labels():
    expected = {"name": "Slate Crab", "size": "small", "hp": 9, "ac": 15, "touch": 11, "flat_footed": 14, "bab": 1}
    expected |= {"grapple": -2, "fort": 3, "ref": 0, "will": -1, "str": 12, "dex": 13, "int": "none", "wis": 8}
    assert creature(WIKI_TABLE, "d35").entry.items() >= expected.items()


@pytest.mark.parametrize(
    ("usual", "joined"),
    [
        ("Fort +7, Ref +7, Will –1", "Fort/Ref/Will +7/+7/-1"),
        ("Fort +7, Ref +7, Will –1", "| **Fort / Ref / Will** | +7 / +7 / -1 |"),
        ("Fort +7, Ref +7, Will –1", "Saves (Fort/Ref/Will): +7/+7/-1"),
        ("Fort +7, Ref +7, Will –1", "| Fort | Ref | Will |\n|---|---|---|\n| +7 | +7 | -1 |"),
        ("Str 19, Dex 15, Con 15, Int —, Wis 12, Cha 6", "Str\tDex\tCon\tInt\tWis\tCha\n19\t15\t15\t—\t12\t6"),
        (
            "Base Atk +6; CMB +11 (+15 bull rush, grapple, or overrun);",
            "BAB/CMB: +6/+11 (+15 bull rush, grapple, or overrun)\n",
        ),
    ],
)
def test_joined_labels(usual, joined):
    assert lines(LURKER.replace(usual, joined)) == lines(LURKER)


@pytest.mark.parametrize("joint", ["\n", " "])
@pytest.mark.parametrize(
    "kind", ["Large magical beast", "Neutral Large magical beast", "Large Magical Beast (Aquatic)"]
)
def test_a_type_line_with_no_alignment(kind, joint):
    entry = creature(LURKER.replace("\nN Large magical beast (aquatic)\n", f"{joint}{kind}{joint}")).entry
    assert (entry["name"], entry["size"]) == ("Bog Lurker", "large")


@pytest.mark.parametrize("kind", ["Large magical beast", "Magical beast, Large", "Size: Large\nType: magical beast"])
@pytest.mark.parametrize("title", ["Small Terror CR 4\nXP 1,200", "Small Terror"])
def test_a_size_in_the_name_is_not_the_size(title, kind):
    entry = creature(f"{title}\n{kind}\nInit{LURKER.partition('Init')[2]}").entry
    assert (entry["name"], entry["size"]) == ("Small Terror", "large")


def test_every_line_of_gear_and_of_spells_is_kept():
    more = (
        "Spell-Like Abilities (CL 3rd)\n1/day-fog\nDruid Spells Prepared (CL 7th; concentration +10)\n1st-entangle\n"
        "Combat Gear net; Other Gear rope\nSPECIAL ABILITIES\nSlime (Ex) It is slippery.\nGear key\n"
    )
    found = lines(LURKER + more)
    assert found["gear"] == "net, rope, key"
    assert "(CL 7th; concentration +10)" in found["spells"]


@pytest.mark.parametrize("width", range(40, 75, 3))
def test_names_in_gear_and_feats_survive_wrapping(width):
    gear = "a torn net, a silver Marsh King amulet, two old Crown coins, a bent Reed Folk spear, a wet Tide Hall map"
    text = LURKER.replace("Power Attack", "Cleave, Dodge, Mobility, Quicken Spell-Like Ability (fog)") + f"Gear {gear}"
    wrapped = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
    assert lines(wrapped)["gear"] == gear
    assert "Quicken Spell-Like Ability (fog)" in lines(wrapped)["feats"]
