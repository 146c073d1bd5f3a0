"""A readied command that breaks into a move."""

import pytest

from tests.arenas import archers, every_ruleset
from tests.elemental_d6.arena import arena as elemental
from tests.elemental_d6.arena import at_least
from tests.pf1 import arena as pf1
from tests.sagas import arena as sagas
from tests.still_human import arena as still_human

PASSING = elemental(foe={"at": [0, 3]})  # row 3 touches the hero's hex at 2,3 and 3,3
TRIP, RUN = "hero ready maneuver foe spend=trip; next", "foe move to=6,3"


class TestElementalTrip:
    def test_it_stops_the_move_at_its_first_chance(self):
        spread = PASSING.spread(f"{TRIP}; {RUN}", lambda p: (p.foe.at, "prone" in p.foe))
        assert spread == {((2, 3), True): at_least(1), ((6, 3), False): 1 - at_least(1)}

    def test_the_place_can_be_chosen_or_the_chance_let_go(self):
        assert PASSING.after(f"{TRIP}; {RUN} interrupt=3,3 totals=9,1").foe.at == (3, 3)
        assert PASSING.after(f"{TRIP}; {RUN} interrupt=no").foe.at == (6, 3)
        assert "cannot interrupt the move at 5,3" in PASSING.refusal(f"{TRIP}; {RUN} interrupt=5,3")

    def test_a_table_is_asked(self):
        fight = PASSING.fight()
        fight.run(TRIP)
        prompt = fight.submit(RUN).prompt
        assert (prompt.who, prompt.options) == ("hero", ("2,3", "3,3", "no"))

    def test_the_mover_keeps_its_other_action(self):
        assert PASSING.after(f"{TRIP}; {RUN} totals=9,1; foe stand").foe.conditions == []

    def test_a_declared_move_is_stopped_too(self):
        script = "hero declare ready maneuver foe spend=trip; foe declare wait; foe declare move to=6,3"
        assert PASSING.after(f"{script}; hero resolve totals=9,1").foe.at == (2, 3)

    def test_a_move_that_only_ends_in_reach_leaves_it_to_be_triggered(self):
        assert PASSING.success(f"{TRIP}; foe move to=2,3; hero trigger") == at_least(1)

    def test_a_holder_that_is_tripped_before_its_first_step_keeps_its_hold(self):
        after = elemental(foe={"holds": ["hero"]}).after(f"{TRIP}; foe move to=8,4 totals=9,1")
        assert (after.foe.x, after.foe.holds) == (4, ["hero"])


@every_ruleset
def test_any_other_command_interrupts_only_when_told_to(ruleset):
    arena, readied = archers(ruleset)(bob={"hp": 1, "hp_now": 1}), "ann ready attack bob; next"
    assert arena.after(f"{readied}; bob move to=11,4").bob.x == 11
    stopped = arena(bob={"con": "none"} if ruleset in ("pf1", "d35") else {}).spread(
        f"{readied}; bob move to=11,4 interrupt=9,4", lambda p: (p.bob.x, "down" in p.bob)
    )
    assert set(stopped) == {(9, True), (11, False)}


@pytest.mark.parametrize(
    ("arena", "charge"),
    [
        (sagas.duel, "foe attack hero charge=true interrupt=4,4 dice=20"),
        (pf1.duel(hero={"at": [3, 4]}), "foe attack hero charge=true interrupt=4,4 dice=20"),
        (still_human.duel(hero={"at": [3, 4]}), "foe charge hero interrupt=4,4 dice=100,1"),
    ],
    ids=["sagas", "pf1", "still-human"],
)
def test_a_charger_that_is_tripped_as_it_arrives_makes_no_attack(arena, charge):
    after = arena(foe={"at": [8, 4]}).after(f"hero ready trip foe; next; {charge}")
    assert (after.foe.x, "prone" in after.foe, after.hero.damage) == (4, True, 0)
