"""Encounter files, and the examples that ship with Tussle."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from tussle import limits
from tussle.catalog import AddonSource, assemble, load_addons
from tussle.core.addons import Addon
from tussle.core.fields import ONE_OR_MANY, Form, Text
from tussle.core.grid import Terrain
from tussle.core.ruleset import Ruleset
from tussle.core.scene import Scene
from tussle.core.sheet import Sheet
from tussle.errors import BadInput, located
from tussle.files.documents import parse_document, read_file
from tussle.files.maps import Map, check_positions
from tussle.files.problems import label, look_up, validated
from tussle.spelling import listing, nearest, one_of, slug

Source = str | PathLike[str] | Mapping[str, Any]
"""A path, the name of a shipped example, or the tables of an encounter file."""

_EXAMPLES = Path(__file__).parent.parent / "examples"


class Encounter(Form):
    ruleset: Text = Field(description="The game to play.")
    title: Text = Field("", description="A name for the encounter.")
    addons: Annotated[tuple[Text, ...], ONE_OR_MANY] = Field((), description="Add-ons to the ruleset.")
    options: dict[str, Any] = Field({}, description="Rulings and house rules, from the ruleset's reference.")
    house_rules: Annotated[tuple[Text, ...], ONE_OR_MANY] = Field(
        (), description="Files of shared options, relative to this one. Later ones win, and `options` wins over all."
    )
    map: Map | None = Field(None, description="Without one, the fight is on endless open ground.")
    combatants: Annotated[tuple[Any, ...], ONE_OR_MANY] = Field(description="A table for each creature.")


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_EXAMPLES.glob("*.toml"))}


class HouseRules(Form):
    ruleset: Text = ""
    options: dict[str, Any] = Field({})


def load_scene(source: Source, addons: Sequence[AddonSource] = ()) -> Scene:
    """`addons` are laid over the ruleset, as well as those that the encounter names."""
    loaded = [addon for given in addons for addon in load_addons(given)]
    if isinstance(source, Mapping):
        return _scene(dict(source), None, loaded)
    with located(str(source)):
        path = _find(Path(source))
        return _scene(parse_document(read_file(path)), path.parent, loaded)


def _find(path: Path) -> Path:
    shipped = examples()
    try:
        if path.is_file() or (path.exists() and slug(str(path)) not in shipped):
            return path
        neighbours = [str(path.with_name(other.name)) for other in path.parent.glob("*.[tj][os][mo][ln]")]
    except (OSError, ValueError) as error:
        raise BadInput(f"not a usable path: {getattr(error, 'strerror', error)}") from None
    if example := shipped.get(slug(str(path))):
        return example
    if match := nearest(str(path), [*neighbours, *shipped], cutoff=0.75):
        raise BadInput(f"no such file or example; did you mean '{match}'?")
    raise BadInput(f"no such file or example. The examples are {listing(shipped)}")


def _options(encounter: Encounter, folder: Path | None, ruleset: Ruleset) -> dict[str, Any]:
    """The encounter's options, over those of its house rules."""
    merged: dict[str, Any] = {}
    for name in encounter.house_rules:
        with located(f"house_rules: {name}"):
            if folder is None:
                raise BadInput("only an encounter that is itself a file can name another")
            rules = validated(HouseRules, parse_document(read_file(folder / name)))
            if rules.ruleset and slug(rules.ruleset) != ruleset.name:
                raise BadInput(f"these are for {rules.ruleset}, not {ruleset.name}")
            validated(ruleset.options, rules.options)
        merged |= {slug(key): value for key, value in rules.options.items()}
    overridden = set(map(slug, encounter.options))
    return {key: value for key, value in merged.items() if key not in overridden} | encounter.options


def _scene(document: object, folder: Path | None, loaded: Sequence[Addon]) -> Scene:
    encounter = validated(Encounter, document)
    ruleset = assemble(encounter.ruleset, encounter.addons, loaded)
    given = _options(encounter, folder, ruleset)
    with located("options"):
        options = validated(ruleset.options, given)
    sheets = _sheets(ruleset, encounter.combatants)
    scene = Scene(ruleset, options, encounter.map.terrain if encounter.map else Terrain(), sheets, encounter.title)
    scene.document = {
        "ruleset": ruleset.name,
        "title": encounter.title,
        "addons": list(ruleset.addons),
        "options": given,
        "map": look_up(document, "map"),
        "combatants": list(encounter.combatants),
    }
    for sheet in sheets:
        with located(f"combatant '{sheet.id}'"):
            sheet.check_against(scene.names)
    check_positions(scene, has_map=encounter.map is not None)
    return scene


def _sheets(ruleset: Ruleset, entries: Sequence[object]) -> list[Sheet]:
    limits.COMBATANTS.check(len(entries))
    if not entries:
        raise BadInput("combatants: there must be at least one")
    sheets: dict[str, Sheet] = {}
    for index, entry in enumerate(entries):
        with located(f"combatant {label(entry, index)}"):
            sheet = validated(ruleset.sheet, entry)
            if sheets.setdefault(slug(sheet.id), sheet) is not sheet:
                raise BadInput("another combatant has the same id")
    ids = [sheet.id for sheet in sheets.values()]
    sides: dict[str, str] = {}  # `Rebels` and `rebels` are one side
    return [
        _with_known_names(sheet, ruleset, ids, sides.setdefault(slug(sheet.side), sheet.side))
        for sheet in sheets.values()
    ]


def _with_known_names(sheet: Sheet, ruleset: Ruleset, ids: Sequence[str], side: str) -> Sheet:
    """The sheet, once every name on it has been found in the ruleset or the encounter."""
    conditions = [condition.name for condition in ruleset.conditions if not condition.minor]
    with located(f"combatant '{sheet.id}'"):
        for name in sheet.conditions:
            one_of("condition", name, conditions)
        for command in sheet.tactic:
            with located("tactic"):
                one_of("action", next(iter(command.split()), ""), [*ruleset.action, "approach"])
        with located("holds"):
            holds = tuple(one_of("combatant", name, set(ids) - {sheet.id}) for name in sheet.holds)
        with located("reactions"):
            choices = ruleset.standing_choices
            reactions = {
                name: choices[one_of("choice", name, choices)].read(answer, sheet.names)
                for name, answer in sheet.reactions.items()
            }
    return sheet.model_copy(update={"side": side, "holds": holds, "reactions": reactions})


def notices(scene: Scene) -> list[str]:
    """What the sheets hold that has no effect."""
    modelled = scene.ruleset.feats
    found = []
    for sheet in scene.sheets:
        for feat in sheet.feats:
            if slug(feat) not in map(slug, modelled):
                hint = f"; did you mean '{match}'?" if (match := nearest(feat, modelled, cutoff=0.8)) else ""
                found.append(f"{sheet.id}'s feat '{feat}' has no effect in {scene.ruleset.name}{hint}")
    return found
