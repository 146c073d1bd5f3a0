"""What a block's attacks and abilities become. The creature has Strength 18."""

import pytest

from tussle.files.importing import import_bytes

BLOCK = """Tester CR 5
N {kind}
AC 15, touch 10, flat-footed 15 (+5 natural)
hp 60 (7d10+21){hp}
Fort +8, Ref +5, Will +2
{defence}
Speed 30 ft.
Melee {melee}
{offence}
Str 18, Dex 10, Con 16, Int 6, Wis 10, Cha 6
Base Atk +5; CMB +9; CMD 19
{rest}
"""
OLDER = """| | Tester |
|---|---|
| Size/Type: | Huge Magical Beast |
| Hit Dice: | 8d10+16 (60 hp) |
| Armor Class: | 15 (+5 natural), touch 10, flat-footed 15 |
| Base Attack/Grapple: | +8/+20 |
| Attack: | Bite +10 melee (2d6+4) |
| Full Attack: | 2 claws +10 melee (1d6+4) and bite +5 melee (2d6+2); or rock +6 ranged (2d6+4) |
| Special Attacks: | Improved grab, rake 1d4+2, swallow whole, trample 2d8+6, roar |
| Special Qualities: | Can't be tripped, damage reduction 5/good, immunity to cold, fire, and poison, regeneration 3 |
| Abilities: | Str 18, Dex 10, Con 14, Int 6, Wis 10, Cha 6 |

Improved Grab (Ex): It has to hit a Large or smaller foe with its bite.

Rake (Ex): Attack bonus +9 melee, damage 1d4+2.

Swallow Whole (Ex): It gulps a foe that is two sizes smaller. Inside, that takes 1d8+4 points of crushing damage \
plus 3 points of acid damage a round, and gets out by dealing 20 points of damage to the gut (AC 13).

Regeneration (Ex): Acid and sonic attacks hurt it as usual.
"""


def imported(melee="bite +9 (1d6+6)", kind="Medium humanoid", hp="", defence="", offence="", rest=""):
    text = BLOCK.format(melee=melee, kind=kind, hp=hp, defence=defence, offence=offence, rest=rest)
    return import_bytes(text.encode(), "pf1").creatures[0]


def sheet(*melee, **lines):
    return imported(*melee, **lines).entry


def item(*melee, **lines):
    return sheet(*melee, **lines)["items"][0]


def routines(entry):
    return [[(one["item"], one["bonuses"]) for one in routine["attacks"]] for routine in entry["routines"]]


def reminders(entry):
    return {one["name"]: one["when"] for one in entry.get("reminders", ())}


@pytest.mark.parametrize(
    ("melee", "expected"),
    [
        ("club +9/+4 (1d6+4) or 2 slams +8 (1d4+4)", [[("club", [9, 4])], [("slam", [8, 8])]]),
        ("claw +8/+8 (1d4+4) and bite +8 (1d6+4)", [[("claw", [8, 8]), ("bite", [8])]]),
        ("mwk kukri +8 (1d4+4), mwk kukri +8 (1d4+2)", [[("kukri", [8]), ("kukri-2", [8])]]),
        ("2 scimitars +8/+3 (1d6+4)", [[("scimitar", [8, 3]), ("scimitar-2", [8, 3])]]),
        ("kama +8 (1d6+4) or flurry of blows +7/+7 (1d6+4)", [[("kama", [8])], [("kama", [7, 7])]]),
        ("kama +8 (1d6+4) or flurry of blows +7/+7 (1d8+4)", [[("kama", [8])], [("unarmed-strike", [7, 7])]]),
        ("quarterstaff +7/+7 (1d6+4/1d6+2)", [[("quarterstaff", [7]), ("quarterstaff", [7])]]),
    ],
)
def test_routines(melee, expected):
    assert routines(sheet(melee)) == expected


