"""The reference, in Markdown, written from the same declarations that the engine runs on."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from tussle.catalog import AddonSource, assemble, find_addon, installed_addons, load_addons
from tussle.core.actions import Action
from tussle.core.choices import Choice, Kind
from tussle.core.conditions import Condition, HoldKind
from tussle.files.encounters import examples, load_scene
from tussle.rulesets import NAMES
from tussle.spelling import listing, one_of


class Manual(NamedTuple):
    """What there is to say about a ruleset, or about an add-on by itself."""

    name: str
    title: str
    about: str
    actions: Sequence[Action]
    conditions: Sequence[Condition]
    holds: Sequence[HoldKind]
    feats: Mapping[str, str]
    sheet: type[BaseModel] | None
    options: type[BaseModel] | None
    keys: Sequence[Choice] = ()


def find_manual(name: str, addons: Sequence[AddonSource] = ()) -> Manual:
    loaded = [addon for given in addons for addon in load_addons(given)]
    name = one_of("ruleset", name, [*NAMES, *(addon.name for addon in loaded), *installed_addons()])
    if name in NAMES:
        game = assemble(name, (), loaded)
        return Manual(
            name,
            game.title,
            game.about,
            game.actions,
            game.conditions,
            game.holds,
            game.feats,
            game.sheet,
            game.options,
        )
    one = find_addon(name, loaded)
    about = f'An add-on for {listing(one.fits)}: `addons = ["{name}"]`.\n\n{one.about}'
    return Manual(
        name,
        one.title or name,
        about,
        one.actions,
        one.conditions,
        one.holds,
        one.feats,
        one.fields,
        one.options,
        one.keys,
    )


def look_up(name: str | None, topic: str | None, addons: Sequence[AddonSource] = ()) -> str:
    """What `tussle rules` shows: the index, an overview, or one action or section."""
    if name is None:
        return _index()
    manual = find_manual(name, addons)
    sections, actions = _sections(manual), {action.id: action for action in manual.actions}
    if topic is None:
        more = f"More: `tussle rules {manual.name} ACTION`, or {listing((f'`{one}`' for one in sections), 'or')}.\n"
        overview = (text for section, text in sections.items() if section in ("actions", "fields", "options"))
        return "\n".join([f"# {manual.title}\n", *overview, more])
    topic = one_of("action", topic, [*actions, *sections])
    return _action(actions[topic]) if topic in actions else sections[topic]


def page(name: str) -> str:
    """The whole reference of a ruleset or an add-on."""
    manual = find_manual(name)
    sections = _sections(manual)
    sections["actions"] = "\n".join([sections["actions"], *map(_action, manual.actions)])
    return "\n".join([f"# {manual.title} (`{manual.name}`)\n", *sections.values()])


def _index() -> str:
    scenes = {name: load_scene(path) for name, path in examples().items()}
    rulesets = _table(
        ["Ruleset or add-on", "Game"],
        ([f"`{name}`", find_manual(name).title] for name in (*NAMES, *installed_addons())),
    )
    rows = (
        [f"`{name}`", " + ".join([scene.ruleset.name, *scene.ruleset.addons]), scene.title]
        for name, scene in scenes.items()
    )
    return (
        f"## Rulesets\n\n{rulesets}\n## Examples\n\n{_table(['Example', 'Ruleset', 'Title'], rows)}\n"
        "`tussle rules RULESET` lists actions, fields and options. An example's name can stand for a file.\n"
    )


def _sections(manual: Manual) -> dict[str, str]:
    actions = [
        _table(["Action", "Cost", "Keys"], ([f"`{one.usage}`", str(one.cost), _keys(one)] for one in manual.actions))
    ]
    actions.append(_table(["Key on any action", "Values", "Choice", "Default"], map(_choice, manual.keys)))
    conditions = [
        _table(["Condition", "Effect"], ([f"`{one.name}`", one.summary] for one in manual.conditions)),
        _table(["Hold", "Effect"], ([f"`{kind.name}`", kind.summary] for kind in manual.holds)),
    ]
    forms = [fields("Combatant", manual.sheet)] if manual.sheet else []
    for name, field in manual.sheet.model_fields.items() if manual.sheet else ():
        forms += [fields(f"Each of `{name}`", form) for form in get_args(field.annotation) if _is_form(form)]
    tables = {
        "actions": actions,
        "conditions": conditions,
        "fields": [*forms, _table(["Feat", "Effect"], manual.feats.items())],
        "options": [fields("Option", manual.options)] if manual.options else [],
    }
    sections = {
        name: "\n".join(filter(None, [f"## {name.title()}\n", *parts])) for name, parts in tables.items() if any(parts)
    }
    return {"about": manual.about, **sections}


def _is_form(annotation: object) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _keys(action: Action) -> str:
    return " ".join(f"`{name}=`" for name, choice in action.choices.items() if choice is not action.subject)


def _action(action: Action) -> str:
    facts = [f"Cost: {action.cost}."]
    facts += [f"Requires: {' '.join((inspect.getdoc(need) or '').split())}" for need in action.requires]
    facts += [f"Dice, in order: {action.rolls}."] if action.rolls else []
    choices = (
        f"\n{_table(['Key', 'Values', 'Choice', 'Default'], map(_choice, action.choices.values()))}"
        if action.choices
        else ""
    )
    return f"### `{action.usage}`\n\n{action.description}\n\n" + "".join(f"- {fact}\n" for fact in facts) + choices


def _choice(choice: Choice) -> list[str]:
    forms = [*([] if choice.kind in (Kind.WORD, Kind.LIST) else [choice.kind.value]), *choice.words]
    forms += [f"{stem}{':' if choice.kind is Kind.LIST else '-'}N" for stem in choice.numbered]
    question = f"For the target: {choice.question}" if choice.reaction else choice.question
    return [f"`{choice.name}=`", ", ".join(forms), question, choice.default or "none: it must be given"]


def fields(heading: str, form: type[BaseModel]) -> str:
    rows = (
        [f"`{field.alias or name}`", _default(field), field.description or ""]
        for name, field in form.model_fields.items()
    )
    return _table([heading, "Default", "Meaning"], rows)


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    return "" if field.default in (None, "", (), {}) else f"`{str(field.default).lower()}`"


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    if len(lines) == 2:
        return ""
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)
