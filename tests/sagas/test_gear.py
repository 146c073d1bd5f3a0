"""Drawing, stowing, dropping and picking up."""

import pytest

from tests.sagas.arena import CLAWS, CLUB, KEY, KNIFE, LAMP, PIKE, duel


def carrying(*items):
    return duel(hero={"items": list(items)})


def test_drawing_and_stowing_are_move_actions():
    drawn = carrying(KEY).after("hero draw key").hero
    assert (drawn.in_hand, drawn.actions) == (["key"], ["standard", "swift"])
    stowed = carrying(CLUB).after("hero stow club").hero
    assert (stowed.in_hand, list(stowed.items), stowed.actions) == ([], ["club"], ["standard", "swift"])


def test_dropping_is_free_and_picking_up_is_a_move_action():
    dropped = carrying(CLUB).after("hero drop club")
    assert (dropped.ground, dropped.hero.actions) == ({"club": (3, 4)}, ["standard", "move", "swift"])
    taken = carrying(CLUB).after("hero drop club; next; foe pick-up club")
    assert (taken.ground, taken.foe.in_hand, taken.foe.actions) == ({}, ["club"], ["standard", "swift"])


@pytest.mark.parametrize(
    ("items", "commands", "reason"),
    [
        ([PIKE, KEY], "hero draw key", "no hand free"),
        ([CLUB], "hero draw club", "already"),
        ([{**KEY, "carried": "worn"}], "hero draw key", "worn"),
        ([CLAWS], "hero draw claws", "worn"),
        ([KEY], "hero drop key", "holding nothing"),
        ([KEY], "hero stow key", "holding nothing"),
        ([CLUB], "hero drop club; hero move to=1,4; hero pick-up club", "reach"),
        ([CLUB, LAMP, KEY], "hero drop club; hero draw key; hero pick-up club", "no hand free"),
    ],
)
def test_handling_an_item_needs_the_item_and_the_hands(items, commands, reason):
    assert reason in carrying(*items).refusal(commands)


def test_a_two_handed_weapon_is_of_no_use_until_both_hands_hold_it():
    arena = carrying({**PIKE, "hands": 0, "grip": 2}, LAMP)
    assert "2 hands" in arena.refusal("hero draw pike; hero attack foe with=pike")
    assert arena.after("hero draw pike; hero drop lamp; hero draw pike").hero.items["pike"]["hands"] == 2


def test_two_items_of_one_name_stay_apart():
    after = carrying(KNIFE)(foe={"items": [KNIFE]}).after("hero drop knife; next; foe pick-up knife")
    assert sorted(after.foe.in_hand) == ["knife", "knife-2"]
