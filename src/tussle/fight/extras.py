"""What a saved fight keeps for the browser table: its pictures, who rolls their own dice, and so on."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tussle.fight.journal import Journal
from tussle.files.pictures import Picture


class _Settings(BaseModel):
    own_dice: list[str] = []
    skip_down: bool = False
    picture: Picture = ""
    token_pictures: dict[str, Picture] = {}


def sidecar_of(folder: Path, name: str) -> Path:
    """Where the first release kept a fight's settings. It is still read, and never written."""
    return folder / f"{name}.settings.json"


def settings_of(journal: Journal, sidecar: Path) -> dict[str, Any]:
    """One that makes no sense takes its default, and the others are kept."""
    earlier = _read(sidecar) if journal.is_from_first_release else {}
    settings = _Settings().model_dump()
    for name in settings:
        value = earlier.get(name) if (noted := journal.note(name)) is None else noted
        with suppress(ValueError):
            settings[name] = getattr(_Settings.model_validate({name: value}), name)
    return settings


def configure(journal: Journal, sidecar: Path, changes: dict[str, Any]) -> dict[str, Any]:
    """The settings after some changes. `token_pictures` has only those that change."""
    with journal.writing():
        settings = settings_of(journal, sidecar)
        if "token_pictures" in changes:
            changes = changes | {"token_pictures": settings["token_pictures"] | changes["token_pictures"]}
        journal.keep(changes)
    return settings | changes


def _read(sidecar: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(content := json.loads(sidecar.read_bytes()), dict):
            return content
    return {}
