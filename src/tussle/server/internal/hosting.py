"""For the game master's dialogs around a fight: options, settings, links, exports and the lab."""

from typing import Literal

import segno
from fastapi import APIRouter
from fastapi.responses import StreamingResponse
from pydantic import Field

from tussle import limits
from tussle.fight.exports import as_toml, full_log, markdown_log, party_file
from tussle.fight.running import position_of
from tussle.server.guards import GM_ONLY, TheHouse, TheRoom
from tussle.server.internal.forms import FormField, options_as_played
from tussle.server.jobs import LabJob, run_job
from tussle.server.models import Link, Name, Request

router = APIRouter(dependencies=GM_ONLY)


@router.post("/me/renew")
def renew(house: TheHouse) -> Link:
    """Revoke the game master's link, and get a new one."""
    return house.link(house.access.issue())


@router.get("/fights/{fight}/links/{link}/qr")
def qr_code(link: str, room: TheRoom, house: TheHouse) -> str:
    return segno.make(house.link(house.player(room, link)).url).svg_data_uri(scale=5, light="#fff")


@router.get("/fights/{fight}/options")
def options(room: TheRoom) -> list[FormField]:
    return options_as_played(room.position().scene)


class Settings(Request):
    own_dice: list[Name] | None = Field(None, max_length=limits.COMBATANTS.most)
    picture: str | None = Field(None, pattern=r"^(data:image/(png|jpeg|webp|gif);base64,[A-Za-z0-9+/=]*)?$")


@router.patch("/fights/{fight}/settings", status_code=204)
def configure(body: Settings, room: TheRoom) -> None:
    room.configure(body.model_dump(exclude_none=True))


@router.get("/fights/{fight}/export")
def export(room: TheRoom, what: Literal["log", "full-log", "encounter", "party"], side: str = "") -> dict[str, str]:
    suffix, write = {
        "log": (".md", markdown_log),
        "full-log": (".jsonl", full_log),
        "encounter": (".toml", lambda fight: as_toml(position_of(fight).scene.document)),
        "party": ("-party.toml", lambda fight: party_file(fight, side)),
    }[what]
    return {"filename": room.name + suffix, "text": room.look(write)}


@router.post("/fights/{fight}/lab")
def lab(body: LabJob, room: TheRoom, house: TheHouse) -> StreamingResponse:
    """Lines of JSON: any number with `progress`, then a `result` or an `error`. Closing the connection cancels it."""
    position = room.position()
    lines = run_job(body, position, house.addons_for(position.scene.document))
    return StreamingResponse(lines, media_type="application/x-ndjson")
