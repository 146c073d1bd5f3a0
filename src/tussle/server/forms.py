"""A ruleset's fields and options as forms, from the same declarations that read an encounter file."""

from collections.abc import Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from tussle.core.addons import Addon
from tussle.core.grid import Cell, Terrain
from tussle.core.ruleset import Ruleset
from tussle.server.models import FormField, RulesetForms


def ruleset_forms(ruleset: Ruleset, addons: Sequence[Addon]) -> RulesetForms:
    combatant = _fields(ruleset.sheet)
    for field in combatant:
        if field.name == "conditions":
            field.choices = [condition.name for condition in ruleset.conditions if not condition.minor]
        elif field.name == "feats":
            field.choices = list(ruleset.feats)
    return RulesetForms(
        name=ruleset.name,
        title=ruleset.title,
        cells="hex" if ruleset.grid(Terrain(), ruleset.options()).cell_name == "hex" else "square",
        addons=[addon.name for addon in addons if ruleset.name in addon.fits],
        options=_fields(ruleset.options),
        combatant=combatant,
    )


def _fields(form: type[BaseModel]) -> list[FormField]:
    fields = []
    for name, field in form.model_fields.items():
        default = None if field.is_required() or field.default in ("", (), {}) else field.default
        plain = default is None or type(default) in (bool, int)
        fields.append(
            FormField(
                name=field.alias or name,
                description=field.description or "",
                required=field.is_required(),
                default=default if plain else str(default),
                **{"choices": [], "fields": [], **_shape(field.annotation)},
            )
        )
    return fields


def _bare(annotation: Any) -> Any:
    """An annotation without its validators, and without `None` as an alternative."""
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return _bare(next(one for one in get_args(annotation) if one is not NoneType))
    return annotation


def _shape(annotation: Any) -> dict[str, Any]:
    annotation = _bare(annotation)
    origin = get_origin(annotation)
    if origin is Literal or (isinstance(annotation, type) and issubclass(annotation, Enum)):
        return {"kind": "text", "choices": list(map(str, get_args(annotation) or annotation))}
    if origin is tuple and annotation != Cell:
        element = _bare(get_args(annotation)[0])
        is_form = isinstance(element, type) and issubclass(element, BaseModel)
        return {"kind": "forms", "fields": _fields(element)} if is_form else {"kind": "words"}
    return {"kind": "table" if origin is dict else {bool: "flag", int: "number", Cell: "cell"}.get(annotation, "text")}
