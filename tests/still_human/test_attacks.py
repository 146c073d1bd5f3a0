"""The Attack Pool, attacks, parries, criticals, Riposte, Sunder and Sweep Attack."""

from fractions import Fraction

import pytest

from tests.still_human.arena import AXE, BOW, ROUND, SHIELD, SWORD, duel, in_10, log, offer, other, stowed
from tussle import BadInput

ATTACK = "hero attack foe"
PRINTED = {**SWORD, "attack_total": 12, "damage_total": "1d8+7"}


class TestPool:
    def test_a_creature_acts_for_as_long_as_it_can_pay(self):
        three = "; ".join([f"{ATTACK} dice=1"] * 3)
        assert duel.after(three).hero.ap == 5
        assert "takes 15 AP, and hero has 5" in duel.refusal(f"{three}; {ATTACK}")

    @pytest.mark.parametrize(
        ("keys", "reason"),
        [
            ("ap=14", "at least 15 AP"),
            ("ap=51", "takes 51 AP, and hero has 50"),
            ("parry=51", "takes 51 AP, and foe has 50"),
            ("parry=-1", "negative"),
            ("parry=5 riposte=true", "both"),
        ],
    )
    def test_impossible_amounts_are_refused(self, keys, reason):
        assert reason in duel.refusal(f"{ATTACK} {keys}")

    def test_it_is_renewed_as_the_turn_starts(self):
        spent = f"{ATTACK} ap=45 parry=40 dice=1; next"
        position = duel.after(spent)
        assert (position.hero.ap, position.foe.ap) == (5, 50)
        assert "hero has 5" in duel.refusal(f"{spent}; foe attack hero parry=6")
        assert duel.after(f"{spent}; next").hero.ap == 50

    def test_a_round_of_misses_leads_back_to_the_same_position(self):
        fight = duel.fight()
        before = fight.state["combatants"]
        fight.run(f"{ATTACK} parry=3 dice=1; {ROUND}")
        assert fight.state["combatants"] == before

    def test_a_weapon_can_cost_nothing(self):
        assert duel(hero={"items": [{**SWORD, "base_ap": 0}]}).after(f"{ATTACK} dice=1").hero.ap == 50

    @pytest.mark.parametrize(
        ("cost", "message"), [("standard", "a number of AP"), ("9" * 5000, "whole number")], ids=["word", "huge"]
    )
    def test_an_effect_costs_a_number_of_ap(self, cost, message):
        with pytest.raises(BadInput, match=message):
            duel.odds(f"hero effect foe damage=1 cost={cost}")

    def test_a_weapon_without_a_cost_takes_unarmed_ap(self):
        club = duel(hero={"unarmed_ap": 7, "items": [{"id": "club", "hands": 1, "damage": "1"}]})
        assert club.after(f"{ATTACK} dice=1").hero.ap == 43


class TestAttack:
    @pytest.mark.parametrize(
        ("keys", "faces"), [("", 6), ("ap=17", 8), ("parry=2", 4), ("parry=50", 1), ("with=unarmed", 1), ("ap=19", 10)]
    )
    def test_ap_and_d10_must_reach_defence_and_parry(self, keys, faces):
        assert duel.success(f"{ATTACK} {keys}") == in_10(faces)

    @pytest.mark.parametrize(("shield", "faces"), [(SHIELD, 3), (stowed(SHIELD), 6)])
    def test_a_held_shield_adds_to_defence(self, shield, faces):
        assert duel(foe={"items": [shield]}).success(ATTACK) == in_10(faces)

    @pytest.mark.parametrize(("strength", "dr", "damage"), [(4, 0, 3), (14, 0, 5), (14, 2, 3), (14, 9, 0), (-5, 0, 2)])
    def test_damage_adds_a_fifth_of_strength_and_loses_dr(self, strength, dr, damage):
        assert duel(hero={"str_bonus": strength}, foe={"dr": dr}).after(f"{ATTACK} dice=9,3").foe.damage == damage

    @pytest.mark.parametrize(("ap", "mean"), [(24, Fraction(11, 2)), (25, 9)])
    def test_medium_ap_deals_medium_damage(self, ap, mean):
        assert duel.mean(f"{ATTACK} ap={ap}", lambda p: p.foe.damage) == mean

    def test_a_ranged_weapon_adds_no_strength(self):
        assert duel(hero={"items": [BOW]}, foe={"at": [9, 4]}).after(f"{ATTACK} dice=9").foe.damage == 4

    def test_the_weapon_must_be_in_hand_and_in_reach(self):
        assert "reach" in duel(foe={"at": [4, 4]}).refusal(ATTACK)
        assert "not holding" in duel(hero={"items": [stowed(SWORD)]}).refusal(f"{ATTACK} with=sword")
        assert "2 hands" in duel(hero={"items": [{**AXE, "hands": 1}]}).refusal(f"{ATTACK} with=axe")

    def test_only_what_deals_damage_is_a_weapon(self):
        assert "cannot be lamp" in duel(hero={"items": [SWORD, {"id": "lamp"}]}).refusal(f"{ATTACK} with=lamp")

    def test_at_0_hit_points_it_is_down(self):
        assert duel(foe={"hp": 5}).after(f"{ATTACK} dice=9,3").foe.conditions == ["defenseless", "down"]
        assert duel(foe={"hp": 6}).after(f"{ATTACK} dice=9,3").foe.conditions == []

    def test_the_defenseless_have_no_defence_of_any_kind(self):
        helpless = duel(foe={"defense": 90, "items": [SHIELD], "conditions": ["defenseless"]})
        assert helpless.success(ATTACK) == helpless.success("hero trip foe") == 1
        assert "defenseless" in helpless.refusal(f"{ATTACK} parry=1")
        assert "defenseless" in helpless.refusal(f"{ATTACK} riposte=true")

    @pytest.mark.parametrize(("keys", "damage"), [("totals=20,7", 6), ("totals=19", 0), ("totals=3,7 natural=10", 6)])
    def test_a_table_can_call_its_own_totals(self, keys, damage):
        assert duel(foe={"dr": 1}).after(f"{ATTACK} {keys}").foe.damage == damage

    def test_medium_damage_that_could_never_be_dealt_is_an_error(self):
        with pytest.raises(BadInput, match="medium_ap"):
            duel(hero={"items": [{**SWORD, "medium_ap": None}]}).fight()


