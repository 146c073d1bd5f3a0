"""What a command costs on a long saved fight against a short one, opening the file included."""

import tempfile
from functools import partial
from pathlib import Path

from measure import report, seconds

import tussle


def one_command(path: Path) -> None:
    with tussle.load(path) as fight:
        fight.run("next")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{steps}.tussle") for steps in (100, 10_000)]
        for path in paths:
            with tussle.load("hangar") as fight:
                fight.run("next;" * int(path.stem))
                fight.save(path)
        short, long = seconds(*(partial(one_command, path) for path in paths), repeats=31)
    figure = f"{long / short:.2f}× ({long * 1000:.1f} ms against {short * 1000:.1f} ms)"
    report("a command after 10,000 steps against 100", figure, "2×", long <= 2 * short)
