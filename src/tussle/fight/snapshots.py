"""A state as JSON, and back. Everything goes by name, so a snapshot outlives changes to a ruleset or a sheet."""

import copy
from typing import Any

from tussle.core.scene import Scene
from tussle.core.state import Body, Dropped, Edge, Hold, Item, LastingEffect, Roster, State, Until

Snapshot = dict[str, Any]
FORMAT = 2


def snapshot(state: State, scene: Scene) -> Snapshot:
    def item(one: Item) -> Snapshot:
        listed = scene.sheets[scene.seats[one.owner]].items
        return {**one._asdict(), "sheet": listed.index(one.sheet)}

    return {
        "format": FORMAT,
        "turn": state.turn,
        "order": state.order,
        "combatants": {
            name: {
                "at": body.at,
                "hp": hp,
                "nonlethal": nonlethal,
                "items": list(map(item, body.items)),
                "effects": [effect._asdict() for effect in body.effects],
                "counters": dict(zip(scene.ruleset.creature.counters, body.counters, strict=True)),
            }
            for name, body, hp, nonlethal in zip(scene.seats, state.bodies, state.hp, state.nonlethal, strict=True)
        },
        "holds": [hold._asdict() for hold in state.holds],
        "ground": [{"item": item(dropped.item), "at": dropped.at} for dropped in state.ground],
        "initiatives": dict(state.roster.initiatives),
        "hidden": state.roster.hidden,
    }


def restore(stored: Snapshot, scene: Scene) -> State:
    """Whatever the snapshot does not mention, a creature or a counter, is as its sheet starts it."""

    def item(one: Snapshot) -> Item:
        return Item(**{**one, "sheet": scene.sheets[scene.seats[one["owner"]]].items[one["sheet"]]})

    def effect(one: Snapshot) -> LastingEffect:
        until = one["until"] and Until(Edge(one["until"][0]), *one["until"][1:])
        return LastingEffect(**{**one, "until": until, "payload": _frozen(one.get("payload", ()))})

    def body(one: Snapshot, fresh: Body) -> Body:
        counters = dict(zip(scene.ruleset.creature.counters, fresh.counters, strict=True))
        values = tuple(_frozen(one["counters"].get(name, initial)) for name, initial in counters.items())
        return Body(
            (one["at"][0], one["at"][1]), tuple(map(item, one["items"])), tuple(map(effect, one["effects"])), values
        )

    if "format" not in stored:
        stored = copy.deepcopy(stored)
        for upgrade in scene.ruleset.upgrades:
            upgrade(stored, scene)
    fresh = scene.before_the_fight()
    known = [stored["combatants"].get(name) for name in scene.seats]
    return State(
        turn=stored["turn"],
        order=tuple(stored["order"]),
        bodies=tuple(body(one, new) if one else new for one, new in zip(known, fresh.bodies, strict=True)),
        hp=tuple(one["hp"] if one else new for one, new in zip(known, fresh.hp, strict=True)),
        nonlethal=tuple(one["nonlethal"] if one else new for one, new in zip(known, fresh.nonlethal, strict=True)),
        holds=tuple(Hold(**{**hold, "payload": _frozen(hold.get("payload", ()))}) for hold in stored["holds"]),
        ground=tuple(Dropped(item(one["item"]), (one["at"][0], one["at"][1])) for one in stored["ground"]),
        roster=Roster(tuple(stored["initiatives"].items()), tuple(stored["hidden"])),
    )


def carried_over(state: State, scene: Scene, into: Scene) -> State:
    """The same position in a scene whose sheets or options have changed."""
    return state if into is scene else restore(snapshot(state, scene), into)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
