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


def test_a_coup_de_grace_needs_its_target_adjacent():
    assert "beyond" in duel(hero={"reach": 2}, foe={"at": [5, 4], "conditions": ["helpless"]}).refusal(
        "hero coup-de-grace foe"
    )


def test_at_1_hit_point_it_is_only_staggered():
    assert duel(foe={"hp_now": 6, "nonlethal": 1}).after(BLOW).foe.conditions == ["staggered"]


def test_only_a_strenuous_action_costs_the_disabled_a_hit_point():
    assert duel(hero={"hp_now": 0}).after(BLOW).hero.hp == -1
    holder = duel(hero={"hp_now": 0, "holds": ["foe"], "conditions": ["prone"]}, options={"holder_may_release": True})
    assert holder.after("hero stand; hero release foe").hero.hp == 0


def test_the_staggered_charge_or_withdraw_up_to_their_speed():
    zombie = duel(hero={"conditions": ["staggered"]})
    assert zombie(foe={"at": [10, 4]}).after("hero attack foe charge=true dice=1").hero.at == (9, 4)
    assert "at most 6" in zombie(foe={"at": [11, 4]}).refusal("hero attack foe charge=true")
    corner = zombie(hero={"at": [0, 0]})
    assert corner.after("hero withdraw to=6,0").hero.at == (6, 0)
    assert "no path" in corner.refusal("hero withdraw to=7,0")


def test_the_staggered_can_delay_until_they_act():
    zombie = duel(hero={"conditions": ["staggered"]})
    assert zombie.after("hero delay").turn == "foe"
    for action in ("hero step to=2,4", BLOW):
        assert "already acted" in zombie.refusal(f"{action}; hero delay")


def test_what_leaves_the_stable_stable():
    stable = duel(foe={"hp_now": -1, "conditions": ["stable"]})
    assert "stable" in stable.after("hero attack foe nonlethal=true dice=15").foe
    assert "stable" in stable(foe={"dr": 5}).after(BLOW).foe
    assert "stable" in stable(foe={"hp_now": -2}).after("hero effect foe heal=1").foe
    assert "stable" not in stable.after("hero effect foe heal=1").foe
    assert "dying" in duel(foe={"hp_now": -3}).after("hero effect foe heal=0").foe


def test_a_creature_without_constitution_ignores_nonlethal_damage_and_lasts_to_its_last_hit_point():
    for ruleset in ("d35", "pf1"):
        golem = duel(ruleset=ruleset, foe={"con": "none", "hp_now": 6})
        assert golem.after("hero attack foe nonlethal=true dice=15").foe.nonlethal == 0
        assert golem.after(BLOW).foe.conditions == []
        assert "dead" in golem(foe={"hp_now": 5}).after(BLOW).foe
