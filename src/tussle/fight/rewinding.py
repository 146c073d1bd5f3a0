"""Undo and redo. Neither erases anything: each appends records, and the last points at the position to stand in."""

from tussle.core.remarks import Noted
from tussle.core.wording import command_in_words
from tussle.errors import Refused
from tussle.fight.journal import Journal, Record
from tussle.fight.views import View, event_view


def told_so_far(journal: Journal, record: Record) -> list[View]:
    """The events of a command up to one of its records, those of the pauses before it included."""
    told = list(record.events)
    while (record := journal.record(record.revision - 1)).pending:
        told[:0] = record.events
    return told


def latest_command(journal: Journal, head: Record) -> Record | None:
    """The last record of the command that an undo would take back."""
    return head if head.pending else journal.record(head.now) if head.now else None


def last_answered(journal: Journal, head: Record) -> Record | None:
    """The pause at which that command got its latest answer."""
    if not (latest := latest_command(journal, head)):
        return None
    before = journal.record((latest.pending or {}).get("copy_of", latest.revision) - 1)
    return before if before.pending else None


def can_redo(head: Record) -> bool:
    return "ahead" in head.pending if head.pending else head.undo is not None


def undone(journal: Journal, head: Record) -> Record:
    if not (latest := latest_command(journal, head)):
        raise Refused("there is nothing to undo")
    revision, events = head.revision + 1, _remark(f"Undone: {command_in_words(latest.command)}.")
    if not head.pending:
        return Record(revision, "undo", "undo", events, journal.record(head.now - 1).now, head.attempts, revision)
    # With nothing to lose, it leaves whatever could be redone before.
    rolled = any(event["type"] == "rolled" for event in told_so_far(journal, head))
    worth_redoing = rolled or head.pending["answers"] or can_redo(head)
    return _given_up(head, events, revision if worth_redoing else head.undo)


def withdrawn(journal: Journal, head: Record, by: str, remark: str) -> Record:
    """An undo that only makes way for another version of the same command."""
    return undone(journal, head)._replace(command=by, events=_remark(remark), undo=None)


def cancelled(head: Record) -> Record:
    remark = f"Cancelled: {command_in_words(head.command)}. Its rule has changed since it was paused, so give it again."
    return _given_up(head, _remark(remark), head.undo)


def _given_up(paused: Record, events: list[View], undo: int | None) -> Record:
    return Record(paused.revision + 1, "undo", "undo", events, paused.now, paused.attempts + 1, undo)


def stepped_back(journal: Journal, head: Record) -> list[Record]:
    """Open the prompt that was last answered again. The dice that Tussle rolls after it stay the same."""
    latest, pause = latest_command(journal, head), last_answered(journal, head)
    if not latest or not pause:
        raise Refused("there is no answer to take back")
    undo = withdrawn(journal, head, "undo answer", "The last answer is taken back.")
    return [undo, _reopened(journal, pause, undo.revision + 1, ahead=latest.revision)._replace(undo=None)]


def redone(journal: Journal, head: Record) -> list[Record]:
    if head.pending and can_redo(head):
        return _stepped_forward(journal, head, journal.record(head.pending["ahead"]))
    if head.undo is None:
        raise Refused("there is nothing to redo")
    if (before := journal.record(head.undo - 1)).pending:
        return [_reopened(journal, before, head.revision + 1)]
    events = _remark(f"Redone: {command_in_words(journal.record(before.now).command)}.")
    return [Record(head.revision + 1, "redo", "redo", events, before.now, head.attempts, before.undo)]


def _stepped_forward(journal: Journal, head: Record, ahead: Record) -> list[Record]:
    undo = withdrawn(journal, head, "redo", "The answer is given again.")
    if ahead.pending:
        return [undo, _reopened(journal, ahead, undo.revision + 1)]
    pause, end = _reopened(journal, journal.record(ahead.revision - 1), undo.revision + 1), undo.revision + 2
    return [undo, pause, ahead._replace(revision=end, now=end)]


def _reopened(journal: Journal, pause: Record, revision: int, **more: int) -> Record:
    """A copy of a pause, which tells its command from the start."""
    pending = {"copy_of": pause.revision, **(pause.pending or {}), **more}
    return pause._replace(revision=revision, events=told_so_far(journal, pause), pending=pending)


def _remark(text: str) -> list[View]:
    return [event_view(Noted(text))]
