"""Whole fights under the automatic player, and its advice."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import tussle
from tests.player.test_choices import BEAST, FIGHTER, PIT, d20, manual
from tests.still_human.arena import duel as swordplay
from tests.support import Arena
from tussle import BadInput, Refused, lab
from tussle.lab.sampling import play_fights
from tussle.lab.study import Study

pytestmark = pytest.mark.usefixtures("short_searches")


def test_it_comes_close_to_exact_best_play(tmp_path):
    sheets = {
        "ann": {"hp": 12, "athletics": 3, "feats": ["Wrestler"]},
        "bob": {"hp": 14, "athletics": 2, "tactic": ["escape", "attack"]},
    }
    duel, game = Arena("scuffle", sheets, map=None).encounter, manual("new-game.md", tmp_path)
    del duel["map"]
    best = lab.solve(duel, best="ann", among=["attack", "grapple", "shove"], addons=game).wins["ann"]
    assert best > lab.solve(duel, addons=game).wins["ann"] + 0.05
    assert lab.simulate(duel, 1000, seed=1, auto="ann", workers=1, addons=game).wins["ann"] / 1000 > best - 0.03


def test_it_uses_the_manuals_addon(tmp_path):
    """Both hit only on a high roll, so −2 to attack and defence is worth a turn; and the headbutt cannot miss."""
    tough, addon = {"hp": 40, "defense": 27, "bab": 8}, manual("addons.md", tmp_path)
    others = {one.action for one in d20(ruleset="sagas").fight().actions()} - {"attack"}
    hero = {**tough, "feats": ["Advanced Combat Maneuver"], "tactic": [f"auto without={','.join(others)}"]}
    duel = d20(ruleset="sagas", hero=hero, foe={**tough, "cmd": 5, "tactic": ["attack"]})
    assert lab.simulate(duel.encounter, 10, seed=1, workers=1, addons=addon).actions["hero"]["headbutt"].tried >= 10


def test_what_it_has_played_before_changes_nothing():
    crowd = d20(map=PIT, ally={**FIGHTER, "side": "blue", "at": [1, 4]}, other={**FIGHTER, "side": "red", "at": [6, 4]})
    used, fresh = (Study(crowd.encounter, auto="blue") for _ in range(2))
    play_fights(used, 4, "others", 20)
    assert play_fights(used, 3, "these", 20) == play_fights(fresh, 3, "these", 20)


def test_a_seed_gives_one_result_for_any_workers():
    alone = lab.simulate(d20.encounter, 201, seed=3, auto="blue", workers=1)
    with ThreadPoolExecutor(2) as threads:
        assert lab.simulate(d20.encounter, 201, seed=3, auto="blue", workers=threads) == alone


def test_it_parries_unless_it_may_not():
    def parries(tactic):
        duel = swordplay(hero={"tactic": ["attack ap=medium"], "ap": 25}, foe={"tactic": [tactic]})
        return "parry" in lab.simulate(duel.encounter, 20, seed=1, workers=1).actions["foe"]

    assert (parries("auto"), parries("auto without=parry")) == (True, False)


def test_it_sees_no_future_dice():
    first_choices = {str(d20.fight(seed).run("hero auto")[0]).splitlines()[0] for seed in range(3)}
    assert len(first_choices) == 1


def test_a_sides_turns_are_one_step():
    fight = d20(ally={**FIGHTER, "side": "blue", "at": [4, 2], "initiative": 15}, foe={"hp": 200}).fight()
    before = fight.state
    fight.run("hero auto through=side")
    assert fight.state["turn"] == "foe"
    fight.undo()
    assert fight.state == before


@pytest.mark.parametrize(
    ("command", "error", "message"),
    [
        ("foe auto", Refused, "it is hero's turn"),
        ("hero auto until=dawn", BadInput, "unknown key for auto"),
        ("hero ready auto", BadInput, "cannot be part of another"),
    ],
)
def test_mistakes(command, error, message):
    with pytest.raises(error, match=message):
        d20.fight().run(command)


@pytest.mark.parametrize(
    ("tactic", "message"), [(["stand", "auto"], "whole tactic"), (["auto without=tripp"], "did you mean 'trip'")]
)
def test_mistakes_in_a_tactic(tactic, message):
    with pytest.raises(BadInput, match=message):
        lab.simulate(d20(hero={"tactic": tactic}).encounter, 1)


def test_it_has_no_exact_odds():
    with pytest.raises(BadInput, match="no exact odds"):
        tussle.odds(d20.encounter, "hero auto")
    with pytest.raises(lab.TooBig, match="simulate"):
        lab.solve(d20(hero={"tactic": ["auto"]}).encounter)


def test_advice(cli, tmp_path):
    (path := tmp_path / "pit.json").write_text(json.dumps(d20(ruleset="sagas", map=PIT, foe=BEAST).encounter))
    result = json.loads(cli("advise", path, "--seed", 1, "--json").out)
    best, chances = result["advice"][0], [one["chance"] for one in result["advice"]]
    assert (best["command"], result["method"]) == ("hero shove foe", "estimate")
    assert "foe ends up in the pit" in best["reason"]
    assert chances == sorted(chances, reverse=True)
    for one in result["advice"]:
        tussle.load(path).run(one["command"])


def test_advice_for_one_who_is_down():
    advice = lab.advise(d20(hero={"hp_now": -3}).fight(), seed=1)
    assert [one.command for one in advice.advice] == ["next"]
