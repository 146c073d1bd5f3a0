"""Whole evenings, by clicks and taps: a game master on a laptop, and a player on a phone."""

import re

from playwright.sync_api import expect

from tests.server.pages import (
    PHONE,
    end_turn,
    fill,
    latest,
    member,
    offer,
    open_dialog,
    press,
    prompt,
    reply,
    roll,
    tap,
    token,
)

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
JACKAL = """Ditch Jackal CR 1/2
N Medium animal
Init +2
AC 13, touch 12, flat-footed 11 (+2 Dex, +1 natural)
hp 6 (1d8+2)
Fort +4, Ref +4, Will +1
Speed 40 ft.
Melee bite +1 (1d4+1)
Str 12, Dex 15, Con 14, Int 2, Wis 12, Cha 6
Base Atk +0; CMB +1; CMD 13 (17 vs. trip)
"""
KEEPERS = """Kennel Hag CR 2
NE Medium monstrous humanoid
Init +1
AC 15, touch 11, flat-footed 14 (+1 Dex, +4 natural)
hp 19 (3d10+3)
Fort +2, Ref +4, Will +4
Speed 30 ft.
Melee 2 claws +5 (1d4+2)
Str 14, Dex 12, Con 12, Int 11, Wis 13, Cha 10
Base Atk +3; CMB +5; CMD 16

Ditch Brute CR 3
CE Large humanoid (giant)
Init -1
AC 14, touch 8, flat-footed 14 (-1 Dex, +6 natural, -1 size)
hp 26 (4d8+8)
Fort +6, Ref +0, Will +1
Speed 30 ft.
Melee slam +6 (1d8+6)
Space 10 ft.; Reach 10 ft.
Str 19, Dex 8, Con 15, Int 6, Wis 10, Cha 7
Base Atk +3; CMB +8; CMD 17
"""
GUARD = """Gantry Guard CL 1
Medium Human nonheroic 4
Init +2; Senses Perception +2
Defenses Ref 12 (flat-footed 12), Fort 11, Will 10
hp 10; Threshold 11
Speed 6 squares
Melee baton +4 (1d6+1)
Base Atk +3; Grp +4
Abilities Str 12, Dex 10, Con 10, Int 10, Wis 10, Cha 8
"""


def party(ruleset, title, *names, **sheet):
    """They act first, in this order. Only the first of them makes attacks of opportunity."""
    heroes = [
        {"id": name, "name": name.title(), "side": "party", "at": [2, 3 + n], "initiative": 40 - n, **sheet}
        | ({"reactions": {"counter": "no"}} if n else {})
        for n, name in enumerate(names)
    ]
    ground = {"width": 14, "height": 10, "walls": [[6, 0], [6, 1], [6, 8], [6, 9]], "difficult": [[9, 1], [10, 1]]}
    return {"ruleset": ruleset, "title": title, "map": ground, "combatants": heroes}


def bring_in(master, blocks, **arrival):
    open_dialog(master, "Add a creature").locator("textarea").fill(blocks)
    fill(master, **arrival)
    press(master, "Bring in these")
    press(master, "Add these")
    expect(master.get_by_role("dialog")).to_have_count(0)


def invite(master, name, visit):
    box = open_dialog(master, "Players")
    box.get_by_label(name, exact=True).check()
    box.get_by_label("May type their own dice").check()
    press(box, "Make a link")
    phone = visit(box.get_by_label("Link for").input_value(), **PHONE)
    press(box, "Close")
    phone.get_by_label("Own dice").check()
    return phone


def act(phone, command, *dice):
    offer(phone, command).tap()
    tap(phone, "Do it")
    roll(phone, *dice)


def finish_turn(phone):
    tap(phone, "End turn")
    tap(phone, "Yes")
    expect(phone.get_by_text("Waiting for their turn to end")).to_be_visible()


def play_side(master, phone, until):
    """The player gives the usual answer to whatever they are asked on the way."""
    press(master, "Play this side")
    is_over = member(master, until).and_(master.locator("[aria-current]"))
    while True:
        expect(is_over.or_(prompt(master)).first).to_be_visible(timeout=60_000)
        if is_over.count():
            return
        asked = prompt(master).locator("h3").element_handle()
        reply(phone, prompt(phone).locator(".usual, button:text('Roll for me')").first)
        asked.wait_for_element_state("hidden")


