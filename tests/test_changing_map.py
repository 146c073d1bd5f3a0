"""Doors, the game master's changes to the map, hidden hazards, and what a move's preview says."""

import json

import pytest

import tussle
from tests.arenas import archers, every_ruleset, log
from tests.capture.arena import ALLEY, MARKS_TURN
from tussle.cli.textmap import draw_map
from tussle.fight.exports import as_toml
from tussle.fight.move_preview import preview_move
from tussle.fight.running import position_of
from tussle.files.importing import import_bytes

DOOR = [[3, 4], [4, 4]]
ROOMS = {"walls": [[4, row] for row in range(9) if row != 4] + [[3, 3], [3, 5]], "doors": [DOOR]}
PIT = {"at": [3, 4], "name": "pit", "damage": "4", "condition": "prone", "hidden": True}
SWORDSMAN = {"items": [{"id": "sword", "hands": 1, "damage": "1"}]}


def where(fight, who):
    return tuple(fight.state["combatants"][who]["at"])


def preview(arena, commands, to):
    fight = arena.fight()
    fight.run(commands)
    _, scene, state, _ = position_of(fight)
    return preview_move(scene, state, to)


class TestDoors:
    @every_ruleset
    def test_a_door_bars_feet_and_arrows_until_it_is_opened(self, ruleset):
        arena = archers(ruleset)(map=ROOMS)
        assert "no path" in arena.refusal("ann move to=5,4")
        assert "wall" in arena.refusal("ann attack bob")
        assert arena.after("set map open=4,4/3,4; ann move to=5,4").ann.at == (5, 4)
        assert arena.success("set map open=3,4/4,4; ann attack bob") > 0
        assert "no path" in arena.refusal("set map open=3,4/4,4; set map close=3,4/4,4; ann move to=5,4")

    def test_a_wide_door_opens_as_one_and_takes_the_place_of_a_wall(self):
        sides = [[[3, 4], [4, 4]], [[3, 5], [4, 5]]]
        fight = archers("pf1")(map={"thin_walls": sides, "doors": [{"between": sides}]}).fight()
        assert fight.setup["map"]["thin_walls"] == sides
        fight.run("set map open=3,5/4,5")
        assert fight.setup["map"]["thin_walls"] == []
        assert fight.setup["map"]["doors"] == [{"between": sides, "open": True}]

    def test_a_door_of_an_imported_map_opens(self):
        def line(*rows):
            return [{"x": 4, "y": row} for row in rows]

        export = {
            "resolution": {"map_size": {"x": 14, "y": 9}},
            "line_of_sight": [line(0, 4), line(5, 9)],
            "portals": [{"bounds": line(4, 5), "closed": True}],
        }
        arena = archers("pf1")(map=import_bytes(json.dumps(export).encode(), "pf1").map.table)
        assert "no path" in arena.refusal("ann move to=5,4")
        assert arena.after("set map open=3,4/4,4; ann move to=5,4").ann.at == (5, 4)

    @pytest.mark.parametrize(
        ("doors", "complaint"),
        [
            (DOOR, "one door alone is"),
            ([[[3, 4], [5, 4]]], "doors: 3,4 and 5,4 do not"),
            ([[[13, 0], [14, 0]]], "outside"),
        ],
    )
    def test_a_bad_door_is_named(self, doors, complaint):
        with pytest.raises(tussle.BadInput, match=complaint):
            archers("pf1")(map={"doors": doors}).fight()

    def test_the_text_map_shows_doors_and_hidden_hazards(self):
        doors = [DOOR, {"between": [[4, 4], [5, 4]], "open": True}]
        fight = archers("pf1")(map={"doors": doors, "hazards": [PIT]}).fight()
        assert draw_map(fight.setup, fight.state)[5].plain.startswith("   4  .  A  .  ? +. /.")


