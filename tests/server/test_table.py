"""The battle table, played by clicks in a real browser. The own-dice switch fixes the rolls."""

import re

import pytest
import segno
from playwright.sync_api import expect

from tests.server.pages import (
    PHONE,
    choose,
    click_cell,
    end_turn,
    latest,
    member,
    offer,
    open_dialog,
    press,
    prompt,
    reply,
    roll,
    token,
)


def position(server, fight, who):
    return server.view(fight)["state"]["combatants"][who]["at"]


def test_a_grapple_through_to_a_pin(sit):
    page, _ = sit("tavern-brawl")
    expect(offer(page, "sergeant pin smuggler")).to_be_disabled()
    expect(offer(page, "sergeant pin smuggler")).to_contain_text("not grappling")
    offer(page, "sergeant grapple smuggler").click()
    roll(page, 18, 18, 2, 1)
    expect(page.locator("[data-hold]").first).to_contain_text("grapple")
    for following in ("smuggler", "constable", "bodyguard", "sergeant"):
        end_turn(page, following)
    offer(page, "sergeant pin smuggler").click()
    roll(page, 18, 2)
    expect(member(page, "smuggler")).to_contain_text("pinned")
    press(page, "Undo")
    expect(member(page, "smuggler")).not_to_contain_text("pinned")
    expect(latest(page)).to_contain_text("undone")
    press(page, "Redo")
    expect(member(page, "smuggler")).to_contain_text("pinned")


def test_a_shove_into_a_wall(sit, server):
    page, fight = sit("hangar", "set sergeant at=4,0", "set trooper at=4,2", "set soldier at=3,2")
    token(page, "trooper").click()
    offer(page, "soldier shove trooper").hover()
    expect(page.get_by_label("Outcomes")).to_contain_text("against a wall")
    expect(page.locator(".ghost")).to_contain_text("95%")
    offer(page, "soldier shove trooper").click()
    roll(page, 15)
    choose(page, 3)
    while prompt(page).is_visible():
        reply(page, prompt(page).get_by_role("button", name=re.compile("^(Roll for me|No)$")))
    expect(member(page, "trooper")).to_contain_text("pinned")
    assert position(server, fight, "trooper") == [5, 2]
    latest(page).locator("summary").click()
    expect(latest(page).get_by_text("15 on 1d20 + 7 base attack + 4 Strength = 26")).to_be_visible()


def test_spending_points_on_hexes(sit, server):
    page, fight = sit("cliff-temple", "set monk at=4,3")
    offer(page, "monk maneuver captain").click()
    choose(page, "parry")
    roll(page, "=10", "=7")
    expect(page.locator('[data-answer="trip"]')).to_contain_text("1 of 3 points")
    choose(page, "trip")
    expect(page.locator('[data-answer="reposition:2"]')).to_contain_text("2 of 2 points")
    choose(page, "reposition:2")
    expect(member(page, "captain")).to_contain_text("prone")  # already, with the prompt still open
    page.locator('[data-cell="7,3"]').click()
    expect(prompt(page)).to_be_hidden()
    assert position(server, fight, "captain") == [7, 3]


def test_a_riposte(sit):
    page, _ = sit("toll-bridge", "set warden at=5,2")
    token(page, "cutter").click()
    offer(page, "warden attack cutter").click()
    reply(page, page.get_by_role("button", name="Choose"))
    expect(prompt(page)).to_contain_text("strike back")
    choose(page, "true")
    roll(page, 1)
    while prompt(page).is_visible():
        reply(page, prompt(page).locator(".primary, .usual").first)
    expect(latest(page)).to_contain_text("Cutter rolls")
    expect(latest(page)).to_contain_text("riposte")


def test_a_capture_with_a_reload_in_mid_prompt(sit):
    page, _ = sit("hostage")
    offer(page, "cutthroat capture merchant").click()
    roll(page, 18, 2)
    page.reload()
    expect(prompt(page)).to_contain_text("Reflex save")
    expect(page.get_by_label("Own dice")).to_be_checked()
    roll(page, 1)
    expect(page.locator('[data-hold="cutthroat capture merchant"]')).to_be_visible()
    expect(page.locator(".log summary")).to_have_count(1)


