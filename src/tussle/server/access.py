"""Who may do what. A token is a random string, kept in a file that only its owner can read."""

import json
import secrets
import threading
from pathlib import Path
from typing import Any, NamedTuple

from tussle.errors import StorageError, TussleError


class Forbidden(TussleError):
    """Something that this token may not do."""


class Seat(NamedTuple):
    """What a token stands for: the game master, or a player of some creatures in one fight."""

    id: str
    token: str
    fight: str | None = None
    controls: tuple[str, ...] = ()
    may_type_dice: bool = True

    @property
    def is_gm(self) -> bool:
        return self.fight is None

    def acts_for(self, who: str) -> bool:
        return self.is_gm or who in self.controls


def write_privately(path: Path, content: object) -> None:
    """Replace a JSON file in one step."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(content), encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"{path}: {(error.strerror or '').lower()}") from None


def read_json(path: Path, default: Any) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return default


class Access:
    """Tokens outlive the server, so that links still work after a restart."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._seats = [Seat(**{**one, "controls": tuple(one["controls"])}) for one in read_json(path, [])]
        if not any(seat.is_gm for seat in self._seats):
            self.issue()

    @property
    def gm(self) -> Seat:
        return next(seat for seat in self._seats if seat.is_gm)

    def find(self, token: str) -> Seat | None:
        given = token.encode(errors="replace")
        return next((seat for seat in self._seats if secrets.compare_digest(seat.token.encode(), given)), None)

    def players(self, fight: str) -> list[Seat]:
        return [seat for seat in self._seats if seat.fight == fight]

    def issue(self, fight: str | None = None, controls: tuple[str, ...] = (), may_type_dice: bool = True) -> Seat:
        """A new token. One for the game master revokes the last."""
        seat = Seat(secrets.token_hex(4), secrets.token_urlsafe(24), fight, controls, may_type_dice)
        with self._lock:
            self._keep([*(old for old in self._seats if not (old.is_gm and seat.is_gm)), seat])
        return seat

    def revoke(self, seat: Seat) -> None:
        with self._lock:
            self._keep([old for old in self._seats if old != seat])

    def _keep(self, seats: list[Seat]) -> None:
        write_privately(self._path, [seat._asdict() for seat in seats])
        self._seats = seats