class TestPrintedTotals:
    """They win over the formula. This sword would roll 15 + d10, and deal 1d6 + 2."""

    printed = duel(hero={"items": [PRINTED]})

    @pytest.mark.parametrize(("keys", "faces"), [("", 3), ("ap=17", 5)])
    def test_further_ap_adds_to_the_attack_total(self, keys, faces):
        assert self.printed.success(f"{ATTACK} {keys}") == in_10(faces)

    def test_the_cost_is_still_the_base_ap(self):
        assert self.printed.after(f"{ATTACK} dice=1").hero.ap == 35

    @pytest.mark.parametrize(
        ("item", "keys", "damage"),
        [
            ({}, "dice=9,8", 8 + 7),
            ({}, "ap=25 dice=9,6,6", 12 + 7),
            ({"damage": None}, "ap=25 dice=9,6,6", 12 + 7),
            ({"damage": "1d6+1"}, "dice=9,8", 8 + 7),
            ({"damage": None, "damage_total": "9"}, "dice=9", 9),
        ],
    )
    def test_the_damage_total_has_strength_in_it(self, item, keys, damage):
        assert duel(hero={"items": [PRINTED | item]}).after(f"{ATTACK} {keys}").foe.damage == damage

    def test_they_are_the_owners_alone(self):
        taken = f"hero drop sword; next; foe pick-up sword; {ROUND}; foe attack hero"
        assert self.printed.success(taken) == in_10(6)
        assert self.printed.after(f"{taken} dice=9,6").hero.damage == 6


class TestCritical:
    @pytest.mark.parametrize(("printed", "resistance"), [(30, 30), (None, 0)])
    def test_it_is_reported_less_resistance_and_changes_nothing(self, printed, resistance):
        armoured = duel(foe={"crit_resistance": printed})
        (report,) = armoured.fight().run(f"{ATTACK} dice=10,1")
        (critical,) = [event for event in report.events if event.get("how") == "aside"]
        assert (critical["dice"], critical["total"]) == ("1d100", critical["natural"] - resistance)
        assert armoured.after(f"{ATTACK} dice=10,1").foe.damage == 3

    @pytest.mark.parametrize("keys", ["dice=9", "dice=10 parry=6"])  # 25 against 26
    def test_it_takes_a_10_that_reaches_the_defence_and_the_parry(self, keys):
        assert "critical" not in log(duel, f"{ATTACK} {keys}")


class TestRiposte:
    armed = duel(foe={"items": [SWORD], "str_bonus": 5, "ap": 0})

    def test_a_miss_earns_a_free_base_attack(self):
        assert self.armed.chance(f"{ATTACK} riposte=true", lambda p: p.hero.damage) == in_10(4) * in_10(6)
        assert self.armed.after(f"{ATTACK} riposte=true dice=1,5,4").hero.damage == 5

    def test_a_hit_earns_nothing(self):
        position = self.armed.after(f"{ATTACK} riposte=true dice=5,4")
        assert (position.hero.damage, position.foe.damage) == (0, 6)

    def test_the_attacker_cannot_parry_it(self):
        position = self.armed(hero={"reactions": {"parry": 20}}).after(f"{ATTACK} riposte=true dice=1,5,4")
        assert (position.hero.damage, position.hero.ap) == (5, 35)

    def test_it_needs_the_attacker_in_reach(self):
        assert "reach" in self.armed(hero={"reach": 2}, foe={"at": [4, 4]}).refusal(f"{ATTACK} riposte=true")

    def test_a_table_is_asked_before_the_roll(self):
        fight = duel.fight()
        asked = [fight.submit(ATTACK).prompt, fight.answer("20").prompt, fight.answer("no").prompt]
        assert [(one.who, one.key) for one in asked] == [("hero", "ap"), ("foe", "riposte"), ("foe", "parry")]


