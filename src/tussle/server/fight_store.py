"""The fights that one server holds."""

import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zlib import crc32

from tussle.catalog import AddonSource, load_all
from tussle.errors import TussleError
from tussle.fight.folder import new_save
from tussle.fight.running import Fight
from tussle.fight.starting import load
from tussle.files.encounters import SUFFIX
from tussle.files.keys import look_up
from tussle.server.access import Access, Seat
from tussle.server.models import FightSummary, Link
from tussle.server.open_fight import OpenFight
from tussle.spelling import slug

_RECENT = 30


class NotFound(TussleError):
    """No such fight, link or example."""


class FightStore:
    """All that one server holds: a folder of saved fights, their tokens, and the add-ons that it was started with."""

    def __init__(
        self, folder: Path, addons: Sequence[AddonSource] = (), origin: str = "", *, shared: bool = False
    ) -> None:
        self.folder, self.addons = folder, addons
        self.origin, self.shared = origin, shared
        self.closing: Callable[[], bool] = lambda: False
        self.access = Access(folder / "access.json")
        self._opened: dict[str, OpenFight] = {}
        self._lock = threading.Lock()

    def add(self, fight: Fight) -> OpenFight:
        """A new fight is saved in the folder first."""
        with self._lock:
            if not fight.path:
                fight.save(new_save(fight.setup["title"], self.folder))
            assert fight.path
            name = fight.path.stem
            if fight.path.resolve().parent != self.folder.resolve():  # so that its players' links fit no other fight
                name = f"{'-'.join(re.findall('[a-z0-9]+', name.lower()))}-{crc32(bytes(fight.path.resolve())):08x}"
            return self._opened.setdefault(name, OpenFight(name, fight, self.folder / f"{name}.settings.json"))

    def open(self, name: str) -> OpenFight:
        if name not in self._opened:
            if not (path := self._saves().get(name)):
                raise NotFound("there is no such fight")
            self.add(load(path, addons=self.addons))
        return self._opened[name]

    def _saves(self) -> dict[str, Path]:
        return {path.stem: path for path in self.folder.glob(f"*{SUFFIX}")}

    def recent(self) -> list[FightSummary]:
        paths = self._saves() | {name: opened.fight.path for name, opened in self._opened.items() if opened.fight.path}
        times = {name: path.stat().st_mtime for name, path in paths.items() if path.exists()}
        listed = []
        for name in sorted(times, key=times.__getitem__, reverse=True)[:_RECENT]:
            with suppress(TussleError):  # one bad file must not hide the rest
                _, scene, _, round_number = self.open(name).position()
                title, ruleset = scene.title or name, scene.ruleset.name
                when = datetime.fromtimestamp(times[name], UTC)
                listed.append(FightSummary(id=name, title=title, ruleset=ruleset, round=round_number, modified=when))
        return listed

    def addons_for(self, encounter: Any) -> list[AddonSource]:
        """The server's own add-ons and games that an encounter names."""
        named = look_up(encounter, "addons")
        wanted = [
            slug(str(name))
            for name in (look_up(encounter, "ruleset"), *(named if isinstance(named, list) else [named]))
        ]
        return [source for source in self.addons if any(slug(one.name) in wanted for one in load_all([source]))]

    def link(self, seat: Seat) -> Link:
        return Link(**seat._asdict(), url=f"{self.origin}/#token={seat.token}")

    def player(self, opened: OpenFight, link: str) -> Seat:
        if not (seat := next((seat for seat in self.access.players(opened.name) if seat.id == link), None)):
            raise NotFound("there is no such link")
        return seat

    def close(self) -> None:
        for opened in self._opened.values():
            opened.fight.close()
