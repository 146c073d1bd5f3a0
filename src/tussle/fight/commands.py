"""The one grammar of commands: `ACTOR ACTION [TARGET] [key=value ...]`, separated by `;` or new lines."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tussle import limits
from tussle.core.actions import Action, Command
from tussle.core.scene import Scene
from tussle.core.turns import next_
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
            return _arguments(Command(None, next_), words[1:], scene)
    actor, actions = _actor(words[0], scene), {**scene.ruleset.action, next_.id: next_}
    if len(words) < 2:
        raise BadInput(f"an action must follow, as in '{actor} {scene.ruleset.actions[0]} TARGET'")
    return _arguments(Command(actor, actions[one_of("action", words[1], actions)]), words[2:], scene)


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
    if words and "=" not in words[0] and (action.aim or action.subject):
        if action.subject:
            words = [f"{action.subject.name}={words[0]}", *words[1:]]
        else:
            command, words = command._replace(target=one_of("combatant", words[0], scene.seats)), words[1:]
    given = _keys(action, words)
    dice, totals, naturals = (_numbers(key, given.pop(key, "")) for key in DICE_KEYS)
    if dice and totals:
        raise BadInput("give dice= or totals=, not both")
    if naturals and not totals:
        raise BadInput("natural= goes with totals=")
    items = [item.id for sheet in scene.sheets for item in sheet.items]
    answers = {key: action.choices[key].read(text, items) for key, text in given.items()}
    return command._replace(answers=answers, dice=dice, totals=totals, naturals=naturals)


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
