"""Statistics, types of bonus, and printed totals that follow what they were made from."""

import pytest

import tussle
from tests.arenas import archers, every_ruleset, log
from tests.pf1.arena import duel, other
from tests.srd.arena import duel as d35
from tests.support import Arena, in_20

TRIP = "hero trip foe"
BARE_TRIP = f"{TRIP} with=unarmed"  # a weapon would add its own bonus
AXE = {"id": "axe", "hands": 2, "damage_total": "1+7", "attack_total": 9}
printed = duel(hero={"cmb": 5, "items": [AXE]}, foe={"cmd": 15, "ac": 20, "touch": 12, "flat_footed": 18, "ref": 5})
sagas = Arena(
    "sagas", {"hero": {"hp": 30, "cmab": 4, "initiative": 9}, "foe": {"hp": 30, "cmd": 15, "initiative": 1}}, map=None
)


def modifier(who, value, to, kind="", name="boon"):
    return f"set {who} modifier={name}:{value:+} to={to}" + f" type={kind}" * bool(kind) + ";"


def two(who, to, kind, first=1, second=2):
    return modifier(who, first, to, kind, "one") + modifier(who, second, to, kind, "other")


class TestStacking:
    @pytest.mark.parametrize(("kind", "bonus"), [("morale", 2), ("circumstance", 3), ("untyped", 3), ("", 3)])
    def test_bonuses(self, kind, bonus):
        assert duel.success(two("hero", "attack", kind) + TRIP) == in_20(11 + bonus)

    def test_one_type_competes_across_the_statistics_of_one_roll(self):
        both = modifier("hero", 1, "attack", "luck", "one") + modifier("hero", 3, "cmb:trip", "luck", "other")
        assert duel.success(both + TRIP) == in_20(14)

    def test_bonuses_to_a_score(self):
        assert duel.success(two("hero", "str", "enhancement", 2, 4) + TRIP) == in_20(13)

    def test_penalties_add_up_in_pathfinder_but_not_in_3_5(self):
        cursed = two("hero", "attack", "morale", -1, -2) + "hero attack foe counter=no"
        for arena, penalty in ((duel, 3), (d35, 2)):
            assert arena.success("hero attack foe counter=no") - arena.success(cursed) == in_20(penalty)

    def test_a_bonus_to_ac_competes_with_the_sheet(self):
        armoured = duel(foe={"ac_bonuses": {"armor": 3}})  # AC 15
        assert armoured.success(modifier("foe", 4, "defense", "armor") + "hero attack foe") == in_20(10)

    def test_a_game_without_types_says_so(self):
        with pytest.raises(tussle.BadInput, match="no types of bonus"):
            archers("still-human").odds(modifier("ann", 1, "attack", "morale"))

    def test_a_misspelt_type(self):
        with pytest.raises(tussle.BadInput, match="did you mean 'morale'"):
            duel.odds(modifier("hero", 1, "attack", "moral"))


class TestDefences:
    @pytest.mark.parametrize(
        ("kind", "bonus"), [("armor", 0), ("shield", 0), ("natural", 0), ("deflection", 2), ("", 2)]
    )
    def test_what_reaches_cmd(self, kind, bonus):
        assert duel.success(modifier("foe", 2, "defense", kind) + TRIP) == in_20(11 - bonus)

    def test_a_touch_attack_passes_armor(self):
        spell = modifier("foe", 4, "defense", "armor") + "hero effect foe attack=0 against=touch"
        assert duel.success(spell) == in_20(9)

    def test_dodge_is_lost_with_dexterity(self):
        caught = duel(foe={"conditions": ["flat-footed"]})
        assert caught.success(modifier("foe", 4, "defense", "dodge") + TRIP) == in_20(13)

    def test_one_maneuver_alone(self):
        greased = modifier("foe", 10, "cmd:grapple")
        assert (duel.success(greased + "hero grapple foe"), duel.success(greased + TRIP)) == (in_20(1), in_20(11))

    @pytest.mark.parametrize("name", ["grab", "grapple"])
    def test_one_maneuver_in_sagas(self, name):
        assert sagas.success(modifier("foe", 3, f"cmd:{name}") + "hero grab foe") == in_20(7)

    def test_one_maneuver_in_3_5(self):
        rush = "hero bull-rush foe counter=no"
        assert d35.success(modifier("hero", 3, "maneuver:bull-rush") + rush) == d35.success(
            modifier("hero", 6, "str") + rush
        )


