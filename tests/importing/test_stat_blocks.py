"""Invented creatures, with the quirks of published ones."""

import contextlib
import textwrap

import pytest

import tussle
from tussle.files.importing.creatures import read_creature
from tussle.files.importing.texts import blocks_in_text

LURKER = """Bog Lurker CR 4
XP 1,200
N Large magical beast (aquatic)
Init +2; Senses darkvision 60 ft.; Perception +8
DEFENSE
AC 17, touch 11, ﬂat-footed 15 (+2 Dex, +6 natural, –1 size)
hp 45 (6d10+12); regeneration 5
Fort +7, Ref +7, Will –1
DR 5/silver; Immune poison
OFFENSE
Speed 40 ft., swim 30 ft.
Melee bite +9 (1d8+4/19–20 plus grab), 2 claws +9 (1d6+4 plus trip)
Space 10 ft.; Reach 10 ft.
Special Attacks constrict (1d8+6), web (+6 ranged, DC 15, hp 4)
STATISTICS
Str 19, Dex 15, Con 15, Int —, Wis 12, Cha 6
Base Atk +6; CMB +11 (+15 bull rush, grapple, or overrun); CMD 23 (27 vs. trip, can’t be disarmed)
Feats Power Attack, Improved Bull RushB, Weapon Focus (bite)
Skills Escape Artist +6, Perception +8
"""
ROWS = [
    ("", "Moss Ox", "Moss Calf"),
    ("", "Large Animal", "Small Animal"),
    ("Hit Dice:", "4d8+12 (30 hp)", "1/2 d8 (2 hp)"),
    ("Speed:", "40 ft. (8 squares)", "Fly 20 ft. (4 squares)"),
    ("Armor Class:", "13 (–1 size, +4 natural), touch 9, flat-footed 13", "11 (+1 size), touch 11, flat-footed 11"),
    ("Base Attack/Grapple:", "+3/+11", "+0/—"),
    ("Full Attack:", "Gore +6 melee (1d8+4) and 2 hooves +1 melee (1d4+2)", "—"),
    ("Space/Reach:", "10 ft./5 ft.", "2-1/2 ft./0 ft."),
    ("Special Attacks:", "Improved grab, constrict 1d6+4", "—"),
    ("Saves:", "Fort +7, Ref +4, Will +1", "Fort +2, Ref +2, Will +0"),
    ("Abilities:", "Str 18, Dex 10, Con 16, Int 2, Wis 11, Cha 4", "Str —, Dex 10, Con 10, Int 2, Wis 11, Cha 4"),
]
HTML = "<table>" + "".join("<tr>\n" + "".join(f"<td>{cell}</td>\n" for cell in row) + "</tr>" for row in ROWS)
MARKDOWN = "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ("---",) * 3, *ROWS[1:]])
LABELLED = "\n".join(f"{row[0]} {row[1]}" for row in ROWS)
GUARD = """Dock Guard CL 3
Medium Human soldier 2/scout 1
Init +7; Senses Perception +6
Defenses Ref 16 (flat-footed 15), Fort 17, Will 13
hp 44; Threshold 17
Speed 6 squares
Melee unarmed +4 (1d4+3)
Melee vibroblade +5 (2d6+3)
Ranged blaster pistol +3 (3d6+1)
Base Atk +2; Grp +4
Abilities Str 14, Dex 12, Con 14, Int 10, Wis 10, Cha 8
Skills Initiative +7, Pilot +7
"""
NOTE = """---
name: Other
---
```statblock
name: "Ash Monk"
size: Medium
AC: 14, touch 14, flat-footed 13 (dex +1, wis +3)
HP: 9
pf1e_stats: [10, 12, None, 10, 16, 8]
BAB: 0
CMB: 0
CMD: 14
special_abilities:
  - name: Cinders (Su)
    desc: Note: not valid YAML.
```
"""


def read(text, ruleset="pf1"):
    return [read_creature(block, ruleset) for block in blocks_in_text(text)]


def has(entry, **expected):
    assert {key: entry.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "text",
    [
        LURKER,
        "\ufeff" + LURKER.replace("\n", "\r\n"),
        LURKER.replace("\n", " "),
        LURKER.upper(),
        LURKER.lower(),
        "\n".join(textwrap.fill(line, 34, break_on_hyphens=False) for line in LURKER.splitlines()),
        "## " + "\n\n".join("**" + line.replace(" ", "** ", 1) for line in LURKER.splitlines()),
        "".join(f"<p><b>{line.replace(' ', '</b>&nbsp;', 1)}</p>" for line in LURKER.splitlines()),
    ],
    ids=["plain", "windows", "one line", "upper", "lower", "wrapped", "markdown", "html"],
)
def test_a_pathfinder_block_however_it_is_pasted(text):
    first, second = (one.entry for one in read(f"{text}\n{text}"))
    assert first == second
    has(first, id="bog-lurker", size="large", hp=45, hit_dice=6, bab=6, cmb=11, cmd=23, int="none", will=-1, dr=5)
    has(first, speed=8, reach=2, flat_footed=15, ac_bonuses={"natural": 6}, constrict="1d8+6", immune=["disarm"])
    has(first, cmb_by={"bull-rush": 15, "grapple": 15, "overrun": 15}, cmd_by={"trip": 27})
    assert "Improved Bull Rush" in first["feats"]
    has(first["items"][0], id="bite", attack_total=9, damage_total="1d8+4", threat=19, grab=True)
    has(first["items"][1], id="claw", count=2, trip=True)
    assert "regeneration 5" in first["notes"]


