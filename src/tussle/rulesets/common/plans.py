"""Commands that are given now and carried out later."""

from tussle.core.actions import Command
from tussle.errors import BadInput


def check_complete(command: Command, how: str) -> None:
    """Nobody may be there to ask when its time comes."""
    for key, choice in command.action.choices.items():
        if choice.default is None and key not in command.answers:
            raise BadInput(f"a {how} {command.action} needs {key}=")
    if command.action.aim and not command.target:
        raise BadInput(f"a {how} {command.action} needs its target")
