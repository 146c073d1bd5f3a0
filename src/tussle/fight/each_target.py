"""A command with many targets, taken one target at a time. Their joint outcomes are too many to work out or to read."""

from tussle.core.actions import Command
from tussle.core.grammar import parse_line, split_script
from tussle.core.scene import Scene
from tussle.errors import located

_FEWEST = 4


def one_for_each_target(scene: Scene, script: str) -> list[str]:
    """Nothing, unless the script is one such command. Typed dice belong to no one target, so they keep it whole."""
    if len(lines := list(split_script(script))) != 1:
        return []
    with located(lines[0][1]):
        command = parse_line(lines[0][0], scene)
    if not isinstance(command, Command) or command.dice or command.totals or command.bonus:
        return []
    targets = (command.target or "").split(",")
    is_many = command.action.aim and _FEWEST <= len(targets) <= command.action.aim.most
    return [str(command._replace(target=target)) for target in targets] if is_many else []
