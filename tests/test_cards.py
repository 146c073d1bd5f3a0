"""A creature's card, and the order of the menu."""

from pathlib import Path

import pytest

import tussle
from tussle.fight.cards import card_of
from tussle.fight.running import position_of
from tussle.fight.situation import Part, arranged, what_now
from tussle.files.encounters import examples

OGRE = {
    "id": "ogre",
    "hp": 30,
    "size": "large",
    "str": 20,
    "dex": 12,
    "bab": 6,
    "legs": 4,
    "initiative": 2,
    "ac_bonuses": {"natural": 5},
    "fort": 6,
    "dr": 5,
    "dr_passed_by": "magic",
    "feats": ["Diehard"],
    "items": [{"id": "axe", "hands": 2, "damage": "2d8", "multiplier": 3, "reminders": "poison"}],
    "routines": [{"attacks": [{"item": "axe", "bonuses": [10, 5], "damage_total": "2d8+7"}]}],
    "reminders": [{"name": "ferocity", "when": "down"}],
}


def card(fight, who):
    _, scene, state, _ = position_of(fight)
    return card_of(scene, state, who, fight.state["combatants"][who]).sections


def values(fight, who):
    sections = card(fight, who)
    return {line.label: line.value for line in (*sections["Defences"], *sections["Attacks"])}


def ogre():
    return tussle.load({"ruleset": "pf1", "combatants": [OGRE, {"id": "foe", "hp": 99, "initiative": 1}]}, seed=1)


def test_a_pathfinder_card_has_the_numbers_of_the_book():
    assert values(ogre(), "ogre") == {
        "AC": "15",  # 10 + 1 Dexterity - 1 size + 5 natural
        "Touch": "10",
        "Flat-footed": "14",
        "Fortitude": "+6",
        "Reflex": "+1",
        "Will": "+0",
        "DR": "5/magic",
        "CMD": "23",  # 10 + 6 + 5 + 1 + 1
        "CMD against overrun": "27",
        "CMD against trip": "27",
        "axe": "+10/+5 (2d8+7)",
        "CMB": "+12",
    }


def test_it_follows_conditions_and_a_bonus_for_one_roll_counts_in_each_place_and_is_kept():
    fight = ogre()
    fight.run("set ogre gain=prone,shaken; set ogre modifier=luck:+3 to=save once=true")
    now = values(fight, "ogre")
    assert (now["AC"], now["AC at range"], now["axe"], now["CMB"]) == ("11", "19", "+4/-1 (2d8+7)", "+6")
    assert (now["Fortitude"], now["Will"]) == ("+7", "+1")
    assert values(fight, "ogre") == now


def test_it_names_what_is_not_modelled():
    sections = card(ogre(), "ogre")
    assert ("Diehard", "", "Not modelled.") in sections["Abilities and feats"]
    assert [(one.label, one.about) for one in sections["Not modelled: yours to apply"]] == [
        ("ferocity", "When it goes down."),
        ("poison", "On a hit with its axe."),
    ]


@pytest.mark.parametrize(
    ("ruleset", "sheet", "expected"),
    [
        (
            "sagas",
            {"bab": 4, "str": 14, "dex": 12, "level": 4, "track": 1, "unarmed": "1d4"},
            {"General Defense": "10", "unarmed": "+4 (1d4+4)", "CMAB": "+4", "CMD": "16"},
        ),
        ("d35", {"bab": 4, "str": 14, "size": "large"}, {"AC": "9", "Grapple": "+10", "unarmed": "+5 (1d4+2)"}),
        ("still-human", {"defense": 17, "unarmed_ap": 12}, {"Defence": "17", "unarmed": "1d10+12 (1d4)"}),
        (
            "elemental-d6",
            {"defense": {"dodge": "3+2d6"}, "attacks": [{"id": "gust", "attack": "4+3d6", "damage": "1d6"}]},
            {"dodge": "3+2d6", "gust": "4+3d6 (1d6)"},
        ),
    ],
)
def test_each_other_game_has_its_own_figures(ruleset, sheet, expected):
    fight = tussle.load({"ruleset": ruleset, "combatants": [{"id": "one", "hp": 9, **sheet}]}, seed=1)
    assert values(fight, "one").items() >= expected.items()


@pytest.mark.parametrize("encounter", [*examples(), *Path(__file__).parent.glob("conformance/encounters/*.toml")])
def test_everybody_has_a_card_even_when_down(encounter):
    fight = tussle.load(encounter, seed=1)
    for who in fight.state["order"]:
        assert card(fight, who)["Attacks"]
        fight.run(f"set {who} hp=-99")
        assert card(fight, who)["Defences"]


@pytest.mark.parametrize(
    ("ruleset", "holders", "victims"),
    [("pf1", "maintain", "escape"), ("sagas", "maintain", "escape"), ("d35", "pin", "escape")],
)
def test_a_hold_leads_the_menu_at_both_ends(ruleset, holders, victims):
    pair = [{"id": "bear", "hp": 9, "initiative": 2, "holds": "elk"}, {"id": "elk", "hp": 9, "initiative": 1}]
    fight = tussle.load({"ruleset": ruleset, "combatants": pair}, seed=1)
    for first, sentence in ((victims, "elk is held by bear"), (holders, "bear holds elk")):
        fight.run(f"set {sentence.split()[0]} turn=true; set bear holds=elk")
        _, scene, state, _ = position_of(fight)
        assert arranged(scene, state, fight.actions())[Part.PRESSING][0].action == first
        assert next(what_now(scene, state)).startswith(sentence)


def test_upkeep_that_is_bought_puts_the_action_that_buys_it_first():
    fight = tussle.load("cliff-temple", seed=1)
    fight.run("set monk at=4,3 holds=captain")
    _, scene, state, _ = position_of(fight)
    first = arranged(scene, state, fight.actions())[Part.PRESSING][0]
    assert (first.action, first.target) == ("maneuver", "captain")
    fight.run("monk declare maneuver captain")
    assert next(what_now(scene, position_of(fight).state)).endswith("Maintain is declared.")


def test_a_cure_is_not_offered_for_the_enemy_who_is_selected():
    cleric = {"id": "cleric", "hp": 9, "initiative": 2, "effects": [{"id": "cure", "heal": "1d8"}]}
    fight = tussle.load({"ruleset": "pf1", "combatants": [cleric, {"id": "orc", "hp": 9, "initiative": 1}]})
    assert [offer.target for offer in fight.actions("orc") if offer.action == "effect"] == ["cleric"]
