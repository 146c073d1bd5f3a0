"""What is audited: the rules, and the pairs of creatures that duel under them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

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
from tussle.core.ruleset import Ruleset
from tussle.core.scene import Scene
from tussle.errors import BadInput, located
from tussle.files.encounters import Source, examples, load_scene, notices
from tussle.files.importing import ImportResult, import_all
from tussle.lab.audit.data import AuditData, Sheets, Tables, data_for
from tussle.spelling import one_of, slug

HERO, OPPONENT = "hero", "opponent"  # the sides

_SET_BY_THE_DUEL = ("id", "side", "at", "initiative", "tactic", "reactions", "holds", "hidden")
_MIDDLE = 100  # far enough from the edge of the ground that no push reaches it
_MOST_OPPONENTS = 30


class Fighter(NamedTuple):
    id: str
    name: str
    """In the report, where the same id can stand at several levels."""
    sheet: Tables
    span: int


class Pairing(NamedTuple):
    level: str
    hero: Fighter
    opponent: Fighter

    @property
    def name(self) -> str:
        return self.opponent.name


@dataclass(frozen=True)
class Subject:
    """It holds only plain data, so that it can be sent to another process."""

    rules: Tables
    """An encounter without its combatants."""
    addons: Sequence[AddonSource]
    pairings: Mapping[str, Pairing]
    data: AuditData
    warnings: Sequence[str]

    @cached_property
    def loaded(self) -> list[Extension]:
        """Every add-on, found once in each process, as finding one takes longer than a few duels."""
        given = load_all(self.addons)
        return [find_ruleset(self.rules["ruleset"], given), *(find_addon(name, given) for name in self.rules["addons"])]

    def __getstate__(self) -> Tables:
        return _without(vars(self), ["loaded"])

    def duel(self, pairing: str, tactics: Mapping[str, str] = {}, options: Mapping[str, object] = {}) -> Tables:
        """An encounter in which the two stand side by side on open ground. It goes with `loaded`."""
        _, hero, opponent = self.pairings[pairing]
        combatants = [
            {**one.sheet, "id": one.id, "side": side, "at": [column, _MIDDLE], "tactic": tactics.get(side, [])}
            for one, side, column in ((hero, HERO, _MIDDLE), (opponent, OPPONENT, _MIDDLE + hero.span))
        ]
        options = {**_without(self.rules["options"], list(options)), **options}
        return {**self.rules, "addons": [], "options": options, "combatants": combatants}


def subject_of(
    source: Source, addons: Sequence[AddonSource] = (), creatures: Sequence[Path] = (), levels: Sequence[str] = ()
) -> Subject:
    """`source` is a ruleset, an add-on or an encounter. `creatures` are files to import in place of its own."""
    scene = None if _is_a_game(source) else _encounter(source, addons)
    ruleset = scene.ruleset if scene else _game(str(source), load_all(addons))
    rules = scene.document if scene else {"ruleset": ruleset.name, "addons": list(ruleset.addons)}
    data, pairings, warnings = data_for(ruleset), list[Pairing](), list[str]()
    if levels and (scene or creatures or not data.levels):
        raise BadInput("only a game's own audit data has levels to choose from, and these creatures have none")
    if creatures:
        imported = import_all(creatures, ruleset)
        warnings += _doubts(imported)
        scene = load_scene(_without(rules, ["map"]) | {"combatants": _imported(imported, scene)}, addons)
    if scene:
        pairings += _pairings(scene, "", "")
        warnings += notices(scene)
    else:
        chosen = {one_of("level", name, data.levels) for name in levels}
        for name, level in (data.levels or {"": Sheets()}).items():
            if name in chosen or not chosen:
                hero, opponents = data.sheets_at(level)
                sheets = [{**sheet, "id": who} for who, sheet in {HERO: hero, **opponents}.items()]
                with located(f"the audit data of {ruleset.name}"):
                    scene = load_scene(rules | {"combatants": sheets}, addons)
                pairings += _pairings(scene, name, "" if level == Sheets() else f" ({name})")
    assert scene
    rules = _without(scene.document, ["map", "combatants"])
    return Subject(rules, tuple(addons), {one.name: one for one in pairings}, data, warnings)


def _is_a_game(source: Source) -> bool:
    return isinstance(source, str) and slug(source) not in examples() and not any(mark in source for mark in "./\\")


def _encounter(source: Source, addons: Sequence[AddonSource]) -> Scene:
    try:
        return load_scene(source, addons)
    except BadInput as error:
        if isinstance(source, str) and Path(source).suffix.lower() not in ("", ".toml", ".json"):
            raise BadInput(f"{error}. For a file of creatures, write: tussle audit RULESET --creatures FILE") from None
        raise


def _game(name: str, loaded: Sequence[Extension]) -> Ruleset:
    name = one_of("ruleset", name, [*ruleset_names(loaded), *addon_names(loaded), *examples()])
    host, named = (name, []) if name in ruleset_names(loaded) else (find_addon(name, loaded).fits[0], [name])
    return assemble(host, named, loaded)


def _doubts(imported: ImportResult) -> Iterator[str]:
    yield from (f"skipped {name}: {reason}" for name, reason in imported.skipped)
    yield from (f"{one.entry['id']}: {warning}" for one in imported.creatures for warning in one.warnings)


def _imported(imported: ImportResult, scene: Scene | None) -> list[Tables]:
    """The hero and its opponents. An encounter keeps its hero, and a creature by itself fights its twin."""
    if not imported.creatures:
        raise BadInput("; ".join(["no creature could be imported", *_doubts(imported)][:2]))
    _check_opponents(len(imported.creatures) - (not scene))
    own = [{**scene.document["combatants"][0], "id": scene.sheets[0].id}] if scene else []
    twice = len(own) + len(imported.creatures) == 1
    imported = ImportResult(imported.creatures * (1 + twice)).with_unique_ids(entry["id"] for entry in own)
    return [{"id": entry["id"], **_without(entry, _SET_BY_THE_DUEL)} for entry in (*own, *imported.entries)]


def _check_opponents(count: int) -> None:
    if count > _MOST_OPPONENTS:
        raise BadInput(
            f"an audit takes at most {_MOST_OPPONENTS} opponents, not {count:,}; "
            "choose some with tussle import --only NAME -o FEW.toml, and audit that file"
        )


def _pairings(scene: Scene, level: str, suffix: str) -> list[Pairing]:
    hero, *opponents = (
        Fighter(sheet.id, sheet.id + suffix, _without(entry, _SET_BY_THE_DUEL), scene.grid.span_of(sheet.span))
        for sheet, entry in zip(scene.sheets, scene.document["combatants"], strict=True)
    )
    if not opponents:
        raise BadInput("an audit needs a second combatant, for the first to fight")
    return [Pairing(level, hero, one) for one in opponents]


def _without(table: Mapping[str, Any], keys: Sequence[str]) -> Tables:
    return {key: value for key, value in table.items() if slug(key) not in map(slug, keys)}
