"""What a fall provokes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from tussle.core.actions import Foiled
from tussle.rulesets.d20.conditions import PRONE
from tussle.rulesets.d20.provoking import provoke
from tussle.rulesets.pf1.sheet import Maneuver

if TYPE_CHECKING:
    from tussle.rulesets.pf1.creature import Pf1Creature


@contextmanager
def felling(attacker: Pf1Creature, target: Pf1Creature, maneuver: Maneuver) -> Iterator[None]:
    """Around a maneuver that may knock its target prone. With the Greater feat, that fall provokes."""
    was_standing = not target.has(PRONE)
    yield
    if was_standing and target.has(PRONE) and attacker.is_greater_at(maneuver):
        with suppress(Foiled):  # the target had nothing under way to be foiled
            provoke(target)
