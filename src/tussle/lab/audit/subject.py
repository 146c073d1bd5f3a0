"""What is audited: a hero, its opponents and the rules, and each duel that can be made of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, Literal, NamedTuple, get_args, get_origin

from tussle.catalog import (
    AddonSource,
    Extension,
    addon_names,
    assemble,
    find_addon,
    find_ruleset,
    load_all,
    ruleset_names,
)
from tussle.core.scene import Scene
from tussle.errors import BadInput
from tussle.files.encounters import Source, examples, load_scene
from tussle.lab.audit.playbook import BASELINE, Playbook, Tables, playbook_for
from tussle.spelling import one_of, slug

HERO, OPPONENT = "hero", "opponent"  # the sides

_SET_BY_THE_DUEL = ("id", "side", "at", "initiative", "tactic", "holds")
_PLAIN = {"hp": 20}  # for a game that brings no sheets of its own
_MIDDLE = 100  # far enough from the edge of the ground that no push reaches it


class Flip(NamedTuple):
    """A ruling, read another way."""

    option: str
    was: bool | str
    to: bool | str
    meaning: str


@dataclass(frozen=True)
class Subject:
    """It holds only plain data, so that it can be sent to another process."""

    rules: Tables
    """An encounter without its combatants."""
    addons: Sequence[AddonSource]
    hero: str
    sheets: Mapping[str, Tables]
    hero_span: int
    playbook: Playbook

    @cached_property
    def loaded(self) -> list[Extension]:
        """Every add-on, found once in each process, as finding one takes longer than a few duels."""
        given = load_all(self.addons)
        return [find_ruleset(self.rules["ruleset"], given), *(find_addon(name, given) for name in self.rules["addons"])]

    def __getstate__(self) -> Tables:
        return _without(vars(self), ["loaded"])

    @property
    def opponents(self) -> list[str]:
        return [name for name in self.sheets if name != self.hero]

    def duel(self, opponent: str, maneuver: str = BASELINE, *, hero_first: bool, flip: Flip | None = None) -> Tables:
        """An encounter in which the two stand side by side on open ground. It goes with `loaded`."""

        def entry(name: str, side: str, column: int, first: bool, tactic: list[str]) -> Tables:
            place = {"at": [column, _MIDDLE], "initiative": 1 + first}
            return {**self.sheets[name], "id": name, "side": side, "tactic": tactic, **place}

        options = self.rules["options"]
        if flip:
            options = _without(options, [flip.option]) | {flip.option: flip.to}
        combatants = [
            entry(self.hero, HERO, _MIDDLE, hero_first, self.playbook.tactic(maneuver)),
            entry(opponent, OPPONENT, _MIDDLE + self.hero_span, not hero_first, self.playbook.tactic()),
        ]
        return {**self.rules, "addons": [], "options": options, "combatants": combatants}


def subject_of(source: Source, addons: Sequence[AddonSource] = ()) -> Subject:
    """`source` is a ruleset, an add-on or an encounter."""
    scene = load_scene(_encounter(source, addons), addons)
    if len(scene.sheets) < 2:
        raise BadInput("an audit needs a second combatant, for the first to fight")
    book = playbook_for(scene.ruleset)
    entries = zip(scene.sheets, scene.document["combatants"], strict=True)
    return Subject(
        rules=_without(scene.document, ["map", "combatants"]),
        addons=tuple(addons),
        hero=scene.sheets[0].id,
        sheets={sheet.id: _without(entry, _SET_BY_THE_DUEL) for sheet, entry in entries},
        hero_span=scene.grid.span_of(scene.sheets[0].span),
        playbook=book,
    )


def _encounter(source: Source, addons: Sequence[AddonSource]) -> Source:
    if not isinstance(source, str) or slug(source) in examples() or any(mark in source for mark in "./\\"):
        return source
    loaded = load_all(addons)
    name = one_of("ruleset", source, [*ruleset_names(loaded), *addon_names(loaded), *examples()])
    host, named = (name, []) if name in ruleset_names(loaded) else (find_addon(name, loaded).fits[0], [name])
    book = playbook_for(assemble(host, named, loaded))
    roles = {HERO: book.hero, **(book.opponents or {"equal": book.hero})}
    sheets = [{"id": name, **(book.common or _PLAIN), **sheet} for name, sheet in roles.items()]
    return {"ruleset": host, "addons": named, "combatants": sheets}


def _without(table: Mapping[str, Any], keys: Sequence[str]) -> Tables:
    return {key: value for key, value in table.items() if slug(key) not in map(slug, keys)}


def flips(scene: Scene) -> Iterator[Flip]:
    """Each other value of each option that is true or false, or one of a few words."""
    for name, field in type(scene.options).model_fields.items():
        kind, was = field.annotation, getattr(scene.options, name)
        values: Sequence[Any] = ()
        if kind is bool:
            values = (False, True)
        elif get_origin(kind) is Literal:
            values = get_args(kind)
        elif isinstance(was, Enum):
            values, was = [member.value for member in type(was)], was.value
        yield from (Flip(name, was, value, field.description or "") for value in values if value != was)
