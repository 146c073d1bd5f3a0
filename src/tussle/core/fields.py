"""The types of the values in an encounter file. Each accepts what people type, and nothing ambiguous."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from pydantic.fields import FieldInfo

from tussle import limits
from tussle.core.grid import Cell
from tussle.dice import Dice, parse_dice
from tussle.errors import BadInput
from tussle.spelling import one_of, quoted, slug, unknown, whole_number, yes_or_no

RESERVED_WORDS = ("next", "undo", "redo", "set", "add", "remove")


def between(least: int, most: int = limits.NUMBER.most) -> PlainValidator:
    def read(value: object) -> int:
        number = whole_number(value)
        if not least <= number <= most:
            raise BadInput(f"must be {f'at least {least}' if number < least else f'at most {most:,}'}, not {number}")
        return number

    return PlainValidator(read)


def word(what: str, known: Iterable[str]) -> BeforeValidator:
    known = tuple(known)
    return BeforeValidator(lambda value: one_of(what, read_text(value), known))


def read_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise BadInput(f"expected text, not {quoted(value)}")
    if isinstance(value, str) and value.isascii() and value.isprintable():
        return value.strip()
    # Control characters would let a file write to the terminal; lone surrogates cannot be printed at all.
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", str(value))
    return unicodedata.normalize("NFC", text).strip()


def read_id(value: object) -> str:
    name = read_text(value)
    if not name or len(name) > 60 or name.startswith("#") or re.search(r"[\s;,=]", name):
        raise BadInput(
            f"{quoted(name)} cannot be an id: use 1 to 60 characters, "
            "with no spaces, ';', ',' or '=', and no '#' in front"
        )
    if slug(name) in RESERVED_WORDS:
        raise BadInput(f"'{name}' cannot be an id, because it is a command")
    return name


def read_cell(value: object) -> Cell:
    parts = value.strip("[]() ").split(",") if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise BadInput(f"expected a column and a row, such as 3,2, not {quoted(value)}")
    return whole_number(parts[0]), whole_number(parts[1])


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


def _read_with(reader: Callable[[str], object]) -> PlainValidator:
    return PlainValidator(lambda value: reader(read_text(value)))


Number = Annotated[int, PlainValidator(whole_number)]
Count = Annotated[int, between(0)]
Positive = Annotated[int, between(1)]
Distance = Annotated[int, between(0, limits.DISTANCE.most)]
Flag = Annotated[bool, PlainValidator(yes_or_no)]
Text = Annotated[str, PlainValidator(read_text)]
Slug = Annotated[str, _read_with(slug)]
Id = Annotated[str, PlainValidator(read_id)]
Place = Annotated[Cell, PlainValidator(read_cell)]
Formula = Annotated[Dice, _read_with(lru_cache(maxsize=1024)(parse_dice))]  # a bestiary repeats its dice
Answer = Annotated[str, PlainValidator(lambda value: str(value) if isinstance(value, bool) else read_text(value))]
ONE_OR_MANY = BeforeValidator(_listed)


class Hint(NamedTuple):
    """What the builder needs to know of a field, beyond its type. It goes in the field's `Annotated`."""

    example: str = ""
    whole_lines: bool = False  # a comma does not end one of its entries
    gives_way_to: str = ""  # a key that is used in its place, if that is given
    namesake_in: str = ""  # it starts as the entry of this list that has the same id as its own table


class Form(BaseModel):
    """A table of an encounter file. Keys may be in any letter case; an unknown one is an error."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    often_written: ClassVar[Mapping[str, str]] = {}
    """Words that people write in place of its keys, each with the key to suggest."""
    asked_first: ClassVar[Sequence[str]] = ()
    """The keys that the builder shows unfolded, in order, beside those that are required."""

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys, matched = _keys_by_slug(cls), {}
        for written, value in given.items():
            if (key := keys.get(slug(str(written)))) is None:
                long_names = {name: field.alias for name, field in cls.model_fields.items() if field.alias}
                raise unknown("key", str(written), keys.values(), {**cls.often_written, **long_names})
            if key in matched:
                raise BadInput(f"'{key}' is given twice")
            matched[key] = value
        return {key: value for key, value in matched.items() if value is not None}


@cache
def _keys_by_slug(form: type[Form]) -> dict[str, str]:
    return {slug(field.alias or name): field.alias or name for name, field in form.model_fields.items()}


def read_field(field: FieldInfo, value: object) -> Any:
    """A value for one field of a form, by itself."""
    try:
        return TypeAdapter(field.rebuild_annotation()).validate_python(value)
    except ValidationError as error:
        raise BadInput(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


class Options(Form):
    """A ruleset's rulings and house rules."""