def test_only_the_first_routines_weapons_are_in_hand():
    entry = sheet("longsword +7 (1d8+4), dagger +7 (1d4+2) or greataxe +9 (1d12+6)", offence="Ranged rock +5 (1d6+4)")
    assert [(one["id"], one.get("hands", 0)) for one in entry["items"]] == [
        ("longsword", 1),
        ("dagger", 1),
        ("greataxe", 0),
        ("rock", 0),
    ]
    assert sheet("4 scimitars +8 (1d6+4)")["hands"] == 4


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("2d8+4+8", {"damage_total": "2d8+4+8"}),
        ("1d6+4/19- 20/x3", {"damage_total": "1d6+4", "threat": 19, "multiplier": 3}),
        ("1d8+4/3", {"damage_total": "1d8+4", "multiplier": 3}),
        ("1d6+4 plus 1d6 fire and grab", {"plus": [{"damage": "1d6", "damage_type": "fire"}], "grab": True}),
        ("1d6+4+2d6 cold", {"damage_total": "1d6+4", "plus": [{"damage": "2d6", "damage_type": "cold"}]}),
        ("1d6+4 plus 2d6", {"plus": [{"damage": "2d6"}]}),
        ("1d6+4 plus energy drain/18-20", {"threat": 18, "reminders": ["energy drain"]}),
        ("1d6+4 plus 1d4 bleed", {"plus": None, "reminders": ["1d4 bleed"]}),
        ("2d6 negative energy", {"damage_total": "2d6", "damage_type": "negative-energy"}),
        ("1d4 Wisdom drain", {"damage_total": "0", "reminders": ["1d4 wisdom drain"]}),
        ("attach", {"damage_total": "0", "attach": True}),
    ],
)
def test_what_a_hit_does(effect, expected):
    bite = item(f"bite +9 ({effect})")
    assert {key: bite.get(key) for key in expected} == expected


def test_nonlethal_damage_and_touch_attacks():
    assert "nonlethal" in item("slam +9 (1d6+4 nonlethal)")["tags"]
    assert item("tongue +9 touch (paralysis)")["touch"]
    assert item("incorporeal touch +9 (1d6)")["touch"]
    assert "touch" not in item("+1 ghost touch rapier +9 (1d6+5)")


@pytest.mark.parametrize(
    ("name", "size", "hp", "hardness"),
    [
        ("dagger", "Medium", 2, 10),
        ("longsword", "Large", 10, 10),
        ("greataxe", "Small", 5, 5),
        ("+2 heavy mace", "Medium", 20 + 20, 10 + 4),
        ("adamantine greatsword", "Medium", 13, 20),
    ],
)
def test_hit_points_and_hardness(name, size, hp, hardness):
    weapon = item(f"{name} +9 (1d6+4)", kind=f"{size} humanoid")
    assert (weapon["hp"], weapon["hardness"]) == (hp, hardness)


def test_reach_by_weapon():
    toad = sheet("bite +9 (1d6+4), 2 tentacles +4 (1d4+2)", offence="Reach 5 ft. (15 ft. with tentacles)")
    assert [one.get("reach") for one in toad["items"]] == [None, 3]
    pikeman = sheet("longspear +9 (1d8+6)", offence="Space 5 ft.; Reach 10 ft.")
    assert (pikeman["reach"], pikeman["items"][0]["hands"], "reach" in pikeman["items"][0]["tags"]) == (1, 2, True)


@pytest.mark.parametrize(
    ("printed", "key", "expected"),
    [
        ("rend (2 claws, 1d6+6)", "rend", {"item": "claw", "hits": 2, "damage": "1d6+6"}),
        ("trample (2d8+6, DC 19)", "trample", {"damage": "2d8+6", "dc": 19}),
        (
            "swallow whole (2d6 acid damage, AC 12, 6 hp)",
            "swallow",
            {"damage": "2d6", "damage_type": "acid", "ac": 12, "hp": 6},
        ),
        (
            "engulf (DC 14, 1d6 acid and paralysis)",
            "engulf",
            {"dc": 14, "damage": "1d6", "damage_type": "acid", "reminders": ["paralysis"]},
        ),
        ("blood drain (1d2 Constitution)", "blood_drain", "1d2"),
        ("constrict (1d6+6)", "constrict", "1d6+6"),
        ("pounce", "pounce", True),
    ],
)
def test_special_attacks(printed, key, expected):
    entry = sheet("2 claws +9 (1d4+4)", offence=f"Special Attacks {printed}")
    assert (entry[key], reminders(entry)) == (expected, {})