class TestPrintedTotals:
    @pytest.mark.parametrize(
        ("change", "bonus"),
        [
            ("set hero str=18;", 2),
            ("set hero str=18; set hero str=12;", -1),
            ("set hero bab=6;", 3),
            ("set hero feats=Improved-Trip;", 2),
            ("set hero size=small;", -1),
            (modifier("hero", 4, "str"), 2),
            ("set hero str=18;" + modifier("hero", 2, "str"), 3),
            ("set hero str=18; set hero cmb=5;", 0),
            ("set hero str=18 cmb=6;", 1),
            ("set foe dex=10;", 2),
            ("set foe legs=4;", -4),
            ("set foe feats=Improved-Trip;", -2),
        ],
    )
    def test_cmb_and_cmd(self, change, bonus):
        assert printed.success(change + BARE_TRIP) == in_20(11 + bonus)

    def test_a_feat_is_counted_once_and_goes_when_it_is_lost(self):
        trained = printed(hero={"feats": ["Improved Trip"]})
        assert (trained.success(BARE_TRIP), trained.success(f"set hero feats=Dodge; {BARE_TRIP}")) == (
            in_20(11),
            in_20(9),
        )
        assert "Improved Trip" not in log(trained, BARE_TRIP)

    def test_the_sum_shows_the_difference(self):
        assert "+ 5 CMB + 2 Strength = 17" in log(printed, modifier("hero", 4, "str") + BARE_TRIP + " dice=10")

    def test_a_weapon_in_two_hands(self):
        stronger = modifier("hero", 4, "str")
        assert printed.success(stronger + "hero attack foe") == in_20(12)  # +11 against 20
        assert printed.after(stronger + "hero attack foe dice=15").foe.damage == 8 + 3

    def test_dexterity_moves_ac_and_reflex_but_not_flat_footed_ac(self):
        quick = modifier("foe", 4, "dex")
        assert printed.success(quick + "hero attack foe") == in_20(8)
        assert printed(foe={"conditions": ["flat-footed"]}).success(quick + "hero attack foe") == in_20(12)
        assert printed.success(quick + "hero effect foe damage=1 save=reflex dc=18") == in_20(10)

    def test_sagas(self):
        assert sagas.success(modifier("hero", 4, "str") + "hero grab foe") == in_20(12)
        assert sagas.success("set foe bab=2 dex=12; hero grab foe") == in_20(7)

    def test_the_grapple_bonus_of_3_5(self):
        held = d35(hero={"holds": ["foe"], "grapple": 5})
        assert held.success("set hero size=large; hero pin foe") == held(hero={"grapple": 9}).success("hero pin foe")

    def test_they_stay_moved_in_a_save(self, tmp_path):
        fight = printed.fight()
        fight.run("set hero str=18")
        fight.save(tmp_path / "saved.tussle")
        fight.close()
        assert tussle.odds(tmp_path / "saved.tussle", BARE_TRIP).commands[0].success == in_20(13)


@every_ruleset
def test_speed(ruleset):
    hasted = modifier("ann", 2, "speed") + "next; next; next;"
    assert archers(ruleset)(bob={"at": [7, 8]}).after(hasted + "ann move to=9,4").ann.at == (9, 4)


def test_size_changes_its_space_until_the_modifier_ends():
    fight = duel(foe={"at": [7, 4]}, b=other(9, 0)).fight()
    fight.run(modifier("hero", 1, "size"))
    assert (fight.setup["combatants"]["hero"]["span"], fight.odds(BARE_TRIP).commands[0].success) == (2, in_20(12))
    fight.run("set hero lose=boon")
    assert fight.setup["combatants"]["hero"]["span"] == 1
