"""Routes around a fight: links for players, settings, exports and the lab."""

from typing import Literal

import segno
from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from tussle.fight.exports import as_toml, full_log, markdown_log, party_file
from tussle.fight.running import position_of
from tussle.server import models
from tussle.server.access import Seat
from tussle.server.guards import GM_ONLY, Anybody, TheHouse, TheRoom
from tussle.server.jobs import run_job
from tussle.server.rooms import House, NotFound
from tussle.spelling import one_of

router = APIRouter(tags=["Hosting"])


def _link(house: House, seat: Seat) -> models.Link:
    url = f"{house.origin}/#token={seat.token}"
    qr = segno.make(url).svg_data_uri(scale=5, light="#fff")
    return models.Link(id=seat.id, url=url, qr=qr, controls=list(seat.controls), may_type_dice=seat.may_type_dice)


@router.get("/me")
async def me(seat: Anybody) -> models.Me:
    """Whom the token stands for."""
    role: Literal["gm", "player"] = "gm" if seat.is_gm else "player"
    return models.Me(role=role, fight=seat.fight, controls=list(seat.controls), may_type_dice=seat.may_type_dice)


@router.post("/me/revoke", dependencies=GM_ONLY)
def new_gm_link(house: TheHouse) -> models.Link:
    """Revoke the game master's link, and get a new one."""
    return _link(house, house.access.issue())


@router.get("/fights/{fight}/links", dependencies=GM_ONLY)
def links(room: TheRoom, house: TheHouse) -> list[models.Link]:
    """The players' links to this fight."""
    return [_link(house, seat) for seat in house.access.players(room.name)]


@router.post("/fights/{fight}/links", dependencies=GM_ONLY, status_code=201)
def new_link(body: models.NewLink, room: TheRoom, house: TheHouse) -> models.Link:
    """A link with which a player can watch, and act for some creatures."""
    controls = tuple(one_of("combatant", name, room.state()["combatants"]) for name in body.controls)
    return _link(house, house.access.issue(room.name, controls, body.may_type_dice))


@router.delete("/fights/{fight}/links/{link}", dependencies=GM_ONLY, status_code=204)
def revoke_link(link: str, room: TheRoom, house: TheHouse) -> None:
    """Revoke a player's link, and cut off whoever is using it."""
    if not (seat := next((seat for seat in house.access.players(room.name) if seat.id == link), None)):
        raise NotFound("there is no such link")
    house.access.revoke(seat)
    room.wake()


@router.patch("/fights/{fight}/settings", dependencies=GM_ONLY)
def configure(body: models.Settings, room: TheRoom, seat: Anybody) -> models.Update:
    """Choose whose dice are always asked for, or the picture under the map."""
    room.configure(body.model_dump(exclude_none=True))
    return room.update(seat)


@router.get("/fights/{fight}/background")
def background(room: TheRoom) -> models.Background:
    """The picture under the map, as a data URL; empty if there is none."""
    return models.Background(background=room.settings["background"])


@router.get("/fights/{fight}/export", dependencies=GM_ONLY)
def export(room: TheRoom, what: Literal["log", "full-log", "encounter", "party"], side: str = "") -> models.Export:
    """The log in Markdown or JSON Lines, the encounter, or one `side` as it now stands."""
    suffix, write = {
        "log": (".md", markdown_log),
        "full-log": (".jsonl", full_log),
        "encounter": (".toml", lambda fight: as_toml(position_of(fight).scene.document)),
        "party": ("-party.toml", lambda fight: party_file(fight, side)),
    }[what]
    return models.Export(filename=room.name + suffix, text=room.look(write))


@router.post(
    "/fights/{fight}/lab",
    dependencies=GM_ONLY,
    response_class=StreamingResponse,
    responses={200: {"content": {"application/x-ndjson": {}}}},
)
def lab(body: models.LabJob, room: TheRoom, house: TheHouse) -> StreamingResponse:
    """Analyse the fight from where it stands. Closing the connection cancels it.

    Each line is JSON: `{"progress": {"what", "done", "total"}}`, and at last `{"error": TEXT}` or
    `{"result": {"title", "method", "chart": "line" or "bars", "labels", "series": [{"name", "values"}], "note"}}`.
    """
    position = room.position()
    return StreamingResponse(
        run_job(body, position, house.addons_for(position.scene.document)), media_type="application/x-ndjson"
    )