def test_one_whose_numbers_are_not_printed_is_a_reminder():
    assert reminders(sheet(offence="Special Attacks trample (DC 19), swallow whole")) == {
        "trample (dc 19)": "turn",
        "swallow whole": "grapple",
    }


def test_defences():
    entry = sheet(
        hp="; regeneration 5 (acid or fire), fast healing 2",
        defence="Defensive Abilities uncanny dodge; DR 10/cold iron and good, 2/-; Immune fire; Resist cold 10, acid 5"
        "\nWeaknesses vulnerable to sonic",
    )
    expected = {"regeneration": 5, "regeneration_stopped_by": "acid or fire", "fast_healing": 2, "dr": 10}
    expected |= {"dr_passed_by": "cold iron and good", "more_dr": [{"dr": 2}], "feats": ["Uncanny Dodge"]}
    expected |= {"immune_to": ["fire"], "resist": {"cold": 10, "acid": 5}, "vulnerable_to": ["sonic"]}
    assert ({key: entry.get(key) for key in expected}, reminders(entry)) == (expected, {})


def test_a_defence_that_holds_only_at_times_is_a_reminder():
    entry = sheet(hp="; fast healing 2 (in water only)", defence="DR 10/magic (vs. ranged weapons)")
    assert not entry.keys() & {"dr", "fast_healing"}
    assert list(reminders(entry)) == ["DR 10/magic (vs. ranged weapons)", "fast healing 2 (in water only)"]


def test_everything_else_is_a_reminder_under_its_own_name():
    creature = imported(
        "bite +9 (1d6+6 plus poison)",
        defence="Defensive Abilities evasion, blur, ferocity; Immune sleep; SR 16",
        offence="Special Attacks web (DC 14), death roll",
        rest="SQ hold breath",
    )
    assert reminders(creature.entry) == {
        "web (dc 14)": "turn",
        "death roll": "grapple",
        "evasion": "effect",
        "blur": "attacked",
        "ferocity": "down",
        "immune to sleep": "effect",
        "hold breath": "never",
        "spell resistance 16": "effect",
    }
    said = " ".join(creature.warnings)
    assert ("web, death roll" in said, "and poison" in said, "special attacks" in said) == (True, True, False)


def test_a_rope_in_the_gear_is_a_rope():
    assert sheet(rest="Gear lantern, 50 ft. of silk rope")["items"][-1]["tags"] == ["rope"]
    assert len(sheet(rest="Gear scroll of rope trick")["items"]) == 1


