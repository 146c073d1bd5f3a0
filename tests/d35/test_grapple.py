from fractions import Fraction

import pytest

from tests.srd.arena import BOW, KNIFE, alert, duel, friend, other, wins
from tests.srd.sums import by_formula, offers
from tests.support import in_20
from tussle import BadInput, Refused

TOUCH = in_20(16)
GRAB, PIN = "hero grapple foe dice=10,20,1,2", "hero pin foe dice=20,1"
held = duel(hero={"holds": ["foe"]})
pinned = held(foe={"conditions": ["pinned"]})


def test_a_touch_then_opposed_checks():
    assert duel.success("hero grapple foe") == TOUCH * wins(4) == TOUCH * Fraction(280, 400)


def test_a_hold_hurts_and_moves_in():
    it = duel.after(GRAB)
    assert (it.hero.holds, it.foe.holds, it.hero.at, it.foe.nonlethal) == (["foe"], [], (4, 4), 4)
    assert it.hero.conditions == it.foe.conditions == ["grappled"]


def test_damage_from_the_attack_of_opportunity_spoils_it():
    assert alert.success("hero grapple foe") == in_20(7) * TOUCH * wins(4)
    assert alert(hero={"dr": 20}).success("hero grapple foe") == TOUCH * wins(4)
    assert alert(hero={"feats": ["Improved Grapple"]}).success("hero grapple foe") == TOUCH * wins(8)


@pytest.mark.parametrize(
    ("foe", "edge"),
    [
        ({"size": "large"}, 0),
        ({"size": "tiny", "bab": 0, "str": 3}, 19),
        ({"grapple": 9, "feats": ["Improved Grapple"]}, -2),
        ({"conditions": ["shaken"]}, 6),
    ],
)
def test_the_grapple_bonus(foe, edge):
    assert held(foe=foe).success("hero pin foe") == wins(edge)


def test_two_sizes_larger_cannot_be_held():
    assert duel(foe={"size": "huge"}).success("hero grapple foe") == 0


def test_moving_in_provokes_from_others():
    assert duel(thug=other(2, 4)).chance(GRAB, lambda it: it.hero.damage) == in_20(14)  # no Dexterity bonus


def test_it_lets_go_if_it_cannot_move_in():
    it = duel(foe={"at": [4, 5]}, map={"walls": [[4, 4]]}).after("hero grapple foe dice=19,20,1,2")
    assert (it.hero.holds, it.hero.at, it.foe.nonlethal) == ([], (3, 4), 4)


def test_joining_takes_only_the_opposed_check():
    assert alert(ally=friend(5, 4, holds=["foe"])).success("hero grapple foe") == wins(4)


def test_at_most_four_grapple_one():
    crowd = duel(big=friend(5, 4, size="large", holds=["foe"]), one=friend(4, 3, holds=["foe"]))
    assert crowd.success("hero grapple foe") == wins(4)
    assert "too many" in crowd(two=friend(4, 5, size="small", holds=["foe"])).refusal("hero grapple foe")


def test_attacks_in_a_grapple():
    assert held(hero={"items": [KNIFE]}).success("hero attack foe") == in_20(9)
    assert "not a light" in held.refusal("hero attack foe with=sword")
    assert "only those" in held(thug=other(2, 4)).refusal("hero attack thug")
    assert "cannot move" in held.refusal("hero move to=0,4")


def test_outsiders_find_a_grappler_off_guard_and_a_pinned_one_more_so():
    ally = friend(4, 3)
    assert held(ally=ally).success("next; next; ally attack foe") == in_20(11)
    assert pinned(ally=ally).success("next; next; ally attack foe") == in_20(15)
    assert pinned.success("hero attack foe") == in_20(11)
    assert pinned(options={"pin_zeroes_dexterity": True}).success("hero attack foe") == in_20(16)


def test_a_shot_may_meet_either_grappler():
    sniped = held(ally=friend(4, 1, items=[BOW], feats=["Precise Shot"], initiative=30))
    assert sniped.chance("ally attack foe", lambda it: it.foe.damage) == in_20(12) / 2
    assert sniped.chance("ally attack foe", lambda it: it.hero.damage) == in_20(15) / 2


def test_later_attacks_lower_the_check():
    assert duel(hero={"bab": 6}).success(f"{GRAB}; hero pin foe") == wins(0)


