"""The `tussle` command. It holds no rules."""

import sys

from tussle.cli.app import app
from tussle.cli.terminal import complain
from tussle.errors import Refused, TussleError

BAD_INPUT, REFUSED, INTERRUPTED = 2, 3, 130


def main() -> None:
    try:
        app(prog_name="tussle")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except TussleError as error:
        complain(error)
        sys.exit(REFUSED if isinstance(error, Refused) else BAD_INPUT)
