"""The reference, in Markdown, written from the same declarations that the engine runs on."""

import inspect
from collections.abc import Iterable, Sequence
from typing import get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from tussle.core.actions import Action
from tussle.core.choices import Choice, Kind
from tussle.core.ruleset import Ruleset
from tussle.files.encounters import examples, load_scene
from tussle.rulesets import NAMES, find_ruleset
from tussle.spelling import one_of


def look_up(ruleset_name: str | None, topic: str | None) -> str:
    """What `tussle rules` shows: the index, a ruleset's overview, or one action or section."""
    if ruleset_name is None:
        return _index()
    ruleset = find_ruleset(ruleset_name)
    sections = _sections(ruleset)
    if topic is None:
        more = f"More: `tussle rules {ruleset.name} ACTION`, or one of {', '.join(f'`{name}`' for name in sections)}.\n"
        return "\n".join([f"# {ruleset.title}\n", *(sections[name] for name in ("actions", "fields", "options")), more])
    topic = one_of("action", topic, [*ruleset.action, *sections])
    return _action(ruleset.action[topic]) if topic in ruleset.action else sections[topic]


def page(ruleset: Ruleset) -> str:
    """A ruleset's whole reference."""
    sections = _sections(ruleset)
    sections["actions"] = "\n".join([sections["actions"], *map(_action, ruleset.actions)])
    return "\n".join([f"# {ruleset.title} (`{ruleset.name}`)\n", *sections.values()])


def _index() -> str:
    scenes = {name: load_scene(path) for name, path in examples().items()}
    rulesets = _table(["Ruleset", "Game"], ([f"`{name}`", find_ruleset(name).title] for name in NAMES))
    rows = ([f"`{name}`", scene.ruleset.name, scene.title] for name, scene in scenes.items())
    return (
        f"## Rulesets\n\n{rulesets}\n## Examples\n\n{_table(['Example', 'Ruleset', 'Title'], rows)}\n"
        "`tussle rules RULESET` lists actions, fields and options. An example's name can stand for a file.\n"
    )


def _sections(ruleset: Ruleset) -> dict[str, str]:
    forms = [fields("Combatant", ruleset.sheet)]
    for name, field in ruleset.sheet.model_fields.items():
        forms += [fields(f"Each of `{name}`", form) for form in get_args(field.annotation) if _is_form(form)]
    actions = ([f"`{action.usage}`", str(action.cost), _keys(action)] for action in ruleset.actions)
    conditions = _table(["Condition", "Effect"], ([f"`{one.name}`", one.summary] for one in ruleset.conditions))
    holds = _table(["Hold", "Effect"], ([f"`{kind.name}`", kind.summary] for kind in ruleset.holds))
    feats = f"\n{_table(['Feat', 'Effect'], ruleset.feats.items())}" if ruleset.feats else ""
    return {
        "about": ruleset.about,
        "actions": f"## Actions\n\n{_table(['Action', 'Cost', 'Keys'], actions)}",
        "conditions": f"## Conditions\n\n{conditions}\n{holds}",
        "fields": "## Fields\n\n" + "\n".join(forms) + feats,
        "options": f"## Options\n\n{fields('Option', ruleset.options)}",
    }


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
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)
