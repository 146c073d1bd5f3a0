"""Stat blocks, however they are laid out."""

import textwrap

import pytest

import tussle
from tests.importing.samples import GUARD, HTML, LABELLED, LURKER, MARKDOWN, NOTE, WIKI_PAGE
from tussle.files.importing import import_bytes


def read(text, ruleset="pf1"):
    return import_bytes(text.encode(), ruleset).creatures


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
    assert second == first | {"id": "bog-lurker-2"}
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
    assert "only for sagas" in import_bytes(GUARD.encode(), "pf1").skipped[0].reason


def test_a_saga_block_from_a_wiki():
    first, second = (one.entry for one in read(WIKI_PAGE * 2, "sagas"))
    has(first, name="Ring Warden", level=1, defense=18, fortitude=13, hp=22, dr=2, shield=5, threshold=13, bab=5)
    has(second, name="Ring Warden", dex=13, skills={"initiative": 5, "stealth": 10})


def test_saga_beasts_droids_and_attacks_with_a_feat():
    beast = GUARD.replace("Human soldier 2/scout 1", "beast 7").replace("unarmed +4", "2 claws +12 each")
    droid = GUARD.replace("Human soldier 2", "droid (4th-degree) Non-Heroic 2/soldier 4").replace(
        "Ranged", "Melee vibroblade +3 (3d6+3) with Rapid Strike\nRanged"
    )
    beast, droid = (one.entry for one in read(beast + droid, "sagas"))
    has(beast, humanoid=False, level=7)
    has(beast["items"][0], id="claw", attack_total=12)
    has(droid, level=5)
    has(droid["items"][1], id="vibroblade", attack_total=5)
    assert "with rapid strike" in droid["notes"]


def test_what_is_assumed_of_a_weapon_is_said():
    arms = "Melee guisarme +9 (2d4+6) or spear +9 (1d8+4)\nRanged spear +7 (1d8+4), heavy crossbow +7 (1d10)\nSpace"
    (lurker,) = read(LURKER.partition("Melee")[0] + arms + LURKER.partition("Space")[2])
    assert (
        "not printed, so assumed: guisarme (held, 2 hands, reach, trip, 20 hp, hardness 5); "
        "spear (2 hands, 20 hp, hardness 5); thrown-spear (1 hand, range 4, thrown, 20 hp, hardness 5); "
        "heavy-crossbow (2 hands, range 24, 10 hp, hardness 5)"
    ) in lurker.warnings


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
    imported = import_bytes((LURKER.replace("hp 45", "") + LURKER).encode(), "pf1")
    assert "hit points" in imported.skipped[0].reason
    assert [entry["hp"] for entry in imported.entries] == [45]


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
        *_, sound = read(LURKER.replace(label, f"{label} {filler * 10_000}", 1) + "\n" + LURKER)
        has(sound.entry, hp=45, cmb=11, cmd=23)


def test_a_terminals_colours_are_not_read():
    assert read(LURKER.replace("Skills", "\x1b[32mSkills") + "\x1b[0m") == read(LURKER)


def test_a_weapon_that_both_attack_lines_name_is_one_weapon():
    lines = [line for line in LABELLED.splitlines() if not line.startswith(("Attack:", "Full Attack:"))]
    lines[3:3] = ["Attack: Claws +7 melee (1d6+5)", "Full Attack: 2 claws +7 melee (1d6+5) and bite +2 melee (1d6+2)"]
    [creature] = read("\n".join(lines), "d35")
    assert [(item["id"], item.get("count", 1)) for item in creature.entry["items"]] == [("claw", 2), ("bite", 1)]
