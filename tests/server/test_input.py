"""What is typed or clicked at the table is what happens, once, and is told in the game's words."""

import segno
from playwright.sync_api import expect

import tussle
from tests.server.pages import choose, fill, latest, member, offer, open_dialog, press, prompt, reply, roll, token


def double_click(page, control):
    """At a person's pace, which leaves the page time to answer the first click."""
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    page.wait_for_timeout(150)
    page.mouse.click(*spot)
    expect(page.locator(".just-pressed")).to_have_count(0)


def test_a_double_click_acts_once(sit, server):
    page, fight = sit("tavern-brawl")
    double_click(page, page.get_by_role("button", name="End turn"))
    expect(member(page, "smuggler")).to_have_attribute("aria-current", "true")
    assert server.view(fight)["revision"] == 1
    players = open_dialog(page, "Players")
    players.get_by_label("Sergeant").first.check()
    double_click(page, players.get_by_role("button", name="Make a link"))
    expect(players.get_by_role("button", name="Revoke")).to_have_count(1)
    assert len(server.api.get(f"/fights/{fight}/links").json()) == 1


def hp(server, fight, who):
    return server.view(fight)["state"]["combatants"][who]["hp"]


def test_a_parry_is_what_was_typed_and_a_critical_shows(sit, server):
    page, fight = sit("toll-bridge", "set warden at=5,2")
    token(page, "cutter").click()
    offer(page, "warden attack cutter").click()
    expect(prompt(page)).to_contain_text("Warden's attack against cutter")
    expect(prompt(page).locator(".chance").first).to_contain_text("%")
    reply(page, page.get_by_role("button", name="Choose"))
    choose(page, "false")
    player = server.client(server.player(fight, "cutter")["token"])
    told = server.view(fight, player)["prompt"]
    assert (told["chances"], "warden" in told["hint"], "cutter has" in told["hint"]) == ({}, False, True)
    before = server.view(fight)["state"]["combatants"]["cutter"]["ap"]
    page.keyboard.type("2\n")
    expect(prompt(page)).to_contain_text("Roll 1d10")
    assert server.view(fight)["state"]["combatants"]["cutter"]["ap"] == before - 2
    roll(page, 10)
    reply(page, page.get_by_role("button", name="Roll for me"))
    expect(latest(page).locator(".results")).to_contain_text("a critical")
    expect(latest(page)).not_to_contain_text("riposte=")


def test_a_face_and_a_total_must_agree(sit):
    page, _ = sit("hangar")
    offer(page, "soldier attack trooper").first.click()
    fill(page, **{"The dice show": 20, "Or the total": 3})
    press(page, "Use these")
    expect(prompt(page).get_by_role("alert")).to_contain_text("not 3")
    fill(page, **{"Or the total": ""})
    press(page, "Use these")
    expect(prompt(page)).to_contain_text("×2")


def test_a_step_back_and_a_late_bonus_in_a_resolve(sit, server):
    page, fight = sit("cliff-temple", "monk declare attack captain defense=parry")
    full = hp(server, fight, "captain")
    offer(page, "monk resolve").click()
    roll(page, "=3")
    expect(prompt(page)).to_contain_text("parry")
    press(page, "Undo")
    expect(prompt(page)).to_contain_text("gust")
    press(page, "Redo")
    expect(prompt(page).locator("h3")).to_contain_text("parry")
    roll(page, "=5")
    expect(latest(page)).to_contain_text("That misses")
    open_dialog(page, "Add a bonus…").get_by_label("Bonus", exact=True).fill("2")
    press(page, "Add it")
    roll(page, "=4")
    expect(latest(page)).to_contain_text("Monk adds +2")
    expect(page.locator(".log li", has_text="That misses")).to_have_count(0)
    assert hp(server, fight, "captain") == full - 4


def test_declaring_in_words_with_only_attacks_to_choose_from(sit):
    page, _ = sit("cliff-temple")
    offer(page, "monk declare").click()
    expect(page.locator('[data-answer="attack captain with=gust"]')).to_have_text("Attack captain, with gust")
    form = open_dialog(page, "Something else…")
    form.get_by_label("Action", exact=True).select_option("attack")
    expect(form.get_by_label("With", exact=True).locator("option")).to_have_text(
        ["", "any", "gust", "staff", "cyclone"]
    )


def test_declared_upkeep_is_not_warned_of(server):
    fight = server.new_fight("cliff-temple")
    for command in ["set monk at=4,3", "set monk holds=captain", *["next"] * len(server.view(fight)["state"]["order"])]:
        server.write(fight, command=command).raise_for_status()
    assert server.write(fight, command="monk declare wait").json()["lapsing"]
    assert server.write(fight, command="monk declare maneuver captain spend=trip").json()["lapsing"]
    server.write(fight, command="undo")
    assert not server.write(fight, command="monk declare maneuver captain").json()["lapsing"]


def test_a_form_error_points_at_its_field(sit):
    page, _ = sit("hangar")
    form = open_dialog(page, "Any action…")
    form.get_by_label("Action", exact=True).select_option("trip")
    fill(page, Bonus="lots")
    press(page, "Do it")
    expect(form.get_by_role("alert")).to_contain_text("Bonus: ")
    expect(form.get_by_role("alert")).not_to_contain_text("=")
    expect(form.get_by_label("Bonus", exact=True)).to_be_focused()


def test_a_picture_leaves_the_rulings_to_be_applied(sit, tmp_path):
    page, _ = sit("hangar")
    segno.make("any picture").save(tmp_path / "map.png")
    options = open_dialog(page, "Options")
    options.get_by_role("checkbox").first.click()
    options.locator("input[type=file]").set_input_files(tmp_path / "map.png")
    expect(options.get_by_role("button", name="Remove picture")).to_be_visible()
    press(page, "Apply")
    expect(latest(page)).to_contain_text("The game master sets")


def test_all_of_a_long_log_after_a_reload(sit, server):
    page, name = sit("hangar", "set trooper gain=prone")
    with tussle.load(server.home / "fights" / f"{name}.tussle") as fight:
        fight.run("undo; redo;" * 151 + "next")
    page.reload()
    expect(latest(page)).to_contain_text("turn")
    expect(page.locator(".log")).not_to_contain_text("prone")
    press(page, "Show the earlier log")
    expect(page.locator(".log ol > li", has_text="prone")).to_have_count(1)
    expect(page.get_by_role("button", name="Show the earlier log")).to_be_hidden()
