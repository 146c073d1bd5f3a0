"""The command that lists the saved fights."""

from typing import Annotated

import typer
from rich.text import Text

from tussle.cli.flags import Json
from tussle.cli.terminal import console, print_json
from tussle.fight.folder import fights_folder
from tussle.fight.saved_fights import SavedFights
from tussle.fight.summaries import Summary

app = typer.Typer()


@app.command()
def fights(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORDS]", help="To look for in titles, games and creatures.")
    ] = None,
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted ones instead.")] = False,
    as_json: Json = False,
) -> None:
    """List the saved fights, latest first."""
    saved = SavedFights(fights_folder())
    found = (saved.deleted if deleted else saved).search(" ".join(words or ()))
    if as_json:
        print_json({"fights": list(map(_as_json, found))})
        return
    out = console()
    for one in found:
        about = one.problem or f"{one.ruleset}, round {one.round}, {one.modified.astimezone():%Y-%m-%d %H:%M}"
        out.print(Text.assemble((one.title, "bold"), f" ({about})\n  ", (str(one.path), "dim")), soft_wrap=True)
    if not found:
        out.print("No fight matches." if words else "There are none.")


def _as_json(fight: Summary) -> dict[str, object]:
    plain = {key: getattr(fight, key) for key in ("id", "title", "ruleset", "round", "problem")}
    return plain | {"path": str(fight.path), "modified": fight.modified.isoformat()}
