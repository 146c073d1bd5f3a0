"""Dying, stabilizing, and nonlethal damage."""

from tests.pf1.arena import CLUB, duel
from tests.support import in_20


def stable(position):
    return "stable" in position.foe


def test_death_comes_at_minus_constitution():
    assert "dying" in duel(foe={"con": 14, "hp_now": -13}).after("hero move to=1,1").foe
    assert "dead" in duel(foe={"con": 14, "hp_now": -14}).after("hero move to=1,1").foe


def test_at_0_it_is_disabled_and_staggered():
    assert duel(foe={"hp_now": 0}).after("next").foe.conditions == ["disabled", "staggered"]


def test_stabilizing_is_harder_the_deeper_the_wound():
    spread = duel(foe={"con": 14, "hp_now": -4}).spread("next", lambda it: (stable(it), it.foe.hp))
    assert spread == {(True, -4): in_20(9), (False, -5): in_20(11)}


def test_a_natural_20_stabilizes_and_a_natural_1_is_not_special():
    assert duel(foe={"con": 20, "hp_now": -19}).chance("next", stable) == in_20(1)
    assert duel(foe={"con": 30, "hp_now": -1}).chance("next", stable) == 1


def test_nonlethal_damage_past_the_maximum_is_lethal():
    for taken, expected in [(10, (15, 0)), (45, (50, 0)), (48, (50, 3)), (50, (50, 5))]:
        arena = duel(hero={"items": [CLUB]}, foe={"nonlethal": taken})
        foe = arena.after("hero attack foe nonlethal=true dice=19").foe
        assert (foe.nonlethal, foe.damage) == expected


def test_stabilizing_at_the_edges():
    assert duel(foe={"con": 20, "hp_now": -14}).chance("next", stable) == in_20(2)
    assert duel(foe={"con": 40, "hp_now": -6}).chance("next", stable) == 1  # a 1 makes exactly 10
    assert duel(foe={"con": 40, "hp_now": -7}).chance("next", stable) == in_20(19)
    assert duel(foe={"con": 6, "hp_now": -5}).chance("next", stable) == in_20(4)


def test_a_hit_for_less_than_1_deals_a_point_of_nonlethal_damage():
    for strength, expected in [(6, (0, 1)), (4, (1, 0))]:
        foe = duel(hero={"str": strength, "items": [CLUB]}).after("hero attack foe dice=19").foe
        assert (foe.nonlethal, foe.damage) == expected


def test_only_nonlethal_damage_overflows_and_a_single_point_does():
    spent = duel(foe={"nonlethal": 50})
    assert spent.after("hero effect foe damage=1 nonlethal=true").foe.damage == 1
    assert spent.after("hero effect foe damage=3").foe.nonlethal == 50
    frail = duel(foe={"hp": 4}).after("hero effect foe damage=6 nonlethal=true").foe
    assert (frail.nonlethal, frail.damage) == (4, 2)


def test_lethal_damage_does_not_count_as_overflow_in_the_log():
    (report,) = duel(foe={"nonlethal": 50}).fight().run("hero effect foe damage=3")
    assert "no more nonlethal" not in str(report)
