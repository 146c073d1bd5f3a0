import pickle

import pytest

import tussle
from tests.support import Arena
from tussle import BadInput, lab
from tussle.core import items
from tussle.files.encounters import examples, load_scene
from tussle.lab.replaying import Replayer
from tussle.lab.sampling import Roller, play_fights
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
        ("attack hurt if=target:hp<=30%", ["hurt"]),  # 9 of 30
        ("attack hurt if=target:hp<30%", []),
        ("attack hurt if=target:hp>=30%,target:hp<31%,target:hp>29%", ["hurt"]),
        ("attack if=target:distance<=3,target:distance>2", ["near"]),
        ("attack far if=target:distance<11", []),
        ("attack if=round<2", ["near"]),
        ("attack if=!round<=1", []),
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
        ("attack if=self:hp<150%", "from 0% to 100%"),
        ("attack if=self:distance<2", "write target:distance<2"),
        ("attack if=round<0", "count from 1"),
        ("rearm bow", "takes only if="),
        ("react", "reactions are: .*counter"),
        ("react countr=no", "did you mean 'counter'"),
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


# One hit ends this fight, and each attack hits half the time.
KNIFE = {"id": "knife", "hands": 1, "damage": "1d2"}
FRAIL = {"hp": 1, "defense": 11, "threshold": 99, "items": [KNIFE], "tactic": ["attack"]}
shot = Arena("sagas", {"a": {**FRAIL, "at": [1, 1], "initiative": 2}, "b": {**FRAIL, "at": [2, 1], "initiative": 1}})


@pytest.mark.parametrize(
    ("guard", "wins"), [("round<=2", 1 / 2 + 1 / 8), ("round>2", 1 / 4 * 2 / 3), ("round>=2,round<3", 1 / 4)]
)
def test_a_guard_on_the_round_holds_by_every_method(guard, wins):
    encounter = shot(a={"tactic": [f"attack if={guard}"]}).encounter
    assert lab.solve(encounter).wins["a"] == pytest.approx(wins)
    assert lab.chance(encounter, "b down", 40).by_round[-1] == pytest.approx(wins)
    for tally in Replayer(Study(encounter)).play(4000, "1", 50), play_fights(Study(encounter), 1500, "1", 50):
        won = sum(count for ending, count in tally.endings.items() if ending.winner == "a")
        assert won / tally.endings.total() == pytest.approx(wins, abs=0.04)


def test_a_saved_fight_goes_on_from_its_round(tmp_path):
    with tussle.load(shot(a={"tactic": ["attack if=round<=2"]}).encounter) as fight:
        fight.run("next; next")
        fight.save(tmp_path / "a.tussle")
    assert lab.solve(tmp_path / "a.tussle").wins["a"] == pytest.approx(1 / 2)
    assert pickle.loads(pickle.dumps(Study(tmp_path / "a.tussle"))).round == 2


SWORD = {"id": "sword", "hands": 1, "damage": "1d8"}
ELEMENTAL = {
    "defense": "1",
    "items": [{"id": "sword", "hands": 1}],
    "attacks": [
        {"id": "cut", "attack": "5", "damage": "3", "item": "sword"},
        {"id": "fist", "attack": "5", "damage": "1"},
    ],
}
ARMED = {game: {"items": [SWORD]} for game in ("sagas", "pf1", "d35")}
ARMED |= {"still-human": {"ap": 40, "items": [SWORD]}, "elemental-d6": ELEMENTAL}


def after_losing_the_sword(game, at, turns, **hero):
    """The hero has the default tactic. The foe only stands there."""
    sheet = {"hp": 900, **ARMED[game]}
    combatants = {"hero": {**sheet, "at": [1, 1], **hero}, "foe": {**sheet, "at": [2, 1], "tactic": ["stand"]}}
    table = Roller(Study(Arena(game, combatants, map={"width": 30, "height": 9}).encounter), "1")
    table.step()
    loser = table.creatures["hero"]
    items.drop(loser, loser.items[0], at)
    while table.rounds_begun < turns:
        table.step()
    return [item.id for item in loser.held_items], [deed.action for deed in table.deeds]


