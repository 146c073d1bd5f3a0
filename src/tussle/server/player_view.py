"""What a player may see, built from an allow-list."""

import re
from collections.abc import Iterable
from dataclasses import replace

from tussle.core.modifiers import Modifier, spell_terms
from tussle.core.scene import Scene
from tussle.errors import Evident
from tussle.fight.menu import Offer
from tussle.fight.views import View
from tussle.server.access import Seat
from tussle.server.models import LogEntry
from tussle.server.rights import may_give

_CHANGED = {"type": "noted", "text": "The game master has made a change."}
_PUBLIC_EVENTS = ("turn-started", "moved", "damaged", "hold-changed", "item-moved")
_OWN_EVENTS = ("paid", "chose", "counted", "effect-changed", "item-damaged")


def _health(hp: int, nonlethal: int, most: int) -> str:
    left = hp - nonlethal
    return "unhurt" if left >= most else "hurt" if 2 * left > most else "badly hurt"


class PlayerView:
    """One player's sight of one position: all of its own side, and what anybody could see of the rest."""

    def __init__(self, seat: Seat, scene: Scene, state: View) -> None:
        sheets = {sheet.id: sheet for sheet in scene.sheets}
        sides = {sheets[name].side or name for name in seat.controls if name in sheets}
        self._scene, self._state = scene, state
        self._seen: list[str] = state["order"]
        self._friends = {name for name in self._seen if (sheets[name].side or name) in sides}
        self._strangers = _mention(sheets.keys() - self._friends)
        self._unseen = _mention(sheets.keys() - set(self._seen))
        carried = [(name, item, held) for name in sheets for item, held in self._items(name).items()]
        known = {
            item for name, item, held in carried if name in self._friends or (name in self._seen and held["hands"])
        }
        lying = {item["id"] for item in state["ground"]}
        self._others_items = _mention(lying | {item for name, item, _ in carried if name not in self._friends})
        self._unseen_items = _mention({item for _, item, _ in carried} - known)

    def _items(self, name: str) -> dict[str, View]:
        items: dict[str, View] = self._state["combatants"].get(name, {}).get("items", {})
        return items

    def state(self) -> View:
        state = self._state
        return {
            **{key: state[key] for key in ("round", "turn", "order")},
            "hidden": [],
            "combatants": {name: self._combatant(name) for name in self._seen},
            "holds": [{key: hold[key] for key in ("holder", "target", "kind")} for hold in state["holds"]],
            "ground": [{key: item[key] for key in ("id", "at")} for item in state["ground"]],
        }

    def _combatant(self, name: str) -> View:
        full: View = self._state["combatants"][name]
        if name in self._friends:
            effects = [one for one in full["effects"] if not self._unseen.search(one["text"])]
            return {**full, "effects": [{key: one[key] for key in ("condition", "text")} for one in effects]}
        most = self._scene.sheets[self._scene.seats[name]].hp
        return {
            **{key: full[key] for key in ("at", "conditions", "holds")},
            "health": _health(full["hp"], full["nonlethal"], most),
            "effects": [],
            "items": {item: {"hands": held["hands"]} for item, held in full["items"].items() if held["hands"]},
        }

    def setup(self, setup: View) -> View:
        public = ("title", "ruleset", "addons", "map", "counters", "conditions", "holds", "walk")
        sheets = {
            name: sheet if name in self._friends else {key: sheet[key] for key in ("name", "side", "span")}
            for name, sheet in setup["combatants"].items()
            if name in self._seen
        }
        actions = {name: self._form(name, form) for name, form in setup["actions"].items()}
        return {**{key: setup[key] for key in public}, "combatants": sheets, "actions": actions}

    def _form(self, name: str, form: View) -> View:
        action = self._scene.ruleset.action[name]
        return {**form, "keys": {key: about for key, about in form["keys"].items() if may_give(action, key)}}

    def offers(self, offers: Iterable[Offer]) -> list[Offer]:
        return [
            replace(offer, chance=None, assuming="", reason=offer.reason and self.reason(offer.reason))
            for offer in offers
            if self._may_hear(offer.command)
        ]

    def _may_hear(self, text: str) -> bool:
        return not self._unseen.search(text) and not self._unseen_items.search(text)

    def reason(self, reason: str) -> str:
        """A refusal, unless it may tell something of a stranger that cannot be seen from outside."""
        telling = self._strangers.search(reason) or self._others_items.search(reason)
        return (
            reason
            if self._may_hear(reason) and (not telling or isinstance(reason, Evident))
            else "that is not possible now"
        )

    def entry(self, entry: LogEntry) -> LogEntry:
        words = entry.command.split()
        if entry.kind in ("undo", "redo") or words[:1] in (["set"], ["add"], ["remove"]):
            return LogEntry(revision=entry.revision, kind=entry.kind, command="", succeeded=None, events=[_CHANGED])
        command = " ".join(word for word in words[:3] if "=" not in word)
        events = [event for event in map(self._event, entry.events) if event and not self._unseen.search(event["text"])]
        return entry.model_copy(update={"command": command if self._may_hear(command) else "", "events": events})

    def _event(self, event: View) -> View | None:
        kind, own = event["type"], event.get("who") in self._friends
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


def _mention(names: Iterable[str]) -> re.Pattern[str]:
    alternatives = "|".join(map(re.escape, names))
    return re.compile(rf"(?<![\w-])(?:{alternatives})(?![\w-])" if alternatives else r"(?!)", re.IGNORECASE)
