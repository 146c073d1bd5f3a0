"""How much each option matters, in the pairing that is best placed to show it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic.fields import FieldInfo

from tussle.core.fields import read_field
from tussle.core.scene import Scene
from tussle.errors import BadInput
from tussle.lab.audit.duels import AS_WRITTEN, TRIALS, Match, Run, Runs, Value
from tussle.lab.audit.estimates import change
from tussle.lab.audit.results import Ruling
from tussle.lab.audit.subject import HERO, Pairing, Subject

_UNLIKE = 3  # fields in which two sheets differ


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


def _times_read(option: str, runs: Iterable[Run]) -> int:
    return sum(run.options_read.get(option, 0) for run in runs)


def changed_runs(subject: Subject, scene: Scene, variants: Sequence[Variant], plain: Runs, most: int) -> list[Match]:
    """An add-on's options first, then those that came up most. Each has one value tried before any has two."""
    hosts = scene.ruleset.without_addons.options.model_fields

    def priority(one: Variant) -> tuple[int, bool, int]:
        return one.rank, one.option in hosts, -_times_read(one.option, plain.values())

    def best_placed(option: str) -> Match:
        return max(plain, key=lambda match: _times_read(option, [plain[match]]) * sensitivity[match])

    sensitivity = {match: _sensitivity(subject.pairings[match.pairing], run) for match, run in plain.items()}
    came_up = sorted((one for one in variants if _times_read(one.option, plain.values())), key=priority)
    return [best_placed(one.option)._replace(option=one.option, value=one.to) for one in came_up[:most]]


def _sensitivity(pairing: Pairing, run: Run) -> int:
    """An uneven duel hides a change, and so does one between near twins, whom it helps alike."""
    hero, opponent, wins = pairing.hero.sheet, pairing.opponent.sheet, run.wins(HERO)
    differences = sum(hero.get(key) != opponent.get(key) for key in {*hero, *opponent} - {"name", "notes"})
    return (wins.count(True) + 1) * (wins.count(False) + 1) * (min(differences, _UNLIKE) + 1)


def rulings(variants: Sequence[Variant], runs: Runs, drifts: Mapping[str, float]) -> list[Ruling]:
    """Largest first. One that changed no duel took no part, and so has no figure."""
    changed = {(match.option, match.value): match for match in runs if match.option}
    plain = [run for match, run in runs.items() if match == match.plain]
    trials = sum(len(run.duels[:TRIALS]) for run in plain)

    def ruling(one: Variant) -> Ruling:
        match, figure = changed.get((one.option, one.to)), None
        if match and runs[match].duels and runs[match].duels != runs[match.plain].duels:
            figure = change(runs[match.plain].wins(HERO), runs[match].wins(HERO), len(changed), drifts[match.pairing])
        return Ruling(
            *one[:4],
            maneuver=AS_WRITTEN if figure else None,
            change=figure,
            trials=trials,
            fault=runs[match].fault if match else "",
            came_up=_times_read(one.option, plain),
            opponent=match.pairing if match and runs[match].duels else None,
        )

    return sorted(map(ruling, variants), key=lambda one: -abs(one.change.value) if one.change else 1)
