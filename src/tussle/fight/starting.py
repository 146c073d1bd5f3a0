"""From an encounter to a fight, or straight to its odds."""

from collections.abc import Sequence

from tussle.catalog import AddonSource
from tussle.core.grammar import parse_script
from tussle.fight.exact import Odds, exact_odds, opening
from tussle.fight.running import Fight
from tussle.files.encounters import Source, load_scene


def load(encounter: Source, *, seed: int | None = None, addons: Sequence[AddonSource] = ()) -> Fight:
    """Start a fight from a TOML or JSON file, the name of a shipped example, or a dict of a file's shape.

    `addons` are laid over its ruleset: each is an `Addon`, an installed one's name, or a Python file to run.
    """
    return Fight(load_scene(encounter, addons), seed)


def odds(encounter: Source, commands: str, *, addons: Sequence[AddonSource] = ()) -> Odds:
    """The exact odds of some commands from an encounter's start. No initiative is rolled."""
    scene = load_scene(encounter, addons)
    return exact_odds(scene, opening(scene), parse_script(commands, scene))
