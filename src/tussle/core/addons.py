"""Add-ons: a few differences, laid over a ruleset."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, TypeVar

from tussle.core.actions import Action, Command, Cost, Interruption
from tussle.core.choices import Choice
from tussle.core.conditions import Condition, HoldKind
from tussle.core.creature import Creature
from tussle.core.fields import Form, Options
from tussle.core.ruleset import Ruleset, Trigger
from tussle.errors import BadInput
from tussle.spelling import listing

T = TypeVar("T")

_FAULTS = (ArithmeticError, AssertionError, AttributeError, LookupError, NameError, TypeError)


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
        if misfit := next(self._misfits(host), None):
            raise BadInput(f"the add-on '{self.name}' does not fit {host.name}: {misfit}")
        keys = {choice.name: choice for choice in self.keys}
        own = [
            replace(one, rule=self._guarded(one.rule), requires=list(map(self._guarded, one.requires)))
            for one in self.actions
        ]
        actions = _merged(host.actions, own, lambda action: action.id)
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
            on_turn_start=(*host.on_turn_start, *map(self._guarded, self.on_turn_start)),
            on_turn_end=(*host.on_turn_end, *map(self._guarded, self.on_turn_end)),
            before_action=(
                *host.before_action,
                *(Interruption(self._guarded(when), self._guarded(rule)) for when, rule in self.before_action),
            ),
            after_action=(*host.after_action, *map(self._guarded, self.after_action)),
        )

    def _misfits(self, host: Ruleset) -> Iterator[str]:
        """What the host would trip over in play, or would ignore without a word."""
        for one in self.actions:
            if not isinstance(one.cost, str | Cost):
                yield f"{one.cost!r} is not a cost; tussle.authoring has those"
            elif isinstance(one.cost, Cost) and not set(one.cost.payable_by) <= set(host.creature.counters):
                yield f"{one} costs {one.cost}, which that game does not have"
        statistics = {type(statistic) for condition in host.conditions for statistic in condition.modifiers}
        for condition in self.conditions:
            if not set(map(type, condition.modifiers)) <= statistics:
                yield f"the modifiers of {condition.name} would have no effect there; use give_modifier"

    def _guarded(self, rule: Callable[..., T]) -> Callable[..., T]:
        """The same rule, with a fault in it reported as this add-on's, and where it lies."""

        @wraps(rule)
        def guarded(*arguments: Any) -> T:
            try:
                return rule(*arguments)
            except _FAULTS as fault:
                frames = traceback.extract_tb(fault.__traceback__)
                file = frames[min(1, len(frames) - 1)].filename
                line = [frame.lineno for frame in frames if frame.filename == file][-1]
                raise BadInput(
                    f"the add-on '{self.name}' is broken: {type(fault).__name__}: {fault} ({file}, line {line})"
                ) from fault

        return guarded


def _merged(old: Iterable[T], new: Iterable[T], name: Callable[[T], str]) -> list[T]:
    return list({name(one): one for one in (*old, *new)}.values())


def _mixed(mixin: type | None, host: type[T]) -> type[T]:
    if mixin is None:
        return host
    metaclass: Any = type(host)
    mixed: type[T] = metaclass(host.__name__, (mixin, host), {"__module__": mixin.__module__})
    return mixed
