"""The commands that vary an encounter."""

from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tussle.cli import show_sweep
from tussle.cli.flags import Addons, Auto, File, Json, MaxRounds, Seed, Until, Workers
from tussle.cli.importing import skips
from tussle.cli.progress import progress_bar
from tussle.cli.sources import source_of
from tussle.cli.terminal import print_json, warn
from tussle.errors import BadInput
from tussle.files.encounters import notices
from tussle.files.importing import import_all
from tussle.lab.charts import as_chart, chart_format, check_drawable
from tussle.lab.cluster import cluster_at
from tussle.lab.export import as_csv, check_writable, write_whole
from tussle.lab.measures import Point
from tussle.lab.opponents import OPPONENT, against_each
from tussle.lab.study import Study
from tussle.lab.sweeps import (
    Groups,
    Sweep,
    before_and_after,
    comparison_of,
    grid,
    groups_of,
    measure_of,
    sweep_of,
    untried,
)
from tussle.lab.variations import assignments, read_value
from tussle.spelling import listing

app = typer.Typer()

Goal = Annotated[str | None, typer.Option(metavar="'ID CONDITION'", help="Measure this in place of wins.")]
Rounds = Annotated[int | None, typer.Option(metavar="N", help="Rounds in which to reach the goal. [default: 10]")]
Method = Annotated[str, typer.Option(metavar="exact|sample|auto", help="auto samples what is too big to solve.")]
Fights = Annotated[int, typer.Option("-n", "--fights", metavar="N", help="Fights for each sampled row.")]
Csv = Annotated[Path | None, typer.Option(metavar="PATH", help="Write the rows as CSV.")]
Chart = Annotated[Path | None, typer.Option(metavar="PATH", help="Draw a chart, as .png or .svg.")]


@app.command()
def sweep(
    file: File,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUES",
            help="Such as options.hold_bonus=0,5 or wrestler.str=12..20:2. Several make a grid, of up to 1,000 points.",
        ),
    ] = None,
    together: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY,KEY", help="Keys of --vary whose values go in step, such as hero.bab,hero.hp."),
    ] = None,
    opponents: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Import creatures, and put each in turn in place of the other side."),
    ] = None,
    auto: Auto = None,
    goal: Goal = None,
    rounds: Rounds = None,
    until: Until = None,
    addons: Addons = None,
    method: Method = "auto",
    fights: Fights = 1000,
    seed: Seed = None,
    max_rounds: MaxRounds = 100,
    workers: Workers = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    csv: Csv = None,
    chart: Chart = None,
    as_json: Json = False,
) -> None:
    """Measure a fight over a range of options or statistics."""
    if scheduler is not None and workers is not None:
        raise BadInput("give --workers or --scheduler, not both")
    measure = measure_of(goal, rounds, method, fights, seed, max_rounds)
    study, axes = Study(source_of(file), addons or (), until, auto=auto or ()), assignments(vary or ())
    if not axes and not opponents:
        raise BadInput("there is nothing to vary: give --vary or --opponents")
    groups = groups_of(together or (), axes)
    points = _against(study, opponents, axes, groups) if opponents else grid(study, axes, groups)
    if chart:
        check_drawable(points, groups)
    _prepare(file, points, csv, chart)
    with nullcontext(workers) if scheduler is None else cluster_at(scheduler) as pool, progress_bar() as progress:
        result = sweep_of(points, list(axes), groups, measure, pool, progress)
    try:
        print_json(asdict(result)) if as_json else show_sweep.sweep(result)
    finally:  # standard output may have been closed
        _save(result, csv, chart)


@app.command()
def compare(
    file: File,
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A change, such as options.hold_bonus=0.")
    ] = None,
    with_addons: Annotated[
        list[str] | None, typer.Option("--with-addon", metavar="NAME|FILE.py", help="An add-on for after only.")
    ] = None,
    auto: Auto = None,
    goal: Goal = None,
    rounds: Rounds = None,
    until: Until = None,
    addons: Addons = None,
    method: Method = "auto",
    fights: Fights = 1000,
    seed: Seed = None,
    max_rounds: MaxRounds = 100,
    workers: Workers = None,
    csv: Csv = None,
    chart: Chart = None,
    as_json: Json = False,
) -> None:
    """Measure a fight before and after a change."""
    measure = measure_of(goal, rounds, method, fights, seed, max_rounds)
    settings = {key: read_value(text) for key, text in assignments(changes or ()).items()}
    points = before_and_after(Study(source_of(file), addons or (), until, auto=auto or ()), settings, with_addons or ())
    if idle := untried(*(studies := [point.study for point in points])):
        who = studies[0].scene.sheets[0].id
        warn([f'no tactic uses {listing(idle, "or")}; to try it, add --set "{who}.tactic={idle[0]};attack"'])
    _prepare(file, points, csv, chart)
    with progress_bar() as progress:
        result = comparison_of(points, with_addons or (), measure, workers, progress)
    try:
        if as_json:
            print_json(asdict(result) | {"changes": {name: asdict(change) for name, change in result.changes.items()}})
        else:
            show_sweep.comparison(result)
    finally:  # standard output may have been closed
        _save(result, csv, chart)


def _against(study: Study, files: list[Path], axes: dict[str, str], groups: Groups) -> list[Point]:
    imported = import_all(files, study.scene.ruleset)
    warn([*notices(study.scene), *skips(imported)])
    if doubtful := sum(bool(creature.warnings) for creature in imported.creatures):
        warn([f"{doubtful} of the opponents came with warnings, which tussle import shows"])
    points, problems = against_each(study, imported.entries, axes, groups)
    warn(problems)
    return points


def _prepare(file: str, points: list[Point], csv: Path | None, chart: Path | None) -> None:
    """Say whatever is wrong now, rather than after the long work."""
    if chart:
        chart_format(chart)
    taken = [Path(file).resolve()]
    for path in filter(None, (csv, chart)):
        check_writable(path)
        if path.resolve() in taken:
            raise BadInput(f"{path}: the encounter, the CSV and the chart each need a file of their own")
        taken.append(path.resolve())
    own = (point for point in points if OPPONENT not in point.settings)  # a bestiary's feats would fill the screen
    warn(dict.fromkeys(notice for point in own for notice in notices(point.study.scene)))


def _save(result: Sweep, csv: Path | None, chart: Path | None) -> None:
    if csv:
        write_whole(csv, as_csv(result))
    if chart:
        write_whole(chart, as_chart(result, chart_format(chart)))
