"""The one grammar of commands: `ACTOR ACTION [TARGET] [key=value ...]`, separated by `;` or new lines."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tussle import limits
from tussle.core.actions import Action, Command
from tussle.core.choices import Kind
from tussle.core.scene import Scene
from tussle.errors import BadInput, located
from tussle.spelling import nearest, one_of, quoted, slug, unknown, whole_number

Rewind = Literal["undo", "redo"]

DICE_KEYS = ("dice", "totals", "natural")


class Line(NamedTuple):
    command: Command | Rewind
    place: str  # how a message refers to it


def parse_script(script: str, scene: Scene) -> list[Line]:
    texts = list(_split(script))
    limits.COMMANDS.check(len(texts))
    lines = []
    for index, (line_number, text) in enumerate(texts, 1):
        place = quoted(text)
        if len(texts) > 1:
            place = f"line {line_number}, {place}" if "\n" in script.strip() else f"command {index}, {place}"
        with located(place):
            lines.append(Line(_parse(text, scene), place))
    return lines


def _split(script: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(script.splitlines(), 1):
        for text in re.sub(r"(^|\s)#.*", "", line).split(";"):
            if text.strip():
                yield number, text.strip()


def _parse(text: str, scene: Scene) -> Command | Rewind:
    limits.COMMAND_LENGTH.check(len(text))
    words = re.sub(r" ?([=,]) ?", r"\1", " ".join(text.split())).split()
    match [slug(word) for word in words]:
        case ["undo"]:
            return "undo"
        case ["redo"]:
            return "redo"
        case ["next", *_]:
            return _arguments(Command(None, scene.ruleset.next_action), words[1:], scene)
    actor, actions = _actor(words[0], scene), {**scene.ruleset.action, "next": scene.ruleset.next_action}
    if len(words) < 2:
        raise BadInput(f"an action must follow, as in '{actor} {scene.ruleset.actions[0]} TARGET'")
    return _arguments(Command(actor, actions[one_of("action", words[1], actions)]), words[2:], scene)


def parse_action(actor: str, text: str, scene: Scene) -> Command:
    """A command that is written without its actor, as in a declaration or a tactic."""
    limits.NESTING.check(sum(slug(word) in scene.ruleset.action for word in text.split()))
    command = _parse(f"{actor} {text}", scene)
    assert isinstance(command, Command)  # no actor is called undo or redo
    return command


def _actor(word: str, scene: Scene) -> str:
    try:
        return one_of("combatant", word, scene.seats)
    except BadInput:
        if slug(word) in scene.ruleset.action:
            raise BadInput(f"say who acts first, as in '{scene.sheets[0].id} {word} ...'") from None
        if nearest(word, ["next", "undo", "redo"], cutoff=0.7):
            raise unknown("command", word, ["next", "undo", "redo"]) from None
        raise


def _arguments(command: Command, words: list[str], scene: Scene) -> Command:
    action = command.action
    if words and action.subject and action.subject.kind is Kind.COMMAND:
        assert command.actor
        inner = parse_action(command.actor, " ".join(words), scene)
        return command._replace(answers={action.subject.name: str(inner._replace(actor=None))})
    if words and "=" not in words[0] and (action.aim or action.subject):
        if action.subject:
            words = [f"{action.subject.name}={words[0]}", *words[1:]]
        else:
            command, words = command._replace(target=_targets(action, words[0], scene)), words[1:]
    given = _keys(action, words)
    dice, totals, naturals = (_numbers(key, given.pop(key, "")) for key in DICE_KEYS)
    if dice and totals:
        raise BadInput("give dice= or totals=, not both")
    if naturals and not totals:
        raise BadInput("natural= goes with totals=")
    answers = {key: action.choices[key].read(text, scene.names) for key, text in given.items()}
    return command._replace(answers=answers, dice=dice, totals=totals, naturals=naturals)


def _targets(action: Action, text: str, scene: Scene) -> str:
    assert action.aim
    names = [one_of("combatant", name, scene.seats) for name in text.split(",")]
    if len(set(names)) < len(names):
        raise BadInput("a target is named twice")
    if len(names) > 1 == action.aim.most:
        raise BadInput(f"{action} takes one target")
    return ",".join(names)


def _keys(action: Action, words: list[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            keys = ", ".join(f"{name}=" for name in [*action.choices, "dice"])
            raise BadInput(f"unexpected {quoted(word)}; after '{action.usage}' come only keys: {keys}")
        key = one_of(f"key for {action}", key, [*action.choices, *DICE_KEYS])
        if key in given or not value:
            raise BadInput(f"{key}= is given twice" if value else f"{key}= needs a value")
        given[key] = value
    return given


def _numbers(key: str, text: str) -> tuple[int, ...]:
    with located(key):
        return tuple(map(whole_number, text.split(","))) if text else ()
