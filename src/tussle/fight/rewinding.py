"""Undo and redo. Neither erases anything: each is one more record, which points at the position to stand in."""

from tussle.core.remarks import Noted
from tussle.errors import Refused
from tussle.fight.journal import Journal, Record
from tussle.fight.views import View, event_view


def undone(journal: Journal, head: Record) -> Record:
    revision = head.revision + 1
    if head.pending:
        return _given_up(head, f"Undone: {head.command}.")
    if not head.now:
        raise Refused("there is nothing to undo")
    events = _remark(f"Undone: {journal.record(head.now).command}.")
    return Record(revision, "undo", "undo", events, journal.record(head.now - 1).now, head.attempts, revision)


def cancelled(head: Record) -> Record:
    return _given_up(head, f"Cancelled: {head.command}. Its rule has changed since it was paused, so give it again.")


def _given_up(paused: Record, remark: str) -> Record:
    return Record(paused.revision + 1, "undo", "undo", _remark(remark), paused.now, paused.attempts + 1, paused.undo)


def redone(journal: Journal, head: Record) -> Record:
    if head.undo is None:
        raise Refused("there is nothing to redo")
    before = journal.record(head.undo - 1)
    events = _remark(f"Redone: {journal.record(before.now).command}.")
    return Record(head.revision + 1, "redo", "redo", events, before.now, head.attempts, before.undo)


def _remark(text: str) -> list[View]:
    return [event_view(Noted(text))]
