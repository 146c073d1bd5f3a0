"""Importing over HTTP, and in the builder."""

import base64
import json

from playwright.sync_api import expect

from tests.server.pages import kept_draft, press

ROSTER = "Name;HP;Mood\nGate Guard;11;grim\nGhost;lots;\n"


def test_text_and_bytes_give_the_same(server):
    padded = base64.b64encode(f"{ROSTER}{' ' * 1000}\n".encode() + (b" " * 1000 + b"\n") * 2000).decode()
    pasted, dropped = (
        server.api.post("/import", json={"ruleset": "pf1", **content}).json()
        for content in ({"text": ROSTER}, {"base64": padded})
    )
    assert pasted == dropped
    assert [creature["id"] for creature in pasted["creatures"]] == ["gate-guard"]
    assert server.api.post("/import", json={"ruleset": "pf1", "base64": "?"}).status_code == 400


def test_a_pasted_roster_and_a_chosen_map_reach_the_builder(server, visit):
    page = visit(server.link)
    press(page, "New encounter")
    press(page, "Bring in…")
    page.get_by_placeholder("Paste here").fill(ROSTER)
    press(page, "Bring in these")
    expect(page.get_by_role("dialog", name="Import creatures")).to_contain_text("Skipped: 1")
    press(page, "Add to party")
    expect(page.locator(".cast")).to_contain_text("Gate Guard")
    press(page, "Bring in…")
    export = {
        "resolution": {"map_size": {"x": 5, "y": 4}},
        "line_of_sight": [[{"x": 1, "y": 0}, {"x": 1, "y": 1}]],
        "image": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    }
    file = {"name": "cave.dd2vtt", "mimeType": "application/octet-stream", "buffer": json.dumps(export).encode()}
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(file)
    press(page, "Use this map")
    expect(page.get_by_role("dialog")).to_have_count(0)
    draft = kept_draft(page, server)
    assert draft["encounter"]["map"] == {"width": 5, "height": 4, "thin_walls": [[[0, 0], [1, 0]]]}
    assert draft["pictures"]["map"].startswith("data:image/")


def test_creatures_pasted_or_dropped_on_the_table_join_the_fight(server, visit):
    page = visit(f"{server.link}&fight={server.new_fight('mire-lurker')}")
    page.get_by_role("button", name="Add").click()
    page.get_by_placeholder("Paste here").fill('Name,HP,Feats\n"Gate Guard; #1",11,"Improved Trip, Dodge"\n')
    page.get_by_role("button", name="Bring in these").click()
    page.get_by_role("button", name="Add these").click()
    expect(page.locator("[data-member]", has_text="Gate Guard; #1")).to_contain_text("11/11")

    carried = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a.csv')); return data; }", ROSTER
    )
    page.locator("main").dispatch_event("drop", {"dataTransfer": carried})
    page.get_by_role("button", name="Add these").click()
    expect(page.locator('[data-member="gate-guard"]')).to_contain_text("reinforcements")
