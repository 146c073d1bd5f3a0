"""What every route depends on: the house, the caller's seat, and the room that it may enter."""

from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tussle.server.access import Forbidden, Seat
from tussle.server.house import House
from tussle.server.room import Room

# A header, unlike a cookie, is never sent on another site's behalf.
_bearer = HTTPBearer(auto_error=False, description="The token from the link that `tussle serve` prints, or a player's.")


async def _house(request: Request) -> House:
    house: House = request.app.state.house
    return house


TheHouse = Annotated[House, Depends(_house)]


async def _seat(house: TheHouse, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Seat:
    if not credentials or not (seat := house.access.find(credentials.credentials)):
        raise HTTPException(401, "this needs a valid link, or its token", {"WWW-Authenticate": "Bearer"})
    return seat


Anybody = Annotated[Seat, Depends(_seat)]


async def _game_master(seat: Anybody) -> Seat:
    if not seat.is_gm:
        raise Forbidden("only the game master can do that")
    return seat


GM_ONLY = [Depends(_game_master)]


def _room(fight: str, house: TheHouse, seat: Anybody) -> Room:
    if seat.fight not in (None, fight):
        raise Forbidden("this link is for another fight")
    return house.room(fight)


TheRoom = Annotated[Room, Depends(_room)]
Since = Annotated[int, Query(ge=-1, le=10**9, description="Give the log after this revision.")]
