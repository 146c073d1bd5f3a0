"""The automatic player's next command, without the sampling that advice takes."""

from tussle.core.actions import Command
from tussle.core.forking import ForkingTable
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.fight.menu import chance_of
from tussle.player.at_the_table import player_at_the_table


def hint(scene: Scene, state: State) -> Command | None:
    """Its best legal candidate, which may be to end the turn. Nothing, if it has no opinion."""
    actor = ForkingTable(scene, state).creatures[state.turn]
    with player_at_the_table(scene, state, actor.side) as player:
        for candidate in player.candidates(actor):
            command = candidate.command
            if command.action is scene.ruleset.next_action:  # where actions are declared, that says nothing
                return None if player.cast.declaring else command
            if chance_of(scene, state, command) is not None:
                return command
    return None
