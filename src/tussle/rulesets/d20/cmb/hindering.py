"""The conditions that a Dirty Trick leaves."""

from typing import NamedTuple

from tussle.core.choices import Choice, Kind
from tussle.core.state import LastingEffect
from tussle.core.traits import Condition
from tussle.rulesets.common.upgrades import from_details
from tussle.rulesets.d20.attacks import C
from tussle.rulesets.d20.conditions import DIRTY_TRICKS
from tussle.rulesets.d20.creature import D20Creature

_TRICKS = {condition.name: condition for condition in DIRTY_TRICKS}

TRICK = Choice("effect", Kind.WORD, "Which condition?", default="the first that applies", words=tuple(_TRICKS))


class Trick(NamedTuple):
    """Marks a condition as one that can be shaken off."""


def choose_trick(attacker: C) -> Condition:
    return _TRICKS[attacker.choose(TRICK, _TRICKS)]


def suffer_trick(target: C, condition: Condition, attacker: C, rounds: int) -> None:
    target.gain(condition, attacker.next_turn_starts(rounds), source=attacker, detail="dirty trick", payload=Trick())


UPGRADE_TRICKS = from_details(list(_TRICKS), lambda detail: Trick() if detail == "dirty trick" else None)


def _tricks(victim: D20Creature) -> list[LastingEffect]:
    return [effect for effect in victim.body.effects if effect.read(Trick) is not None]


def suffers_a_trick(victim: D20Creature) -> str | None:
    """A dirty trick has left you with a condition."""
    return None if _tricks(victim) else f"{victim} is not suffering from a dirty trick"


def undo_trick(victim: C) -> list[C]:
    """End one condition that came from dirty tricks. Returns who played them."""
    chosen = victim.choose(TRICK, dict.fromkeys(effect.condition for effect in _tricks(victim)))
    undone = [effect for effect in _tricks(victim) if effect.condition == chosen]
    for effect in undone:
        victim.end(effect)
    return [victim.find(effect.source) for effect in undone]
