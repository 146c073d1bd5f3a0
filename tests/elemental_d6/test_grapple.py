from fractions import Fraction

from tests.elemental_d6.arena import GRABBED, HELD, PINNED, arena, armed, at_least, bystander, earning

BACK = "foe maneuver hero"


def test_only_the_target_is_grappled_and_it_cannot_move():
    now = arena.after(GRABBED)
    assert (now.hero.conditions, now.foe.conditions, now.hero.holds) == ([], ["grappled"], ["foe"])
    assert "cannot move" in arena.refusal(f"{GRABBED}; foe move to=6,4")


def test_a_grab_needs_adjacency_and_a_free_arm_but_any_attack():
    assert arena.chance("hero maneuver foe with=gale spend=grab", lambda now: now.hero.holds) == at_least(1)
    assert "not adjacent" in arena(foe={"at": [5, 4]}).refusal("hero maneuver foe with=gale spend=grab")
    assert "no hand free" in arena(hero={"hands": 0}).refusal("hero maneuver foe spend=grab")


def test_a_hold_ends_at_once_if_the_check_fails_or_omits_maintain_and_else_with_the_turn():
    assert arena.after(f"{HELD}; {earning(0, 'maintain')}").hero.holds == []
    assert arena.after(f"{HELD}; {earning(3, 'trip')}").hero.holds == []
    assert arena.after(f"{HELD}; hero attack foe totals=1,9").hero.holds == ["foe"]
    assert arena.after(f"{HELD}; next").hero.holds == []
    kept = arena.after(f"{HELD}; {earning(2, 'maintain,trip')}; next")
    assert kept.foe.conditions == ["grappled", "prone"]


def test_move_takes_both_along_and_needs_the_hold_kept():
    now = arena.after(earning(3, "grab,move:2 to=5,6"))
    assert (now.hero.at, now.foe.at, now.hero.holds) == ((4, 6), (5, 6), ["foe"])
    assert "maintained first" in arena.refusal(f"{HELD}; hero maneuver foe spend=move")


def test_move_stops_when_either_is_blocked():
    now = arena(map={"walls": [[1, 4]]}).after(earning(6, "grab,move:4 to=0,4"))
    assert (now.hero.at, now.foe.at) == ((2, 4), (3, 4))


def test_any_other_movement_ends_the_hold_even_to_an_adjacent_hex():
    assert arena.after(f"{earning(1, 'grab')}; hero move to=3,5").hero.holds == []
    assert arena.after(earning(2, "grab,reposition to=3,5")).hero.holds == []


def test_a_pin_costs_3_waits_a_round_and_replaces_grappled():
    assert arena.after(earning(9, "grab,pin")).foe.conditions == ["grappled"]
    assert arena.chance(f"{HELD}; hero maneuver foe spend=maintain,pin", lambda now: "pinned" in now.foe) == at_least(4)
    assert arena.after(PINNED).foe.conditions == ["pinned"]


def test_hold_pin_keeps_both_and_maintain_only_the_hold():
    assert arena.after(f"{PINNED}; next; hero hold-pin; next").foe.conditions == ["pinned"]
    assert arena.after(f"{PINNED}; next; hero hold-pin; {earning(1, 'trip')}; next").hero.holds == ["foe"]
    assert arena.after(f"{PINNED}; next; {earning(1, 'maintain')}; next").foe.conditions == ["grappled"]
    assert "no upkeep" in arena.refusal(f"{HELD}; {earning(4, 'maintain,pin')}; hero hold-pin")


def test_a_pin_can_be_made_to_need_the_check_too():
    strict = arena(options={"pin_needs_check": True})
    assert strict.after(f"{PINNED}; next; hero hold-pin; next").foe.conditions == []
    assert "pinned" in strict.after(f"{PINNED}; next; hero hold-pin; {earning(1, 'maintain')}; next").foe


def test_the_pinned_can_be_neither_moved_nor_repositioned():
    kept = f"{PINNED}; next; hero hold-pin"
    assert "pinned" in arena.refusal(f"{kept}; hero maneuver foe spend=move")
    assert "pinned" in arena.refusal(f"{kept}; hero maneuver foe spend=reposition")


def test_the_pinned_can_only_try_to_escape_and_one_escape_ends_both():
    assert "pinned" in arena.refusal(f"{PINNED}; foe attack hero")
    assert "only try to escape" in arena.refusal(f"{PINNED}; {BACK} spend=trip")
    now = arena.after(f"{PINNED}; {earning(2, 'escape,trip', BACK)}")
    assert (now.foe.conditions, now.hero.conditions) == ([], ["prone"])
    assert arena(options={"escape_cost": 2}).after(f"{PINNED}; {earning(1, 'escape', BACK)}").hero.holds == ["foe"]


def test_breaking_free_is_a_move_action_of_strength_that_wins_ties():
    weak = arena(hero={"str": 1}, foe={"str": 1})
    assert weak.success(f"{PINNED}; foe break-free") == 1 - Fraction(2, 3) * Fraction(1, 3)
    assert weak(options={"ability_face": 4}).success(f"{GRABBED}; foe break-free") == Fraction(3, 4)
    now = weak.after(f"{PINNED}; foe break-free dice=5,6")
    assert (now.foe.conditions, now.foe.actions) == ([], ["standard", "swift"])


def test_a_hold_ends_when_somebody_moves_or_downs_the_holder():
    crowd = arena(other=bystander([2, 4], initiative=7), hero={"hp": 6})
    assert crowd.after(f"{GRABBED}; {earning(1, 'reposition to=3,5', 'other maneuver hero')}").foe.conditions == []
    assert crowd.after(f"{GRABBED}; other attack hero totals=9,1,6").foe.conditions == []


def test_no_upkeep_rests_on_a_readied_maneuver():
    readied = f"{PINNED}; next; hero hold-pin; {earning(1, 'trip', 'hero ready maneuver foe')}; next; hero trigger"
    assert arena.after(readied).foe.conditions == ["pinned", "prone"]


def test_a_declared_maneuver_that_omits_maintain_ends_the_hold_at_once():
    late = f"{HELD}; hero declare wait; {earning(1, 'trip', 'hero declare maneuver foe')}; next; next"
    assert "it was not maintained" in str(arena.fight().run(late)[-1])


def test_a_hold_keeps_one_arm_busy():
    assert armed.after(earning(4, "grab,grab-item")).hero.in_hand == ["staff"]
    assert armed(hero={"hands": 1}).after(earning(4, "grab,grab-item")).hero.in_hand == []


def test_maintain_is_only_for_a_hold_of_an_earlier_round():
    assert "does not hold" in arena.refusal("hero maneuver foe spend=maintain")
    assert "maintain is passed over: the hold needs no upkeep" in str(arena.fight().run(earning(2, "grab,maintain"))[0])


def test_a_hazard_that_catches_either_of_them_ends_a_move():
    pitted = arena(map={"hazards": [{"at": [5, 4], "condition": "prone"}]})
    now = pitted.after(earning(4, "grab,move:3"))
    assert (now.hero.at, now.foe.at) == ((4, 4), (5, 4))


def test_strength_is_3_dice_unless_the_sheet_says_otherwise():
    assert arena(foe={"str": 0}).success(f"{GRABBED}; foe break-free") == Fraction(2, 3) ** 3
