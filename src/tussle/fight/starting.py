"""From an encounter or a saved fight to a running one, or straight to its odds."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from tussle.catalog import AddonSource
from tussle.errors import BadInput
from tussle.fight.exact import Odds, exact_odds, opening
from tussle.fight.journal import Journal
from tussle.fight.running import Fight, begin
from tussle.files.encounters import Source, is_save, load_scene


def load(encounter: Source, *, seed: int | None = None, addons: Sequence[AddonSource] = ()) -> Fight:
    """Start a fight from a TOML or JSON file, a shipped example's name or a dict; or go on with a `.tussle` file.

    `addons` are laid over its ruleset: each is an `Addon`, an installed one's name, or a Python file to run.
    """
    if not is_save(encounter):
        return begin(load_scene(encounter, addons), secrets.randbelow(10**9) if seed is None else seed, addons)
    journal = Journal.open(Path(str(encounter)))
    try:
        fight = Fight(journal, addons)
    except BaseException:
        journal.close()
        raise
    if seed not in (None, fight.seed):
        fight.close()
        raise BadInput(f"{encounter}: a saved fight keeps its own seed, so leave that out")
    return fight


def odds(encounter: Source, commands: str, *, addons: Sequence[AddonSource] = ()) -> Odds:
    """The exact odds of some commands: from where a saved fight stands, or from a start with no initiative rolled."""
    if is_save(encounter):
        with load(encounter, addons=addons) as fight:
            return fight.odds(commands)
    scene = load_scene(encounter, addons)
    return exact_odds(scene, opening(scene), commands)
