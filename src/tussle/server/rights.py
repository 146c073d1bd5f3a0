"""What a player may do."""

import re

from tussle.core.actions import Action, Command
from tussle.core.choices import Kind
from tussle.core.grammar import parse_action, parse_line, split_script
from tussle.core.scene import Scene
from tussle.errors import BadInput, TussleError
from tussle.fight.prompts import Prompt
from tussle.fight.views import View
from tussle.server.access import Forbidden, Seat
from tussle.spelling import slug

NOT_UNDERSTOOD = "that command is not understood"

_NO_TYPED_DICE = "the game master has not allowed you to type dice"


def check_command(text: str, seat: Seat, scene: Scene, state: View) -> None:
    """Refuse what is not this player's to say. A mistake gets no hint, as a hint might name what is hidden."""
    if any(slug(word) in map(slug, scene.seats.keys() - set(state["order"])) for word in re.split(r"[\s,=]+", text)):
        raise BadInput(NOT_UNDERSTOOD)
    try:
        ((line, _),) = split_script(text)
        command = parse_line(line, scene)
    except (TussleError, ValueError):
        raise BadInput(NOT_UNDERSTOOD) from None
    if not isinstance(command, Command):
        raise Forbidden("only the game master can do that")
    if (command.actor or state["turn"]) not in seat.controls:
        raise Forbidden("you can act only for your own creature")
    _check_keys(command._replace(actor=command.actor or state["turn"]), seat, scene)


def check_answer(answer: str | None, prompt: Prompt, seat: Seat, scene: Scene, state: View) -> None:
    if prompt.who not in seat.controls:
        raise Forbidden("that is not yours to answer")
    if prompt.kind == "dice" and not seat.may_type_dice and answer not in (None, "", "roll"):
        raise Forbidden(_NO_TYPED_DICE)
    if prompt.key == "command" and answer and answer not in prompt.options:
        check_command(f"{prompt.who} {answer}", seat, scene, state)


def may_give(action: Action, key: str) -> bool:
    """Neither another's reaction nor a ruling."""
    return not (action.choices[key].reaction or action.choices[key].game_masters)


def _check_keys(command: Command, seat: Seat, scene: Scene) -> None:
    if (command.dice or command.totals) and not seat.may_type_dice:
        raise Forbidden(_NO_TYPED_DICE)
    if command.bonus and not seat.may_type_dice:
        raise Forbidden("a bonus is the game master's to give, unless you may type dice")
    for key, answer in command.answers.items():
        if not may_give(command.action, key):
            raise Forbidden(f"{key}= is not yours to choose")
        if command.action.choices[key].kind is Kind.COMMAND:
            _check_keys(parse_action(command.actor or "", answer, scene), seat, scene)
