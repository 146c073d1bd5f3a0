"""The tactic `auto`, which hands a creature to the automatic player, and what it can be told to do `without`."""

import re
from collections.abc import Sequence
from typing import Any

from tussle.core.choices import Choice, Kind, spell
from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput, located
from tussle.spelling import one_of, quoted, slug
from tussle.tactics.written import AUTO

Without = frozenset[str]
"""What it may not use: actions, keys such as `riposte`, and entries of a list such as the purchase `trip`."""


def automatic(tactic: Sequence[str], ruleset: Ruleset) -> Without | None:
    """Nothing, if the tactic is a written one."""
    if AUTO in ruleset.action or not any(slug(word) == AUTO for line in tactic for word in line.split()[:1]):
        return None
    with located(f"tactic {quoted('; '.join(tactic))}"):
        found = re.fullmatch(r"\s*auto(?:\s+without\s*=(.+))?\s*", tactic[0], re.IGNORECASE)
        if not found or len(tactic) > 1:
            raise BadInput("auto is a whole tactic, with no other lines and no key but without=")
        names = found[1].split(",") if found[1] else []
        return frozenset(one_of("action or key", name.strip(), usable(ruleset)) for name in names)


def usable(ruleset: Ruleset) -> list[str]:
    """All that `without=` can name."""
    choices = [choice for action in ruleset.actions for choice in action.choices.values()]
    entries = [word for choice in choices if choice.kind is Kind.LIST for word in (*choice.words, *choice.numbered)]
    return list(dict.fromkeys([*ruleset.action, *(choice.name for choice in choices), *entries]))


def used_by(choice: Choice, answer: Any, default: Any) -> str | None:
    """The name, as `without=` has it, of what an answer uses. A default uses nothing, except in a list."""
    if choice.kind is Kind.LIST:
        return spell(answer).partition(":")[0]
    return None if answer == default else choice.name
