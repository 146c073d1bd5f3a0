"""Arguments and flags that several commands take."""

from typing import Annotated

import typer

File = Annotated[
    str,
    typer.Argument(metavar="FILE", help="An encounter file, a saved fight, or a name from the library or examples."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]
Addons = Annotated[
    list[str] | None,
    typer.Option(
        "--addon",
        metavar="NAME|FILE.py",
        help="Lay an add-on over the ruleset. A file is run as Python, and may bring a whole game.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Until = Annotated[
    str | None,
    typer.Option(
        metavar="ENDS", help="What puts a creature out, such as down,captured:3, or never. [default: down,bound]"
    ),
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Processes to use. [default: one for each core]")]
MaxRounds = Annotated[int, typer.Option(metavar="N", help="A sampled fight that lasts longer counts as unfinished.")]
Auto = Annotated[
    list[str] | None,
    typer.Option(metavar="SIDE|ID|all", help="Have the automatic player play these, whatever their tactics."),
]
