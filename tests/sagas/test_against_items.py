"""Disarm, Steal and Sunder."""

import pytest

from tests.sagas.arena import (
    CLAWS,
    CLUB,
    KEY,
    KNIFE,
    LAMP,
    PIKE,
    PISTOL,
    ROUND,
    bonus,
    caught,
    duel,
    equipped,
    target_number,
)
from tests.srd.sums import rolls, sums
from tests.support import in_20

WHIP = {"id": "whip", "hands": 1, "damage": "1d3", "range": 3, "tags": ["whip"]}


class TestDisarm:
    bare = duel(foe={"items": [KEY, CLUB, LAMP]})
    armed = bare(hero={"items": [KNIFE]})

    def test_holding_no_weapon_adds_5(self):
        assert bonus(self.bare, "hero disarm foe") == 5 + 5
        assert bonus(self.armed, "hero disarm foe") == bonus(self.armed, "hero disarm foe with=unarmed") == 5

    @pytest.mark.parametrize(("key", "item"), [("", "club"), ("item=lamp", "lamp")])
    def test_the_target_drops_the_chosen_item_or_the_first_held(self, key, item):
        assert self.armed.after(f"hero disarm foe {key} dice=10").ground == {item: (4, 4)}

    def test_a_two_handed_grip_is_no_protection(self):
        assert self.armed(foe={"items": [PIKE]}).after("hero disarm foe dice=10").foe.items == {}

    @pytest.mark.parametrize(("total", "kept"), [(24, ["key", "lamp"]), (25, ["key"])])
    def test_a_margin_of_10_empties_both_hands(self, total, kept):
        assert sorted(self.armed.after(f"hero disarm foe totals={total}").foe.items) == kept

    @pytest.mark.parametrize(("total", "ground"), [(6, {}), (5, {"knife": (3, 4)})])
    def test_failing_by_10_drops_the_weapon_used(self, total, ground):
        assert self.armed.after(f"hero disarm foe totals={total}").ground == ground

    def test_only_the_weapon_used_is_at_risk(self):
        arena = self.bare(hero={"items": [KNIFE, PISTOL, CLAWS]})
        assert list(arena.after("hero disarm foe with=pistol totals=0").ground) == ["pistol"]
        assert arena.after("hero disarm foe with=unarmed totals=0").ground == {}
        assert arena.after("hero disarm foe with=claws totals=0").ground == {}

    def test_without_a_weapon_the_attacker_takes_the_item_unless_it_declines(self):
        assert self.bare.after("hero disarm foe dice=5").hero.in_hand == ["club"]
        assert self.armed.after("hero disarm foe with=unarmed dice=10").hero.items["club"]["hands"] == 1
        assert self.bare.after("hero disarm foe take=false dice=5").ground == {"club": (4, 4)}

    def test_of_two_dropped_items_it_takes_the_chosen_one(self):
        after = self.bare.after("hero disarm foe item=lamp dice=15")
        assert (after.hero.in_hand, list(after.ground)) == (["lamp"], ["club"])

    def test_taking_it_needs_a_free_hand(self):
        assert list(self.bare(hero={"hands": 1, "items": [LAMP]}).after("hero disarm foe dice=5").ground) == ["club"]

    def test_the_item_must_be_held(self):
        assert "holding nothing" in duel.refusal("hero disarm foe")
        assert "key" in self.bare.refusal("hero disarm foe item=key")

    def test_a_grappled_attacker_cannot_use_two_hands(self):
        arena = caught(hero={"items": [PIKE]}, foe={"items": [CLUB]})
        assert "grappled" in arena.refusal("hero disarm foe with=pike")
        assert arena(hero={"items": [KNIFE]}).success("hero disarm foe with=knife") == in_20(11) ** 2


