import pytest

from tests.support import Arena
from tussle import BadInput, lab
from tussle.files.encounters import examples, load_scene
from tussle.lab.sampling import Roller
from tussle.lab.study import Study

IDLE = {"hp": 30, "side": "them", "tactic": ["stand"], "reactions": {"counter": "no"}}
field = Arena(
    "sagas",
    {
        "hero": {"hp": 30, "at": [1, 4], "bab": 30, "items": [{"id": "bow", "hands": 2, "damage": "1", "range": 20}]},
        "near": {**IDLE, "at": [4, 4]},
        "hurt": {**IDLE, "at": [6, 2], "hp_now": 9, "conditions": ["prone"]},
        "far": {**IDLE, "at": [12, 4]},
    },
)


def first_turn(arena, *tactic):
    study = Study(arena(hero={"tactic": list(tactic)}).encounter)
    table = Roller(study, "1")
    while table.state.turn in ("", "hero"):
        table.step()
    return table


@pytest.mark.parametrize(
    ("line", "struck"),
    [
        ("attack", ["near"]),
        ("attack farthest", ["far"]),
        ("attack weakest", ["hurt"]),
        ("attack far", ["far"]),
        ("attack prone", ["hurt"]),
        ("attack !prone if=self:armed", ["near"]),
        ("attack if=target:prone", []),
        ("attack hurt if=target:hp<=9,!self:prone", ["hurt"]),
        ("attack hurt if = target:hp < 9", []),
        ("attack if=self:track>0", []),
    ],
)
def test_selectors_and_guards(line, struck):
    table = first_turn(field, f"{line} dice=10")
    assert [
        name for name, was, now in zip(table.creatures, table.study.start.hp, table.state.hp, strict=True) if now < was
    ] == struck


def test_the_nearest_enemy_is_one_that_is_standing():
    assert first_turn(field(near={"hp_now": 0}), "attack dice=10").state.hp == (30, 0, 8, 30)


def test_approach_goes_round_walls_stops_in_reach_and_moves_twice_if_it_must():
    unarmed = field(hero={"items": []})
    assert first_turn(unarmed, "approach").creatures["hero"].at == (3, 4)
    assert first_turn(unarmed(near=None), "approach far").creatures["hero"].at == (11, 4)
    walled = unarmed(map={"walls": [[3, row] for row in range(1, 9)]}, hurt=None)
    table = first_turn(walled, "approach")
    assert table.creatures["hero"].at == (4, 3)
    assert first_turn(field, "approach").deeds == []  # the bow reaches already


def test_what_would_repeat_a_state_is_passed_over():
    sheet = {"hp": 9, "defense": "1", "attacks": [{"id": "fist", "attack": "5", "damage": "1"}]}
    waiting = Arena("elemental-d6", {"hero": {**sheet, "at": [1, 1]}, "foe": {**sheet, "at": [2, 1]}})
    assert [deed.action for deed in first_turn(waiting, "wait", "attack").deeds] == ["attack"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("attack neerest", "did you mean 'nearest'"),
        ("attack if=prone", "write a guard as"),
        ("attack if=self:pron", "did you mean 'prone'"),
        ("attack wiht=bow", "did you mean 'with'"),
    ],
)
def test_a_bad_tactic_is_named(line, message):
    with pytest.raises(BadInput, match=f"combatant 'hero': tactic .*{message}"):
        first_turn(field, line)


@pytest.mark.parametrize("example", examples())
@pytest.mark.parametrize("own_tactics", [True, False])
def test_every_example_is_fought_to_an_end(example, own_tactics):
    document = load_scene(example).document
    for combatant in () if own_tactics else document["combatants"]:
        combatant.pop("tactic", None)
    assert lab.simulate(document, 12, seed=1, workers=1).unfinished <= 3
