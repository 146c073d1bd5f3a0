"""What a game tells the engine about itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tussle.core.actions import Action, Command, Interruption
from tussle.core.choices import Choice
from tussle.core.conditions import Condition, HoldKind
from tussle.core.fields import Options
from tussle.core.grid import Grid, Terrain
from tussle.core.sheet import Sheet
from tussle.core.turns import next_

if TYPE_CHECKING:
    from tussle.core.creature import Creature
    from tussle.core.effects import EffectRules
    from tussle.core.table import Table
Trigger = Callable[[Any], None]
"""A rule that runs by itself for one creature."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset:
    name: str
    title: str
    about: str
    """Markdown for the head of its reference: its source, and its rulings that are not options."""
    sheet: type[Sheet]
    options: type[Options]
    creature: type[Creature]
    grid: Callable[[Terrain, Any], Grid]
    """Builds its grid from the terrain and its options."""
    actions: Sequence[Action]
    conditions: Sequence[Condition]
    holds: Sequence[HoldKind]
    """The first is the kind that a sheet's `holds` starts with."""
    initiative: Callable[[Any], int]
    effects: EffectRules[Any]
    """Its part in resolving a spell, a power or a hazard."""
    tactic: Sequence[str] = ("stand", "attack", "approach")
    """For a combatant that has none of its own."""
    next_action: Action = next_
    """What `next` does, for a game in which a round is more than one turn after another."""
    feats: Mapping[str, str] = field(default_factory=dict)
    """Each feat that has an effect, and what that is."""
    on_entry: Sequence[Trigger] = ()
    on_turn_start: Sequence[Trigger] = ()
    on_turn_end: Sequence[Trigger] = ()
    before_action: Sequence[Interruption] = ()
    after_action: Sequence[Callable[[Any, Command], None]] = ()
    """Each takes the actor and its command, before any hold that the action has strained is tested."""
    after_any_change: Sequence[Callable[[Table], None]] = ()
    """Each ends whatever can no longer last, whenever the holds have been tested."""
    addons: Sequence[str] = ()

    @cached_property
    def action(self) -> Mapping[str, Action]:
        return {action.id: action for action in self.actions}

    @cached_property
    def condition(self) -> Mapping[str, Condition]:
        return {condition.name: condition for condition in self.conditions}

    @cached_property
    def hold_kind(self) -> Mapping[str, HoldKind]:
        return {kind.name: kind for kind in self.holds}

    @cached_property
    def derived_conditions(self) -> Sequence[tuple[str, Callable[[Any], bool]]]:
        return [(condition.name, condition.when) for condition in self.conditions if condition.when]

    @cached_property
    def standing_choices(self) -> Mapping[str, Choice]:
        """The choices that a sheet can answer once and for all."""
        return {name: choice for action in self.actions for name, choice in action.choices.items() if choice.asked}
