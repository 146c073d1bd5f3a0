"""The library's encounters, their files, and the command line's view of them."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import tussle
from tussle.cli.sources import file_arguments, source_of
from tussle.errors import BadInput, StorageError
from tussle.files.pictures import Pictures
from tussle.library.database import FORMAT, Database
from tussle.library.encounter_files import as_file, from_file
from tussle.library.encounters import Edit, Encounters

AMBUSH = {
    "ruleset": "d35",
    "title": "Goblin ambush",
    "map": {"width": 6, "height": 4, "walls": [[3, 3]]},
    "combatants": [{"id": "ann", "hp": 9, "at": [0, 0]}, {"id": "goblin-2", "hp": 5, "at": [1, 0]}],
}
PICTURES = Pictures(map="data:image/png;base64,AAAA", tokens={"goblin": "data:image/webp;base64,BBBB"})


@pytest.fixture
def encounters(tmp_path, monkeypatch):
    monkeypatch.setenv("TUSSLE_HOME", str(tmp_path))
    (tmp_path / "fights").mkdir()
    library = Encounters(Database(tmp_path / "fights"))
    library.save("a", Edit("first"), AMBUSH, PICTURES)
    return library


def titled(title):
    return AMBUSH | {"title": title}


def titles(encounters):
    return sorted(one.title for one in encounters.listed() if not one.deleted)


def command(*words):
    return subprocess.run([sys.executable, "-m", "tussle", *words], capture_output=True, text=True, check=False)


def test_the_second_of_two_tabs_gets_a_copy_and_keeps_to_it(encounters):
    opened = encounters.get("a").revision
    assert encounters.save("a", Edit("left", 1, opened), titled("Left")) == "a"
    copy = encounters.save("a", Edit("right", 1, opened), titled("Right"))
    assert encounters.save("a", Edit("right", 2, opened), titled("Right again")) == copy != "a"
    assert encounters.save("a", Edit("left", 2, opened), titled("Left again")) == "a"
    assert titles(encounters) == ["Left again", "Right again"]
    assert encounters.get(copy).pictures == encounters.get("a").pictures == PICTURES


def test_an_edit_that_comes_late_or_twice_changes_nothing(encounters):
    opened = encounters.get("a").revision
    for number in 2, 1, 2:
        encounters.save("a", Edit("tab", number, opened), titled(f"Edit {number}"))
    assert titles(encounters) == ["Edit 2"]


def test_rename_duplicate_delete_and_restore(encounters):
    encounters.rename("a", "Ford'); DROP TABLE encounters; --")
    encounters.rename("a", "Ford")
    copy = encounters.duplicate("a")
    encounters.set_deleted("a", True)
    assert titles(encounters) == ["Ford (copy)"]
    encounters.set_deleted("a", False)
    assert encounters.get("a")[2:] == (titled("Ford"), PICTURES)
    assert encounters.get(copy)[2:] == (titled("Ford (copy)"), PICTURES)
    assert titles(encounters) == ["Ford", "Ford (copy)"]


@pytest.mark.parametrize(
    ("pragma", "message"),
    [(f"user_version = {FORMAT + 1}", "newer Tussle"), ("application_id = 7", "other program"), (None, "damaged")],
)
def test_a_library_that_cannot_be_read_is_named_and_left_alone(encounters, tmp_path, pragma, message):
    path = Database(tmp_path / "fights").path
    if pragma:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA {pragma}")
    else:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    for use in encounters.listed, lambda: encounters.save("b", Edit("b"), AMBUSH):
        with pytest.raises(StorageError, match=message):
            use()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("encounter", "filename"),
    [
        (AMBUSH, "goblin-ambush.toml"),
        ({"ruleset": "d35", "map": {}, "combatants": []}, "encounter.toml"),
        ({"ruleset": "d35", "combatants": [{"name": "“Bob” – 1\n", "hp": "lots"}]}, "encounter.toml"),
        ({"ruleset": "d35", "combatants": [{"id": "ann", "at": [1, None]}]}, "encounter.json"),
    ],
)
def test_an_export_loses_nothing_finished_or_not(encounter, filename):
    exported = as_file(encounter, PICTURES)
    assert exported.filename == filename
    assert from_file(exported.text) == (encounter, PICTURES)


def test_an_export_with_a_large_picture_starts_a_fight(tmp_path):
    filename, text = as_file(AMBUSH, Pictures(map="data:image/jpeg;base64," + "A" * 2_100_000))
    (tmp_path / filename).write_text(text)
    assert set(tussle.load(tmp_path / filename).state["combatants"]) == {"ann", "goblin-2"}


@pytest.mark.parametrize(
    "text",
    [
        '{"name": "a package"}',
        "[1, 2]",
        'ruleset = "d35"\noptions = {}',
        'ruleset = "d35"\ncombatants = [3]',
        'ruleset = "d35"\ncombatants = []\npictures = { map = "picture.png" }',
        "Goblin, 5 hp",
    ],
)
def test_a_file_that_is_no_encounter_is_refused(text):
    with pytest.raises(BadInput, match="not an encounter"):
        from_file(text)


def test_commands_take_an_encounter_by_name(encounters, tmp_path):
    assert "goblin-ambush  Goblin ambush  d35  2 creatures" in command("library").stdout
    state = json.loads(command("run", "Goblin Ambush", "next", "--json").stdout)["state"]
    assert {name: one["hp"] for name, one in state["combatants"].items()} == {"ann": 9, "goblin-2": 5}
    command("library", "goblin-ambush", "-o", str(tmp_path / "out.toml"))
    assert from_file((tmp_path / "out.toml").read_text()) == (AMBUSH, PICTURES)


def test_a_name_that_means_two_things_is_never_guessed(encounters, capsys):
    encounters.save("b", Edit("b"), AMBUSH)
    encounters.save("c", Edit("c"), titled("Tavern brawl"))
    assert sorted(file_arguments(encounters.listed())) == ["a", "b", "c"]
    with pytest.raises(BadInput, match="2 encounters named"):
        source_of("goblin-ambush")
    assert source_of("tavern-brawl") == "tavern-brawl"
    assert "For your own 'Tavern brawl', write c" in capsys.readouterr().err
    with pytest.raises(BadInput, match="did you mean 'goblin-ambush'"):
        source_of("goblin-ambsh")
    encounters.set_deleted("b", True)
    assert source_of("goblin-ambush")["pictures"]["map"] == PICTURES.map
