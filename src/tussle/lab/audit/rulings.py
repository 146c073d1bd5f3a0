"""How much each option matters, in the pairing that is best placed to show it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic.fields import FieldInfo

from tussle.core.fields import read_field
from tussle.core.scene import Scene
from tussle.errors import BadInput
from tussle.lab.audit.duels import AS_WRITTEN, TRIALS, Match, Runs, Value
from tussle.lab.audit.estimates import change
from tussle.lab.audit.results import Ruling
from tussle.lab.audit.subject import HERO


class Variant(NamedTuple):
    """An option, with another value."""

    option: str
    was: Value
    to: Value
    meaning: str
    rank: int  # among the option's other values


def variants(scene: Scene, skip: Sequence[str]) -> Iterator[Variant]:
    for name, field in type(scene.options).model_fields.items():
        was = getattr(scene.options, name)
        others = [] if name in skip else [value for value in _values(field, was) if value != was]
        for rank, value in enumerate(others):
            yield Variant(name, _plain(was), _plain(value), field.description or "", rank)


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, Enum) else value


def _values(field: FieldInfo, was: object) -> Iterator[object]:
    """A number goes down and up by half, and by 1 at least, as far as its bounds allow."""
    if isinstance(was, bool):
        yield not was
    elif get_origin(field.annotation) is Literal:
        yield from get_args(field.annotation)
    elif isinstance(was, Enum):
        yield from type(was)
    elif isinstance(was, int | float):
        step = max(abs(was) // 2, 1) if isinstance(was, int) else abs(was) / 2 or 1
        for value in (was - step, was + step) if was else (step,):
            with suppress(BadInput):
                yield read_field(field, value)


def _times_read(option: str, match: Match, runs: Runs) -> int:
    return sum(option in duel.options_read for duel in runs[match].duels)


def changed_runs(variants: Sequence[Variant], plain: Runs, scene: Scene, most: int) -> list[Match]:
    """An add-on's options first, then those that came up most. Each has one value tried before any has two."""
    hosts = scene.ruleset.without_addons.options.model_fields

    def priority(one: Variant) -> tuple[int, bool, int]:
        return one.rank, one.option in hosts, -sum(_times_read(one.option, match, plain) for match in plain)

    def telling(option: str, match: Match) -> float:
        """An uneven duel hides a change, however often it comes up."""
        wins = plain[match].wins(HERO)
        return _times_read(option, match, plain) * (sum(wins) + 1) * (len(wins) - sum(wins) + 1)

    came_up = [one for one in variants if any(_times_read(one.option, match, plain) for match in plain)]
    return [
        max(plain, key=lambda match: telling(one.option, match))._replace(option=one.option, value=one.to)
        for one in sorted(came_up, key=priority)[:most]
    ]


def rulings(variants: Sequence[Variant], runs: Runs) -> list[Ruling]:
    """Largest first."""
    changed = {(match.option, match.value): match for match in runs if match.option}
    plain = [match for match in runs if match == match.plain]
    trials = sum(len(runs[match].duels[:TRIALS]) for match in plain)

    def ruling(one: Variant) -> Ruling:
        came_up = sum(_times_read(one.option, match, runs) for match in plain)
        match = changed.get((one.option, one.to))
        if not match or not runs[match].duels:
            return Ruling(*one[:4], None, None, trials, runs[match].fault if match else "", came_up, None)
        figure = change(runs[match.plain].wins(HERO), runs[match].wins(HERO), len(changed))
        return Ruling(*one[:4], AS_WRITTEN, figure, trials, "", came_up, match.pairing)

    return sorted(map(ruling, variants), key=lambda one: -abs(one.change.value) if one.change else 1)
