"""The command that audits a whole ruleset."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tussle.cli.flags import Addons, Json, Seed, Workers
from tussle.cli.progress import progress_bar
from tussle.cli.terminal import columns, console, print_block, print_json, warn
from tussle.errors import BadInput
from tussle.lab.audit import audit_of
from tussle.lab.audit.findings import faults, findings
from tussle.lab.audit.report import page
from tussle.lab.export import check_writable, write_whole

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
    duels: Annotated[
        int, typer.Option("-n", "--duels", metavar="N", help="Duels for each tactic against each opponent.")
    ] = 150,
    seed: Seed = None,
    workers: Workers = None,
    addons: Addons = None,
    as_json: Json = False,
) -> None:
    """Report what a ruleset's maneuvers and rulings are worth."""
    if output is None and not as_json:
        output = Path(f"audit-{Path(ruleset).stem}.html")
    if output:
        if output.suffix.lower() not in (".html", ".htm"):
            raise BadInput(f"{output}: the report's name must end in .html")
        check_writable(output)
    with progress_bar() as progress:
        result = audit_of(ruleset, duels, addons=addons or (), seed=seed, workers=workers, progress=progress)
    if output:
        write_whole(output, page(result).encode(errors="replace"))
    warn(faults(result))
    if as_json:
        print_json(asdict(result))
        return
    summary = columns("left", "left", "wrap")
    for finding in findings(result):
        summary.add_row(finding.heading, finding.basis, "\n".join(finding.entries) or "none found")
    print_block(summary)
    console().print(
        f"\nFigures are points of chance to win. Wrote {output}, with --seed {result.seed}.", soft_wrap=True
    )
