"""What an audit knows about a game, which is only data: the TOML files beside this one."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tussle.core.ruleset import Ruleset

Tables = dict[str, Any]

BASELINE = "just attack"


class Playbook(BaseModel, extra="forbid"):
    common: Tables = {}
    """Fields that the hero and the opponents have, unless they say otherwise."""
    hero: Tables = {}
    opponents: dict[str, Tables] = {}
    until: list[str] = []
    """Ways to be out of a duel, besides the usual ones."""
    first: list[str] = []
    """Lines that start every tactic, such as getting up."""
    last: list[str] = []
    """Lines that end every tactic: simply attacking."""
    maneuvers: dict[str, list[str]] = {}
    """The lines that go between. Each is built on the action of its name, or else on that of its last line."""
    skip: list[str] = []
    """Actions that are no way to win a duel, and options that are about typing commands and not about the rules."""

    def tactic(self, maneuver: str = BASELINE) -> list[str]:
        return [*self.first, *self.maneuvers.get(maneuver, ()), *self.last]

    def key_action(self, maneuver: str, ruleset: Ruleset) -> str:
        return maneuver if maneuver in ruleset.action else _verb(self.tactic(maneuver)[-len(self.last) - 1])


def playbook_for(ruleset: Ruleset) -> Playbook:
    """The ruleset's data with its add-ons' over it, and a plain tactic for each action that none of them mentions."""
    shipped = {path.stem: path for path in Path(__file__).parent.glob("*.toml")}
    book = Playbook(**_merged(shipped[name] for name in (ruleset.name, *ruleset.addons) if name in shipped))
    book.last = book.last or list(ruleset.tactic)
    known = {*book.skip, *(_verb(line) for name in (BASELINE, *book.maneuvers) for line in book.tactic(name))}
    book.maneuvers |= {name: [name] for name in ruleset.action if name not in known}
    return book


def _merged(paths: Iterable[Path]) -> Tables:
    merged: Tables = {}
    for path in paths:
        for key, value in tomllib.loads(path.read_text("utf-8")).items():
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else merged.get(key, []) + value
    return merged


def _verb(line: str) -> str:
    return line.split()[0]
