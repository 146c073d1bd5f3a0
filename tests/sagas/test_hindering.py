"""Choke, Dirty Trick and Trip."""

import pytest

from tests.sagas.arena import CLAWS, CLUB, LAMP, ROUND, bonus, duel, other, target_number
from tests.support import in_20
from tussle import BadInput


class TestChoke:
    @pytest.mark.parametrize(
        ("items", "added"), [([], 5), ([LAMP, CLAWS], 5), ([{**CLUB, "hands": 0}], 5), ([CLUB], 0)]
    )
    def test_holding_no_weapon_adds_5(self, items, added):
        assert bonus(duel(hero={"items": items}), "hero choke foe") == 5 + added

    def test_a_success_leaves_the_target_choking_and_nobody_held(self):
        states = duel.spread("hero choke foe", lambda p: (*p.foe.conditions, *p.hero.conditions))
        assert states == {("choking",): in_20(16), (): in_20(4)}

    def test_it_lasts_until_the_chokers_next_turn_ends_and_so_costs_one_step(self):
        assert "choking" in duel.after(f"hero choke foe dice=5; {ROUND}").foe
        foe = duel.after(f"hero choke foe dice=5; {ROUND}; next").foe
        assert (foe.conditions, foe.track) == ([], 1)

    def test_choking_again_carries_it_on(self):
        assert duel.after(f"hero choke foe dice=5; {ROUND}; hero choke foe dice=5; next").foe.track == 2


class TestDirtyTrick:
    TRICK = "hero dirty-trick foe effect=shaken"  # +4 with Dexterity, so it succeeds on an 11

    @pytest.mark.parametrize("effect", ["blinded", "dazzled", "deafened", "entangled", "shaken", "sickened"])
    def test_it_gives_one_of_six_conditions(self, effect):
        assert duel.after(f"hero dirty-trick foe effect={effect} dice=11").foe.conditions == [effect]

    def test_it_gives_no_other(self):
        with pytest.raises(BadInput, match="stunned"):
            duel.odds("hero dirty-trick foe effect=stunned")

    @pytest.mark.parametrize(("total", "rounds"), [(15, 1), (19, 1), (20, 2), (25, 3)])
    def test_it_lasts_a_round_and_one_more_for_each_5_ending_as_the_attackers_turn_starts(self, total, rounds):
        almost = f"{self.TRICK} totals={total}" + "; next" * (2 * rounds - 1)
        assert "shaken" in duel.after(almost).foe
        assert "shaken" not in duel.after(f"{almost}; next").foe

    def test_it_does_not_end_at_the_top_of_the_round(self):
        after = duel(first=other(0, 0, initiative=30)).after(f"next; {self.TRICK} dice=11; next; next")
        assert (after.turn, "shaken" in after.foe) == ("first", True)

    def test_a_short_trick_does_not_cut_a_long_one_short(self):
        assert "shaken" in duel.after(f"{self.TRICK} totals=25; {ROUND}; {self.TRICK} totals=15; {ROUND}").foe

    def test_a_standard_action_undoes_it(self):
        foe = duel.after(f"{self.TRICK} dice=20; next; foe shake-off").foe
        assert (foe.conditions, foe.actions) == ([], ["move", "swift"])

    def test_the_victim_chooses_which_trick_to_undo(self):
        two = f"{self.TRICK} totals=25; {ROUND}; hero dirty-trick foe effect=dazzled totals=25; next"
        assert duel.after(f"{two}; foe shake-off effect=dazzled").foe.conditions == ["shaken"]

    def test_a_condition_with_another_cause_is_not_undone(self):
        arena = duel(foe={"conditions": ["shaken"]})
        assert "dirty trick" in arena.refusal("next; foe shake-off")
        assert "shaken" in arena.after(f"{self.TRICK} dice=11; next; foe shake-off").foe


class TestTrip:
    def test_it_must_exceed_cmd(self):
        assert duel.chance("hero trip foe", lambda p: "prone" in p.foe) == in_20(10)

    @pytest.mark.parametrize(("total", "falls"), [(6, False), (5, True)])
    def test_failing_by_10_fells_the_attacker(self, total, falls):
        assert ("prone" in duel.after(f"hero trip foe totals={total}").hero) == falls

    @pytest.mark.parametrize(("bab", "falls"), [(3, False), (2, True)])
    def test_a_natural_1_backfires_only_by_its_real_margin(self, bab, falls):
        assert ("prone" in duel(hero={"bab": bab}).after("hero trip foe dice=1").hero) == falls

    def test_a_natural_20_that_blindness_spoils_does_not_backfire(self):
        arena = duel(hero={"conditions": ["blinded"]}, foe={"bab": 30})
        assert "prone" not in arena.after("hero trip foe dice=20,1").hero

    @pytest.mark.parametrize(("legs", "added"), [(1, 0), (3, 2), (6, 8)])
    def test_each_leg_past_two_adds_2(self, legs, added):
        assert target_number(duel(foe={"legs": legs}), "hero trip foe") == 15 + added

    @pytest.mark.parametrize("sheet", [{"legs": 0}, {"flying": True}])
    def test_the_legless_and_the_flying_cannot_be_tripped(self, sheet):
        assert "cannot be tripped" in duel(foe=sheet).refusal("hero trip foe")
