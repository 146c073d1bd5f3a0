"""The automatic player's speed, in CPU time on one core, and how near it comes to exact best play."""

import time
from collections.abc import Callable
from statistics import median

from measure import report
from real_fights import Encounter, fighter

import tussle
from tussle import lab

SABRE = {"id": "sabre", "attack": "5+5d6", "damage": "2d6+1", "item": "sabre"}
SWORD = {"id": "sword", "hands": 1, "base_ap": 15, "medium_ap": 25, "damage": "1d8", "medium_damage": "2d8"}
SHEETS = {
    **dict.fromkeys(("pf1", "d35"), fighter("", "", (0, 0), 0, ac_bonuses={"armor": 6}, feats=["Improved Trip"])),
    "sagas": fighter("", "", (0, 0), 0, hp=32, bab=2, defense=15, fortitude=15),
    "elemental-d6": {"hp": 30, "defense": "4+3d6", "attacks": [SABRE], "items": [{"id": "sabre", "hands": 1}]},
    "still-human": {"hp": 36, "ap": 50, "defense": 21, "str_bonus": 10, "items": [SWORD]},
}


def two_lines(game: str, each: int, *, all_differ: bool = False) -> Encounter:
    combatants = [
        {**SHEETS[game], "id": f"{side}{n}", "side": side, "at": (column, 1 + 2 * n), "initiative": 30 - 2 * n - turn}
        | {"hp": SHEETS[game]["hp"] + n * all_differ}
        for n in range(each)
        for turn, (side, column) in enumerate((("blue", 3), ("red", 7)))
    ]
    return {"ruleset": game, "map": {"width": 14, "height": 12}, "combatants": combatants}


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cold_turn(encounter: Encounter, script: list[str]) -> float:
    """In a fight that is loaded anew, so that the player remembers nothing. The turn is added to the script."""
    fight = tussle.load(encounter, seed=1)
    fight.run("; ".join(script))
    seconds = cpu_seconds(lambda: fight.run(f"{fight.state['turn']} auto"))
    script += [f"set {name} at={one['at'][0]},{one['at'][1]}" for name, one in fight.state["combatants"].items()]
    script.append("next")
    return seconds


def sampling(encounter: Encounter, fights: int, auto: str) -> float:
    return cpu_seconds(lambda: lab.simulate(encounter, fights, seed=1, max_rounds=40, auto=auto, workers=1))


def main() -> None:
    cold_turn(two_lines("pf1", 1), [])  # imports NumPy
    for game in SHEETS:
        script: list[str] = []
        turns = [cold_turn(two_lines(game, 5, all_differ=True), script) for _ in range(14)]
        figure = f"{median(turns):.2f} s at the median, {max(turns):.2f} s at worst"
        report(f"{game}: a cold turn among 10", figure, "0.3 s, 1 s", median(turns) <= 0.3 and max(turns) <= 1)
        for auto, against, target in (("blue", "a tactic", 10), ("all", "itself", 60)):
            seconds = sampling(two_lines(game, 1), 1000, auto)
            report(f"{game}: 1,000 duels against {against}", f"{seconds:.1f} s", f"{target} s", seconds <= target)
        rate = 200 / sampling(two_lines(game, 3), 200, "blue")
        report(f"{game}: three a side", f"{rate:.1f} fights a second", "10", rate >= 10)
    for side in ("wrestler", "boxer"):
        best = lab.solve("duel", best=side).wins[side]
        played = lab.simulate("duel", 2000, seed=1, auto=side, workers=1).wins[side] / 2000
        report(f"duel, as the {side}", f"{played:.1%} against {best:.1%}", "within 3 points", played > best - 0.03)


if __name__ == "__main__":
    main()
