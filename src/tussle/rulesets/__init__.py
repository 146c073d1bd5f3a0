"""The games that Tussle knows. Each is imported when it is first asked for."""

from importlib import import_module

from tussle.core.ruleset import Ruleset
from tussle.spelling import one_of

NAMES = ("sagas", "elemental-d6", "still-human", "d35", "pf1")


def find_ruleset(name: str) -> Ruleset:
    package = one_of("ruleset", name, NAMES).replace("-", "_")
    ruleset: Ruleset = import_module(f"{__name__}.{package}").RULESET
    return ruleset