class TestSunder:
    shielded = duel(foe={"items": [{**SWORD, "hp": 1}, SHIELD], "dr": 9})

    def test_the_items_dr_absorbs_and_its_bearer_is_unhurt(self):
        left = self.shielded.spread("hero sunder foe item=shield dice=8", lambda p: p.foe.items["shield"]["hp"])
        assert left == {0: Fraction(2, 6), **dict.fromkeys([1, 2, 3, 4], Fraction(1, 6))}
        assert self.shielded.chance("hero sunder foe", lambda p: p.foe.damage) == 0

    @pytest.mark.parametrize(("hardness", "left"), [(None, 2), (9, 5)])
    def test_the_items_dr_is_0_by_default_and_can_absorb_it_all(self, hardness, left):
        struck = duel(foe={"items": [{**SHIELD, "hardness": hardness}]}).after("hero sunder foe dice=8,1")
        assert struck.foe.items["shield"]["hp"] == left

    def test_it_can_be_parried(self):
        assert self.shielded.success("hero sunder foe parry=1") == in_10(2)

    def test_a_broken_item_is_no_use(self):
        assert self.shielded.success(f"hero sunder foe item=shield dice=8,6; {ATTACK}") == in_10(6)
        broken = "hero sunder foe item=sword dice=8,1; next"
        assert "broken" in self.shielded.refusal(f"{broken}; foe attack hero with=sword")
        assert self.shielded.after(f"{broken}; foe trip hero dice=1,1").foe.ap == 40

    @pytest.mark.parametrize(
        ("item", "reason"),
        [(SWORD, "Structure"), (stowed(SHIELD), "nothing"), ({"id": "lamp", "hands": 1, "hp": 1}, "neither")],
    )
    def test_it_needs_a_held_weapon_or_shield(self, item, reason):
        assert reason in duel(foe={"items": [item]}).refusal("hero sunder foe")


class TestSweep:
    """The axe sweeps with 30 + d10, which reaches 35 on a 5."""

    SWEEP = "hero sweep foe,left,right"
    ring = duel(hero={"items": [AXE]}, foe={"defense": 35}, left=other(3, 3, defense=35), right=other(3, 5, defense=35))

    def test_each_is_rolled_for_until_a_miss_with_momentum_from_a_first_10(self):
        hits = self.ring.spread(self.SWEEP, lambda p: (p.foe.damage, p.left.damage, p.right.damage, p.hero.ap))
        assert hits == {
            (0, 0, 0, 20): in_10(4),
            (11, 0, 0, 20): in_10(5) * in_10(4),
            (11, 11, 0, 20): in_10(5) * in_10(6) * in_10(4),
            (11, 11, 11, 20): in_10(5) * in_10(6) * in_10(6) + in_10(1),
        }

    def test_momentum_is_10(self):
        assert self.ring(left={"defense": 45}).chance(f"{self.SWEEP} dice=10", lambda p: p.left.damage) == in_10(6)

    def test_the_menu_names_only_those_beside_you(self):
        assert offer(self.ring(right={"at": [9, 4]}), "hero sweep foe,left").legal

    def test_a_later_10_gives_no_momentum(self):
        assert self.ring.after(f"{self.SWEEP} dice=5,10,4").right.damage == 0

    def test_only_those_whom_it_comes_to_pay_for_a_parry(self):
        position = self.ring.after(f"{self.SWEEP} parry=2 dice=7,6")
        assert (position.foe.ap, position.left.ap, position.right.ap) == (48, 48, 50)

    def test_whoever_stops_it_may_riposte(self):
        assert self.ring.after(f"{self.SWEEP} riposte=true dice=5,1,10,3").hero.damage == 3

    def test_totals_and_naturals_go_to_each_roll_in_turn(self):
        position = self.ring.after(f"{self.SWEEP} totals=35,1,34 natural=5,10,4")
        assert (position.foe.damage, position.left.damage, position.right.damage) == (11, 11, 0)

    def test_what_is_refused(self):
        assert "at least 30" in self.ring.refusal(f"{self.SWEEP} ap=29")
        assert "medium" in self.ring(hero={"items": []}).refusal(self.SWEEP)
        assert "melee" in self.ring(hero={"items": [BOW]}).refusal(self.SWEEP)
        assert "adjacent" in self.ring(hero={"reach": 2}, right={"at": [4, 4]}).refusal(self.SWEEP)
        assert "at most 3" in self.ring(rear=other(1, 4)).refusal(f"{self.SWEEP},rear")
