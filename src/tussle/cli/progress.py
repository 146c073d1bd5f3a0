"""A progress bar for long work, on standard error and only in a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from tussle.cli.terminal import console

_PATIENCE = 0.5  # seconds before a bar is worth showing


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    due = time.monotonic() + _PATIENCE if sys.stderr.isatty() else float("inf")
    update: Callable[[str, int, int | None], None] | None = None

    def start() -> Callable[[str, int, int | None], None]:
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = BarColumn(), MofNCompleteColumn(), "{task.description}", TimeElapsedColumn()
        bar = shown.enter_context(Progress(*columns, console=console(stderr=True), transient=True))
        task = bar.add_task("")
        return lambda what, done, total: bar.update(task, description=what, completed=done, total=total)

    def progress(what: str, done: int, total: int | None) -> None:
        nonlocal update
        if update or time.monotonic() > due:
            update = update or start()
            update(what, done, total)

    with ExitStack() as shown:
        yield progress