def test_a_pathfinder_party_against_ten_imported_monsters(server, sit, visit):
    sword = {"id": "longsword", "hands": 1, "damage": "1d8"}
    sheet = {"hp": 60, "bab": 5, "str": 16, "ac_bonuses": {"armor": 6}, "items": [sword]}
    encounter = party("pf1", "The kennels", "knight", "ranger", "priest", "mage", **sheet)
    master, fight = sit(encounter=encounter, own_dice=False, device=LAPTOP)
    bring_in(master, JACKAL, **{"How many": 8, "Side": "kennel", "Position": "4,4", "Initiative": 12})
    bring_in(master, KEEPERS, Side="kennel", Position="9,4", Initiative=5)
    expect(master.locator("[data-member]")).to_have_count(14)
    assert master.locator(".roster ol").evaluate("list => list.scrollHeight <= list.clientHeight")
    expect(master.get_by_text(re.compile("Against Ditch Jackal", re.IGNORECASE))).to_be_visible()
    phone = invite(master, "Knight", visit)

    beside = next(who for who, one in server.view(fight)["state"]["combatants"].items() if one["at"] == [3, 3])
    token(phone, beside).tap()
    act(phone, f"knight attack {beside}", 10, 5)  # 10 + 5 + 3 against AC 13, for 5 + 3
    expect(latest(phone)).to_contain_text(re.compile(r"Ditch Jackal \d takes 8 damage.*dying"))
    expect(member(master, beside)).to_contain_text("-2/6")
    finish_turn(phone)

    for following in ("priest", "mage"):
        end_turn(master, following)
    press(master, "End turn")
    expect(member(master, "mage")).not_to_have_attribute("aria-current", "true")
    play_side(master, phone, until="knight")
    expect(phone.get_by_text("Your turn", exact=True)).to_be_in_viewport()
    knight = server.view(fight)["state"]["combatants"]["knight"]
    expect(phone.locator("header")).to_contain_text(re.compile(rf"{knight['hp']}/60.*Round 2"))
    expect(phone.locator("main")).not_to_contain_text(re.compile(r"%|/(6|19|26)\b|against AC"))
    finish_turn(phone)

    master.get_by_role("button", name="Effect…").click()
    foes = master.get_by_role("dialog").get_by_role("checkbox", name=re.compile("Ditch|Kennel"))
    expect(foes).to_have_count(10)
    for foe in foes.all():
        foe.check()
    fill(master, Damage=45)
    press(master, "Do it")
    for page in master, phone:
        expect(page.get_by_text("Beaten: kennel")).to_be_in_viewport()


def test_a_sagas_boarding_with_a_grab_and_an_ambush(server, sit, visit):
    encounter = party("sagas", "The gantry", "soldier", "scout", hp=50, bab=6, str=16)
    master, fight = sit(encounter=encounter, own_dice=False, device=LAPTOP)
    bring_in(master, GUARD, Side="guards", Position="3,3", Initiative=9)
    phone = invite(master, "Soldier", visit)
    bring_in(master, GUARD, Name="Sniper", Side="guards", Position="8,3", **{"Other keys": "hidden=true"})

    act(phone, "soldier grab gantry-guard", 19)
    expect(phone.locator("[data-hold]").first).to_be_in_viewport()
    finish_turn(phone)
    end_turn(master, "gantry-guard")
    expect(master.locator(".menu:not([inert]) [data-command]").first).to_contain_text("Escape")
    end_turn(master, "soldier")

    expect(offer(phone, "soldier maintain gantry-guard")).to_be_in_viewport()
    expect(phone.locator("main")).not_to_contain_text("Sniper")
    press(master, "Override Sniper")
    press(master, "Reveal")
    expect(latest(phone)).to_contain_text("Sniper joins the fight")
    act(phone, "soldier maintain gantry-guard", 19)
    phone.reload()
    expect(phone.locator("[data-hold]").first).to_be_visible()
    assert [(hold["holder"], hold["kept"]) for hold in server.view(fight)["state"]["holds"]] == [("soldier", True)]
