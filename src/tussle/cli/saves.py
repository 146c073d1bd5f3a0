"""The commands that take something out of a saved fight."""

from pathlib import Path
from typing import Annotated

import typer

from tussle.cli.flags import Addons
from tussle.errors import BadInput, StorageError
from tussle.fight.exports import full_log, markdown_log, party_file
from tussle.fight.folder import fights_folder
from tussle.fight.running import Fight
from tussle.fight.starting import load
from tussle.files.encounters import SUFFIX, is_save
from tussle.library.database import Database
from tussle.library.parties import Parties

app = typer.Typer()

Saved = Annotated[str, typer.Argument(metavar="FIGHT", help=f"A saved fight, which ends in {SUFFIX}.")]
Output = Annotated[Path | None, typer.Option("-o", "--output", metavar="PATH", help="A new file to write.")]


def _opened(file: str, addons: list[str] | None) -> Fight:
    if not is_save(file):
        raise BadInput(f"{file}: this takes a saved fight, which ends in {SUFFIX}")
    return load(file, addons=addons or ())


def deliver(text: str, output: Path | None) -> None:
    if output is None:
        print(text, end="")
        return
    try:
        with output.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise StorageError(f"{output}: {(error.strerror or '').lower()}") from None


@app.command()
def log(
    file: Saved,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Every record in full, as JSON Lines.")] = False,
    output: Output = None,
    addons: Addons = None,
) -> None:
    """Export a saved fight's log, in Markdown."""
    with _opened(file, addons) as fight:
        deliver(full_log(fight) if jsonl else markdown_log(fight), output)


@app.command()
def party(
    file: Saved,
    side: Annotated[str, typer.Argument(metavar="SIDE")],
    output: Output = None,
    keep: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep it in the library, in place of any party of this name.")
    ] = None,
    addons: Addons = None,
) -> None:
    """Export one side as it now stands, for the next encounter."""
    with _opened(file, addons) as fight:
        if output or keep is None:
            deliver(party_file(fight, side), output)
        if keep is not None:
            parties = Parties(Database(fights_folder()))
            replaced = parties.keep_side(keep, fight, side).replaced
            print(f"{'Updated' if replaced else 'Kept'} {parties.named(keep).name} in the library.")
