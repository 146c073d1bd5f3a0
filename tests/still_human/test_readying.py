"""A readied command draws on what was left of the turn."""

from tests.still_human.arena import ROUND, duel


def test_it_sets_aside_all_ap_and_movement():
    for ap in (50, 1):
        hero = duel(hero={"ap": ap}).after("hero ready move to=0,4").hero
        assert (hero.ap, hero.movement) == (0, 0)


def test_it_takes_at_least_1_ap():
    assert "takes 1 AP" in duel(hero={"ap": 0}).refusal("hero ready move to=0,4")


def test_the_command_has_no_more_than_that():
    assert duel.after("hero move to=2,0; hero ready move to=0,0; next; hero trigger").hero.at == (0, 0)
    assert "speed of 2" in duel.refusal("hero move to=2,0; hero ready move to=5,0; next; hero trigger")
    assert duel.after(f"hero ready move to=0,4; {ROUND}").hero.ap == 50
