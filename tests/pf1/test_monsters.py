"""Grab, constrict, trip, push and pull. The monster's bite hits on a 7, for 5."""

from tests.pf1.arena import CLUB, ROUND, duel, other
from tests.srd.sums import rolls, sums

BITE = "hero attack foe dice=10"


def monster(sheet=None, **abilities):
    bite = {"id": "bite", "damage_total": "5", "tags": ["natural"], **abilities}
    return duel(hero={"items": [bite], **(sheet or {})}, foe={"items": [CLUB]})


def test_grab_is_free_has_a_bonus_and_provokes_nothing():
    assert sums(monster(grab=True), BITE, index=-1) == (9, 15)
    assert sums(monster(grab=True), "hero grapple foe counter=no") == (9, 15)
    assert rolls(monster(grab=True), "hero grapple foe")[0]["who"] == "foe"  # only the check after a hit is excused
    after = monster(grab=True).after(f"{BITE},6")
    assert (after.hero.holds, after.hero.damage, after.foe.damage) == (["foe"], 0, 5)
    assert not monster(grab=True).after(f"{BITE} grab=false").hero.holds


def test_tags_say_the_same_as_the_fields():
    assert monster(tags=["natural", "grab"]).after(f"{BITE},20").hero.holds == ["foe"]
    assert "prone" in monster(tags=["natural", "trip"]).after(f"{BITE},20").foe
    assert "prone" not in monster(tags=["trip"], hands=1).after(BITE).foe


def test_grab_is_counted_once_in_printed_totals_and_never_in_an_escape():
    printed = monster({"cmb": 9, "cmb_by": {"grapple": 13}}, grab=True)
    grapple = "hero grapple foe counter=no"
    assert sums(printed, grapple)[0] == sums(monster({"cmb": 9}, grab=True), grapple)[0] == 13
    assert sums(printed(foe={"holds": ["hero"]}), "hero escape")[0] == 9


def test_the_size_limit_of_grab():
    assert not monster(grab=True)(foe={"size": "large"}).after(BITE).hero.holds
    assert monster({"grab_size": "large"}, grab=True)(foe={"size": "large"}).after(f"{BITE},20").hero.holds


def test_holding_with_a_limb_alone():
    grab = f"{BITE},20 limb-only=true"
    assert sums(monster(grab=True), grab, index=-1)[0] == -11
    after = monster(grab=True).after(grab)
    assert (after.hero.conditions, after.foe.conditions) == ([], ["grappled"])
    assert sums(monster(grab=True), f"{grab}; {ROUND}; hero maintain")[0] == -6


def test_later_rounds_deal_the_grabbing_weapons_damage_and_constrict():
    snake, grab = monster({"constrict": "2"}, grab=True), f"{BITE},20; {ROUND}"
    assert snake.after(grab).foe.damage == 7
    for then in ("pin", "damage"):
        assert snake.after(f"{grab}; hero maintain then={then} dice=10").foe.damage == 14
    stacking = snake(options={"grab_damage_stacks": True})
    assert stacking.after(f"{grab}; hero maintain then=damage dice=10").foe.damage == 19


def test_a_grab_on_an_attack_of_opportunity_foils_a_grapple():
    after = monster(grab=True).after("next; foe grapple hero dice=10,20")
    assert (after.hero.holds, after.foe.holds) == (["foe"], [])


def test_trip_never_backfires():
    assert "prone" in monster(trip=True).after(f"{BITE},10").foe
    assert "prone" not in monster(trip=True)(foe={"bab": 20}).after(f"{BITE},2").hero


def test_push_goes_a_set_distance_and_stops_at_a_creature():
    assert monster(push=2).after(f"{BITE},10").foe.x == 8
    assert monster(push=2)(third=other(8, 4)).after(f"{BITE},20").foe.x == 7
    assert monster(push=2)(foe={"size": "large"}).after(BITE).foe.x == 6


def test_pull():
    assert monster({"reach": 3}, pull=1)(foe={"at": [8, 4]}).after(f"{BITE},10").foe.x == 7
    assert len(rolls(monster(pull=1), BITE)) == len(rolls(monster(), BITE))


def test_who_is_not_tripped_or_pushed():
    for foe in ({"immune": ["trip"]}, {"flying": True}, {"size": "huge"}):
        assert not monster(trip=True)(foe=foe).chance(BITE, lambda it: "prone" in it.foe)
    assert "prone" not in monster(trip=True).after(f"{BITE} trip=false").foe
    assert monster(push=2).after(f"{BITE} push=false").foe.x == 6
    assert monster(push=2).after(f"{BITE},2").foe.x == 6


def test_a_pull_ends_adjacent_and_only_a_weapon_that_has_it_pulls():
    assert monster({"reach": 3}, pull=3)(foe={"at": [8, 4]}).after(f"{BITE},10").foe.x == 6
    assert monster({"reach": 3})(foe={"at": [8, 4]}).after(BITE).foe.x == 8
