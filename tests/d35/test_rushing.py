from fractions import Fraction

import pytest

from tests.srd.arena import alert, duel, friend, other, wins
from tests.support import in_20
from tussle import Refused

RUSH = "hero bull-rush foe"


def places(position):
    return position.hero.x, position.foe.x


@pytest.mark.parametrize(
    ("hero", "foe", "edge"),
    [({}, {}, 1), ({}, {"legs": 4}, -3), ({}, {"size": "large"}, -3), ({"feats": ["Improved Bull Rush"]}, {}, 5)],
)
def test_a_bull_rush_is_strength_against_strength(hero, foe, edge):
    assert duel(hero=hero, foe=foe).success(RUSH) == wins(edge)


def test_a_charge_adds_two():
    assert duel(foe={"at": [8, 4]}).success(f"{RUSH} charge=true") == wins(3)


def test_how_far_a_bull_rush_goes():
    assert duel.spread(RUSH, places) == {(4, 5): wins(1), (3, 4): wins(-1)}
    far = f"{RUSH} follow=true dice=15,6"  # by 10
    assert places(duel.after(far)) == (6, 7)
    assert places(duel(hero={"speed": 2}).after(far)) == (5, 6)
    assert places(duel(map={"walls": [[6, 4]]}).after(far)) == (4, 5)
    assert places(duel(thug=other(5, 4)).after(far)) == (3, 4)


def test_attacks_of_opportunity_may_go_astray():
    watched = duel(thug=other(3, 3))
    assert watched.chance(RUSH, lambda it: it.hero.damage) == Fraction(3, 4) * in_20(13)
    assert watched.chance(RUSH, lambda it: it.foe.damage) == Fraction(1, 4) * in_20(9)
    assert alert.chance(RUSH, lambda it: it.hero.damage) == in_20(13)


def test_being_pushed_provokes():
    assert duel(ally=friend(4, 3)).chance(RUSH, lambda it: it.foe.damage) == wins(1) * Fraction(3, 4) * in_20(9)


def test_a_push_ends_a_grapple():
    it = duel(foe={"holds": ["ally"]}, ally=friend(4, 3)).after(f"{RUSH} dice=20,1")
    assert it.foe.conditions == it.ally.conditions == []


def test_an_overrun():
    outcomes = duel.spread("hero overrun foe", lambda it: (it.hero.x, "prone" in it.hero, "prone" in it.foe))
    assert outcomes == {
        (5, False, True): wins(0),
        (3, True, False): wins(0) * wins(-1),
        (3, False, False): wins(0) * wins(1),
    }


def test_an_overrun_is_part_of_a_move():
    assert duel(hero={"at": [1, 4]}).after("hero overrun foe to=7,4 dice=20,1").hero.at == (7, 4)
    assert "7 squares of movement" in duel(foe={"at": [9, 4]}).refusal("hero overrun foe")
    assert "cannot get through" in duel(map={"walls": [[5, 4]]}).refusal("hero overrun foe")


def test_stepping_aside_saves_the_standard_action():
    it = duel.after("hero overrun foe avoid=true; hero attack foe dice=10")
    assert (it.hero.at, it.foe.damage, it.foe.conditions) == ((5, 4), 5, [])


def test_improved_overrun():
    trained = alert(hero={"feats": ["Improved Overrun"]})
    assert trained.chance("hero overrun foe avoid=true", lambda it: "prone" in it.foe and not it.hero.damage) == wins(4)


def test_three_legs_are_stable():
    assert duel(foe={"legs": 3}).success(RUSH) == wins(-3)


def test_a_bull_rush_starts_adjacent_even_after_a_charge():
    assert "beyond" in duel(hero={"reach": 2}, foe={"at": [5, 4]}).refusal(RUSH)
    assert places(duel(foe={"at": [8, 4]}).after(f"{RUSH} charge=true dice=1,20")) == (7, 8)


def test_a_push_may_be_shorter_and_a_charge_leaves_less_movement():
    for squares in (1, 2):
        assert places(duel.after(f"{RUSH} follow=true distance={squares} dice=15,6")) == (3 + squares, 4 + squares)
    slow = duel(hero={"speed": 3}, foe={"at": [8, 4]})  # a charge of 4 leaves 2
    assert places(slow.after(f"{RUSH} charge=true follow=true dice=20,1")) == (9, 10)


def test_a_bystander_spends_one_attack_of_opportunity():
    watched = duel(thug=other(3, 3, feats=["Combat Reflexes"]))
    assert watched.after(f"{RUSH} dice=99,1,1,20").thug.opportunities == 3 - 1


def test_a_rusher_that_is_tripped_goes_no_further():
    it = alert(foe={"feats": ["Improved Trip"]}).after(f"{RUSH} counter=trip dice=15,20,1,1")
    assert (places(it), it.hero.conditions) == ((3, 4), ["prone"])


def test_an_overrun_may_take_the_whole_move_and_no_more():
    assert duel(foe={"at": [8, 4]}).after("hero overrun foe dice=20,1").hero.at == (9, 4)
    assert duel.after("hero overrun foe to=9,4 dice=20,1").hero.at == (9, 4)
    with pytest.raises(Refused, match="cannot end at 10,4"):
        alert.fight().submit("hero overrun foe to=10,4")  # before anybody is asked
    assert duel(hero={"at": [0, 4]}).after("hero overrun foe retaliate=false dice=1,20").hero.at == (3, 4)


def test_an_overrun_cannot_follow_a_step():
    assert "five-foot step" in duel.refusal("hero step to=2,4; hero overrun foe")
