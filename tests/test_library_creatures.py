"""The library's creatures and parties, from Python and from the command line."""

import json

import pytest

import tussle
from tussle.errors import BadInput
from tussle.files.importing import import_bytes
from tussle.files.importing.folders import NamedFile, import_files
from tussle.library.creatures import Creatures
from tussle.library.database import Database
from tussle.library.parties import Parties

BESTIARY = "Name,HP\nWerewolf,20\nDire Wolf,37\nWolf Spider,9\nWolf,13\nWill-o'-Wisp,40\nÉlan 100%,5\n"
BAND = {
    "ruleset": "d35",
    "map": {"width": 6, "height": 6},
    "combatants": [
        {"id": "ann", "side": "heroes", "hp": 20, "at": [1, 1], "items": [{"id": "axe", "damage": "1d8", "hands": 1}]},
        {"id": "rat", "side": "vermin", "hp": 3, "at": [2, 1]},
    ],
}


def read(text):
    return import_bytes(text.encode(), "pf1").creatures


def names(creatures, text="", ruleset="pf1", most=None):
    return [one.name for one in creatures.search(ruleset, text, most)]


@pytest.fixture
def creatures(tmp_path):
    kept = Creatures(Database(tmp_path))
    assert len(kept.keep("pf1", read(BESTIARY))) == 6
    return kept


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("wolf", ["Wolf", "Wolf Spider", "Dire Wolf", "Werewolf"]),
        ("WOLF, di", ["Dire Wolf"]),
        ("will o’ wisp", ["Will-o'-Wisp"]),
        ("elan", ["Élan 100%"]),
        ("spi%'; --", ["Wolf Spider"]),
        ("dragon", []),
    ],
)
def test_a_search_finds_every_word_and_puts_the_nearest_first(creatures, text, found):
    assert names(creatures, text) == found


def test_a_search_keeps_to_its_ruleset_and_its_length(creatures):
    assert names(creatures, most=2) == ["Dire Wolf", "Élan 100%"]
    assert names(creatures, "wolf", most=3) == ["Wolf", "Wolf Spider", "Dire Wolf"]
    assert names(creatures, "wolf", "d35") == []


def test_importing_again_adds_only_what_differs(creatures):
    assert creatures.keep("pf1", read(BESTIARY)) == []
    # In this file the known wolf is `wolf-2`, and has a side.
    assert len(creatures.keep("pf1", read("Name,HP,Side\nWolf,99,pack\nWolf,13,pack\n"))) == 1
    assert [(one.sheet["id"], one.sheet["hp"]) for one in creatures.search("pf1", "wolf", 2)] == [
        ("wolf", 13),
        ("wolf", 99),
    ]


def test_a_removed_creature_comes_back_by_undo_or_by_import(creatures):
    before = creatures.search("pf1")
    creatures.remove(ids := [one.id for one in creatures.search("pf1", "wolf")])
    assert (names(creatures, "wolf"), creatures.rulesets()) == ([], {"pf1": 2})
    creatures.restore(ids[:1] * 2)
    assert names(creatures, "wolf") == ["Wolf"]
    assert sorted(creatures.keep("pf1", read(BESTIARY))) == sorted(ids[1:])
    assert creatures.search("pf1") == before
    assert creatures.by_source("pf1") == {"": sorted(one.id for one in before)}


def test_progress_runs_through_all_the_files():
    files = [NamedFile("a.csv", lambda: b"Name,HP\nA,1\nB,2\n"), NamedFile("b.csv", lambda: b"Name,HP\nC,3\n")]
    assert list(import_files(files, "pf1")) == [0, 0.25, 0.5]


def test_a_party_that_is_replaced_or_removed_can_be_brought_back(tmp_path):
    parties = Parties(Database(tmp_path))
    with tussle.load(BAND) as fight:
        first = parties.keep_side("The Band", fight, "heroes", {"ann": "her picture"})
        fight.run("set ann hp=7")
        second = parties.keep_side("the band", fight, "heroes")
    assert (first.replaced, second.replaced) == (None, first.id)
    assert [(party.combatants[0]["hp_now"], party.tokens) for party in parties.all()] == [(7, {"ann": "her picture"})]
    parties.restore(first.id)
    assert [party.combatants[0]["hp_now"] for party in parties.all()] == [20]
    parties.remove(first.id)
    assert parties.all() == []
    with pytest.raises(BadInput, match="needs a name"):
        parties.keep(" ", "d35", [], BAND["combatants"])


def test_the_command_line_imports_searches_and_adds_three(cli, tmp_path):
    (book := tmp_path / "book.csv").write_text(BESTIARY, "utf-8")
    assert "no creatures yet" in cli("creatures").err
    assert "New to the library: 6." in cli("import", book, "--ruleset", "pf1", "--keep").prose
    assert "New to the library: 0." in cli("import", book, "--ruleset", "pf1", "--keep").prose
    assert "Dire Wolf medium 37 hp book.csv Found 1 creature" in cli("creatures", "dire").prose
    ambush = tmp_path / "ambush.toml"
    assert "4 creatures match" in cli("creatures", "wol", "-o", ambush).err
    assert cli("creatures", "wolf", "--count", 3, "-o", ambush).status == 0
    (spider,) = json.loads(cli("creatures", "spider", "--json").out)["creatures"]
    assert cli("creatures", "--number", spider["id"], "--side", "web", "--into", ambush).status == 0
    with tussle.load(ambush) as fight:
        sides = {name: one["side"] for name, one in fight.setup["combatants"].items()}
    assert sides == {"wolf": "foes", "wolf-2": "foes", "wolf-3": "foes", "wolf-spider": "web"}


def test_the_command_line_takes_a_party_from_fight_to_fight(cli, tmp_path):
    with tussle.load(BAND) as fight:
        fight.run("set ann hp=7")
        fight.save(saved := tmp_path / "first.tussle")
    assert cli("party", saved, "heroes", "--keep", "The Band").prose == "Kept The Band in the library."
    assert cli("parties").prose == "The Band d35 ann"
    (second := tmp_path / "second.json").write_text(json.dumps(BAND | {"combatants": BAND["combatants"][1:]}))
    assert "did you mean 'The Band'" in cli("parties", "the bend", "--into", second).err
    assert cli("parties", "the band", "--into", second).status == 0
    with tussle.load(second) as fight:
        ann = fight.state["combatants"]["ann"]
    assert (ann["hp"], list(ann["items"])) == (7, ["axe"])
