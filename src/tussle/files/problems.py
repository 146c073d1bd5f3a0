"""Turning a failed validation into one message that names the place and the cause."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tussle.errors import BadInput
from tussle.files.keys import look_up
from tussle.spelling import quoted

Model = TypeVar("Model", bound=BaseModel)

_EXPECTED = {
    "dict": "a table",
    "model": "a table",
    "list": "a list",
    "tuple": "a list",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
}
"""By the first word of Pydantic's type of error."""


def validated(model: type[Model], given: object) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        error = failure.errors()[0]
    path = [step for step in error["loc"] if step != "[key]"]
    if error["type"] == "missing":
        cause = f"'{path.pop()}' is missing"
    elif expected := _EXPECTED.get(error["type"].partition("_")[0]):
        cause = f"expected {expected}, not {quoted(error['input'])}"
    else:
        cause = error["msg"].removeprefix("Value error, ").replace("Input should", "must")
    raise BadInput(": ".join([*_places(given, path), cause]))


def label(entry: object, index: int) -> str:
    """How a message refers to an entry of a list: by its id, or else by its number."""
    name = look_up(entry, "id")
    return quoted(name) if isinstance(name, str) and name else f"number {index + 1}"


def _places(given: Any, path: list[int | str]) -> list[str]:
    places: list[str] = []
    for step in path:
        if isinstance(step, int):
            # A lone value that stands for a list is its own first entry.
            given = given[step] if isinstance(given, list | tuple) and step < len(given) else given
            places[-1] += f" {label(given, step)}"
        else:
            given = look_up(given, step)
            places.append(step if step.isprintable() and len(step) <= 60 else quoted(step))
    return places
