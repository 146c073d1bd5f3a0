"""What counts as a maneuver: an action, a reaction, a purchase or a key that the player can be told to do without."""

from collections.abc import Iterator
from typing import NamedTuple

from tussle.core.actions import ALLY, Action, Role
from tussle.core.choices import Choice, Kind
from tussle.core.ruleset import Ruleset
from tussle.lab.audit.data import AuditData

_DECLINING = ("false", "0", "no")


class Candidate(NamedTuple):
    name: str
    kind: str
    meaning: str
    needs: str = ""
    obstacle: str = ""  # why it cannot be barred


def candidates(ruleset: Ruleset, data: AuditData) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for one in _everything(ruleset, data):
        if one.name not in data.skip:
            found.setdefault(one.name, one._replace(needs=data.needs.get(one.name, one.needs)))
    return list(found.values())


def _everything(ruleset: Ruleset, data: AuditData) -> Iterator[Candidate]:
    for action in ruleset.actions:
        if _is_a_maneuver(action, ruleset):
            yield Candidate(action.id, "action", action.description, _needs(action))
    for choice in (choice for action in ruleset.actions for choice in action.choices.values()):
        if choice.kind is Kind.LIST:
            yield from (_purchase(word, choice, ruleset) for word in (*choice.words, *choice.numbered))
        elif choice.name in data.keys:
            yield Candidate(choice.name, "key", choice.question)
        elif choice.reaction and choice.kind is not Kind.CELL:  # a cell is when to act, which is timing
            obstacle = "" if choice.default in _DECLINING else "it is taken by default, and the player cannot bar that"
            yield Candidate(choice.name, "reaction", choice.question, obstacle=obstacle)


def _is_a_maneuver(action: Action, ruleset: Ruleset) -> bool:
    """So is an add-on's action that has no target and does not say what it is for."""
    is_unsaid = action.declared_role is None and action.id not in ruleset.without_addons.action
    return action.role is Role.MANEUVER or is_unsaid


def _needs(action: Action) -> str:
    return "an ally" if action.aim is ALLY else "several foes" if action.aim and action.aim.most > 1 else ""


def _purchase(word: str, choice: Choice, ruleset: Ruleset) -> Candidate:
    obstacle = "barring it would also bar the action of that name" if word in ruleset.action else ""
    return Candidate(word, "purchase", f"{choice.name}={word}", obstacle=obstacle)