class TestSteal:
    STEAL = "hero steal foe"  # +4 with Dexterity, so it succeeds on an 11

    def test_a_success_moves_the_item_into_the_thiefs_hand(self):
        after = equipped.after(f"{self.STEAL} item=key dice=11")
        assert (after.hero.in_hand, list(after.foe.items)) == (["key"], ["club"])
        assert "key" in equipped.after(f"{self.STEAL} item=key dice=10").foe.items

    @pytest.mark.parametrize(
        ("item", "added"), [({}, 0), ({"carried": "fastened"}, 5), ({"carried": "fastened", "fastening": 8}, 8)]
    )
    def test_a_fastened_item_adds_5_or_more_to_cmd(self, item, added):
        assert target_number(duel(foe={"items": [KEY | item]}), self.STEAL) == 15 + added

    @pytest.mark.parametrize(
        ("item", "reason"),
        [({"carried": "packed"}, "packed"), ({"carried": "worn"}, "worn"), ({"hands": 1}, "disarm"), (CLAWS, "worn")],
    )
    def test_what_is_packed_worn_or_held_cannot_be_stolen(self, item, reason):
        assert reason in duel(foe={"items": [KEY | item]}).refusal(self.STEAL)

    def test_it_needs_a_free_hand(self):
        assert "no hand free" in equipped(hero={"items": [KNIFE, LAMP]}).refusal(self.STEAL)

    def test_a_whip_steals_within_its_range_at_minus_5(self):
        arena = equipped(hero={"items": [WHIP]}, foe={"at": [6, 4]})
        assert bonus(arena, f"{self.STEAL} with=whip") == 4 - 5
        assert "reach" in arena.refusal(self.STEAL)
        assert "reach" in arena(foe={"at": [7, 4]}).refusal(f"{self.STEAL} with=whip")

    @pytest.mark.parametrize("item", [KNIFE, WHIP | {"hands": 0}])
    def test_nothing_but_a_held_whip_will_do(self, item):
        assert item["id"] in equipped(hero={"items": [item]}).refusal(f"{self.STEAL} with={item['id']}")

    @staticmethod
    def unaware(position):
        return any(effect["condition"] == "unaware" for effect in position.foe.effects)

    def test_the_target_notices_unless_the_thief_tries_stealth(self):
        assert not self.unaware(equipped.after(f"{self.STEAL} dice=11"))

    @pytest.mark.parametrize(
        ("hero", "foe", "faces"),
        [
            ({}, {}, 10 + 1),
            ({}, {"wis": 16}, 10 + 1 - 3),
            ({"skills": {"stealth": 7}}, {"skills": {"perception": 2}}, 15),
        ],
    )
    def test_stealth_hides_the_theft_if_it_at_least_equals_perception(self, hero, foe, faces):
        arena = equipped(hero=hero, foe=foe)
        assert arena.chance(f"{self.STEAL} stealth=true dice=11,10", self.unaware) == in_20(faces)


class TestSunder:
    @pytest.mark.parametrize(("damage", "hp", "broken"), [(1, 10, False), (6, 6, False), (7, 5, True), (12, 0, True)])
    def test_damage_less_hardness_comes_off_the_item_which_breaks_at_half(self, damage, hp, broken):
        foe = equipped.after(f"hero sunder foe item=club totals=15,{damage}").foe
        assert (foe.items["club"], foe.damage) == ({"hands": 1, "hp": hp, "broken": broken}, 0)

    def test_it_deals_the_weapons_melee_damage_undoubled(self):
        after = equipped(hero={"items": [KNIFE]}).after("hero sunder foe dice=20,6")
        assert after.foe.items["club"]["hp"] == 10 - (6 + 3 - 2)

    def test_below_0_the_item_is_destroyed_or_left_with_1(self):
        after = equipped.after("hero sunder foe totals=15,13")
        assert (list(after.foe.items), after.ground) == (["key"], {})
        spared = equipped.after("hero sunder foe destroy=false totals=15,13").foe.items["club"]
        assert (spared["hp"], spared["broken"]) == (1, True)

    def test_a_broken_weapon_has_minus_2_to_attack_and_damage(self):
        attack = "hero sunder foe totals=15,7; next; foe attack hero dice=19,5"
        assert bonus(equipped, attack) == 3 - 2
        assert equipped.after(attack).hero.damage == 5 + 1 - 2

    @pytest.mark.parametrize(("maneuver", "own"), [("sunder", 3), ("disarm", 4)])
    def test_a_broken_weapon_has_minus_2_to_the_maneuvers_made_with_it(self, maneuver, own):
        commands = f"hero sunder foe totals=15,7; next; foe {maneuver} hero"
        assert sums(equipped(hero={"items": [CLUB]}), commands) == (own - 2, 16)

    def test_it_can_hit_what_is_worn_and_add_to_earlier_damage(self):
        arena = duel(foe={"items": [{"id": "vest", "carried": "worn", "hp": 20}]})
        twice = f"hero sunder foe totals=15,4; {ROUND}; hero sunder foe totals=15,5"
        assert arena.after(twice).foe.items["vest"]["hp"] == 20 - 4 - 5

    @pytest.mark.parametrize("item", [LAMP, KEY | {"hp": 5, "carried": "packed"}])
    def test_the_item_must_be_exposed_and_have_hit_points(self, item):
        assert "nothing" in duel(foe={"items": [item]}).refusal("hero sunder foe")

    def test_it_takes_a_melee_weapon(self):
        arena = equipped(hero={"items": [PISTOL]})
        assert "melee" in arena.refusal("hero sunder foe with=pistol")
        assert rolls(arena, "hero sunder foe dice=10")[1]["dice"] == "1d4"
