"""Add-ons: a few differences, laid over a ruleset."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from tussle.core.actions import Action, Command, Interruption
from tussle.core.choices import Choice
from tussle.core.conditions import Condition, HoldKind
from tussle.core.creature import Creature
from tussle.core.fields import Form, Options
from tussle.core.ruleset import Ruleset, Trigger
from tussle.errors import BadInput
from tussle.spelling import listing

T = TypeVar("T")


@dataclass(frozen=True, eq=False, kw_only=True)
class Addon:
    """An action, condition or hold with the name of one of the host's takes its place."""

    name: str
    fits: Sequence[str]
    """The rulesets that it works over."""
    title: str = ""
    about: str = ""
    """Markdown for the head of its reference."""
    actions: Sequence[Action] = ()
    conditions: Sequence[Condition] = ()
    holds: Sequence[HoldKind] = ()
    feats: Mapping[str, str] = field(default_factory=dict)
    options: type[Options] | None = None
    fields: type[Form] | None = None
    """More fields for a combatant."""
    keys: Sequence[Choice] = ()
    """Choices that can come up in any action, as its triggers' do."""
    creature: type[Creature] | None = None
    """A class whose methods come before those of the host's creatures."""
    on_turn_start: Sequence[Trigger] = ()
    on_turn_end: Sequence[Trigger] = ()
    before_action: Sequence[Interruption] = ()
    after_action: Sequence[Callable[[Any, Command], None]] = ()

    def over(self, host: Ruleset) -> Ruleset:
        if host.name not in self.fits:
            raise BadInput(f"the add-on '{self.name}' fits {listing(self.fits)}, not {host.name}")
        keys = {choice.name: choice for choice in self.keys}
        actions = _merged(host.actions, self.actions, lambda action: action.id)
        return replace(
            host,
            addons=(*host.addons, self.name),
            sheet=_mixed(self.fields, host.sheet),
            options=_mixed(self.options, host.options),
            creature=_mixed(self.creature, host.creature),
            actions=[replace(action, choices={**action.choices, **keys}) for action in actions],
            conditions=_merged(host.conditions, self.conditions, lambda condition: condition.name),
            holds=_merged(host.holds, self.holds, lambda kind: kind.name),
            feats={**self.feats, **host.feats},
            on_turn_start=(*host.on_turn_start, *self.on_turn_start),
            on_turn_end=(*host.on_turn_end, *self.on_turn_end),
            before_action=(*host.before_action, *self.before_action),
            after_action=(*host.after_action, *self.after_action),
        )


def _merged(old: Iterable[T], new: Iterable[T], name: Callable[[T], str]) -> list[T]:
    return list({name(one): one for one in (*old, *new)}.values())


def _mixed(mixin: type | None, host: type[T]) -> type[T]:
    if mixin is None:
        return host
    metaclass: Any = type(host)
    mixed: type[T] = metaclass(host.__name__, (mixin, host), {"__module__": mixin.__module__})
    return mixed
