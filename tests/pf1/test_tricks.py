"""Dirty Trick and Steal."""

from fractions import Fraction

from tests.pf1.arena import KEY, ROUND, duel, feats
from tests.srd.sums import sums
from tests.support import in_20

TRICK = "hero dirty-trick foe effect=shaken"


def shaken(position):
    return "shaken" in position.foe


def test_a_trick_lasts_a_round_and_one_more_for_each_5():
    chances = [duel.chance(f"{TRICK}; next" + f"; {ROUND}" * rounds, shaken) for rounds in range(4)]
    assert chances == [in_20(11), in_20(6), in_20(1), 0]


def test_shaking_it_off_is_a_move_action():
    after = duel.after(f"{TRICK} dice=10; next; foe shake-off")
    assert (shaken(after), "standard" in after.foe.actions) == (False, True)


def test_greater_dirty_trick():
    expert = duel(hero=feats("Greater Dirty Trick"))
    assert expert.chance(f"{TRICK} dice=10; {ROUND}", shaken) == Fraction(3, 4)
    assert "standard" not in expert.after(f"{TRICK} dice=10,1; next; foe shake-off").foe.actions


def test_steal():
    assert duel(foe={"items": [KEY]}).chance("hero steal foe", lambda it: "key" in it.hero.items) == in_20(11)
    assert sums(duel(foe={"items": [{**KEY, "carried": "fastened"}]}), "hero steal foe") == (5, 20)
    assert "worn" in duel(foe={"items": [{**KEY, "carried": "worn"}]}).refusal("hero steal foe")


def test_only_greater_steal_goes_unnoticed():
    rich = duel(foe={"items": [KEY]})
    assert not rich.after("hero steal foe dice=10").foe.effects
    assert "unaware" in str(rich(hero=feats("Greater Steal")).after("hero steal foe dice=10").foe.effects)


def test_a_whip_steals_at_minus_4():
    whip = {"id": "whip", "hands": 1, "range": 3, "tags": ["whip"]}
    assert sums(duel(hero={"items": [whip]}, foe={"at": [8, 4], "items": [KEY]}), "hero steal foe with=whip") == (1, 15)
