"""Every action of the add-on can be had from the menu, with nothing typed."""

import pytest

from tests.capture.arena import MARKS_TURN, NEXT_ROUND


@pytest.mark.parametrize(
    ("script", "costs"),
    [
        ("", {"capture": "a standard action", "deathblow": "a full-round action"}),
        ("rogue disarm mark counter=no dice=20,1", {"capture": "a move action"}),
        (MARKS_TURN, {"obey": "what is left of your turn's actions"}),
        (NEXT_ROUND, {"maintain-capture": "a standard action", "coup-de-grace": "a standard action"}),
        (NEXT_ROUND, {"release": "a free action"}),
    ],
)
def test_the_menu_offers_each_action_at_its_cost(alley, script, costs):
    fight = alley.fight()
    fight.run(script)
    assert costs.items() <= {offer.action: offer.cost for offer in fight.actions() if offer.legal}.items()


def test_a_table_can_give_an_order_and_is_asked_whether_to_strike(alley):
    fight = alley.fight()
    fight.run(MARKS_TURN)
    assert all("ordered" in form["keys"] for form in fight.setup["actions"].values())
    prompt = fight.submit("mark drop club").prompt
    assert (prompt.who, prompt.key) == ("rogue", "strike")
