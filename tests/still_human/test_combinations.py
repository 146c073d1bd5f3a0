"""Where two rules meet: parries and the natural 10, sweeps, taunts, escapes and readied commands."""

import pytest

from tests.still_human.arena import AXE, SHIELD, SWORD, contest, duel, held, in_10, log, offer, other

caught = duel(foe={"holds": ["hero"]})
FAILS = "dice=1,100"


class TestNatural10:
    @pytest.mark.parametrize(
        ("defense", "parry", "critical"), [(20, 5, True), (20, 6, False), (25, 0, True), (26, 0, False)]
    )
    def test_it_is_a_critical_if_its_25_reaches_the_defence_and_the_parry(self, defense, parry, critical):
        arena, attack = duel(foe={"defense": defense}), f"hero attack foe parry={parry} dice=10"
        assert arena.success(attack) == 1
        assert ("critical" in log(arena, attack)) == critical
        assert ("critical" in log(arena(options={"any_parry_stops_a_critical": True}), attack)) == (not parry)

    def test_it_sunders_nothing_through_a_parry(self):
        arena = duel(foe={"items": [SHIELD]})  # defence 23
        assert [arena.success(f"hero sunder foe parry={parry}") for parry in (2, 3)] == [in_10(1), 0]
        assert arena(foe={"defense": 40}).success("hero sunder foe") == in_10(1)


class TestSweep:
    @pytest.mark.parametrize(("at", "legal"), [((3, 3), True), ((2, 3), True), ((1, 3), False), ((1, 4), False)])
    def test_its_targets_stand_in_a_run_of_three_squares(self, at, legal):
        arena = duel(b=other(*at))
        assert arena.success("hero sweep b,foe") if legal else "run of 3" in arena.refusal("hero sweep b,foe")
        assert arena(options={"sweep_needs_a_run": False}).success("hero sweep b,foe")

    def test_any_square_of_a_big_target_will_do(self):
        assert duel(b=other(1, 2, size="large")).success("hero sweep foe,b")

    def test_the_run_goes_round_a_big_attacker(self):
        big = duel(hero={"size": "large", "at": [1, 4]}, b=other(3, 6), c=other(2, 6))
        assert big.success("hero sweep foe,b")
        assert "run of 3" in big.refusal("hero sweep foe,c")

    def test_the_menu_offers_a_run_that_is_legal(self):
        arena = duel(b=other(1, 4), c=other(3, 3))
        assert offer(arena, "hero sweep foe,c").legal
        assert [one.command for one in arena.fight().actions("b") if one.action == "sweep"] == ["hero sweep b"]


class TestTaunt:
    taunted = "hero taunt foe dice=100,1"

    @pytest.mark.parametrize("end", ["set hero hp=0", "remove hero", "next; foe effect hero damage=60"])
    def test_it_ends_with_its_taunter(self, end):
        fight = duel(b=other(9, 4)).fight()
        fight.run(f"{self.taunted}; {end}")
        assert fight.state["combatants"]["foe"]["conditions"] == []

    def test_the_downed_cannot_be_taunted(self):
        assert "foe is down" in duel(foe={"hp_now": 0}).refusal("hero taunt foe")

    def test_the_refusal_after_an_attack_makes_sense(self):
        assert duel.refusal("hero attack foe; hero taunt foe").endswith(
            "hero has attacked, and cannot taunt, pick up or stand in the same turn"
        )


TRIES = [f"hero break-free {FAILS}", f"hero push foe {FAILS}", "hero effect foe push=1 save=body dc=1"]


@pytest.mark.parametrize("first", TRIES)
@pytest.mark.parametrize("second", [*TRIES, "hero ready break-free", "hero ready push foe"])
def test_there_is_one_try_at_escaping_in_a_turn(first, second):
    assert "has had its 1 attempt" in caught.refusal(f"{first}; {second}")


def test_other_pushes_are_no_such_try():
    assert caught(b=other(1, 4)).success(f"hero push b {FAILS}; hero break-free") == contest(10)
    assert caught(options={"push_is_an_escape": False}).success(f"hero push foe {FAILS}; hero push foe") == contest(0)


class TestReadying:
    fallen = duel(hero={"conditions": ["prone"]})

    @pytest.mark.parametrize("attack", ["attack foe", "trip foe", "effect foe damage=1"])
    @pytest.mark.parametrize("deed", ["stand", "taunt foe", "drop sword; hero pick-up sword"])
    def test_an_attack_counts_as_one(self, deed, attack):
        assert "cannot attack in the same turn" in self.fallen.refusal(f"hero {deed}; hero ready {attack}")

    def test_in_either_order(self):
        assert "has attacked" in duel.refusal("hero ready attack foe; hero taunt foe")
        assert "has attacked" in self.fallen.refusal("hero attack foe; hero ready stand")

    def test_a_crush_counts_as_the_turns_one(self):
        assert "1 Crushing" in held.refusal("hero crush; hero ready crush")
        assert held.mean("hero ready crush; hero trigger", lambda p: p.foe.damage) == 12.5

    def test_what_is_no_attack_can_still_be_readied(self):
        assert self.fallen.after("hero stand; hero ready move to=0,4; next; hero trigger").hero.x == 0

    def test_an_option_lifts_that(self):
        lax = self.fallen(options={"readying_counts_at_once": False})
        assert lax.success("hero stand; hero ready attack foe; next; hero trigger") == in_10(6)


@pytest.mark.parametrize("condition", ["prone", "grabbed"])
def test_what_a_condition_takes_from_a_roll_is_an_option(condition):
    arena = duel(hero={"conditions": [condition]}, options={f"{condition}_penalty": 3})
    assert arena.success("hero attack foe") == in_10(3)
    assert arena.success("hero trip foe") == contest(-3)
    assert arena.success("next; foe trip hero") == contest(3)


@pytest.mark.parametrize("action", ["attack", "sunder", "trip", "disarm"])
def test_a_weapon_may_have_its_own_reach(action):
    apart = duel(foe={"at": [4, 4], "items": [{**AXE, "hp": 9}]})
    assert apart(hero={"items": [{**SWORD, "reach": 2}]}).success(f"hero {action} foe")
    assert "reach" in apart.refusal(f"hero {action} foe")
