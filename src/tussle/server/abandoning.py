"""Work that stops when its caller has gone."""

import asyncio
from collections.abc import Callable, Coroutine
from threading import Event
from typing import Any, TypeVar

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from tussle.errors import BadInput

T = TypeVar("T")

_NOBODY_WAITS = "nobody is waiting for this"


class Abandoned(BadInput):
    """Not a refusal, which a rule might catch."""


async def while_wanted(request: Request, work: Callable[[Callable[[], None]], T]) -> T:
    """Run `work` in a thread. It is given a function to call now and then, which raises once nobody waits."""
    gone = Event()

    def check() -> None:
        if gone.is_set():
            raise Abandoned(_NOBODY_WAITS)

    async def watch() -> None:
        await _hung_up(request)
        gone.set()

    watcher = asyncio.create_task(watch())
    try:
        return await run_in_threadpool(work, check)
    finally:
        watcher.cancel()


async def unless_abandoned(request: Request, work: Coroutine[Any, Any, T]) -> T:
    """Await `work`, and cancel it once nobody waits."""
    working, watcher = asyncio.create_task(work), asyncio.create_task(_hung_up(request))
    try:
        await asyncio.wait([working, watcher], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Abandoned(_NOBODY_WAITS)
        return working.result()
    finally:
        working.cancel()
        watcher.cancel()


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
