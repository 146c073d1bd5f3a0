"""The game master's overrides: `set`, `add` and `remove`. They ask no rule's leave, and set off no reaction.

Each has two halves. What it changes on a sheet gives a new scene, and what it changes in the state is events.
"""

import copy
from typing import Any, get_args

from tussle import limits
from tussle.core.grammar import Override
from tussle.core.holds import break_holds
from tussle.core.scene import Scene
from tussle.core.sheet import Sheet
from tussle.core.state import unused_id
from tussle.core.table import Table
from tussle.core.wording import answer_in_words
from tussle.errors import BadInput, located
from tussle.fight import map_edits, roster, settings
from tussle.files.documents import parse_value
from tussle.files.encounters import restaged
from tussle.files.keys import look_up, overlaid
from tussle.spelling import listing, one_of, slug, whole_number

OPTIONS = "options"
_NOT_COPIED = ("id", "name", "at", "holds", "initiative", "hidden")


def new_scene(scene: Scene, override: Override) -> Scene:
    """The scene with whatever the override changes on a sheet, the map or the options; the same one, if nothing."""
    verb, subject, keys = override
    document = scene.document
    if verb == "add":
        return restaged(scene, {**document, "combatants": [*document["combatants"], *_newcomers(scene, override)]})
    if map_edits.is_meant(scene, override):
        return map_edits.edited(scene, keys, _value)
    if verb == "set" and _sets_options(scene, subject):
        return restaged(scene, {**document, "options": overlaid(document["options"], _values(keys))})
    seat = scene.seats[one_of("combatant", subject, scene.seats)]
    if verb == "remove":
        return scene
    fields, gift = settings.sheet_fields(scene, keys), settings.known_keys(scene, keys).get("give")
    if not fields and not gift:
        return scene
    entries = list(document["combatants"])
    if gift:
        listed = look_up(entries[seat], "items") or []
        listed = listed if isinstance(listed, list | tuple) else [listed]
        entries[seat] = overlaid(entries[seat], {"items": [*listed, _new_item(scene.sheets[seat], gift)]})
    entries[seat] = overlaid(entries[seat], scene.sheets[seat].printed_before(fields) | _values(fields))
    return restaged(scene, {**document, "combatants": entries})


def _new_item(sheet: Sheet, text: str) -> dict[str, Any]:
    """From a table of an item's fields, or from its name alone. The hands that it starts in become its grip."""
    if not isinstance(given := _value("give", text), dict):
        from tussle.files.importing.stat_blocks.gear import item_named  # slow to import, and seldom needed

        known = get_args(type(sheet).model_fields["items"].annotation)[0].model_fields
        given = {key: value for key, value in item_named(str(given), sheet.size).items() if key in known}
    hands = look_up(given, "hands")
    grip = {"grip": hands} if hands and not look_up(given, "grip") else {}
    taken = [item.id for item in sheet.items]  # equal items could not be told apart in a save
    return overlaid(given, {"hands": 0, **grip, "id": unused_id(str(look_up(given, "id") or "item"), taken)})


def carry_out(table: Table, override: Override, before: Scene) -> None:
    """The rest of the override, at a table that has the new scene."""
    verb, subject, keys = override
    if verb == "add":
        newcomers = [name for name in table.scene.seats if name not in before.seats]
        roster.join(table, newcomers, as_a_group=_is_a_group(keys))
    elif map_edits.is_meant(before, override):
        map_edits.carry_out(table, keys, before)
    elif verb == "set" and _sets_options(before, subject):
        changes = (f"{key.replace('_', ' ')} to {answer_in_words(value)}" for key, value in keys.items())
        table.note(f"The game master sets {listing(changes)}.")
    else:
        creature = table.creatures[one_of("combatant", subject, roster.present(table.state))]
        if verb == "set":
            settings.apply(creature, keys)
        elif keys:
            raise BadInput("remove takes only a combatant")
        else:
            roster.leave(creature)
    break_holds(table)


def _is_a_group(keys: dict[str, str]) -> bool:
    return slug(str(look_up(keys, "initiative"))) == roster.GROUP


def _sets_options(scene: Scene, subject: str) -> bool:
    return slug(subject) == OPTIONS and OPTIONS not in map(slug, scene.seats)


def _values(keys: dict[str, str]) -> dict[str, Any]:
    return {key: _value(key, text) for key, text in keys.items()}


def _value(key: str, text: str) -> Any:
    """Lists, tables and quoted text are TOML, without spaces. Anything else is text, which the field reads."""
    if text.startswith(("[", "{", '"')):
        with located(key):
            return parse_value(text)
    return text.split(",") if slug(key) in ("conditions", "feats", "holds") else text


def _newcomers(scene: Scene, override: Override) -> list[dict[str, Any]]:
    keys = {slug(key): value for key, value in override.keys.items()}
    if _is_a_group(keys):
        del keys["initiative"]
    with located("count"):
        count = whole_number(keys.pop("count", 1))
        limits.COMBATANTS.check(count + len(scene.sheets))
        if count < 1:
            raise BadInput("must be at least 1")
    model: dict[str, Any] = {}
    if like := keys.pop("like", None):
        seat = scene.seats[one_of("combatant", like, scene.seats)]
        original, sheet = scene.document["combatants"][seat], scene.sheets[seat]
        model = {key: value for key, value in original.items() if slug(key) not in _NOT_COPIED}
        if sheet.name and slug(override.subject) in (slug(sheet.id), slug(sheet.name)):  # more of the same
            model["name"] = sheet.name
    if scene.mapped != ("at" in keys):
        raise BadInput("say where, with at=COL,ROW" if scene.mapped else "nobody has a position, so leave out at=")
    entry, taken = {"side": override.subject} if count > 1 else {}, list(scene.seats)
    entry = overlaid(overlaid(entry, model), _values(keys))
    for _ in range(count):
        taken.append(unused_id(override.subject, taken))
    return [{"id": name, **copy.deepcopy(entry)} for name in taken[-count:]]
