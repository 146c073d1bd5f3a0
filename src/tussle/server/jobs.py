"""Lab jobs, each in a process of its own, so that they never stall the table and can always be stopped."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator, Sequence
from typing import Any, Literal

from pydantic import Field

from tussle.catalog import AddonSource
from tussle.fight.running import Position
from tussle.fight.snapshots import snapshot
from tussle.server.models import Name, Request, Words

_LONGEST = 120  # seconds
_AT_ONCE = 2

_running: set[object] = set()


class LabJob(Request):
    kind: Literal["chance", "suggest", "compare"]
    goal: Words = ""  # for `chance`: ID CONDITION
    rounds: int = Field(10, ge=1, le=100)
    options: dict[Name, Any] = Field({})  # for `compare`: those to change


def _error(text: str) -> bytes:
    return json.dumps({"error": text}).encode() + b"\n"


async def run_job(job: LabJob, position: Position, addons: Sequence[AddonSource]) -> AsyncIterator[bytes]:
    if len(_running) >= _AT_ONCE:
        yield _error("the lab is busy; cancel a job, or wait for one")
        return
    state = snapshot(position.state, position.scene)
    order = {**job.model_dump(), "encounter": position.scene.document, "state": state, "round": position.round}
    order["addons"] = list(map(str, addons))
    pipe = asyncio.subprocess.PIPE
    _running.add(ticket := object())
    worker = None
    try:
        worker = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", "tussle.server.analyst", stdin=pipe, stdout=pipe
        )
        assert worker.stdin
        assert worker.stdout
        worker.stdin.write(json.dumps(order, default=str).encode())
        worker.stdin.close()
        deadline = asyncio.get_running_loop().time() + _LONGEST
        while line := await asyncio.wait_for(worker.stdout.readline(), deadline - asyncio.get_running_loop().time()):
            yield line
        if await worker.wait():
            yield _error("the analysis failed")
    except TimeoutError:
        yield _error(f"that took more than {_LONGEST} seconds; try it on the command line")
    finally:
        _running.discard(ticket)
        if worker and worker.returncode is None:
            worker.kill()