@pytest.mark.parametrize("text", [HTML, MARKDOWN, LABELLED], ids=["html", "markdown", "labelled"])
def test_a_35_block(text):
    ox, *others = (one.entry for one in read(text, "d35"))
    has(ox, name="Moss Ox", size="large", hp=30, bab=3, grapple=11, speed=8, reach=1, touch=9)
    assert [item["id"] for item in ox["items"]] == ["gore", "hoof"]
    if text != LABELLED:
        has(others[0], name="Moss Calf", hp=2, grapple=None, str="none", reach=0, flying=True)


def test_tables_that_run_together_are_told_apart():
    assert [one.entry["hp"] for one in read(f"{MARKDOWN}\n{MARKDOWN}", "d35")] == [30, 2, 30, 2]


def test_a_saga_block():
    (guard,) = read(GUARD, "sagas")
    has(guard.entry, name="Dock Guard", level=3, defense=16, fortitude=17, threshold=17, speed=6, bab=2, str=14)
    assert [item["id"] for item in guard.entry["items"]] == ["unarmed-strike", "vibroblade", "blaster-pistol"]
    with pytest.raises(tussle.BadInput, match="only for sagas"):
        read(GUARD)


def test_an_obsidian_note():
    (monk,) = read(NOTE)
    has(monk.entry, name="Ash Monk", con="none", cmd=14, ac_bonuses={"monk": 3})
    assert "Cinders" in monk.entry["notes"]
    assert not any("formula gives" in warning for warning in monk.warnings)


def test_hero_lab_text_is_named_by_its_first_line():
    text = LURKER.replace("Bog Lurker CR 4\nXP 1,200", "Ada\nFemale human monk 6").replace(
        "DEFENSE", "---\nDefense\n---"
    )
    assert [one.entry["name"] for one in read(text)] == ["Ada"]


def test_figures_for_when_a_rage_ends_are_not_another_creature():
    calm = "TACTICS\nBase Statistics AC 19, touch 13; hp 33; Str 15, Con 11; CMB +9; Skills Swim +1.\nSTATISTICS"
    (lurker,) = read(LURKER.replace("STATISTICS", calm))
    has(lurker.entry, hp=45, ac=17, str=19, cmb=11)


@pytest.mark.parametrize(
    ("totals", "cmb", "cmd", "warning"),
    [
        ("CMB +12; CMD 23", 12, 23, "the formula gives 11"),
        ("CMD +11; CMB 23", 11, 23, "swapped"),
        ("CMB —; CMD —", None, None, "does not apply"),
        ("CMB +11 (+19 grapple when attached); CMD 23", 11, 23, "cmb"),
    ],
)
def test_odd_totals_are_reported(totals, cmb, cmd, warning):
    (lurker,) = read(f"{LURKER.partition('CMB')[0]}{totals}")
    has(lurker.entry, cmb=cmb, cmd=cmd, cmb_by=None)
    assert warning in " ".join(lurker.warnings)


def test_a_block_with_no_hit_points_is_refused_alone():
    bad, good = blocks_in_text(LURKER.replace("hp 45", "") + LURKER)
    with pytest.raises(tussle.BadInput, match="hit points"):
        read_creature(bad, "pf1")
    assert read_creature(good, "pf1").entry["hp"] == 45


@pytest.mark.parametrize("ruleset", ["pf1", "d35", "sagas"])
@pytest.mark.parametrize("text", [LURKER, HTML, NOTE], ids=["pf1", "d35", "note"])
def test_every_creature_loads_in_every_d20_ruleset(text, ruleset):
    for one in read(text, ruleset):
        tussle.load({"ruleset": ruleset, "combatants": [one.entry, {"id": "foe", "hp": 9}]})


def test_another_games_totals_are_recomputed():
    has(read(LURKER, "d35")[0].entry, cmb=None, grapple=None, legs=4)
    has(read(LURKER, "sagas")[0].entry, defense=17, fortitude=17, level=6)
    has(read(HTML)[0].entry, grapple=None, constrict="1d6+4")


@pytest.mark.parametrize("filler", ["(", " ", "9", "a ", "<a ", "[[", "\t", "+1/", "\n", "Melee ", "hp 1 ", "&#9"])
def test_a_line_of_junk_does_not_stop_the_next_creature(filler):
    for label in ("Bog", "Melee", "AC", "hp", "CMB +11", "Feats", "Skills"):
        *spoiled, sound = blocks_in_text(LURKER.replace(label, f"{label} {filler * 10_000}", 1) + "\n" + LURKER)
        for block in spoiled:
            with contextlib.suppress(tussle.BadInput):
                read_creature(block, "pf1")
        has(read_creature(sound, "pf1").entry, hp=45, cmb=11, cmd=23)


def test_a_terminals_colours_are_not_read():
    assert read(LURKER.replace("Skills", "\x1b[32mSkills") + "\x1b[0m") == read(LURKER)
