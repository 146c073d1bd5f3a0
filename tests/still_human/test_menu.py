"""Every maneuver can be had from the menu, with nothing typed."""

import pytest

from tests.still_human.arena import SHIELD, SWORD, duel, held, stowed


@pytest.mark.parametrize(
    ("arena", "script", "actions"),
    [
        (duel(foe={"items": [{**SWORD, "hp": 3}]}), "", "attack sunder grab trip disarm push sweep taunt sheathe drop"),
        (duel(foe={"at": [6, 4]}), "", "move charge jump-attack"),
        (held, "", "crush choke release"),
        (held, "next", "break-free"),
        (duel(hero={"items": [SWORD, stowed(SHIELD)], "conditions": "prone"}), "", "equip stand"),
        (duel(hero={"items": [SWORD, SHIELD, {"id": "lamp"}]}), "hero drop sword", "stow pick-up draw"),
    ],
)
def test_the_menu_offers_each_maneuver(arena, script, actions):
    fight = arena.fight()
    fight.run(script)
    assert set(actions.split()) <= {offer.action for offer in fight.actions() if offer.legal}