def test_moving_by_drag_and_by_keyboard(sit, server):
    page, fight = sit("tavern-brawl", own_dice=False)
    here, beside = (token(page, who).bounding_box() for who in ("sergeant", "smuggler"))
    token(page, "sergeant").hover()
    page.mouse.down()
    page.mouse.move(here["x"] + here["width"] / 2 - 2 * (beside["x"] - here["x"]), here["y"] + here["height"] / 2)
    expect(page.locator(".caption").first).to_contain_text("to 0,2: costs 2")
    expect(page.locator(".caption").first).to_contain_text("Attack of opportunity from smuggler")
    page.mouse.up()
    choose(page, "no")
    assert position(server, fight, "sergeant") == [0, 2]
    page.get_by_role("application").press("ArrowUp")
    page.keyboard.press("Enter")
    expect(latest(page)).to_contain_text("0,1")


def test_ending_a_turn_warns_of_a_lapsing_hold(sit):
    page, _ = sit("rancor-pit")
    press(page, "End turn")
    expect(page.get_by_role("dialog")).to_contain_text("will end without maintain")
    press(page, "End the turn anyway")
    expect(page.locator("[data-hold]")).to_have_count(0)


def test_overrides_and_an_action_with_keys(sit):
    page, _ = sit("hangar", own_dice=False)
    press(page, "Override Soldier")
    page.get_by_label("Always ask for its dice").check()
    page.get_by_label("Damage", exact=True).fill("8")
    page.get_by_label("Named modifier").fill("bless: +1")
    press(page, "Apply")
    expect(member(page, "soldier")).to_contain_text("50/58")
    press(page, "Add a creature")
    page.get_by_label("Name", exact=True).fill("droid")
    page.get_by_label("A copy of").select_option("trooper")
    press(page, "Pick on the map")
    click_cell(page, 8, 1)
    expect(page.get_by_label("Position")).to_have_value("8,1")
    page.get_by_label("Hidden for now").check()
    press(page, "Add")
    expect(page.locator('.token.unseen[data-who="droid"]')).to_be_visible()
    page.get_by_label("Command").fill("ready attack trooper cover=false")
    page.keyboard.press("Enter")
    expect(latest(page)).to_contain_text("ready")
    end_turn(page, "trooper")
    press(page, "Any action…")
    page.get_by_role("combobox", name="Who").select_option("soldier")
    page.get_by_role("combobox", name="Action").select_option("attack")
    page.get_by_role("radio", name="Trooper").click()
    page.get_by_role("combobox", name="Cover").select_option("false")
    press(page, "Do it")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("It is trooper's turn, not soldier's")
    press(page, "Close")
    press(page, "Trigger")
    roll(page, 2)
    expect(latest(page)).to_contain_text("+ 1 bless")


def test_a_touch_shows_the_outcomes_before_it_acts(sit, server):
    page, fight = sit("hangar", device=PHONE)
    offer(page, "soldier trip trooper").tap()
    expect(page.get_by_label("Outcomes")).to_contain_text("is prone")
    assert server.view(fight)["revision"] == 0
    page.get_by_role("button", name="Do it").tap()
    expect(prompt(page)).to_contain_text("Roll 1d20")


def test_an_effect_and_a_readied_move_need_no_typed_command(sit):
    page, _ = sit("hangar", own_dice=False)
    page.get_by_role("button", name="Effect…").click()
    page.get_by_role("checkbox", name="Trooper").click()
    page.get_by_label("Condition", exact=True).select_option("prone")
    page.get_by_label("Cost").select_option("free")
    press(page, "Do it")
    expect(member(page, "trooper")).to_contain_text("prone")
    offer(page, "soldier ready").click()
    open_dialog(page, "Something else…").get_by_label("Action").select_option("move")
    press(page, "Pick on the map")
    click_cell(page, 1, 0)
    press(page, "Choose this")
    expect(member(page, "soldier")).to_contain_text("move to 1,0")


