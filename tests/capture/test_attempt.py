import pytest

from tests.capture.arena import BOW, KNIFE, MATE, SEIZE, VIAL, captured, caught, fails
from tests.support import in_20

TRY = "rogue capture mark"


def test_a_hit_and_a_failed_save_capture_without_a_wound(alley):
    assert alley.chance(TRY, captured) == alley.success(TRY) == caught()
    assert alley.spread(TRY, lambda p: (p.mark.damage, p.rogue.at, p.rogue.holds == ["mark"])) == {
        (0, (3, 2), True): caught(),
        (0, (2, 2), False): 1 - caught(),
    }


def test_it_is_a_standard_action(alley):
    veteran = alley(rogue={"bab": 11})
    assert "standard action" in veteran.refusal(f"rogue attack mark dice=1; {TRY}")
    assert "standard action" in veteran.refusal(f"{TRY} dice=1; rogue attack mark")
    # As a second attack it is at 11 + 2 - 5.
    assert veteran(options={"capture_is_an_attack": True}).success(f"rogue attack mark dice=1; {TRY}") == caught(6)


def test_whom_it_can_be_tried_on(alley):
    assert "not helpless, stunned, pinned or imperiled" in alley(mark={"hp_now": 41}).refusal(TRY)
    assert "dead" in alley(mark={"hp_now": -30}).refusal(TRY)
    assert "2 squares away" in alley(rogue={"reach": 2}, mark={"at": [4, 2]}).refusal(TRY)
    assert "already" in alley.refusal(f"{SEIZE}; next; next; {TRY}")
    assert alley(mark={"hp_now": 200, "conditions": ["stunned"]}).success(TRY) == caught(6)
    assert alley(mark={"crit_immune": True}).success(TRY) == in_20(13) * fails(3, 16)


def test_the_helpless_are_captured_without_a_roll_but_not_without_a_weapon(alley):
    asleep = alley(mark={"hp_now": 200, "conditions": ["helpless"]})
    assert captured(asleep.after(TRY))
    assert "needs a weapon" in asleep(rogue={"items": []}).refusal(TRY)


def test_a_natural_20_always_saves_and_a_natural_1_never_does(alley):
    assert alley(mark={"ref": -30}).success(f"{TRY} dice=15") == in_20(19)
    assert alley(mark={"ref": 30}).success(f"{TRY} dice=15") == in_20(1)


def test_sneak_attack_counts_when_it_normally_would(alley):
    sly = alley(rogue={"sneak": 1})
    assert sly.success(TRY) == caught()
    assert sly(mate={**MATE, "at": [4, 2]}).success(f"{TRY} dice=15,3") == fails(3, 19)


@pytest.mark.parametrize(
    ("mark", "dc"),
    [
        ({"items": []}, 20),
        ({"items": [{"id": "club", "damage": "2"}]}, 20),
        ({"items": [], "feats": ["Improved Unarmed Strike"]}, 16),
        ({"items": [{"id": "claw", "damage": "2", "tags": ["natural"]}]}, 16),
    ],
)
def test_the_unarmed_save_against_4_more(alley, mark, dc):
    assert alley(mark=mark).success(f"{TRY} dice=15") == fails(3, dc)


def test_a_ranged_weapon_must_be_adjacent_threatens_nobody_and_provokes(alley):
    archer = alley(rogue={"items": [BOW]})
    assert archer(mark={"items": []}).success(TRY) == caught(10)
    assert "away" in archer(mark={"at": [5, 2]}).refusal(TRY)
    assert archer.chance(TRY, lambda p: p.rogue.damage) == in_20(11)
    assert archer(options={"capture_shot_provokes": False}).chance(TRY, lambda p: p.rogue.damage) == 0


def test_improved_unarmed_strike_is_a_weapon(alley):
    monk = alley(rogue={"items": [], "unarmed": "4", "feats": ["Improved Unarmed Strike"]})
    assert monk.success(TRY) == caught()


def test_damage_reduction_must_be_beaten_and_lowers_the_dc(alley):
    assert "damage reduction" in alley(mark={"dr": 6}).refusal(TRY)
    assert alley(mark={"dr": 5}).success(TRY) == caught(8, 11, 17)
    assert alley(mark={"dr": 5}, options={"dr_lowers_capture_dc": False}).success(TRY) == caught()


def test_a_deadly_method_ignores_it(alley):
    tough = alley(mark={"dr": 30})
    assert tough(rogue={"items": [{**KNIFE, "deadly": True}]}).success(TRY) == caught()
    assert tough(rogue={"items": [KNIFE, VIAL]}).success(TRY) == caught(8, 10, 10)
    assert "not holding" in tough(rogue={"items": [{**VIAL, "hands": 0}]}).refusal(f"{TRY} with=vial")


def test_the_numbers_are_options(alley):
    options = {"capture_dc": 5, "capture_unarmed_bonus": 1}
    assert alley(mark={"items": []}, options=options).success(TRY) == caught(8, 12, 18)


def test_a_captor_with_no_safe_room_in_the_square_holds_from_beside(alley):
    perilous = alley(map={"hazards": [[3, 2]]})
    after = perilous.after(SEIZE)
    assert (captured(after), after.rogue.at) == (True, (2, 2))
    assert perilous(options={"hazards_end_capture": False}).after(SEIZE).rogue.at == (3, 2)
    assert "hazard" in alley(map={"hazards": [[2, 2], [3, 2]]}).refusal(TRY)


def test_a_big_captor_keeps_clear_of_walls(alley):
    giant = alley(rogue={"size": "large", "at": [1, 2]}, map={"walls": [[4, 2]]})
    assert giant.after(SEIZE).rogue.at == (2, 2)


def test_it_needs_no_map(alley):
    assert alley(rogue={"at": None}, mark={"at": None}, map=None).success(TRY) == caught()


@pytest.mark.parametrize(
    ("mark", "options", "faces"),
    [
        ({"int": 3}, {}, 0),
        ({"int": 2}, {}, 9),
        ({"int": 1, "wis": 14}, {}, 7),
        ({"int": "none"}, {}, 20),
        ({"int": 3}, {"animal_intelligence": 3, "danger_dc": 15}, 14),
    ],
)
def test_who_fails_to_see_the_danger(alley, mark, options, faces):
    assert alley(mark=mark, options=options).chance(SEIZE, lambda p: "oblivious" in p.mark) == in_20(faces)


def test_the_oblivious_cannot_obey_and_are_so_only_while_captured(alley):
    zombie = alley(mark={"int": "none"})
    assert "oblivious" in zombie.refusal(f"{SEIZE}; next; mark obey")
    assert "oblivious" not in zombie.after(f"{SEIZE}; rogue release mark").mark
    assert "oblivious" not in zombie.after(f"{TRY} dice=1").mark


def test_a_second_captor_gives_an_animal_another_check_only_if_it_needs_one(alley):
    beast, second = alley(mark={"int": 2}, mate=MATE), "next; mate capture mark dice=15,1"
    assert beast.chance(f"{SEIZE},1; {second}", lambda p: "oblivious" in p.mark) == in_20(9)
    assert beast.chance(f"{SEIZE},20; {second}", lambda p: "oblivious" in p.mark) == 0
