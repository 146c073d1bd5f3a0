"""Which link a browser's tab holds."""

from playwright.sync_api import expect


def new_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def test_a_new_tab_keeps_a_players_seat_until_it_is_revoked(server, join):
    fight = server.new_fight("hangar")
    page = join(fight, "scout")
    assert "token" not in page.url
    expect(new_tab(page, page.url).locator("header")).to_contain_text("34/34")
    (link,) = server.api.get(f"/fights/{fight}/links").json()
    server.api.delete(f"/fights/{fight}/links/{link['id']}")
    expect(new_tab(page, page.url).get_by_text("ask your game master")).to_be_visible()


def test_another_link_does_not_take_over_the_game_masters_tab(server, sit):
    page, fight = sit("hangar")
    address = page.url
    page.goto(f"{server.origin}/#token=mistyped")
    expect(page.get_by_role("dialog")).to_contain_text("does not work")
    page.goto(server.player(fight, "scout")["url"])
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open it in a new tab").click()
    expect(opened.value.locator("header")).to_contain_text("34/34")
    assert page.url == address
    page.reload()
    for tab in (page, new_tab(page, address)):
        expect(tab.get_by_role("button", name="Players")).to_be_visible()