class TestEdits:
    def test_edits_are_undone_saved_and_exported(self, tmp_path):
        fight = archers("pf1")(map={"Hazards": [[9, 1]], "thin-walls": [["0,0", "1,0"]], "cover": [[5, 5]]}).fight()
        fight.save(tmp_path / "a.tussle")
        before = fight.setup["map"]
        edits = ["wall=5,5+5,6", "wall=2,2/2,3", "clear=0,0/1,0+9,1", "cover=6,6", "difficult=6,6", "door=8,8/9,8"]
        fight.run(";".join(f"set map {edit}" for edit in [*edits, "hazard=2,4+2,5 name=fire damage=3"]))
        after = before | {
            "walls": [[5, 5], [5, 6]],
            "thin_walls": [[[2, 2], [2, 3]], [[8, 8], [9, 8]]],
            "doors": [{"between": [[[8, 8], [9, 8]]], "open": False}],
            "cover": [[6, 6]],
            "difficult": [[6, 6]],
            "hazards": [{"at": [2, 4], "name": "fire"}, {"at": [2, 5], "name": "fire"}],
        }
        (tmp_path / "a.toml").write_text(as_toml(position_of(fight).scene.document))
        assert tussle.load(tmp_path / "a.toml").setup["map"] == after
        fight.close()
        with tussle.load(tmp_path / "a.tussle") as opened:
            assert opened.setup["map"] == after
            opened.run("ann move to=2,4")
            assert opened.state["combatants"]["ann"]["hp"] == 30 - 3
            opened.run(";".join(["undo"] * 8))
            assert opened.setup["map"] == before

    @pytest.mark.parametrize(
        ("edit", "complaint"),
        [
            ("", "say what to change"),
            ("wal=3,3", "did you mean 'wall'"),
            ("wall=1,4", "ann is in the way"),
            ("wall=7,4/8,4", "bob is in the way"),
            ("wall=14,0", "outside"),
            ("wall=1,1/3,1", "do not share a side"),
            ("wall=3,3 cover=4,4", "one change"),
            ("open=3,4", "the two cells"),
            ("open=3,4/4,4", "there is no door"),
            ("cover=3,4/4,4", "expected cells"),
            ("reveal=3,4", "there is no hazard"),
            ("hazard=3,4 condition=sleepy hidden=true", "unknown condition"),
        ],
    )
    def test_a_bad_edit_changes_nothing(self, edit, complaint):
        fight = archers("pf1")(bob={"size": "large"}).fight()
        with pytest.raises(tussle.TussleError, match=complaint):
            fight.run(f"set map {edit}")
        assert fight.revision == 0

    def test_no_wall_goes_through_a_hold(self):
        arena = archers("pf1")(ann={"holds": ["bob"]}, bob={"at": [2, 4]})
        assert "grapple on bob is in the way" in arena.refusal("set map door=1,4/2,4")

    def test_a_creature_can_still_be_called_map(self):
        encounter = archers("pf1").encounter
        encounter["combatants"][2]["id"] = "map"
        fight = tussle.load(encounter)
        fight.run("set map hp=5; set map wall=3,3")
        assert (fight.state["combatants"]["map"]["hp"], fight.setup["map"]["walls"]) == (5, [[3, 3]])


