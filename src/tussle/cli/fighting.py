"""The commands that run a fight, or give the odds of its next steps."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tussle.cli import show
from tussle.cli.flags import Addons, File, Json, Seed
from tussle.cli.sources import source_of
from tussle.cli.terminal import console, print_json, warn
from tussle.errors import BadInput, located
from tussle.fight.exact import exact_odds, opening
from tussle.fight.folder import fights_folder, latest_save, new_save
from tussle.fight.running import position_of
from tussle.fight.starting import load
from tussle.files.documents import read_file

app = typer.Typer()

Commands = Annotated[
    str | None,
    typer.Argument(metavar="COMMANDS", help="ACTOR ACTION [TARGET] [key=value ...], separated by ';'."),
]
Save = Annotated[Path | None, typer.Option(metavar="FIGHT", help="Keep the fight in this new .tussle file.")]
Script = Annotated[Path | None, typer.Option(metavar="PATH", help="Read the commands from a file.")]


def _commands(commands: str | None, script: Path | None) -> str:
    if script is None and commands is not None:
        return commands
    if script is None or commands is not None:
        raise BadInput('give either the commands, in quotes, as in "soldier shove trooper", or --script PATH')
    with located(str(script)):
        return read_file(script)


@app.command()
def odds(
    file: File, commands: Commands = None, script: Script = None, addons: Addons = None, as_json: Json = False
) -> None:
    """Give the exact odds of what some commands lead to."""
    with load(source_of(file), addons=addons or ()) as fight:
        warn(fight.notices)
        scene, text = position_of(fight).scene, _commands(commands, script)
        odds_of = fight.odds if fight.path else partial(exact_odds, scene, opening(scene))
        if not as_json:
            show.odds_for(scene, text, odds_of)
            return
        result = odds_of(text)
    outcomes = [{"probability": outcome.probability, "state": outcome.state} for outcome in result.outcomes]
    print_json({"outcomes": outcomes, "commands": [asdict(command) for command in result.commands]})


@app.command()
def run(
    file: File,
    commands: Commands = None,
    script: Script = None,
    seed: Seed = None,
    save: Save = None,
    addons: Addons = None,
    as_json: Json = False,
) -> None:
    """Resolve some commands, and explain each roll."""
    with load(source_of(file), seed=seed, addons=addons or ()) as fight:
        warn(fight.notices)
        is_new = fight.path is None
        if save and not is_new:
            raise BadInput("a saved fight is continued in its own file; for a second one, copy that file")
        reports = [*(fight.history() if is_new else ()), *fight.run(_commands(commands, script))]
        if save:
            fight.save(save)
    if as_json:
        events = [event for report in reports for event in report.events]
        print_json({"state": fight.state, "events": events, "seed": fight.seed})
        return
    for report in reports:
        show.report(report, heading=True)
    show.position(fight.setup, fight.state)
    if seed is None and is_new:
        console().print(f"To get the same dice again: --seed {fight.seed}", style="dim")


@app.command()
def play(
    file: Annotated[str | None, typer.Argument(metavar="[FILE]", help="Left out, the latest fight is resumed.")] = None,
    save: Save = None,
    seed: Seed = None,
    addons: Addons = None,
    own_dice: Annotated[bool, typer.Option("--own-dice", help="Ask for the faces of physical dice.")] = False,
) -> None:
    """Run a fight at an interactive prompt. Every step is saved."""
    from tussle.cli.play import Game  # prompt_toolkit is slow to import

    with load(source_of(file) if file else latest_save(), seed=seed, addons=addons or ()) as fight:
        if save or not fight.path:
            fight.save(save or new_save(fight.setup["title"], fights_folder()))
        Game(fight, addons or (), own_dice=own_dice).play()
