"""The commands that analyse one whole fight. `chance` is the quickest, so it waits for no import of the others'."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tussle.cli import show_lab
from tussle.cli.flags import Addons, Auto, File, Json, MaxRounds, Seed, Until, Workers
from tussle.cli.progress import progress_bar
from tussle.cli.sources import source_of
from tussle.cli.terminal import print_json
from tussle.errors import BadInput
from tussle.lab.exact import chance_of
from tussle.lab.study import Study

app = typer.Typer()


@app.command()
def chance(
    file: File,
    goal: Annotated[str, typer.Option(metavar="'ID CONDITION'", help="Such as 'boxer down'.")],
    rounds: Annotated[int, typer.Option(metavar="N", help="How many rounds to follow.")] = 10,
    until: Until = None,
    addons: Addons = None,
    as_json: Json = False,
) -> None:
    """Give the exact chance of having reached a goal, round by round."""
    study = Study(source_of(file), addons or (), until)
    with progress_bar() as progress:
        result = chance_of(study, goal, rounds, progress)
    if as_json:
        print_json(asdict(result))
    elif result.by_round[-1]:
        show_lab.chance(result, ())
    else:
        from tussle.lab.cautions import of_a_chance

        show_lab.chance(result, of_a_chance(study, result))


@app.command()
def solve(
    file: File,
    best: Annotated[str | None, typer.Option(metavar="SIDE", help="Find this side's best play.")] = None,
    among: Annotated[str | None, typer.Option(metavar="ACTIONS", help="Keep best play to these, with commas.")] = None,
    until: Until = None,
    addons: Addons = None,
    as_json: Json = False,
) -> None:
    """Give the exact result of the whole fight."""
    from tussle.lab.solving import solution_of

    with progress_bar() as progress:
        result = solution_of(
            Study(source_of(file), addons or (), until), best, among.split(",") if among else None, progress
        )
    print_json(asdict(result)) if as_json else show_lab.solution(result)


@app.command()
def simulate(
    file: File,
    fights: Annotated[
        int | None, typer.Option("-n", "--fights", metavar="N", help="How many fights to play. [default: 1000]")
    ] = None,
    seed: Seed = None,
    max_rounds: MaxRounds = 100,
    workers: Workers = None,
    auto: Auto = None,
    until: Until = None,
    addons: Addons = None,
    as_json: Json = False,
    show: Annotated[bool, typer.Option("--show", help="Play one fight, and print its log.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FIGHT", help="Play one fight, and keep it in this new .tussle file.")
    ] = None,
) -> None:
    """Play a fight of any size many times over, or once to be read."""
    from tussle.lab.simulation import simulation_of

    study = Study(source_of(file), addons or (), until, auto=auto or ())
    if show or save:
        if fights not in (None, 1):
            raise BadInput("--show and --save play one fight, so leave out -n")
        from tussle.cli.one_fight import play_one

        play_one(study, seed, max_rounds, save, show=show, as_json=as_json)
        return
    with progress_bar() as progress:
        result = simulation_of(study, 1000 if fights is None else fights, seed, max_rounds, workers, progress)
    print_json(asdict(result)) if as_json else show_lab.simulation(result)


@app.command()
def advise(file: File, seed: Seed = None, until: Until = None, addons: Addons = None, as_json: Json = False) -> None:
    """Give the choices of whoever is to act, best first, each with an estimated chance to win and a reason."""
    from tussle.lab.advising import advice_for

    with progress_bar() as progress:
        result = advice_for(Study(source_of(file), addons or (), until), seed, progress)
    print_json(asdict(result)) if as_json else show_lab.advice(result)
