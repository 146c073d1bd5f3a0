import asyncio
import time

import pytest
from fastapi import Request

from tussle.server.abandoning import Abandoned, while_wanted


def test_work_stops_when_its_caller_has_gone():
    async def hang_up():
        return {"type": "http.disconnect"}

    def endless(check):
        while True:
            check()
            time.sleep(0.001)

    with pytest.raises(Abandoned):
        asyncio.run(while_wanted(Request({"type": "http"}, hang_up), endless))
