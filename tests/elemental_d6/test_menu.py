"""Every action and purchase can be had from the menu, with nothing typed."""

import pytest

from tests.elemental_d6.arena import GRABBED, HELD, PINNED, STAFF, arena, armed, earning
from tussle import Refused

SMITH = arena(hero={"items": [{**STAFF, "hp_now": 1, "profession": "smith"}], "professions": "smith"})


@pytest.mark.parametrize(
    ("place", "script", "commands"),
    [
        (arena, "", ["hero attack foe", "hero maneuver foe with=gale", "hero move", "hero declare"]),
        (arena(foe={"at": [7, 4]}), "", ["hero maneuver foe with=gale"]),
        (arena, "hero declare wait", ["hero resolve"]),
        (arena, PINNED, ["foe maneuver hero", "foe break-free hero"]),
        (arena, f"{PINNED}; next", ["hero hold-pin foe", "hero release foe"]),
        (arena, f"{earning(4, 'trip,root with=gale')}; next", ["foe stand", "foe unroot"]),
        (SMITH, "set foe hp=0", ["hero repair"]),
    ],
)
def test_the_menu_offers_each_action(place, script, commands):
    fight = place.fight()
    fight.run(script)
    assert set(commands) <= {offer.command for offer in fight.actions() if offer.legal}


@pytest.mark.parametrize(
    ("script", "who", "bought", "offered"),
    [
        ("", "hero", [], "trip reposition:8 grab knock-down knock-away:8 grab-item sunder root"),
        ("set foe at=6,4", "hero", ["trip"], "pull impact:6"),
        ("", "hero", ["grab"], "move:8"),
        (HELD, "hero", [], "maintain"),
        (HELD, "hero", ["maintain"], "pin move:1"),
        (GRABBED, "foe", [], "escape"),
    ],
)
def test_the_menu_of_points_offers_each_purchase(script, who, bought, offered):
    fight = armed.fight()
    fight.run(script)
    fight.submit(f"{who} maneuver with=gale totals=22,10")
    for purchase in bought:
        fight.answer(purchase)
    assert set(offered.split()) <= set(fight.prompt.options)


def test_the_menu_of_points_stops_where_a_purchase_does():
    fight = arena.fight()
    fight.submit("hero maneuver foe totals=30,10")
    prompt = fight.answer("trip").prompt
    assert {"impact:7", "reposition:9"}.isdisjoint(prompt.options)
    assert prompt.labels["impact:1"] == "1 of 19 points. Deal 1d6 for each, of the attack's type"
    assert prompt.labels["impact:2"] == "2 of 19 points"
    fight.answer("impact:5")
    with pytest.raises(Refused, match="stops at 6"):
        fight.answer("impact:2")


def test_a_table_is_offered_the_hexes_that_it_has_paid_for():
    prompt = arena.fight().submit(earning(1, "reposition")).prompt
    assert set(prompt.options) == {"5,4", "3,3", "4,3", "3,5", "4,5"}
