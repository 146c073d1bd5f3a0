"""The fights that the server has open, and each one as somebody sees it."""

import asyncio
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zlib import crc32

from tussle.catalog import AddonSource, load_addons
from tussle.errors import TussleError
from tussle.fight.folder import new_save
from tussle.fight.running import Fight, Position, Report, position_of, records_of
from tussle.fight.starting import load
from tussle.fight.views import View
from tussle.files.encounters import SUFFIX
from tussle.files.problems import look_up
from tussle.server.access import Access, Seat, read_json, write_privately
from tussle.server.models import Entry, FightView, Listed, Prompt, Update
from tussle.server.players import Blinkers
from tussle.spelling import slug

_RECENT = 30
_MOST_ENTRIES = 300


class NotFound(TussleError):
    """No such fight, link or example."""


class Room:
    """One open fight. Its methods may be called from any thread."""

    def __init__(self, name: str, fight: Fight, settings: Path) -> None:
        self.name, self.fight = name, fight
        self._lock = threading.RLock()
        self._settings_file = settings
        self.settings: dict[str, Any] = {"own_dice": [], "background": ""} | read_json(settings, {})
        self._views: tuple[int, View, View] | None = None
        self.watchers: set[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = set()

    def write(self, change: Callable[[Fight], Report]) -> Report:
        with self._lock:
            report = change(self.fight)
        self.wake()
        return report

    def wake(self) -> None:
        for loop, changed in list(self.watchers):
            loop.call_soon_threadsafe(changed.set)

    def configure(self, changes: dict[str, Any]) -> None:
        with self._lock:
            write_privately(self._settings_file, self.settings | changes)
            self.settings |= changes

    def look(self, read: Callable[[Fight], Any]) -> Any:
        with self._lock:
            self.fight.refresh()
            return read(self.fight)

    def position(self) -> Position:
        """It is immutable, so slow questions can be put to it without keeping anybody waiting."""
        position: Position = self.look(position_of)
        return position

    def _full(self) -> tuple[int, View, View]:
        self.fight.refresh()
        if not self._views or self._views[0] != self.fight.revision:
            self._views = self.fight.revision, self.fight.setup, self.fight.state
        return self._views

    def blinkers(self, seat: Seat) -> Blinkers:
        with self._lock:
            state = self._full()[2]
            return Blinkers(seat, position_of(self.fight).scene, state)

    def state(self) -> View:
        with self._lock:
            return self._full()[2]

    def update(self, seat: Seat, since: int | None = None) -> Update:
        """The fight as a seat sees it, with the log after a revision: at most its last few hundred entries."""
        with self._lock:
            revision, setup, state = self._full()
            position = position_of(self.fight)
            records = records_of(
                self.fight, max(min(revision if since is None else since, revision), revision - _MOST_ENTRIES)
            )
            head = records[-1] if records else records_of(self.fight, revision - 1)[-1]
            prompt, notices = self._prompt(seat), self.fight.notices if seat.is_gm and not revision else []
        entries = [Entry(**{key: getattr(record, key) for key in Entry.model_fields}) for record in records]
        if not seat.is_gm:
            blinkers = Blinkers(seat, position.scene, state)
            setup, state, entries = blinkers.setup(setup), blinkers.state(), list(map(blinkers.entry, entries))
        view = FightView(
            id=self.name,
            revision=revision,
            setup=setup,
            state=state,
            prompt=prompt,
            lapsing=_lapsing(position) if seat.is_gm or position.state.turn in seat.controls else [],
            can_undo=seat.is_gm and bool(head.now or head.pending),
            can_redo=seat.is_gm and head.undo is not None and not head.pending,
            own_dice=[name for name in self.settings["own_dice"] if name in state["combatants"]],
            notices=notices,
        )
        return Update(view=view, entries=entries)

    def _prompt(self, seat: Seat) -> Prompt | None:
        if not (prompt := self.fight.prompt):
            return None
        if not seat.is_gm and prompt.who not in seat.controls:
            return Prompt(who=prompt.who, yours=False, cells=False)
        cells = prompt.kind == "choice" and all(re.fullmatch(r"-?\d+,-?\d+", option) for option in prompt.options)
        return Prompt(**asdict(prompt), yours=True, cells=cells)


def _lapsing(position: Position) -> list[str]:
    state, kinds = position.state, position.scene.ruleset.hold_kind
    return [
        f"{hold.holder}'s {hold.kind} on {hold.target} will end without {kinds[hold.kind].upkeep}."
        for hold in state.holds
        if hold.holder == state.turn and kinds[hold.kind].upkeep and hold.age and not hold.kept
    ]


class House:
    """All that one server holds: a folder of saved fights, their tokens, and the add-ons that it was started with."""

    def __init__(
        self, folder: Path, addons: Sequence[AddonSource] = (), origin: str = "", *, shared: bool = False
    ) -> None:
        self.folder, self.addons = folder, addons
        self.origin, self.shared = origin, shared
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

    def recent(self) -> list[Listed]:
        paths = self._saves() | {name: room.fight.path for name, room in self._rooms.items() if room.fight.path}
        times = {name: path.stat().st_mtime for name, path in paths.items() if path.exists()}
        listed = []
        for name in sorted(times, key=times.__getitem__, reverse=True)[:_RECENT]:
            with suppress(TussleError):  # one bad file must not hide the rest
                _, scene, _, round_number = self.room(name).position()
                title = scene.title or name
                listed.append(
                    Listed(id=name, title=title, ruleset=scene.ruleset.name, round=round_number, modified=times[name])
                )
        return listed

    def addons_for(self, encounter: Any) -> list[AddonSource]:
        """The server's own add-ons that an encounter names."""
        named = look_up(encounter, "addons")
        wanted = [slug(str(name)) for name in (named if isinstance(named, list) else [named])]
        return [source for source in self.addons if any(slug(one.name) in wanted for one in load_addons(source))]

    def close(self) -> None:
        for room in self._rooms.values():
            room.fight.close()
