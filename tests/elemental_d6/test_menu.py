"""Every action and purchase can be had from the menu, with nothing typed."""

import pytest

from tests.elemental_d6.arena import GRABBED, HELD, PINNED, STAFF, arena, armed, earning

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
        ("", "hero", ["trip"], "pull impact:6"),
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
