"""What Tab offers at the prompt."""

from collections.abc import Iterable, Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from tussle.core.grammar import BONUS, DICE_KEYS
from tussle.fight.running import Fight
from tussle.fight.views import View
from tussle.spelling import slug


class FightCompleter(Completer):
    def __init__(self, fight: Fight, other_commands: Sequence[str]) -> None:
        self._fight = fight
        self._other_commands = other_commands

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, word = document.text_before_cursor.rpartition(";")[2].lstrip().split(" ")
        for candidate in dict.fromkeys(self._candidates([one for one in before if one], word)):
            if slug(candidate).startswith(slug(word)):
                yield Completion(candidate, -len(word))

    def _candidates(self, before: list[str], word: str) -> Iterable[str]:
        fight = self._fight
        if fight.prompt:
            return fight.prompt.options
        setup, state = fight.setup, fight.state
        match before:
            case []:
                return [*setup["actions"], *self._other_commands, state["turn"]]
            case ["odds", *rest]:
                return self._candidates(rest, word)
            case ["actions"]:
                return [name for name in state["order"] if name != state["turn"]]
            case ["show"]:
                return list(state["combatants"])
            case ["rules"]:
                return list(setup["actions"])
            case ["dice"]:
                return ["on", "off"]
            case [actor] if actor in state["combatants"]:
                return list(setup["actions"])
            case [actor, action, *rest] if actor in state["combatants"] and action in setup["actions"]:
                return _arguments(setup["actions"][action], actor, rest, word, state)
            case [action, *rest] if action in setup["actions"]:
                return _arguments(setup["actions"][action], state["turn"], rest, word, state)
        return []


def _arguments(form: View, actor: str, given: list[str], word: str, state: View) -> list[str]:
    key, equals, _ = word.partition("=")
    involved = [name for name in (actor, *given[:1]) if name in state["combatants"]]
    if equals:
        return [f"{key}={value}" for value in _values(form["keys"].get(key), involved, state)]
    if not given and form["target"]:
        return [name for name in state["order"] if name != actor]
    if not given and form["subject"]:
        return _values(form["keys"][form["subject"]], involved, state)
    used = {one.partition("=")[0] for one in given}
    return [f"{name}=" for name in (*form["keys"], BONUS, *DICE_KEYS) if name not in used]


def _values(key: View | None, involved: list[str], state: View) -> list[str]:
    if key is None:
        return []
    if key["kind"] == "flag":
        return ["true", "false"]
    items = [item for name in involved for item in state["combatants"][name]["items"]]
    items += [item["id"] for item in state["ground"]]
    return [*(items if key["kind"] == "item" else []), *key["words"]]
