"""Timing for the benchmarks. Figures are ratios within one run, so that they carry across machines."""

import gc
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

TUSSLE = str(Path(sys.executable).with_name("tussle"))


def process(*command: str) -> Callable[[], object]:
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def seconds(*works: Callable[[], object], repeats: int = 9) -> list[float]:
    """The median time of each piece of work. They take turns, so that a busy moment hits all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, taken in zip(works, times, strict=True):
            gc.collect()  # or one would pay for another's garbage
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def report(what: str, figure: str, target: str, met: bool) -> None:
    print(f"{what}: {figure} (target: {target}) {'ok' if met else 'MISSED'}")