def test_a_pin_lasts_one_round():
    assert "pinned" in held.after(f"{PIN}; next").foe
    assert held.after(f"{PIN}; next; next").foe.conditions == ["grappled"]
    lingering = held(options={"pin_lingers": True})
    assert "pinned" in lingering.after(f"{PIN}; next; next").foe
    assert "pinned" not in lingering.after(f"{PIN}; next; next; next").foe
    assert "pinned" in lingering.after(f"{PIN}; next; next; {PIN}; next").foe


def test_the_one_held_may_pin_and_the_grapple_goes_on():
    it = held.after("next; foe pin hero dice=20,1")
    assert ("pinned" in it.hero, it.hero.holds) == (True, ["foe"])
    it = held.after("next; foe pin hero dice=20,1; foe release hero")
    assert it.hero.conditions == it.foe.conditions == []


def test_what_a_pin_forbids():
    assert "pinned" in pinned.refusal("next; foe attack hero")
    assert "cannot use a weapon" in pinned(hero={"items": [KNIFE]}).refusal("hero attack foe with=knife")
    assert "pinning" in pinned.refusal("hero escape")


def test_an_escape_ends_a_pin_first():
    assert pinned.after("next; foe escape dice=20,1").foe.conditions == ["grappled"]


def test_an_escape_parts_them_and_leaves_other_conditions():
    it = duel(foe={"conditions": ["prone"]}).after(f"{GRAB}; next; foe escape to=5,4 dice=20,1")
    assert (it.hero.at, it.foe.at, it.hero.conditions, it.foe.conditions) == ((4, 4), (5, 4), [], ["prone"])


def test_escape_artist():
    assert held.success("next; foe escape") == wins(-4)
    assert held.success("next; foe escape with=escape-artist") == wins(-5)
    assert held(foe={"skills": {"escape-artist": 10}}).success("next; foe escape with=escape-artist") == wins(3)
    assert held.success("next; foe escape hold-on=false") == 1


def test_one_roll_must_beat_every_grappler():
    both = held(ally=friend(5, 4, holds=["foe"], bab=4))  # +3 against +7 and +5, and ties lose
    expected = sum(in_20(max(die - 5, 0)) * in_20(max(die - 3, 0)) for die in range(1, 21)) / 20
    assert both.success("next; foe escape") == expected


def test_only_a_pinner_can_simply_let_go():
    assert "must pin it or escape" in held.refusal("hero release foe")
    assert not held(options={"holder_may_release": True}).after("hero release foe").hero.holds
    it = duel(hero={"bab": 6}).after(f"{GRAB}; {PIN}; hero release foe")
    assert (it.hero.at != it.foe.at, it.foe.conditions) == (True, [])


def test_a_holder_that_is_knocked_out_lets_go():
    it = held(hero={"hp_now": 1}).after("next; foe damage hero dice=20,1,3")
    assert ("down" in it.hero, "grappled" in it.hero, it.foe.conditions) == (True, False, [])


def test_damage():
    assert held.after("hero damage foe dice=20,1,3").foe.nonlethal == 5
    assert held.success("hero damage foe nonlethal=false") == wins(0)
    assert held(hero={"monk": True}).chance("hero damage foe", lambda it: it.foe.damage) == wins(4)


def test_moving_the_grapple():
    it = held.after("hero move-grapple to=0,4 dice=20,1")
    assert (it.hero.at, it.foe.at) == ((0, 4), (1, 4))
    assert held.success("next; foe move-grapple to=4,2") == wins(-4)
    assert pinned.success("hero move-grapple to=0,4") == wins(8)
    assert "at most 3" in held.refusal("hero move-grapple to=3,0")
    assert "wall" in held(map={"walls": [[4, 3]]}).refusal("hero move-grapple to=3,2")


def test_breaking_a_pin():
    rescue = pinned(thug=other(2, 4, holds=["hero"]))
    assert rescue.success("next; next; thug break-pin hero") == wins(-4)
    assert rescue.after("next; next; thug break-pin hero dice=20,1").foe.conditions == ["grappled"]


def test_using_the_opponents_weapon():
    armed = held(foe={"items": [{**KNIFE, "attack_total": 30}]})
    assert armed.success("hero use-weapon foe") == wins(4) * in_20(9)
    foe = armed.after("hero use-weapon foe dice=20,1,15").foe
    assert (foe.damage, foe.in_hand) == (3, ["knife"])
    assert "no light weapon" in held.refusal("hero use-weapon foe")