class TestHiddenHazards:
    @every_ruleset
    def test_whoever_walks_into_one_finds_it(self, ruleset):
        pit = {"at": [[3, 4], [3, 5]], "name": "pit", "damage": "4", "stops": True, "hidden": True}
        fight = archers(ruleset)(map={"hazards": [pit]}).fight()
        assert fight.setup["map"]["hazards"] == []
        assert "ann enters the hidden pit." in str(fight.run("ann move to=5,4")[0])
        assert (where(fight, "ann"), fight.state["combatants"]["ann"]["hp"]) == ((3, 4), 30 - 4)
        assert (len(fight.setup["map"]["hazards"]), fight.setup["hidden_hazards"]) == (2, [])
        fight.undo()
        assert (fight.setup["map"]["hazards"], len(fight.setup["hidden_hazards"])) == ([], 2)

    def test_a_path_avoids_one_only_once_it_is_revealed(self):
        arena = archers("sagas")(map={"hazards": [PIT]}, options={"diagonal_cost": 1})
        assert "1,4 → 2,4 → 3,4 → 4,4" in log(arena, "ann move to=4,4")
        assert arena.after("set map reveal=3,4; ann move to=4,4").ann.damage == 0
        assert arena.after("set map reveal=3,4; set map hide=3,4; ann move to=4,4").ann.damage == 4

    def test_one_with_no_effect_is_found_on_the_way_but_not_by_being_put_there(self):
        fight = archers("pf1")(map={"hazards": [{"at": [3, 4], "hidden": True}]}).fight()
        fight.run("set bob at=3,4; remove bob; add dan like=cat at=3,4; remove dan")
        assert fight.setup["hidden_hazards"]
        fight.run("ann move to=5,4")
        assert (where(fight, "ann"), fight.setup["hidden_hazards"]) == ((5, 4), [])

    @pytest.mark.parametrize(
        ("ruleset", "command"),
        [
            ("pf1", "ann attack bob charge=true"),
            ("pf1", "ann run to=6,4"),
            ("pf1", "ann overrun bob charge=true"),
            ("d35", "ann bull-rush bob charge=true"),
            ("sagas", "ann tackle bob charge=true"),
            ("still-human", "ann charge bob"),
        ],
    )
    def test_a_rush_is_not_refused_but_ends_in_it(self, ruleset, command):
        sword = {"items": [{**SWORDSMAN["items"][0], **({"base_ap": 5} if ruleset == "still-human" else {})}]}
        arena = archers(ruleset)(map={"hazards": [PIT]}, ann=sword)
        assert "a hazard is in the way" in arena.refusal(f"set map reveal=3,4; {command}")
        after = arena.after(command)
        assert (after.ann.at, after.ann.damage, after.bob.damage, after.bob.at) == ((3, 4), 4, 0, (7, 4))

    def test_it_does_not_make_an_illegal_rush_legal(self):
        arena = archers("still-human")(map={"hazards": [PIT]})
        command = "set ann ap=1; ann charge bob with=unarmed"
        assert arena.refusal(command) == archers("still-human").refusal(command)

    def test_a_push_ends_in_it(self):
        arena = archers("pf1")(map={"hazards": [PIT]}, bob={"at": [2, 4]})
        after = arena.after("ann bull-rush bob dice=20 follow=no bonus=20")
        assert (after.bob.at, after.bob.damage) == ((3, 4), 4)

    def test_a_drag_offers_its_whole_distance_and_ends_in_it(self):
        arena = archers("pf1")(map={"hazards": [PIT]}, ann={"at": [3, 4]}, bob={"at": [4, 4]})
        fight = arena.fight()
        assert "3" in fight.submit("ann drag bob dice=20").prompt.options
        fight.answer("3")
        assert (where(fight, "ann"), where(fight, "bob")) == ((2, 4), (3, 4))

    def test_a_captive_that_defies_its_captor_can_fall_into_one(self):
        arena = ALLEY(map={"hazards": [{**PIT, "at": [5, 2]}]})
        assert "mark enters the hidden pit" in log(arena, f"{MARKS_TURN}; mark move to=6,2 strike=false counter=no")


class TestPreview:
    def test_it_names_each_hazard_and_where_the_move_ends(self):
        fire, pit = {"at": [[2, row] for row in range(9)], "name": "fire", "damage": "1"}, PIT
        assert preview(archers("pf1")(map={"hazards": [fire, pit]}), "", (5, 4)).warnings == [
            "ann enters the fire at 2,4.",
            "ann enters the hidden pit at 3,4, and stops there.",
        ]

    def test_it_names_a_hold_that_would_end(self):
        arena = archers("elemental-d6")(ann={"holds": ["bob"]}, bob={"at": [2, 4]})
        assert preview(arena, "", (0, 4)).warnings == ["ann's grapple on bob ends: ann has moved."]

    def test_it_names_defiance(self):
        assert preview(ALLEY, MARKS_TURN, (6, 2)).warnings[0].startswith("mark defies rogue.")

    def test_it_says_why_the_move_would_be_refused(self):
        arena = archers("pf1")
        assert preview(arena, "", (2, 4))[-2:] == ([], None)
        assert "step" in preview(arena, "ann step to=1,5", (2, 4)).refusal
