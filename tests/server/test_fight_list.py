"""The start page's list of fights, in a browser."""

import shutil

from playwright.sync_api import expect

from tests.server.pages import fill, latest, member, press

DROP = """(element, bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "theirs.tussle"));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_a_fight_is_found_renamed_deleted_restored_exported_and_opened(server, visit):
    server.write(server.new_fight("hangar"), command="add droid like=trooper at=8,1")
    for _ in range(5):
        server.new_fight("duel")
    page = visit(server.link)
    rows = page.get_by_role("region", name="Fights").get_by_role("listitem")
    press(page, "Show 1 more")
    expect(rows).to_have_count(6)
    page.get_by_label("Search fights").fill("droid")
    expect(rows).to_have_count(1)

    press(page, "Rename: Hangar bay")
    fill(page, name="<i>Raid")
    press(page, "Rename")
    press(page, "Delete: <i>Raid")
    expect(page.get_by_text("No fight matches.")).to_be_visible()
    press(page, "Undo")
    with page.expect_download() as download:
        press(page, "Export: <i>Raid")
    exported = download.value.path().read_bytes()

    press(page, "Play again: <i>Raid")
    expect(member(page, "soldier")).to_be_visible()
    expect(member(page, "droid")).to_have_count(0)
    page.get_by_role("application").evaluate(DROP, list(exported))
    expect(member(page, "droid")).to_be_visible()
    expect(page).to_have_title("<i>Raid · Tussle")


def test_an_open_table_follows_its_file(server, sit, tmp_path):
    page, fight = sit("hangar")
    shutil.copy(path := server.home / "fights" / f"{fight}.tussle", backup := tmp_path / "backup")
    server.write(fight, command="remove sergeant")
    expect(latest(page)).to_contain_text("removed")
    backup.replace(path)
    expect(member(page, "sergeant")).to_be_visible()
    path.unlink()
    expect(page.get_by_text("there is no such fight")).to_be_visible()
