"""From an encounter to a fight, or straight to its odds."""

from tussle.core.grammar import parse_script
from tussle.fight.exact import Odds, exact_odds, opening
from tussle.fight.running import Fight
from tussle.files.encounters import Source, load_scene


def load(encounter: Source, *, seed: int | None = None) -> Fight:
    """Start a fight from a TOML or JSON file, the name of a shipped example, or a dict of a file's shape."""
    return Fight(load_scene(encounter), seed)


def odds(encounter: Source, commands: str) -> Odds:
    """The exact odds of some commands from an encounter's start. No initiative is rolled."""
    scene = load_scene(encounter)
    return exact_odds(scene, opening(scene), parse_script(commands, scene))
