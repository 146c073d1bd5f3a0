"""What a player may see, built from an allow-list, and what a player may do."""

import re
from collections.abc import Iterable

from tussle.core.actions import Command
from tussle.core.choices import Kind
from tussle.core.grammar import parse_action, parse_line, split_script
from tussle.core.modifiers import Modifier, spell_terms
from tussle.core.scene import Scene
from tussle.errors import BadInput, TussleError
from tussle.fight.views import View
from tussle.server.access import Forbidden, Seat
from tussle.server.models import Entry
from tussle.spelling import slug

NOT_UNDERSTOOD = "that command is not understood"

_PUBLIC_EVENTS = ("turn-started", "moved", "damaged", "hold-changed", "item-moved")
_OWN_EVENTS = ("paid", "chose", "counted", "effect-changed", "item-damaged")
_ABOUT_POSITION = re.compile(r"away, beyond|a wall stands|does not hold|'s turn, not|is not on .* side|holding nothing")
_RULINGS = ("cover", "ordered")  # keys that are the game master's to give


def health(hp: int, nonlethal: int, most: int) -> str:
    left = hp - nonlethal
    return "unhurt" if left >= most else "hurt" if 2 * left > most else "badly hurt"


class Blinkers:
    """One player's sight of one position: all of its own side, and what anybody could see of the rest."""

    def __init__(self, seat: Seat, scene: Scene, state: View) -> None:
        sheets = {sheet.id: sheet for sheet in scene.sheets}
        sides = {sheets[name].side or name for name in seat.controls if name in sheets}
        self._scene, self._state = scene, state
        self.seen: list[str] = state["order"]
        self.friends = {name for name in self.seen if (sheets[name].side or name) in sides}
        self._strangers = _mention(sheets.keys() - self.friends)
        self._unseen = _mention(sheets.keys() - set(self.seen))
        carried = [(name, item, held) for name in sheets for item, held in self._items(name).items()]
        known = {item for name, item, held in carried if name in self.friends or (name in self.seen and held["hands"])}
        self._unseen_items = _mention({item for _, item, _ in carried} - known)

    def _items(self, name: str) -> dict[str, View]:
        items: dict[str, View] = self._state["combatants"].get(name, {}).get("items", {})
        return items

    def state(self) -> View:
        state = self._state
        return {
            **{key: state[key] for key in ("round", "turn", "order")},
            "hidden": [],
            "combatants": {name: self._combatant(name) for name in self.seen},
            "holds": [{key: hold[key] for key in ("holder", "target", "kind")} for hold in state["holds"]],
            "ground": [{key: item[key] for key in ("id", "at")} for item in state["ground"]],
        }

    def _combatant(self, name: str) -> View:
        full: View = self._state["combatants"][name]
        if name in self.friends:
            effects = [one for one in full["effects"] if not self._unseen.search(one["text"])]
            return {**full, "effects": [{key: one[key] for key in ("condition", "text")} for one in effects]}
        most = self._scene.sheets[self._scene.seats[name]].hp
        return {
            **{key: full[key] for key in ("at", "conditions", "holds")},
            "health": health(full["hp"], full["nonlethal"], most),
            "effects": [],
            "items": {item: {"hands": held["hands"]} for item, held in full["items"].items() if held["hands"]},
        }

    def setup(self, setup: View) -> View:
        public = ("title", "ruleset", "addons", "map", "counters", "conditions", "holds", "actions")
        sheets = {
            name: sheet if name in self.friends else {key: sheet[key] for key in ("name", "side", "span")}
            for name, sheet in setup["combatants"].items()
            if name in self.seen
        }
        return {**{key: setup[key] for key in public}, "combatants": sheets}

    def may_hear(self, text: str) -> bool:
        return not self._unseen.search(text) and not self._unseen_items.search(text)

    def reason(self, reason: str) -> str:
        """A refusal, unless it may tell something of a stranger that cannot be seen from outside."""
        telling = self._strangers.search(reason) or reason.startswith("the ")
        return (
            reason
            if self.may_hear(reason) and (not telling or _ABOUT_POSITION.search(reason))
            else "that is not possible now"
        )

    def entry(self, entry: Entry) -> Entry:
        words = entry.command.split()
        if entry.kind in ("undo", "redo") or words[:1] in (["set"], ["add"], ["remove"]):
            return Entry(revision=entry.revision, kind=entry.kind, command="", succeeded=None, events=[_CHANGED])
        command = " ".join(word for word in words[:3] if "=" not in word)
        events = [event for event in map(self._event, entry.events) if event and not self._unseen.search(event["text"])]
        return entry.model_copy(update={"command": command if self.may_hear(command) else "", "events": events})

    def _event(self, event: View) -> View | None:
        kind, own = event["type"], event.get("who") in self.friends
        if kind == "rolled":
            verdict = {True: ": success", False: ": failure"}.get(event["success"], "")
            terms = spell_terms(Modifier(**modifier) for modifier in event["modifiers"])
            dice = "" if event["natural"] is None else f"{event['natural']}{terms} = "
            total = f": {dice}{event['total']}" if own else ""
            return {
                "type": kind,
                "success": event["success"],
                "text": f"{event['who']} rolls {event['label']}{total}{verdict}.",
            }
        if kind == "effect-changed" and not own:
            condition = self._scene.ruleset.condition.get((event["after"] or event["before"])["condition"])
            if not condition or condition.minor or not event["text"]:
                return None
            return {
                "type": kind,
                "text": f"{event['who']} is {'' if event['after'] else 'no longer '}{condition.name}.",
            }
        return (
            {"type": kind, "text": event["text"]} if kind in _PUBLIC_EVENTS or (own and kind in _OWN_EVENTS) else None
        )


_CHANGED = {"type": "noted", "text": "The game master has made a change."}


def _mention(names: Iterable[str]) -> re.Pattern[str]:
    alternatives = "|".join(map(re.escape, names))
    return re.compile(rf"(?<![\w-])(?:{alternatives})(?![\w-])" if alternatives else r"(?!)", re.IGNORECASE)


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


def _check_keys(command: Command, seat: Seat, scene: Scene) -> None:
    if (command.dice or command.totals) and not seat.may_type_dice:
        raise Forbidden("the game master has not allowed you to type dice")
    presets_only = command.action.aim is not None and command.action.aim.anyone
    for key, answer in command.answers.items():
        choice = command.action.choices[key]
        if choice.reaction or key in _RULINGS or (presets_only and key != "name"):
            raise Forbidden(f"{key}= is not yours to choose")
        if choice.kind is Kind.COMMAND:
            _check_keys(parse_action(command.actor or "", answer, scene), seat, scene)
