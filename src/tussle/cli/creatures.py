"""The commands that find the library's creatures and parties, and put them in an encounter file."""

from pathlib import Path
from typing import Annotated

import typer

from tussle import limits
from tussle.catalog import load_all
from tussle.cli.flags import Addons, Json
from tussle.cli.importing import check_destination, ruleset_for, written
from tussle.cli.saves import Output
from tussle.cli.terminal import columns, console, indented, print_json, warn
from tussle.core.fields import read_text
from tussle.errors import BadInput
from tussle.fight.folder import fights_location
from tussle.files.importing.results import Imported, ImportResult
from tussle.files.keys import look_up
from tussle.library.creatures import Creatures, KeptCreature
from tussle.library.database import Database
from tussle.library.parties import Parties, Party
from tussle.spelling import counted, listing, quoted, slug

app = typer.Typer()

Into = Annotated[Path | None, typer.Option(metavar="ENCOUNTER", help="Add to this encounter file.")]

_MOST_NAMED = 8
_MOST_LISTED = 50


@app.command()
def creatures(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="Parts of a name.")] = None,
    ruleset: Annotated[
        str | None, typer.Option("--ruleset", metavar="RULESET", help="Needed if the library has several games'.")
    ] = None,
    output: Output = None,
    into: Into = None,
    number: Annotated[int | None, typer.Option(metavar="N", help="Take the one with this number in the list.")] = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=limits.COMBATANTS.most, help="How many to add.")] = 1,
    side: Annotated[str, typer.Option("--side", metavar="SIDE", help="The side that they join.")] = "foes",
    addons: Addons = None,
    as_json: Json = False,
) -> None:
    """Search the library's creatures, or add one of them to an encounter file."""
    check_destination(output, into)
    kept, text = Creatures(Database(fights_location())), " ".join(words or ())
    rules = ruleset_for(ruleset or (None if into else _only_ruleset(kept)), into, load_all(addons or ()))
    found = [one for one in kept.search(rules.name, text) if number in (None, one.id)]
    if number is not None and not found:
        raise BadInput(f"no such creature for {rules.name} has the number {number}")
    if file := output or into:
        one = _the_one(found, text)
        found, copies = [one], ImportResult([Imported(one.sheet, [])] * count).on_side(read_text(side))
        added = written(copies, rules, output, into, addons or ())
        warn(read_text(f"{one.name}: {warning}") for warning in one.warnings)
    if as_json:
        print_json({"creatures": [one._asdict() for one in found]})
    elif file:
        _say_added(added, file)
    else:
        _list_creatures(found, rules.name)


def _only_ruleset(kept: Creatures) -> str:
    if not (games := list(kept.rulesets())):
        raise BadInput("the library has no creatures yet; bring some in with tussle import FILE --keep")
    if len(games) > 1:
        raise BadInput(f"the library has creatures for {listing(games)}; choose one with --ruleset")
    return games[0]


def _the_one(found: list[KeptCreature], text: str) -> KeptCreature:
    """The only match, or the only one with just that name."""
    found = [one for one in found if slug(one.name) == slug(text)] or found
    if not found:
        raise BadInput(f"no creature in the library matches {quoted(text)}")
    if len(found) > 1:
        some = [f"{one.id} is {one.name}" + f", from {one.source}" * bool(one.source) for one in found[:_MOST_NAMED]]
        raise BadInput(f"{len(found):,} creatures match; choose one with --number. {'; '.join(some)}")
    return found[0]


def _list_creatures(found: list[KeptCreature], ruleset: str) -> None:
    table = columns("right", "wrap", "left", "right", "wrap")
    for one in found[:_MOST_LISTED]:
        table.add_row(str(one.id), one.name, one.sheet.get("size", "medium"), f"{one.sheet['hp']} hp", one.source)
    indented(table)
    more = f" These are the first {_MOST_LISTED}; --json gives them all." if len(found) > _MOST_LISTED else ""
    console().print(f"Found {counted(len(found), 'creature')} for {ruleset}.{more}", soft_wrap=True)


def _say_added(added: ImportResult, file: Path) -> None:
    console().print(f"Added {listing([entry['id'] for entry in added.entries])} to {file}.", soft_wrap=True)


@app.command()
def parties(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Just this party.")] = None,
    output: Output = None,
    into: Into = None,
    addons: Addons = None,
    as_json: Json = False,
) -> None:
    """List the library's parties, or add one of them to an encounter file."""
    check_destination(output, into)
    kept = Parties(Database(fights_location()))
    found = [kept.named(name)] if name else kept.all()
    if file := output or into:
        if not name:
            raise BadInput("name the party to add")
        rules = ruleset_for(found[0].ruleset, into, load_all(addons or ()))
        members = ImportResult([Imported(one, []) for one in found[0].combatants])
        added = written(members, rules, output, into, addons or ())
        warn(f"it was played with the add-on {addon}; name that in `addons` to go on" for addon in found[0].addons)
    if as_json:
        keys = ("name", "ruleset", "addons", "combatants")
        print_json({"parties": [{key: getattr(party, key) for key in keys} for party in found]})
    elif file:
        _say_added(added, file)
    else:
        _list_parties(found)


def _list_parties(found: list[Party]) -> None:
    table = columns("left", "left", "wrap")
    for party in found:
        members = (str(look_up(one, "name") or look_up(one, "id")) for one in party.combatants)
        table.add_row(party.name, party.ruleset, read_text(", ".join(members)))
    indented(table) if found else console().print(
        "No party is kept yet. Keep one with tussle party FIGHT SIDE --keep NAME."
    )
