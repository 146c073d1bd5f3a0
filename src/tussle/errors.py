"""The ways in which a request can fail. Each leaves the fight as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class TussleError(Exception):
    """A failure whose message is meant for the user."""

    def __init__(self, *message: object) -> None:
        super().__init__(*message)
        self.reason = message[0] if message and isinstance(message[0], Evident) else str(self)
        """The message, without the places that `located` puts in front of it."""


class BadInput(TussleError, ValueError):
    """A file, a command or a die that makes no sense, or that passes a limit."""


class Refused(TussleError):
    """A well-formed command that the rules do not allow here and now."""


class Evident(str):
    """A note, or a reason to refuse, that anybody at the table can see for themselves, so a player may be told it."""

    def __new__(cls, text: str) -> Self:
        return super().__new__(cls, text)


class Conflict(Refused):
    """A change to a fight that somebody else has changed in the meantime."""


class NotFound(BadInput):
    """No such fight, link or example."""


class StorageError(BadInput):
    """A saved fight that cannot be read or written. The file is as it was."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of the message of any failure inside the block."""
    try:
        yield
    except TussleError as error:
        placed = type(error)(f"{place}: {error}")
        placed.reason = error.reason
        raise placed from None
