"""The route that reads creatures and maps."""

import base64

from fastapi import APIRouter
from pydantic import BaseModel, Field

from tussle.errors import BadInput
from tussle.files.importing import import_bytes
from tussle.server import models
from tussle.server.guards import GM_ONLY

router = APIRouter(tags=["Preparing"], dependencies=GM_ONLY)


class Upload(models.Request):
    ruleset: models.Name
    text: str | None = Field(None, description="What was pasted.")
    base64: str | None = Field(None, description="A file's bytes, in place of `text`.")


class SkippedCreature(BaseModel):
    name: str
    reason: str


class Import(BaseModel):
    creatures: list[models.Document] = Field(description="Each has the keys of an encounter's combatant.")
    skipped: list[SkippedCreature]
    warnings: dict[str, list[str]] = Field(description="By a creature's id.")
    map: models.Document | None = Field(description="An encounter's `map`.")
    map_warnings: list[str]
    background: str = Field(description="The map's picture as a data URL, or empty.")


@router.post("/import")
def import_(body: Upload) -> Import:
    """Read stat blocks, a roster, another program's file or a map. Nothing is kept."""
    if (body.text is None) == (body.base64 is None):
        raise BadInput("give either text or base64")
    try:
        raw = base64.b64decode(body.base64, validate=True) if body.base64 else (body.text or "").encode()
    except ValueError:
        raise BadInput("that is not valid base64" if body.base64 else "that is not valid text") from None
    haul = import_bytes(raw, body.ruleset)
    return Import(**haul.view(), background=haul.map.picture if haul.map else "")