def test_a_ruling_is_explained_in_the_log_and_changed_from_there(sit):
    page, _ = sit("hangar", "set trooper gain=prone", "soldier attack trooper dice=10,1")
    latest(page).locator("summary").click()
    expect(latest(page)).to_contain_text("+5 prone target: Comes off a prone creature's melee attacks")
    open_dialog(page, "Change").get_by_label("Prone modifier", exact=True).fill("9")
    press(page, "Apply")
    expect(latest(page)).to_contain_text("prone modifier to 9")


def test_panning_and_zooming(sit):
    page, _ = sit("hangar")
    floor = page.locator(".floor")
    start = floor.bounding_box()
    page.mouse.move(start["x"] + 10, start["y"] + 10)
    page.mouse.down()
    page.mouse.move(start["x"] + 50, start["y"] + 40, steps=2)
    page.mouse.up()
    assert floor.bounding_box() == pytest.approx(start | {"x": start["x"] + 40, "y": start["y"] + 30}, abs=1)
    press(page, "Zoom in")
    assert floor.bounding_box()["width"] == pytest.approx(1.3 * start["width"], abs=1)
    press(page, "Fit")
    assert floor.bounding_box() == pytest.approx(start, abs=1)
    with page.expect_console_message():  # the wheel does not wait for the page
        page.evaluate("addEventListener('wheel', () => console.log('turned'))")
        page.mouse.move(start["x"], start["y"])
        page.mouse.wheel(0, 300)
    far = floor.bounding_box()
    assert far["width"] < 0.8 * start["width"]
    assert (far["x"], far["y"]) == pytest.approx((start["x"], start["y"]), abs=1)


def test_a_game_master_and_a_player_at_once(sit, server, visit, tmp_path):
    master, fight = sit("hangar", "set sergeant hidden=true", own_dice=False)
    player = visit(server.player(fight, "soldier", may_type_dice=True)["url"], **PHONE)
    expect(member(player, "trooper")).to_contain_text("unhurt")
    expect(player.locator("main")).not_to_contain_text(re.compile("24|%|[Ss]ergeant|Undo"))
    assert player.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    player.get_by_label("Own dice").check()
    offer(player, "soldier trip trooper").tap()
    player.get_by_role("button", name="Do it").tap()
    expect(prompt(master)).to_contain_text("Roll 1d20")
    roll(player, 19)
    expect(member(master, "trooper")).to_contain_text("prone")
    end_turn(player, "trooper")
    expect(player.get_by_role("button", name="End turn")).to_have_count(0)
    expect(offer(master, "trooper stand")).to_be_enabled()
    server.write(fight, command="set trooper at=9,0")
    expect(latest(player)).to_contain_text("9,0")
    player.wait_for_function("() => !document.getAnimations().length")
    expect(token(player, "trooper")).to_be_in_viewport()
    segno.make("any picture").save(tmp_path / "map.png")
    open_dialog(master, "Options").locator("input[type=file]").set_input_files(tmp_path / "map.png")
    expect(player.locator(".board image")).to_be_visible()


def test_a_server_restart(sit, server):
    page, fight = sit("hangar")
    offer(page, "soldier trip trooper").click()
    expect(prompt(page)).to_be_visible()
    server.stop()
    try:
        expect(page.get_by_text("Reconnecting")).to_be_visible()
    finally:
        server.start()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    roll(page, 19)
    server.write(fight, command="set scout hp=3")
    expect(member(page, "scout")).to_contain_text("3/34")
    expect(member(page, "trooper")).to_contain_text("prone")


def test_a_name_that_looks_like_html_stays_text_in_a_fight_with_no_map(sit):
    name = "<img src=x onerror=alert(1)>"
    combatants = [{"id": "one", "name": name, "hp": 9, "initiative": 2}, {"id": "two", "hp": 9, "initiative": 1}]
    page, _ = sit(encounter={"ruleset": "sagas", "title": name, "combatants": combatants})
    offer(page, "one attack two").click()
    roll(page, 1)
    for place in (page.locator("h1"), member(page, "one"), page.locator('[data-who="one"]'), latest(page)):
        expect(place).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)