def test_a_3_5_block_has_its_numbers_in_the_paragraphs_below():
    entry = import_bytes(OLDER.encode(), "d35").creatures[0].entry
    assert routines(entry) == [[("claw", [10, 10]), ("bite", [5])], [("rock", [6])], [("bite", [10])]]
    items = {one["id"]: one for one in entry["items"]}
    assert ("grab" in items["claw"], items["bite"]["grab"], entry["grab_size"]) == (False, True, "large")
    assert (items["rake"]["attack_total"], items["rake"]["damage_total"], items["rake"]["count"]) == (9, "1d4+2", 2)
    acid = [{"damage": "3", "damage_type": "acid"}]
    assert entry["swallow"] == {"damage": "1d8+4", "plus": acid, "ac": 13, "hp": 20, "size": "medium"}
    assert entry["trample"] == {"damage": "2d8+6", "dc": 10 + 8 // 2 + 4}
    assert (entry["immune"], entry["immune_to"], entry["dr_passed_by"]) == (["trip"], ["cold", "fire"], "good")
    assert entry["regeneration_stopped_by"] == "acid or sonic"
    assert reminders(entry) == {"roar": "turn", "immune to poison": "effect"}


def test_a_lethal_unarmed_strike_without_the_feat_is_pointed_out():
    def is_doubted(feats):
        return any("as printed" in one for one in imported("unarmed strike +9 (1d3+4)", rest=feats).warnings)

    assert [is_doubted(feats) for feats in ("Feats Run", "Feats Improved Unarmed Strike", "")] == [True, False, False]
    assert {"unarmed", "nonlethal"} <= set(item("unarmed strike +9 (1d3+4 nonlethal)")["tags"])


def test_only_a_whole_subtype_aligns_a_weapon():
    assert "evil" not in item(kind="Medium outsider (devilbound)")["tags"]


def test_the_last_feat_of_a_list_loses_its_and():
    assert sheet(rest="Feats Run, Track, and Power Attack")["feats"] == ["Run", "Track", "Power Attack"]


def test_a_monk_grapples_with_its_own_dice_in_3_5():
    text = BLOCK.format(
        melee="unarmed strike +9 (1d8+4)", kind="Medium humanoid", hp="", defence="", offence="", rest=""
    ).replace("N Medium", "Male human monk 5\nN Medium")
    monk = import_bytes(text.encode(), "d35").creatures[0].entry
    assert (monk["monk"], monk["unarmed"]) == (True, "1d8")


def test_a_humanoid_with_a_natural_weapon_is_still_one():
    assert sheet(kind="Large humanoid (giant)")["humanoid"]
    assert "humanoid" not in sheet(kind="Large monstrous humanoid")


@pytest.mark.parametrize(
    "lines",
    [
        {"kind": "Large ooze"},
        {"kind": "Large outsider (elemental)"},
        {"defence": "Defensive Abilities all-around vision"},
    ],
)
def test_what_cannot_be_flanked(lines):
    assert sheet(**lines)["flank_immune"]


def test_a_pull_can_come_with_a_ranged_attack():
    lines = "Ranged strand +5 touch (1d6 Strength)\nSpecial Attacks pull (strand, 10 feet)"
    assert sheet(offence=lines)["items"][1]["pull"] == 2


def test_a_rend_that_is_modelled_is_no_reminder():
    assert "reminders" not in item("2 claws +9 (1d4+4 plus rend)", offence="Special Attacks rend (2 claws, 1d4+6)")


def test_an_ooze_engulfs_though_no_numbers_are_printed():
    assert sheet(kind="Large ooze", offence="Special Attacks engulf")["engulf"]["dc"] == 10 + 7 // 2 + 4


@pytest.mark.parametrize(
    ("effect", "key", "value"),
    [
        ("1d3 nonlethal+2", "damage_total", "1d3+2"),
        ("1d4/19-20plus poison", "threat", 19),
        ("1d8+4/\uf0d73", "multiplier", 3),
    ],
)
def test_damage_with_a_slip_in_it(effect, key, value):
    assert item(f"spear +9 ({effect})")[key] == value


@pytest.mark.parametrize(
    ("melee", "note", "totals"),
    [
        ("touch +7 (attach)", "+17 when attached", {"grapple": 17}),
        ("touch +7 (attach)", "+17 grapple when attached", {"grapple": 17}),
        ("bite +7 (1d4 plus attach)", "+17 to maintain a grapple", {"grapple": 17}),
        ("bite +7 (1d4)", "+17 to maintain a grapple", None),
        ("bite +7 (1d4)", "+13 grapple or pull", {"grapple": 13}),
    ],
)
def test_a_grapple_total_in_other_words(melee, note, totals):
    text = BLOCK.format(melee=melee, kind="Small vermin", hp="", defence="", offence="", rest="")
    entry = import_bytes(text.replace("CMB +9", f"CMB +9 ({note})").encode(), "pf1").creatures[0].entry
    assert entry.get("cmb_by") == totals
