"""Tokens: whom one stands for, and making and revoking those of players."""

from fastapi import APIRouter

from tussle.server import models
from tussle.server.guards import GM_ONLY, Anybody, TheHouse, TheRoom
from tussle.spelling import one_of

router = APIRouter(tags=["Players"])


@router.get("/me")
async def get_me(seat: Anybody) -> models.Me:
    """Whom the token stands for."""
    return models.Me(**seat._asdict(), role="gm" if seat.is_gm else "player")


@router.get("/fights/{fight}/links", dependencies=GM_ONLY)
def list_links(room: TheRoom, house: TheHouse) -> list[models.Link]:
    """The players' links to this fight."""
    return list(map(house.link, house.access.players(room.name)))


@router.post("/fights/{fight}/links", dependencies=GM_ONLY, status_code=201)
def make_link(body: models.NewLink, room: TheRoom, house: TheHouse) -> models.Link:
    """A link with which a player can watch, and act for some creatures."""
    controls = tuple(one_of("combatant", name, room.state()["combatants"]) for name in body.controls)
    return house.link(house.access.issue(room.name, controls, body.may_type_dice))


@router.delete("/fights/{fight}/links/{link}", dependencies=GM_ONLY, status_code=204)
def revoke_link(link: str, room: TheRoom, house: TheHouse) -> None:
    """Revoke a player's link, and cut off whoever is using it."""
    house.access.revoke(house.player(room, link))
    room.wake()
