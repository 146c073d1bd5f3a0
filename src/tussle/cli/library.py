"""The command that shows the library's encounters."""

from typing import Annotated

import typer

from tussle.cli.flags import Json
from tussle.cli.saves import Output, deliver
from tussle.cli.sources import file_arguments, kept_encounter, present_encounters
from tussle.cli.terminal import columns, console, indented, print_json
from tussle.errors import BadInput
from tussle.library.encounter_files import as_file
from tussle.spelling import counted

app = typer.Typer()


@app.command()
def library(
    name: Annotated[str | None, typer.Argument(metavar="[ENCOUNTER]", help="Export this one, as one file.")] = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """List the library's encounters, or export one."""
    if name is not None:
        if as_json:
            raise BadInput("--json is for the list; leave it out to export an encounter")
        if not (kept := kept_encounter(name)):
            raise BadInput(f"the library has no encounter named '{name}'; `tussle library` lists them")
        deliver(as_file(kept.encounter, kept.pictures).text, output)
        return
    if output:
        raise BadInput("say which encounter to export")
    encounters = present_encounters()
    if as_json:
        keys = ("id", "title", "ruleset", "creatures")
        print_json({"encounters": [{key: getattr(one, key) for key in keys} for one in encounters]})
        return
    if not encounters:
        console().print("The library has no encounters yet. Build one with `tussle serve`.")
        return
    console().print("Encounters. Give the first column as FILE to any command.", style="bold")
    table = columns("left", "wrap", "left", "right")
    for one, argument in zip(encounters, file_arguments(encounters), strict=True):
        table.add_row(argument, one.title, one.ruleset, counted(one.creatures, "creature"))
    indented(table)
    console().print("See also `tussle creatures` and `tussle parties`.", style="dim")
