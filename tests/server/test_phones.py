"""A player on a phone."""

import pytest
from playwright.sync_api import expect

from tests.server.pages import latest, member, offer, prompt, tap
from tests.server.test_players import BANDIT, HERO

SMALL = {"viewport": {"width": 360, "height": 640}}
SIDEWAYS = {"viewport": {"width": 740, "height": 360}}


def test_a_stray_tap_changes_nothing(server, join):
    fight = server.new_fight(encounter={"ruleset": "pf1", "combatants": [HERO, BANDIT]})
    page = join(fight, "hero")
    for action in ("delay", "run", "move", "ready", "drop"):
        offer(page, f"hero {action}").tap()
        tap(page, "Back")
    tap(page, "End turn")
    tap(page, "No")
    assert server.view(fight)["revision"] == 0


def test_a_move_that_was_begun_can_be_cancelled(server, join):
    fight = server.new_fight("hangar")
    before, page = server.view(fight)["state"], join(fight, "soldier", SMALL)
    offer(page, "soldier move").tap()
    tap(page, "Do it")
    cancel = prompt(page).get_by_role("button", name="Cancel")
    expect(cancel).to_be_in_viewport(ratio=1)
    cancel.tap()
    expect(prompt(page)).to_be_hidden()
    assert server.view(fight)["state"] == before


@pytest.mark.parametrize("device", [SMALL, SIDEWAYS], ids=["small", "sideways"])
def test_what_happens_is_on_screen(server, join, device):
    fight = server.new_fight("hangar")
    page = join(fight, "soldier", device)
    offer(page, "soldier attack trooper").tap()
    tap(page, "Do it")
    expect(latest(page).get_by_text("takes").first).to_be_in_viewport(ratio=1)
    tap(page, "Creatures")
    server.write(fight, command="set soldier hp=7 gain=prone")
    expect(page.locator("header").get_by_text("7/58")).to_be_in_viewport(ratio=1)
    expect(page.locator("header").get_by_text("prone")).to_be_in_viewport(ratio=1)
    (link,) = server.api.get(f"/fights/{fight}/links").json()
    server.api.delete(f"/fights/{fight}/links/{link['id']}")
    expect(page.get_by_text("revoked")).to_be_in_viewport(ratio=1)


def test_a_prompt_comes_to_the_front(server, join):
    fight = server.new_fight("hangar")
    page = join(fight, "trooper")
    tap(page, "Log")
    server.write(fight, command="soldier overrun trooper")
    expect(prompt(page).get_by_role("button").first).to_be_in_viewport(ratio=1)


def test_with_their_only_creature_hidden_a_player_can_watch(server, join):
    fight = server.new_fight("hangar")
    server.write(fight, command="set scout hidden=true")
    page = join(fight, "scout")
    expect(page.get_by_text("not in the fight just now")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Any action…")).to_have_count(0)
    server.write(fight, command="set scout hidden=false")
    expect(page.locator("header")).to_contain_text("34/34")


def test_a_hidden_newcomer_disturbs_nothing_and_colours_are_the_game_masters(server, sit, join):
    cast = [("spy", "spies", True), ("hero", "party", False), ("orc", "orcs", False)]
    combatants = [{"id": name, "side": side, "hidden": hidden, "hp": 9} for name, side, hidden in cast]
    master, fight = sit(encounter={"ruleset": "pf1", "combatants": combatants})
    page = join(fight, "hero")
    server.write(fight, command="set hero turn=true")
    offer(page, "hero attack orc").tap()
    lines = page.get_by_role("log").get_by_role("listitem").count()
    server.write(fight, command="add lurker hp=5 hidden=true")
    page.wait_for_timeout(500)  # there is nothing to wait for, which is the point
    expect(page.get_by_role("button", name="Do it")).to_be_visible()
    server.write(fight, command="set hero hp=3")
    expect(latest(page)).to_contain_text("3 hit points")
    expect(page.get_by_role("log").get_by_role("listitem")).to_have_count(lines + 1)
    colour = "portrait => getComputedStyle(portrait).backgroundColor"
    for who in ("hero", "orc"):
        assert len({member(one, who).locator(".portrait").evaluate(colour) for one in (master, page)}) == 1
