"""Routes for playing a fight: looking, asking, acting and following."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from fractions import Fraction
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from tussle.core.fields import read_cell
from tussle.core.forking import ForkingTable
from tussle.errors import BadInput, Conflict, Refused, StorageError
from tussle.fight.exact import exact_odds
from tussle.fight.menu import menu
from tussle.fight.running import Fight, Report, has_seen, position_of
from tussle.fight.summary import summarise
from tussle.fight.views import setup_view
from tussle.rulesets.common.walking import preview_walk
from tussle.server import models, players
from tussle.server.access import Forbidden, Seat
from tussle.server.guards import GM_ONLY, Anybody, TheHouse, TheRoom
from tussle.server.rooms import Room
from tussle.spelling import one_of

router = APIRouter(prefix="/fights/{fight}", tags=["Playing"])

Since = Annotated[int, Query(ge=-1, le=10**9, description="Give the log after this revision.")]
_PATIENCE = 1  # seconds between looks for a revoked token, a stopping server, or another process's writes


@router.get("")
def view(room: TheRoom, seat: Anybody, since: Since = -1) -> models.Update:
    """The fight, as much of it as the caller may see."""
    return room.update(seat, since)


@router.get("/actions")
def actions(room: TheRoom, seat: Anybody, target: str | None = None) -> list[models.Offer]:
    """What the active creature can do, against one target or against each. A player gets none for others."""
    _, scene, state, _ = room.position()
    if not seat.is_gm and state.turn not in seat.controls:
        return []
    blinkers = None if seat.is_gm else room.blinkers(seat)
    offers = menu(scene, state, target and one_of("combatant", target, state.order))
    return [
        models.Offer(
            command=offer.command,
            action=offer.action,
            target=offer.target,
            cost=offer.cost,
            legal=offer.legal,
            chance=None if blinkers or offer.chance is None else float(offer.chance),
            exactly=None if blinkers or offer.chance is None else str(offer.chance),
            assuming="" if blinkers else offer.assuming,
            reason=offer.reason and (blinkers.reason(offer.reason) if blinkers else offer.reason),
        )
        for offer in offers
        if not blinkers or blinkers.may_hear(offer.command)
    ]


@router.post("/odds", dependencies=GM_ONLY)
def odds(body: models.Commands, room: TheRoom) -> models.Odds:
    """The exact odds of some commands, in a few lines, and where anybody who is moved may land."""
    _, scene, state, round_number = room.position()
    result = exact_odds(scene, {(state, round_number): Fraction(1)}, body.commands)
    landings: dict[tuple[str, tuple[int, int]], float] = defaultdict(float)
    for outcome in result.outcomes:
        for name, now in outcome.state["combatants"].items():
            if now["at"] != result.before["combatants"].get(name, now)["at"]:
                landings[name, tuple(now["at"])] += float(outcome.probability)
    forecasts = (entry for command in result.commands for entry in command.forecasts.items())
    return models.Odds(
        lines=[
            models.OddsLine(chance=float(chance), text=text) for chance, text in summarise(result, setup_view(scene))
        ],
        forecasts=[models.OddsLine(chance=float(chance), text=text) for text, chance in forecasts],
        landings=[models.Landing(who=who, at=at, chance=chance) for (who, at), chance in landings.items()],
    )


@router.get("/path")
def path(room: TheRoom, seat: Anybody, to: Annotated[str, Query(examples=["4,2"])]) -> models.Path:
    """The way that the active creature's `move` would take, its cost, and who would get an attack of opportunity."""
    _, scene, state, _ = room.position()
    if not seat.is_gm and state.turn not in seat.controls:
        raise Forbidden("it is not your turn")
    walk = preview_walk(ForkingTable(scene, state).creatures[state.turn], read_cell(to))
    return models.Path(**walk._asdict()) if walk else models.Path(path=None, threats=[], provokes=False)


def _write(room: Room, seat: Seat, change: Callable[[Fight], Report]) -> models.Update:
    try:
        report = room.write(change)
    except (BadInput, Refused) as error:
        if seat.is_gm or isinstance(error, Conflict):
            raise
        if isinstance(error, BadInput):
            raise BadInput(
                "the fight cannot be saved" if isinstance(error, StorageError) else players.NOT_UNDERSTOOD
            ) from None
        raise Refused(room.blinkers(seat).reason(str(error).rpartition("': ")[2])) from None
    return room.update(seat, report.revision - 1)


def _request(seat: Seat, body: models.Write) -> str:
    return f"{seat.id}/{body.request.encode(errors='replace').decode()}"


@router.post("/commands")
def submit(body: models.CommandWrite, room: TheRoom, seat: Anybody) -> models.Update:
    """Carry out one command, `undo`, `redo` and the overrides included. It may pause with a prompt."""

    def change(fight: Fight) -> Report:
        if not seat.is_gm and not has_seen(fight, _request(seat, body)):
            players.check_command(body.command, seat, position_of(fight).scene, room.state())
        own_dice: bool | list[str] = room.settings["own_dice"]
        if body.own_dice and seat.may_type_dice:
            own_dice = seat.is_gm or [*room.settings["own_dice"], *seat.controls]
        return fight.submit(body.command, own_dice=own_dice, revision=body.revision, request=_request(seat, body))

    return _write(room, seat, change)


@router.post("/answer")
def answer(body: models.AnswerWrite, room: TheRoom, seat: Anybody) -> models.Update:
    """Answer the prompt: with one of its options, or for dice with the faces, `=TOTAL` or `roll`."""

    def change(fight: Fight) -> Report:
        fight.refresh()
        if not seat.is_gm and (prompt := fight.prompt) and not has_seen(fight, _request(seat, body)):
            if prompt.who not in seat.controls:
                raise Forbidden("that is not yours to answer")
            if prompt.kind == "dice" and not seat.may_type_dice and body.answer not in (None, "", "roll"):
                raise Forbidden("the game master has not allowed you to type dice")
            if prompt.key == "command" and body.answer and body.answer not in prompt.options:
                players.check_command(f"{prompt.who} {body.answer}", seat, position_of(fight).scene, room.state())
        return fight.answer(body.answer, revision=body.revision, request=_request(seat, body))

    return _write(room, seat, change)


@router.get("/events", response_class=StreamingResponse, responses={200: {"content": {"text/event-stream": {}}}})
async def events(
    request: Request, room: TheRoom, house: TheHouse, seat: Anybody, since: Since = -1
) -> StreamingResponse:
    """Server-sent events: an `Update` at once, and another after every change."""

    async def stream() -> AsyncIterator[str]:
        changed, seen, told = asyncio.Event(), since, False
        room.watchers.add(watcher := (asyncio.get_running_loop(), changed))
        try:
            while house.access.find(seat.token) and not request.app.state.stopping():
                changed.clear()
                if not told or await run_in_threadpool(room.look, lambda fight: fight.revision) != seen:
                    update = await run_in_threadpool(room.update, seat, seen)
                    seen, told = update.view.revision, True
                    yield f"data: {update.model_dump_json()}\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _PATIENCE)
        finally:
            room.watchers.discard(watcher)

    return StreamingResponse(stream(), media_type="text/event-stream")
