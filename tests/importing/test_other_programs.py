"""Portfolios, sheets and maps that say more or less than a stat block does, and files that cannot be imported."""

import io
import json
from zipfile import ZipFile

import pytest

from tests.importing.samples import LURKER, MONSTER
from tussle import BadInput
from tussle.files.documents import text_of
from tussle.files.importing import import_bytes


def block(name, hp):
    return LURKER.replace("Bog Lurker", name).replace("hp 45", f"hp {hp}")


def character(name, file, flag="", minions=""):
    blocks = f'<statblocks><statblock format="text" folder="t" filename="{file}"/></statblocks>' if file else ""
    return f'<character name="{name}" {flag}>{blocks}<minions>{minions}</minions></character>'


def summary(raw):
    return [(entry["name"], entry["hp"], entry.get("side")) for entry in import_bytes(raw, "pf1").entries]


@pytest.mark.parametrize("minions_file", ["1", "1.1", None])
def test_minions_and_sides(minions_file):
    index = character("Una", "1", 'isally="yes"', character("Fang", minions_file)) + character(
        "Orc", "2", 'isally="no"'
    )
    with ZipFile(raw := io.BytesIO(), "w") as archive:
        archive.writestr("index.xml", f"<document><characters>{index}</characters></document>")
        archive.writestr("t/1", f"{block('Una', 20)}\n--------------------\n\n{block('Fang', 9)}")
        archive.writestr("t/1.1", block("Fang", 9))
        archive.writestr("t/2", block("Orc", 6))
    assert summary(raw.getvalue()) == [("Una", 20, "party"), ("Fang", 9, "party"), ("Orc", 6, "foes")]


def test_an_old_portfolio():
    text = (
        '<?xml version="1.0" encoding="ISO-8859-1"?><document signature="Hero Lab Portfolio"><portfolio>'
        f'<hero heroname="Zoë"><statblock>{block("ZOË", 20)}</statblock>'
        f'<minion heroname="Fang"><statblock>{block("WOLF", 9)}</statblock></minion></hero>'
        '<hero heroname="Blank"/></portfolio></document>'
    )
    raw = text.replace("ﬂ", "fl").encode("cp1252")
    assert summary(raw) == [("Zoë", 20, None), ("Fang", 9, None)]
    assert [one.name for one in import_bytes(raw, "pf1").skipped] == ["Blank"]


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("Name,HP,HD,AC\nApe,19,3d8+6,14", True),
        ("Name,HP,HD,AC,SpecialAttacks\nApe,19,3d8+6,14,", False),
        (MONSTER, True),
        (MONSTER.replace("<HP>", "<SpecialAttacks/><HP>"), False),
    ],
)
def test_a_format_without_special_attacks_says_so(text, warned):
    (creature,) = import_bytes(text.encode(), "pf1").creatures
    assert any("prints no special attacks" in warning for warning in creature.warnings) == warned


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('{"name": "Ape", "type": "npc", "system": {"abilities": {}}, "items": []}', "Foundry.*as text"),
        ('[{"name": "Ape", "data": {"attributes": {}}, "token": {}}]', "Foundry"),
        ("PCGVERSION:2.0\nCHARACTERNAME:Ape\n", "PCGen.*export"),
        ('{"ruleset": "pf1", "combatants": []}', "needs no importing"),
    ],
)
def test_other_programs_are_named(text, named):
    with pytest.raises(BadInput, match=named):
        import_bytes(text.encode(), "pf1")


def test_portals_of_a_cropped_map():
    def portal(x, y, closed):
        return {"bounds": [{"x": x, "y": y}, {"x": x, "y": y + 1}], "closed": closed}

    export = {
        "resolution": {"map_origin": {"x": 20, "y": 20}, "map_size": {"x": 2, "y": 2}},
        "portals": [portal(21, 20, True), portal(21, 21, False), portal(3, 3, True), portal(30, 21, False)],
    }
    found = import_bytes(json.dumps(export).encode(), "pf1").map
    assert found.table["thin_walls"] == [[[0, 0], [1, 0]]]
    assert [door["open"] for door in found.table["doors"]] == [False, True]
    (gap,) = found.warnings
    assert all(words in gap for words in ("1 portal ", "window", "open door", "[[0, 1], [1, 1]]"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "id;hp\nÆsa;7\n", "“a” – ‘b’ — ½ × …", "—" * 40, "a" * 9_000 + "ë"])
def test_short_and_odd_texts_are_decoded(text, encoding):
    assert text_of(text.encode(encoding)) == text


def test_a_terminals_colours_are_no_part_of_a_name():
    assert import_bytes(b"name,hp\n\x1b[32mOrc\x1b[0m,6", "pf1").entries == [{"id": "orc", "name": "Orc", "hp": 6}]
