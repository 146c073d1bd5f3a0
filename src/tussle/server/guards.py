"""What every route depends on: the house, the caller's seat, and the room that it may enter."""

from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from tussle.server.access import Forbidden, Seat
from tussle.server.fight_store import FightStore
from tussle.server.open_fight import OpenFight

# A header, unlike a cookie, is never sent on another site's behalf.
_bearer = HTTPBearer(auto_error=False, description="The token from the link that `tussle serve` prints, or a player's.")


async def _store(request: Request) -> FightStore:
    store: FightStore = request.app.state.store
    return store


TheStore = Annotated[FightStore, Depends(_store)]


def _seat(store: TheStore, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Seat:
    if not credentials or not (seat := store.access.find(credentials.credentials)):
        raise HTTPException(401, "this needs a valid link, or its token", {"WWW-Authenticate": "Bearer"})
    return seat


Anybody = Annotated[Seat, Depends(_seat)]


async def _game_master(seat: Anybody) -> Seat:
    if not seat.is_gm:
        raise Forbidden("only the game master can do that")
    return seat


GM_ONLY = [Depends(_game_master)]


def _opened_fight(fight: str, store: TheStore, seat: Anybody) -> OpenFight:
    return store.open_for(seat, fight)


TheFight = Annotated[OpenFight, Depends(_opened_fight)]
Since = Annotated[int, Query(ge=-1, le=10**9, description="Give the log after this revision.")]
