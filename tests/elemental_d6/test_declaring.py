import pytest

from tests.elemental_d6.arena import GRABBED, HELD, PINNED, arena, at_least, bystander, earning
from tussle import BadInput


def declared(who, points, spend, target):
    return earning(points, spend, f"{who} declare maneuver {target}")


def test_declared_actions_resolve_segment_by_segment_in_initiative_order():
    script = "foe declare move to=6,4; foe declare move to=8,4; hero declare move to=2,4; hero declare move to=0,4"
    report = arena.fight().run(f"{script}; hero resolve")[-1]
    moves = [(event["who"], event["to"][0]) for event in report.events if event["type"] == "moved"]
    assert moves == [("hero", 2), ("foe", 6), ("hero", 0), ("foe", 8)]
    now = arena.after(f"{script}; hero resolve")
    assert (now.round, now.turn, now.foe.actions) == (2, "hero", ["standard", "move", "swift"])


@pytest.mark.parametrize("trip", ["hero maneuver foe spend=trip", "hero declare maneuver foe spend=trip"])
def test_a_trip_cancels_a_declared_move(trip):
    script = f"foe declare move to=8,4; {trip}; next; next"
    assert arena.spread(script, lambda now: now.foe.x) == {4: at_least(1), 8: 1 - at_least(1)}


def test_a_trip_cancels_only_what_is_left():
    trip = declared("hero", 1, "trip with=gale", "foe")
    script = f"foe declare move to=6,4; foe declare move to=9,4; hero declare wait; {trip}"
    assert arena.after(f"{script}; hero resolve").foe.x == 6


def test_a_move_of_a_later_segment_goes_ahead_for_one_who_stands_up():
    script = f"foe declare stand; foe declare move to=8,4; {earning(1, 'trip')}; next; next"
    now = arena.after(script)
    assert (now.foe.x, now.foe.conditions) == (8, [])
    assert arena(options={"trip_cancels_later_moves": True}).after(script).foe.x == 4


def test_an_action_that_has_become_illegal_is_lost():
    script = "hero declare move to=0,4; foe declare attack hero; hero resolve"
    assert "That is lost: hero is 4 hexes away" in str(arena.fight().run(script)[-1])


def test_those_who_declare_nothing_take_their_turn_in_the_first_segment():
    crowd = arena(other=bystander([3, 3]))
    script = "hero declare wait; hero declare move to=0,4; other declare move to=3,0; hero resolve"
    now = crowd.after(script)
    assert (now.turn, now.hero.x, now.other.y) == ("foe", 3, 3)
    now = crowd.after(f"{script}; next; next")
    assert (now.round, now.hero.x, now.other.y) == (2, 0, 0)


def test_a_hold_waits_for_upkeep_that_is_declared_for_a_later_segment():
    late = f"{HELD}; hero declare wait; hero declare wait"
    assert arena.after(f"{late}; {declared('hero', 1, 'maintain', 'foe')}; next; next").hero.holds == ["foe"]
    assert arena.after(f"{late}; next; next").hero.holds == []


def test_a_declared_grab_needs_no_upkeep_until_the_next_round():
    now = arena.after(f"foe declare wait; {declared('foe', 1, 'grab', 'hero')}; next; next")
    assert (now.round, now.foe.holds) == (2, ["hero"])


def test_typed_dice_carry_into_the_declared_actions():
    assert arena.after("hero declare attack foe; next totals=9,1,6").foe.damage == 6


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("hero move to=2,4; foe declare wait", "phase is over"),
        ("next; foe declare wait", "phase is over"),
        ("foe declare attack hero; foe declare maneuver hero", "declared too much"),
        ("foe declare stand; foe declare stand; foe declare stand", "declared too much"),
        ("foe declare wait; foe declare wait; foe declare wait; foe declare wait", "all 3 segments"),
        ("hero declare attack foe; hero move to=2,4", "has declared its actions"),
        ("hero resolve", "declared nothing"),
    ],
)
def test_what_cannot_be_declared_is_refused(script, reason):
    assert reason in arena.refusal(script)


@pytest.mark.parametrize("command", ["move", "attack", "next", "declare wait", "atack foe", "attack foe dice=7"])
def test_a_declaration_must_be_a_whole_command(command):
    with pytest.raises(BadInput):
        arena.fight().run(f"hero declare {command}; next")


def test_strict_declare_refuses_what_was_not_declared():
    strict = arena(options={"strict_declare": True})
    assert "declared first" in strict.refusal("hero attack foe")
    assert strict.chance("hero declare attack foe; next", lambda now: now.foe.damage) == at_least(0)


@pytest.mark.parametrize(
    ("script", "who", "more"),
    [
        ("", "hero", []),
        (f"{GRABBED}; next", "foe", ["break-free hero"]),
        (HELD, "hero", []),
        (f"{PINNED}; next", "hero", ["hold-pin foe"]),
        (f"{earning(4, 'trip,root with=gale')}; next; next", "foe", ["stand", "unroot"]),
    ],
)
def test_a_table_is_offered_the_declarations_that_fit(script, who, more):
    fight, enemy = arena.fight(), "foe" if who == "hero" else "hero"
    fight.run(script)
    deeds = dict.fromkeys(option.partition(" with=")[0] for option in fight.submit(f"{who} declare").prompt.options)
    assert list(deeds) == [f"maneuver {enemy}", f"attack {enemy}", *more, "wait"]


def test_the_log_names_each_declarations_segment():
    assert "declares for segment 2: attack foe" in str(
        arena.fight().run("hero declare wait; hero declare attack foe")[1]
    )
