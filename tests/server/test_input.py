"""What is typed or clicked at the table is what happens, once, and is told in the game's words."""

from playwright.sync_api import expect

from tests.server.pages import member, open_dialog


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
