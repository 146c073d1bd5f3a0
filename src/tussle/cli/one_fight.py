"""`simulate --show` and `--save`: one sampled fight, printed or kept."""

from dataclasses import asdict
from pathlib import Path

from tussle.cli import show_lab
from tussle.cli.show import position, report
from tussle.cli.terminal import console, print_json
from tussle.fight.journal import check_free
from tussle.fight.running import records_of
from tussle.lab.one_fight import SampledFight, one_fight_of
from tussle.lab.study import Study


def play_one(study: Study, seed: int | None, max_rounds: int, save: Path | None, *, show: bool, as_json: bool) -> None:
    if save:
        check_free(save)
    sampled = one_fight_of(study, seed, max_rounds)
    with sampled.fight as fight:
        if save:
            fight.save(save)
        if as_json:
            _print_json(sampled)
            return
        if show:
            _print_log(sampled)
        else:
            console().print(sampled.verdict)
        show_lab.assumptions(f"One sampled fight, with --seed {fight.seed}", sampled.assumed)


def _print_log(sampled: SampledFight) -> None:
    fight, shown = sampled.fight, None
    rounds = [record.position["round"] for record in records_of(fight) if record.position]
    for told, begun_in in zip(fight.history(), [rounds[0], *rounds[:-1]], strict=True):
        if begun_in != shown:
            console().print(f"\nRound {(shown := begun_in)}", style="bold")
        report(told, heading=True)
    position(fight.setup, fight.state)


def _print_json(sampled: SampledFight) -> None:
    fight = sampled.fight
    steps = [{"command": one.command, "succeeded": one.succeeded, "events": one.events} for one in fight.history()]
    outcome = {"winner": sampled.winner, "verdict": sampled.verdict, "steps": steps, "state": fight.state}
    print_json({**outcome, "seed": fight.seed, "assumed": asdict(sampled.assumed)})