@pytest.mark.parametrize("game", ARMED)
def test_the_default_tactic_gets_its_weapon_back(game):
    held, deeds = after_losing_the_sword(game, (1, 1), 1)
    assert (held, deeds[0]) == (["sword"], "pick-up")
    held, deeds = after_losing_the_sword(game, (1, 6), 3)
    assert (held, deeds[:2], deeds[-1]) == (["sword"], ["move", "pick-up"], "attack")


@pytest.mark.parametrize("game", ARMED)
def test_it_fights_on_without_a_weapon_that_is_too_far(game):
    held, deeds = after_losing_the_sword(game, (29, 1), 2)
    assert not held
    assert deeds
    assert "move" not in deeds


@pytest.mark.parametrize("game", ["sagas", "pf1", "d35", "still-human"])
def test_it_draws_a_spare_and_leaves_junk(game):
    spare = {"id": "knife", "damage": "1d4"}
    assert after_losing_the_sword(game, (1, 6), 1, items=[SWORD, {"id": "purse"}, spare])[0] == ["knife"]
    assert after_losing_the_sword(game, (1, 1), 2, items=[{"id": "mug", "hands": 1}])[0] == []
    assert after_losing_the_sword(game, (1, 1), 2, items=[{**SWORD, "hands": 0}])[0] == []  # it never wielded it


BLADE = {**SWORD, "base_ap": 15, "medium_ap": 25, "medium_damage": "2d8"}
FENCER = {"hp": 1, "ap": 50, "defense": 21, "items": [BLADE]}
fencers = Arena(
    "still-human",
    {
        "a": {**FENCER, "at": [1, 1], "initiative": 2, "tactic": ["attack ap=25 if=self:has-attacked<1"]},
        "b": {**FENCER, "at": [2, 1], "initiative": 1},
    },
)


@pytest.mark.parametrize(
    ("tactic", "falls"),
    [
        (["stand"], 1),  # 25 + d10 against 21
        (["react parry=10"], 0.5),
        (["react parry=60", "react parry=7"], 0.8),  # it has only 50 AP
        (["react parry=10 if=target:prone", "stand", "react parry=7 if=target:distance<=1"], 0.8),
        (["react parry=10 if=round>1"], 1),
        ([], 0.1),  # the default leaves only the natural 10
    ],
)
def test_reactions(tactic, falls):
    encounter = fencers(b={"tactic": tactic}).encounter
    assert lab.chance(encounter, "b down", 1).by_round == pytest.approx([falls])


@pytest.mark.parametrize(
    ("a", "b", "spent"),
    [
        ({}, {}, (25, 14)),  # 25 + 9 must fall short of 21 + 14
        ({}, {"defense": 31}, (30, 9)),
        ({"ap": 24}, {}, (20, 9)),  # too little for a medium attack
        ({}, {"ap": 8}, (25, 8)),
        ({}, {"ap": 5}, (25, 0)),  # 25 + 1 reaches 21 + 5
        ({}, {"defense": 70}, (25, 0)),  # only a 10 can hit
    ],
)
def test_enough_ap(a, b, spent):
    arena = fencers(a=a, b={"hp": 99, **b})
    left = arena.spread("a attack b ap=enough parry=enough", lambda now: (now.a.ap, now.b.ap))
    assert left == {(a.get("ap", 50) - spent[0], b.get("ap", 50) - spent[1]): 1}


def test_best_play_that_is_too_big_names_the_player():
    with pytest.raises(lab.TooBig, match=r"automatic player.*--auto a`"):
        lab.solve(shot(a={"hp": 100_000}, b={"hp": 100_000}).encounter, best="a")
