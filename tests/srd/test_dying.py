import pytest

from tests.srd.arena import duel
from tests.support import in_20

BLOW = "hero attack foe dice=10"  # for 5


@pytest.mark.parametrize(
    ("foe", "conditions"),
    [
        ({"hp_now": 6}, set()),
        ({"hp_now": 5}, {"disabled"}),
        ({"hp_now": 4}, {"dying", "unconscious", "helpless", "down"}),
        ({"hp_now": -4}, {"dying", "unconscious", "helpless", "down"}),
        ({"hp_now": -5}, {"dead", "helpless", "down"}),
        ({"hp_now": 5, "con": "none"}, {"dead", "helpless", "down"}),
        ({"hp_now": 15, "nonlethal": 10}, {"staggered"}),
        ({"hp_now": 15, "nonlethal": 11}, {"unconscious", "helpless", "down"}),
    ],
)
def test_what_a_blow_leaves(foe, conditions):
    assert set(duel(foe=foe).after(BLOW).foe.conditions) == conditions


def test_the_disabled_have_one_action_and_pay_for_an_attack():
    spent = duel(hero={"hp_now": 0})
    assert spent.after("hero move to=0,4").hero.hp == 0
    assert "speed of 3" in spent.refusal("hero move to=3,0")
    assert "standard action" in spent.refusal("hero move to=3,3; hero attack foe")
    assert "dying" in spent.after(BLOW).hero


def test_the_dying_stabilize_one_time_in_ten_or_bleed():
    dying = duel(foe={"hp_now": -3})
    assert dying.spread("next", lambda it: (it.foe.hp, "stable" in it.foe)) == {
        (-3, True): in_20(2),
        (-4, False): in_20(18),
    }
    assert dying(foe={"hp_now": -9}).chance("next", lambda it: "dead" in it.foe) == in_20(18)


def test_a_wound_ends_being_stable():
    assert "dying" in duel(foe={"hp_now": -1, "conditions": ["stable"]}).after(BLOW).foe


@pytest.mark.parametrize(
    ("foe", "fails"),
    [({"fort": 5}, 14), ({"con": 14}, 17), ({"fort": 40}, 1), ({"fort": -9}, 19), ({"fort": 5, "dr": 4}, 10)],
)
def test_a_coup_de_grace_calls_for_a_save(foe, fails):
    assert duel(foe={"conditions": ["helpless"], **foe}).success("hero coup-de-grace foe") == in_20(fails)


def test_conditions_modify_saves():
    assert duel(foe={"conditions": ["helpless", "shaken"], "fort": 5}).success("hero coup-de-grace foe") == in_20(16)


def test_who_is_safe_from_a_coup_de_grace():
    assert "not helpless" in duel.refusal("hero coup-de-grace foe")
    assert "immune" in duel(foe={"conditions": ["helpless"], "crit_immune": True}).refusal("hero coup-de-grace foe")
