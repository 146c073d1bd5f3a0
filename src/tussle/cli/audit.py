"""The command that audits a whole ruleset."""

from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tussle.catalog import addon_names, load_all, ruleset_names
from tussle.cli.flags import Addons, Json, Seed, Workers
from tussle.cli.progress import progress_bar
from tussle.cli.sources import source_of
from tussle.cli.terminal import columns, console, print_block, print_json, warn
from tussle.errors import BadInput
from tussle.lab.audit import DUELS, RULINGS, audit_of
from tussle.lab.audit.findings import findings, warnings
from tussle.lab.audit.report import page
from tussle.lab.cluster import cluster_at
from tussle.lab.export import check_writable, write_whole
from tussle.spelling import slug

app = typer.Typer()


@app.command()
def audit(
    ruleset: Annotated[
        str, typer.Argument(metavar="RULESET", help="Or an add-on, or an encounter whose first combatant is the hero.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE.html", help="[default: audit-RULESET.html; with --json, none]"),
    ] = None,
    creatures: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Use these, in any format that import reads. Repeatable."),
    ] = None,
    levels: Annotated[
        list[str] | None, typer.Option("--level", metavar="NAME", help="Only this level, such as low. Repeatable.")
    ] = None,
    duels: Annotated[int, typer.Option("-n", "--duels", metavar="N", help="Duels in each run.")] = DUELS,
    rulings: Annotated[int, typer.Option(metavar="N", help="The most changes of options to measure.")] = RULINGS,
    search: Annotated[
        int | None,
        typer.Option(metavar="N", help="Runs of the rules for each side's plans. More is slower and steadier."),
    ] = None,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    addons: Addons = None,
    as_json: Json = False,
) -> None:
    """Report what a ruleset's maneuvers and rulings are worth."""
    if scheduler is not None and workers is not None:
        raise BadInput("give --workers or --scheduler, not both")
    if output is None and not as_json:
        output = Path(f"audit-{Path(ruleset).stem}.html")
    if output:
        if output.suffix.lower() not in (".html", ".htm"):
            raise BadInput(f"{output}: the report's name must end in .html")
        check_writable(output)
    games = {*ruleset_names(), *addon_names(), *(slug(one.name) for one in load_all(addons or ()))}
    with nullcontext(workers) if scheduler is None else cluster_at(scheduler) as pool, progress_bar() as progress:
        result = audit_of(
            ruleset if slug(ruleset) in games else source_of(ruleset),
            duels,
            addons=addons or (),
            creatures=creatures or (),
            levels=levels or (),
            most_rulings=rulings,
            search=search,
            seed=seed,
            workers=pool,
            progress=progress,
        )
    if output:
        write_whole(output, page(result).encode(errors="replace"))
    warn(warnings(result))
    if as_json:
        print_json(asdict(result))
        return
    summary = columns("left", "left", "wrap")
    for finding in findings(result):
        summary.add_row(finding.heading, finding.basis, "\n".join(finding.entries))
    print_block(summary)
    console().print(
        f"\nFigures are points of chance to win. Wrote {output}, with --seed {result.seed}.", soft_wrap=True
    )
