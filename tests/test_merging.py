"""Odds that merge attacks of opportunity agree with running the rule down every branch."""

from collections import defaultdict
from fractions import Fraction
from functools import partial

import pytest

from tests.support import Arena, in_20
from tussle import BadInput
from tussle.core.forking import ForkingTable
from tussle.core.grammar import parse_line
from tussle.core.performing import perform
from tussle.fight.exact import Budget, TooMany, exact_odds, opening
from tussle.fight.views import state_view
from tussle.files.encounters import load_scene


def fighter(side, at, initiative, damage="1d2", **sheet):
    sword = {"id": "sword", "hands": 1, "damage": damage}
    return {"side": side, "at": at, "initiative": initiative, "hp": 30, "bab": 4, "items": [sword], **sheet}


def surrounded(ruleset, damage="1d2", hp=3):
    foes = {"east": [6, 4], "north": [5, 3], "south": [4, 5]}
    hero = fighter("blue", [5, 4], 20, hp=hp)
    return Arena(ruleset, {"hero": hero} | {name: fighter("red", at, 5, damage) for name, at in foes.items()})


def down_every_branch(arena, text):
    """The chance of each final state, and of success."""
    scene = load_scene(arena.encounter)
    ((start, _),) = opening(scene)
    table, outcomes, success = ForkingTable(scene, start), defaultdict(Fraction), Fraction(0)
    for chance in table.branches(start, partial(perform, table, parse_line(text, scene))):
        outcomes[repr(state_view(table, 1))] += chance
        success += chance * (table.succeeded is not False)
    return outcomes, success


SCYTHE = {"id": "scythe", "hands": 1, "damage": "2d4"}
WOLF = {"items": [{"id": "bite", "damage": "1", "tags": ["natural"], "trip": True, "grab": True}]}


@pytest.mark.parametrize(
    ("arena", "command"),
    [
        (surrounded("pf1"), "hero move to=1,4"),
        (surrounded("pf1")(south=None), "hero drag east"),
        (surrounded("pf1")(south=None), "hero overrun east"),
        (surrounded("pf1")(east=WOLF), "hero disarm north"),
        (surrounded("pf1")(east=WOLF), "hero trip east"),
        (surrounded("pf1")(east={"reactions": {"counter": "trip"}}), "hero bull-rush east"),
        (surrounded("pf1", hp=30)(north=None, south=None), "hero trip east bonus=1d2"),
        (surrounded("d35", "1")(south=None, east={"hp": 1}), "hero bull-rush east"),
        (surrounded("d35"), "hero grapple east"),
        (surrounded("d35")(south=None, map={"hazards": [{"at": [[3, 4]], "damage": "1d2"}]}), "hero move to=3,4"),
        (surrounded("sagas"), "hero shove east"),
        (surrounded("sagas")(hero={"items": [SCYTHE]}, east={"hp": 7, "threshold": 6}), "hero attack east"),
        (surrounded("pf1")(hero={"items": [SCYTHE | {"threat": 18}]}, east={"hp": 2}), "hero attack east"),
        (surrounded("d35")(hero={"bab": 6}, east={"hp": 2}), "hero full-attack east"),
        (surrounded("d35", "1d3-1")(hero={"dr": 1}), "hero disarm east"),
    ],
)
def test_the_outcomes_and_the_menu_are_exact(arena, command):
    expected, success = down_every_branch(arena, command)
    found = defaultdict(Fraction)
    for outcome in arena.odds(command).outcomes:
        found[repr(outcome.state)] += outcome.probability
    assert found == expected
    assert arena.success(command) == success
    assert all(offer.chance == success for offer in arena.fight().actions() if offer.command == command)


def test_three_attacks_of_opportunity_take_little_work():
    arena, budget = surrounded("pf1", "2d6", hp=200), Budget(10_000)
    scene = load_scene(arena.encounter)
    odds = exact_odds(scene, opening(scene), "hero move to=1,4", budget)
    # +4 against AC 10 hits on a 6 for 7 on average, and a natural 20 that is confirmed doubles that.
    each = (in_20(15) + in_20(1) * in_20(15)) * 7
    assert odds.mean(lambda state: 200 - state["combatants"]["hero"]["hp"]) == 3 * each


@pytest.mark.parametrize("ruleset", ["pf1", "d35"])
def test_the_menu_gives_the_chance_that_a_bull_rush_moves_its_target(ruleset):
    crowded = surrounded(ruleset, hp=30)(north={"at": [7, 4]}, south=None)
    offer = next(one for one in crowded.fight().actions("east") if one.command == "hero bull-rush east")
    assert (offer.chance, offer.assuming) == (crowded.chance(offer.command, lambda after: after.east.x > 6), "")


def test_what_is_far_too_big_is_refused_long_before_its_budget_is_spent():
    crowd = {f"foe{number}": fighter("red", [number, 0], 5) for number in range(14)}
    scene, budget = load_scene(surrounded("pf1")(**crowd).encounter), Budget(30_000)
    blast = f"hero effect {','.join(crowd)} damage=8d6 save=reflex dc=12 on-save=halves"
    with pytest.raises(TooMany) as refused:
        exact_odds(scene, opening(scene), blast, budget)
    assert isinstance(refused.value, BadInput)
    assert budget.spent < 30_000 / 4
