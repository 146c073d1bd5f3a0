"""Where a reaction, a hazard or a hold meets something else in mid-command."""

import pytest

import tussle
from tests.arenas import log
from tests.elemental_d6.arena import arena as hexes
from tests.pf1.arena import CLUB, other
from tests.pf1.arena import duel as pf1
from tests.still_human.arena import duel as swordplay
from tests.still_human.arena import held
from tests.support import Arena


def pit(*cells, condition="prone"):
    return {"hazards": [{"at": list(cells), "name": "pit", "condition": condition}]}


class TestStillHuman:
    def test_a_readied_stand_forbids_an_attack(self):
        prone = swordplay(hero={"conditions": ["prone"], "ap": 80})
        assert "has stood up" in prone.refusal("hero ready stand; hero trigger; hero attack foe")

    def test_a_mover_stops_short_of_whoever_has_stepped_into_its_path(self):
        waiting = swordplay(foe={"at": [7, 4], "initiative": 30})
        it = waiting.after("foe ready charge hero; next; hero move to=3,4 interrupt=2,4 dice=1")
        assert (it.hero.at, it.foe.at) == ((2, 4), (3, 4))

    def test_a_move_that_is_cut_short_costs_only_the_way_gone(self):
        assert (
            swordplay(map=pit(*([column, 3] for column in range(8)))).after("hero move to=2,0").hero.movement == 6 - 1
        )

    def test_a_hold_ends_at_any_step_that_parts_the_two(self):
        walled = held(hero={"speed": 12}, map={"walls": [[3, 2], [3, 3], [3, 5]]})
        assert walled.after("hero move to=4,4").hero.holds == []

    def test_a_push_ends_a_hold_with_no_map(self):
        nowhere = swordplay(map=None, hero={"at": None}, foe={"at": None, "holds": ["hero"]})
        assert nowhere.after("hero effect foe push=3").foe.holds == []

    def test_a_taunt_draws_hostile_effects_away_from_allies_too(self):
        pair = swordplay(b={**swordplay.combatants["foe"], "at": [3, 3], "initiative": 1})
        assert "is taunted" in pair.refusal("hero taunt foe dice=90,1; next; foe effect b damage=3")

    def test_a_file_can_start_a_hold_at_reach(self):
        far = held(hero={"reach": 2}, foe={"at": [4, 4]})
        assert far.fight().state["combatants"]["hero"]["holds"] == ["foe"]


class TestElementalD6:
    def test_a_pair_stops_at_a_hazard_in_the_holders_hex(self):
        it = hexes(map=pit([3, 4])).after("hero maneuver foe spend=grab,move:3 to=1,4 totals=14,10")
        assert (it.hero.at, it.foe.at, it.hero.holds) == ((2, 4), (3, 4), ["foe"])

    def test_a_second_reposition_does_not_pull_it_out_of_a_hazard(self):
        it = hexes(map=pit([5, 4], condition="rooted")).after(
            "hero maneuver foe spend=reposition:1,reposition:3 totals=14,10"
        )
        assert it.foe.at == (5, 4)

    def test_a_declared_effect_takes_its_action(self):
        assert "declared too much" in hexes.refusal("hero declare effect foe damage=1; hero declare attack foe")

    def test_an_item_can_be_knocked_to_somebodys_feet(self):
        it = hexes(foe={"items": [{"id": "cup", "hands": 1}]}).after(
            "hero maneuver foe spend=knock-away:1 to=3,4 totals=14,10"
        )
        assert it.ground == {"cup": (3, 4)}


sagas = pf1(ruleset="sagas", hero={"feats": ["Advanced Combat Maneuver"]})


class TestSagas:
    def test_a_tackle_from_long_reach_uses_movement(self):
        giant = sagas(hero={"at": [0, 4], "size": "huge", "reach": 3}, foe={"at": [11, 4]})
        assert "too little movement" in giant.refusal("hero move to=6,4; hero tackle foe")
        assert giant.after("hero move to=4,4; set foe at=9,4; hero tackle foe dice=19,1").hero.at == (6, 4)

    def test_a_hazard_on_the_way_of_a_drag_gives_the_free_escape(self):
        lava = {"height": 2, "hazards": [{"at": [[3, 1]], "damage": "20"}]}
        corridor = sagas(map=lava, hero={"at": [5, 0], "holds": ["foe"]}, foe={"at": [6, 0], "size": "large"})
        it = corridor.after("hero maintain dice=19; hero drag to=0,0 dice=20,20")
        assert (it.hero.holds, it.foe.damage) == ([], 0)

    def test_what_would_take_a_full_round_cannot_be_readied(self):
        assert "cannot be readied" in sagas(foe={"holds": ["hero"]}).refusal("hero ready attack foe")

    def test_a_throw_avoids_a_hazard_by_default(self):
        edge = sagas(hero={"holds": ["foe"]}, map=pit([6, 4], [7, 4]))
        assert "prone" not in edge.after("set foe at=6,3; hero maintain dice=8; hero throw").foe


class TestPathfinder:
    def test_a_drag_ends_where_a_hazard_stops_its_target(self):
        it = pf1(hero={"str": 30}, foe={"size": "large"}, map=pit([5, 5])).after("hero drag foe dice=20")
        assert (it.hero.at, it.foe.at) == ((4, 4), (5, 4))

    def test_a_push_into_a_wall_says_so(self):
        assert "no room to push foe" in log(pf1(map={"walls": [[7, 4]]}), "hero bull-rush foe dice=15")


@pytest.mark.parametrize("host", ["d35", "pf1"])
class TestCapture:
    def hostage(self, host, weapon=None):
        knife = weapon or {"id": "knife", "hands": 1, "damage": "1", "light": True}
        return Arena(
            host,
            {
                "rescuer": other(7, 5, initiative=30, items=[CLUB], reactions={"counter": "no"}),
                "captor": {
                    "side": "blue",
                    "at": [4, 4],
                    "initiative": 20,
                    "hp": 50,
                    "holds": ["mark"],
                    "items": [knife],
                },
                "mark": other(4, 4, conditions=["captured"]),
            },
            addons=["capture"],
        )

    def test_a_readied_attack_that_misses_does_not_free_a_marched_captive(self, host):
        it = self.hostage(host).after("rescuer ready attack captor; next; captor move to=10,4 interrupt=7,4 dice=1")
        assert (it.mark.at, it.captor.holds) == ((10, 4), ["mark"])

    def test_a_grapple_stops_a_blow_with_two_hands(self, host):
        grappled = self.hostage(host, {"id": "maul", "hands": 2, "damage": "9"})(
            rescuer={"at": [3, 4], "holds": ["captor"]}
        )
        with pytest.raises(tussle.Refused, match="grappl"):
            grappled.odds("set captor turn=true; set rescuer holds=captor; captor coup-de-grace mark")

    def test_a_captor_that_cannot_move_does_not_step_aside(self, host):
        it = self.hostage(host)(captor={"conditions": ["immobilized"]}).after("next; captor release mark")
        assert it.captor.at == (4, 4) != it.mark.at

    def test_a_captive_is_taken_as_far_as_a_hazard(self, host):
        it = self.hostage(host)(map={"hazards": [[1, 4]]}).after("next; captor move to=1,4")
        assert (it.mark.at, it.captor.holds) == ((2, 4), [])