def test_drawing_a_light_weapon():
    belted = held(hero={"items": [{**KNIFE, "hands": 0}, {"id": "axe", "damage": "1d8"}]})
    assert belted.chance("hero draw knife", lambda it: it.hero.in_hand) == wins(4)
    assert "not a light weapon" in belted.refusal("hero draw axe")


def test_without_a_map():
    nowhere = duel(map=None, hero={"at": None}, foe={"at": None})
    assert nowhere.success(f"{GRAB}; next; foe escape") == wins(-4)
    assert nowhere.success("hero bull-rush foe") == wins(1)
    assert nowhere.success("hero overrun foe") == wins(0)


def test_the_formula_ignores_a_printed_total():
    fields = {"bab": 3, "str": 14, "size": "huge", "feats": ["Improved Grapple"], "grapple": 1}
    assert by_formula("d35", "grapple", fields) == 3 + 2 + 8 + 4


def test_one_size_larger_can_be_held_from_the_nearest_part_of_its_space():
    ogre = duel(hero={"at": [6, 5]}, foe={"size": "large"})
    it = ogre.after(GRAB)
    assert (it.hero.holds, it.hero.at) == (["foe"], (5, 5))


@pytest.mark.parametrize(
    ("foe", "sizes", "fits"),
    [
        ("medium", ["small", "small", "large"], True),  # with the hero: 1 + ½ + ½ + 2
        ("medium", ["huge"], False),  # 1 + 4
        ("large", ["large", "large", "large", "medium"], True),  # ½ + 3 + ½
    ],
)
def test_grapplers_count_by_size(foe, sizes, fits):
    crowd = {f"ally{n}": friend(0, 0, at=None, size=size, holds=["foe"]) for n, size in enumerate(sizes)}
    assert bool(offers(duel(map=None, hero={"at": None}, foe={"at": None, "size": foe}, **crowd), "grapple")) == fits


def test_a_bad_way_out_is_refused_before_anybody_is_asked():
    with pytest.raises(Refused, match="9,8 is not an open space"):
        held.fight().submit("hero escape to=9,8")


def test_whoever_is_left_in_anothers_space_steps_clear_unless_it_is_down():
    it = duel(hero={"hp_now": 1}).after(f"{GRAB}; next; foe damage hero dice=20,1,3")
    assert it.hero.at == it.foe.at == (4, 4)


def test_a_pinner_that_lets_go_steps_to_the_nearest_open_space():
    it = duel(hero={"bab": 6}).after(f"{GRAB}; {PIN}; hero release foe")
    assert abs(it.hero.x - it.foe.x) + abs(it.hero.y - it.foe.y) == 1


def test_being_parted_ends_it():
    fight = held.fight()
    fight.run("set foe at=5,4")
    assert not fight.state["holds"]


def test_a_shot_meets_the_grappler_whose_number_is_rolled():
    sniped = held(ally=friend(4, 1, items=[BOW], initiative=30))
    hits = [sniped.after(f"ally attack foe dice={face},19") for face in (1, 2)]
    assert [(it.foe.damage, it.hero.damage) for it in hits] == [(4, 0), (0, 4)]


def test_drawing_is_opposed_by_the_weakest():
    belted = held(hero={"items": [{**KNIFE, "hands": 0}]}, thug=other(2, 4, bab=9, holds=["hero"]))
    assert belted.success("hero draw knife") == wins(4)


def test_a_grapple_moves_along_a_column_too_but_not_with_somebody_immobilized():
    it = held(foe={"at": [4, 5]}).after("hero move-grapple to=3,2 dice=20,1")
    assert (it.hero.at, it.foe.at) == ((3, 2), (4, 3))
    assert "foe is immobilized" in held(foe={"conditions": ["immobilized"]}).refusal("hero move-grapple to=3,2")


def test_a_pin_ends_when_the_pinner_cannot_act():
    assert "pinned" not in pinned.after("hero effect hero condition=stunned").foe


def test_there_is_no_pin_without_a_grapple():
    with pytest.raises(BadInput, match="not grappling"):
        duel.fight().run("set hero holds=foe with=pin")
