"""How far a paused command has got, so that whoever answers its prompt sees what they are answering about."""

from tussle.core.forking import ForkingTable
from tussle.core.grammar import parse_line
from tussle.core.live import Players
from tussle.core.rolls import Result
from tussle.errors import TussleError
from tussle.fight.running import Fight, position_of, records_of
from tussle.fight.views import View, state_view


def state_so_far(fight: Fight) -> View:
    head = records_of(fight, fight.revision - 1)[0]
    if not head.pending:
        return fight.state
    _, scene, _, round_number = position_of(fight)
    answers = [Result(**one) if isinstance(one, dict) else one for one in head.pending["answers"]]
    try:
        command = parse_line(head.command, scene)
        assert not isinstance(command, str)
        table, _ = fight._try(command, Players(answers, head.pending["own_dice"]))
    except TussleError:  # the rules have changed since it was saved
        return fight.state
    return state_view(ForkingTable(scene, table.state), round_number + table.rounds_begun)
