"""Undo and redo. Neither erases anything: each is one more record, which points at the position to stand in."""

from tussle.core.remarks import Noted
from tussle.errors import Refused
from tussle.fight.journal import Journal, Record
from tussle.fight.views import View, event_view


def undone(journal: Journal, head: Record) -> Record:
    revision = head.revision + 1
    if head.pending:
        events = _remark(f"Undone: {head.command}.")
        return Record(revision, "undo", "undo", events, head.now, head.attempts + 1, head.undo)
    if not head.now:
        raise Refused("there is nothing to undo")
    events = _remark(f"Undone: {journal.record(head.now).command}.")
    return Record(revision, "undo", "undo", events, journal.record(head.now - 1).now, head.attempts, revision)


def redone(journal: Journal, head: Record) -> Record:
    if head.undo is None:
        raise Refused("there is nothing to redo")
    before = journal.record(head.undo - 1)
    events = _remark(f"Redone: {journal.record(before.now).command}.")
    return Record(head.revision + 1, "redo", "redo", events, before.now, head.attempts, before.undo)


def _remark(text: str) -> list[View]:
    return [event_view(Noted(text))]
