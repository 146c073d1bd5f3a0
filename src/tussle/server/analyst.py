"""The process that does one lab job: an order on standard input, and lines of JSON on standard output."""

import json
import os
import sys
import time
from contextlib import suppress
from typing import Any

from tussle import limits
from tussle.core.actions import Command
from tussle.core.grammar import parse_line
from tussle.core.performing import perform
from tussle.errors import BadInput, TussleError
from tussle.fight.menu import menu
from tussle.fight.snapshots import restore
from tussle.files.encounters import saved_scene
from tussle.files.keys import overlaid
from tussle.lab.chain import TooBig
from tussle.lab.exact import chance_of
from tussle.lab.referee import GOAL_REACHED, Over
from tussle.lab.replaying import Replayer
from tussle.lab.sampling import Roller
from tussle.lab.solving import solution_of
from tussle.lab.study import Study

Order = dict[str, Any]

_FIGHTS, _TRIALS, _BATCH, _ROUNDS = 1_000, 150, 50, 50
_MOST_CANDIDATES = 16
_ASSUMED = "Everybody keeps to their tactics."

_last_report = 0.0


def _progress(what: str, done: int, total: int | None) -> None:
    global _last_report
    if time.monotonic() > _last_report + 0.2:
        _last_report = time.monotonic()
        print(json.dumps({"progress": {"what": what, "done": done, "total": total}}), flush=True)


def _study(order: Order, options: dict[str, Any]) -> Study:
    document = {**order["encounter"], "options": overlaid(order["encounter"]["options"], options)}
    start = restore(order["state"], saved_scene(document, order["addons"]))
    return Study(document, order["addons"], start=start, round_number=order["round"])


def _sampled(fights: int) -> str:
    return f"sampled: {fights:,} fights, within ±{0.98 / fights**0.5:.0%} at 95% confidence"


def _chance(order: Order) -> Order:
    study, rounds = _study(order, {}), order["rounds"]
    goal = study.goal(order["goal"])
    try:
        method, values = "exact", list(chance_of(study, order["goal"], rounds, _progress).by_round)
    except TooBig:
        method, reached, replayer = _sampled(_FIGHTS), [0] * (rounds + 1), Replayer(study, goal)
        for fight in range(_FIGHTS):
            tally = replayer.play(1, str(fight), rounds)
            for number in tally.rounds if tally.endings[GOAL_REACHED] else ():
                reached[number] += 1
            _progress("fights", fight, _FIGHTS)
        values = [sum(reached[: number + 1]) / _FIGHTS for number in range(1, rounds + 1)]
    labels = [str(number) for number in range(1, rounds + 1)]
    title = f"{' '.join(goal)}, by the end of each round from this one"
    return {
        "title": title,
        "method": method,
        "chart": "line",
        "labels": labels,
        "series": [{"name": title, "values": values}],
    }


def _wins(studies: list[Study]) -> tuple[str, list[list[float]]]:
    with suppress(TooBig):
        return "exact", [list(solution_of(study, progress=_progress).wins.values()) for study in studies]
    wins = [dict.fromkeys(study.sides, 0.0) for study in studies]
    replayers = [Replayer(study) for study in studies]
    for done in range(0, _FIGHTS, _BATCH):
        for replayer, shares in zip(replayers, wins, strict=True):
            for ending, count in replayer.play(_BATCH, str(done), _ROUNDS).endings.items():
                if ending.winner:
                    shares[ending.winner] += count / _FIGHTS
        _progress("fights", done, _FIGHTS)
    return _sampled(_FIGHTS), [list(shares.values()) for shares in wins]


def _compare(order: Order) -> Order:
    if not order["options"]:
        raise BadInput("choose an option to change")
    studies = [_study(order, {}), _study(order, order["options"])]
    method, wins = _wins(studies)
    series = [{"name": name, "values": values} for name, values in zip(("before", "after"), wins, strict=True)]
    change = ", ".join(f"{key}={value}" for key, value in order["options"].items())
    return {
        "title": f"Chance to win, with {change}",
        "method": method,
        "chart": "bars",
        "labels": studies[0].sides,
        "series": series,
    }


def _suggest(order: Order) -> Order:
    """Try each action that is on offer, and play the rest of the fight out many times."""
    study = _study(order, {})
    offers = [offer for offer in menu(study.scene, study.start) if offer.legal and offer.target]
    offers.sort(key=lambda offer: offer.chance or 0, reverse=True)
    commands = [*(offer.command for offer in offers[:_MOST_CANDIDATES]), "next"]
    table = Roller(study, "")
    side, wins = table.creatures[study.start.turn].side, dict.fromkeys(commands, 0)
    for trial in range(_TRIALS):
        for text in commands:
            command = parse_line(text, study.scene)
            assert isinstance(command, Command)
            table.reset(study.start)
            table.referee(study)
            table.rng.seed(trial)  # the same luck for each, as far as it goes
            try:
                perform(table, command)
                while table.rounds_begun < _ROUNDS:
                    table.step()
            except Over as over:
                wins[text] += over.ending.winner == side
        _progress("trials", trial, _TRIALS)
    ranked = sorted(wins, key=wins.__getitem__, reverse=True)
    series = [{"name": side, "values": [wins[text] / _TRIALS for text in ranked]}]
    title = f"Chance of a win for {side}, after each action"
    return {
        "title": title,
        "method": f"{_sampled(_TRIALS)}, for each",
        "chart": "bars",
        "labels": ranked,
        "series": series,
    }


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(15)
    limits.RUNS = limits.RUNS._replace(most=20_000)  # somebody is waiting, so give up on exactness sooner
    order = json.load(sys.stdin)
    try:
        result = {"chance": _chance, "suggest": _suggest, "compare": _compare}[order["kind"]](order)
        print(json.dumps({"result": {**result, "note": _ASSUMED}}))
    except TussleError as error:
        print(json.dumps({"error": str(error)}))


if __name__ == "__main__":
    with suppress(BrokenPipeError):  # the server has gone, and nobody wants the answer
        main()
