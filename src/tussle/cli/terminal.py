"""Writing to the terminal."""

import io
import json
import sys
from collections.abc import Iterable
from fractions import Fraction

from rich.console import Console
from rich.text import Text

from tussle.errors import Refused, TussleError

_BAR_WIDTH = 20


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="replace")  # a name that the terminal cannot show is no reason to crash
    # Without markup or emoji codes, whatever is in a user's names stays text.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def complain(error: TussleError) -> None:
    prefix = "Refused: " if isinstance(error, Refused) else "Error: "
    console(stderr=True).print(Text.assemble((prefix, "bold red"), str(error)), soft_wrap=True)


def warn(notices: Iterable[str]) -> None:
    for notice in notices:
        console(stderr=True).print(Text.assemble(("Note: ", "yellow"), notice), soft_wrap=True)


def print_json(document: object) -> None:
    """Fractions become strings such as "3/20"."""
    print(json.dumps(document, default=str))


def percent(chance: Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}"


def bar(share: Fraction) -> Text:
    full, eighths = divmod(max(round(share * _BAR_WIDTH * 8), share > 0), 8)
    if console().options.ascii_only:
        return Text("#" * (full + (eighths > 3)))
    return Text("█" * full + " ▏▎▍▌▋▊▉"[eighths].strip(), "cyan")
