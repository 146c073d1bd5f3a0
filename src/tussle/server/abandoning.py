"""Work that stops when its caller has gone."""

import asyncio
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from fastapi import Request
from starlette.concurrency import run_in_threadpool

from tussle.errors import BadInput

T = TypeVar("T")


class Abandoned(BadInput):
    """Not a refusal, which a rule might catch."""


async def while_wanted(request: Request, work: Callable[[Callable[[], None]], T]) -> T:
    """Run `work` in a thread. It is given a function to call now and then, which raises once nobody waits."""
    gone = Event()

    def check() -> None:
        if gone.is_set():
            raise Abandoned("nobody is waiting for this")

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        gone.set()

    watcher = asyncio.create_task(watch())
    try:
        return await run_in_threadpool(work, check)
    finally:
        watcher.cancel()
