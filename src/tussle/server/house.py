"""The fights that one server holds."""

import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zlib import crc32

from tussle.catalog import AddonSource, load_addons
from tussle.errors import TussleError
from tussle.fight.folder import new_save
from tussle.fight.running import Fight
from tussle.fight.starting import load
from tussle.files.encounters import SUFFIX
from tussle.files.keys import look_up
from tussle.server.access import Access, Seat
from tussle.server.models import FightSummary, Link
from tussle.server.room import Room
from tussle.spelling import slug

_RECENT = 30


class NotFound(TussleError):
    """No such fight, link or example."""


class House:
    """All that one server holds: a folder of saved fights, their tokens, and the add-ons that it was started with."""

    def __init__(
        self, folder: Path, addons: Sequence[AddonSource] = (), origin: str = "", *, shared: bool = False
    ) -> None:
        self.folder, self.addons = folder, addons
        self.origin, self.shared = origin, shared
        self.closing: Callable[[], bool] = lambda: False
        self.access = Access(folder / "access.json")
        self._rooms: dict[str, Room] = {}
        self._lock = threading.Lock()

    def admit(self, fight: Fight) -> Room:
        """Give a fight a room. A new one is saved in the folder first."""
        with self._lock:
            if not fight.path:
                fight.save(new_save(fight.setup["title"], self.folder))
            assert fight.path
            name = fight.path.stem
            if fight.path.resolve().parent != self.folder.resolve():  # so that its players' links fit no other fight
                name = f"{'-'.join(re.findall('[a-z0-9]+', name.lower()))}-{crc32(bytes(fight.path.resolve())):08x}"
            return self._rooms.setdefault(name, Room(name, fight, self.folder / f"{name}.settings.json"))

    def room(self, name: str) -> Room:
        if name not in self._rooms:
            if not (path := self._saves().get(name)):
                raise NotFound("there is no such fight")
            self.admit(load(path, addons=self.addons))
        return self._rooms[name]

    def _saves(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob(f"*{SUFFIX}")}

    def recent(self) -> list[FightSummary]:
        paths = self._saves() | {name: room.fight.path for name, room in self._rooms.items() if room.fight.path}
        times = {name: path.stat().st_mtime for name, path in paths.items() if path.exists()}
        listed = []
        for name in sorted(times, key=times.__getitem__, reverse=True)[:_RECENT]:
            with suppress(TussleError):  # one bad file must not hide the rest
                _, scene, _, round_number = self.room(name).position()
                title, ruleset = scene.title or name, scene.ruleset.name
                when = datetime.fromtimestamp(times[name], UTC)
                listed.append(FightSummary(id=name, title=title, ruleset=ruleset, round=round_number, modified=when))
        return listed

    def addons_for(self, encounter: Any) -> list[AddonSource]:
        """The server's own add-ons that an encounter names."""
        named = look_up(encounter, "addons")
        wanted = [slug(str(name)) for name in (named if isinstance(named, list) else [named])]
        return [source for source in self.addons if any(slug(one.name) in wanted for one in load_addons(source))]

    def link(self, seat: Seat) -> Link:
        return Link(**seat._asdict(), url=f"{self.origin}/#token={seat.token}")

    def player(self, room: Room, link: str) -> Seat:
        if not (seat := next((seat for seat in self.access.players(room.name) if seat.id == link), None)):
            raise NotFound("there is no such link")
        return seat

    def close(self) -> None:
        for room in self._rooms.values():
            room.fight.close()
