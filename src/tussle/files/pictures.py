"""The pictures that an encounter file may carry, as data URLs."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator

from tussle.core.fields import Form
from tussle.core.sheet import Sheet
from tussle.errors import BadInput
from tussle.files.documents import PICTURE


def _read_picture(value: object) -> str:
    if not isinstance(value, str) or (value and not re.fullmatch(PICTURE, value)):
        raise BadInput("expected a PNG, JPEG, WebP or GIF picture, as a data URL")
    return value


Picture = Annotated[str, PlainValidator(_read_picture)]


def _kind(sheet: Sheet) -> str:
    return re.sub(r"(?<=\S)[ -][0-9]{1,3}$", "", sheet.name or sheet.id).lower()


class Pictures(Form):
    map: Picture = ""
    tokens: dict[str, Picture] = Field(default={})
    """By a creature's name, in lower case and without its number."""

    @classmethod
    def from_settings(cls, settings: dict[str, Any], sheets: Iterable[Sheet]) -> Self:
        tokens = {_kind(sheet): picture for sheet in sheets if (picture := settings["token_pictures"].get(sheet.id))}
        return cls(map=settings["picture"], tokens=tokens)

    def as_settings(self, sheets: Iterable[Sheet]) -> dict[str, Any]:
        """As a fight at the browser table keeps them."""
        kinds = {sheet.id: _kind(sheet) for sheet in sheets}
        tokens = {who: self.tokens[kind] for who, kind in kinds.items() if kind in self.tokens}
        return {"picture": self.map, "token_pictures": tokens}
