"""The command that reads creatures and maps. It imports the readers only when it runs."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tussle import limits
from tussle.catalog import Extension, assemble, load_all
from tussle.cli.flags import Addons, Json
from tussle.cli.saves import Output, deliver
from tussle.cli.terminal import columns, console, indented, print_json, warn
from tussle.core.fields import read_text
from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput, located
from tussle.fight.folder import fights_folder
from tussle.files.documents import parse_document, read_file
from tussle.files.keys import look_up
from tussle.spelling import counted

if TYPE_CHECKING:
    from tussle.files.importing import ImportResult

app = typer.Typer()

_MOST_EXPLAINED = 20  # creatures; past that, their warnings would bury the list


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files or folders, in any known format.")],
    ruleset: Annotated[
        str | None, typer.Option("--ruleset", metavar="RULESET", help="The game to read for. --into knows its own.")
    ] = None,
    output: Output = None,
    into: Annotated[Path | None, typer.Option(metavar="ENCOUNTER", help="Add to this encounter file.")] = None,
    only: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Take just this creature. Repeatable.")] = None,
    side: Annotated[str | None, typer.Option("--side", metavar="SIDE", help="Put them all on this side.")] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Keep the creatures in the library.")] = False,
    addons: Addons = None,
    as_json: Json = False,
) -> None:
    """Read creatures from stat blocks, spreadsheets and other programs' files, and maps."""
    from tussle.files.importing import import_all

    check_destination(output, into)
    rules = ruleset_for(ruleset, into, load_all(addons or ()))
    imported = import_all(files, rules)
    if only:
        imported = imported.only(only)
    if side:
        imported = imported.on_side(read_text(side))
    if not imported.creatures and not imported.map and (output or into or not as_json):
        warn(skips(imported))
        raise BadInput("nothing could be imported")
    imported = written(imported, rules, output, into, addons or ())
    new = _keep(imported, rules) if keep else None
    print_json(imported.view()) if as_json else _show(imported, output or into, new)


def check_destination(output: Path | None, into: Path | None) -> None:
    if output and into:
        raise BadInput("give -o or --into, not both")


def written(
    imported: ImportResult, rules: Ruleset, output: Path | None, into: Path | None, addons: Sequence[str]
) -> ImportResult:
    """Write a new encounter, or add to one. The creatures as they are in it."""
    from tussle.files.importing.into_encounters import added_to, new_encounter
    from tussle.lab.export import write_whole

    if output:
        text, imported = new_encounter(imported, rules)
        deliver(text, output)
    if into:
        with located(f"{into} is unchanged"):
            text, imported = added_to(read_file(into), into.parent, imported, rules, addons)
        write_whole(into, text.replace("\n", "\r\n" if b"\r\n" in into.read_bytes() else "\n").encode())
    return imported


def _keep(imported: ImportResult, rules: Ruleset) -> int:
    """How many were new to the library."""
    from tussle.library.creatures import Creatures
    from tussle.library.database import Database

    return len(Creatures(Database(fights_folder())).keep(rules.name, imported.creatures))


def ruleset_for(name: str | None, into: Path | None, loaded: Sequence[Extension]) -> Ruleset:
    if into is None:
        if name is None:
            raise BadInput("say which game to read for, as in --ruleset pf1")
        return assemble(name, (), loaded)
    with located(str(into)):
        own = assemble(read_text(look_up(parse_document(read_file(into)), "ruleset") or name or ""), (), loaded)
    if name and assemble(name, (), loaded).name != own.name:
        raise BadInput(f"{into} is for {own.name}, not {name}")
    return own


def skips(imported: ImportResult) -> list[str]:
    return [read_text(f"skipped {name}: {reason}") for name, reason in imported.skipped]


def _show(imported: ImportResult, file: Path | None, new: int | None) -> None:
    table = columns("left", "left", "right", "left")
    for one in imported.creatures:
        warnings = counted(len(one.warnings), "warning") if one.warnings else ""
        table.add_row(one.entry["id"], one.entry.get("size", "medium"), f"{one.entry['hp']} hp", warnings)
    indented(table)
    if len(imported.creatures) <= _MOST_EXPLAINED:
        warn(read_text(f"{one.entry['id']}: {warning}") for one in imported.creatures for warning in one.warnings)
    elif any(one.warnings for one in imported.creatures):
        warn(["--only NAME shows a creature's warnings, and --json all of them"])
    warn(skips(imported))
    summary = f"Read {counted(len(imported.creatures), 'creature')}"
    if imported.map:
        warn(f"map: {warning}" for warning in imported.map.warnings)
        if imported.map.picture:
            warn(["map: its image is left out; drop the map on the browser's builder to see it"])
        summary += f" and a {imported.map.table['width']}×{imported.map.table['height']} map"
    if file and len(imported.creatures) > limits.COMBATANTS.most:
        warn([f"an encounter can have only {limits.COMBATANTS.most} combatants; choose some with --only"])
    if file and sum("side" not in entry for entry in imported.entries) > 1:
        warn(["each is on a side of its own; --side NAME makes them allies"])
    summary += f" into {file}." if file else "."
    if new is not None:
        summary += f" New to the library: {new:,}."
    elif not file:
        summary += " To keep the result: -o NEW.toml or --into ENCOUNTER, or --keep for the library."
    console().print(summary, soft_wrap=True)
