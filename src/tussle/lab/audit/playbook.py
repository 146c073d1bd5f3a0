"""What an audit knows about a game, which is only data: the TOML files that the game and its add-ons bring."""

import tomllib
from collections.abc import Iterable
from importlib.resources.abc import Traversable
from typing import Any

from pydantic import BaseModel

from tussle.core.actions import Action, Role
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
    book = Playbook(**_merged(ruleset.audit))
    book.last = book.last or list(ruleset.tactic)
    known = {*book.skip, *(_verb(line) for name in (BASELINE, *book.maneuvers) for line in book.tactic(name))}
    book.maneuvers |= {one.id: [one.id] for one in ruleset.actions if one.id not in known and _could_win(one, ruleset)}
    return book


def _could_win(action: Action, ruleset: Ruleset) -> bool:
    """Anything of an add-on's is tried, whatever its role."""
    return action.role is Role.MANEUVER or action.id not in ruleset.without_addons.action


def _merged(paths: Iterable[Traversable]) -> Tables:
    merged: Tables = {}
    for path in paths:
        for key, value in tomllib.loads(path.read_text("utf-8")).items():
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else merged.get(key, []) + value
    return merged


def _verb(line: str) -> str:
    return line.split()[0]
