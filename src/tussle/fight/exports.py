"""What can be taken out of a fight: its log, and the party as it now stands."""

import json
import re
from typing import Any

import tomlkit

from tussle.core.creature import Creature
from tussle.core.forking import ForkingTable
from tussle.core.state import Item
from tussle.core.wording import command_in_words
from tussle.fight.running import Fight, position_of, records_of
from tussle.fight.snapshots import FORMAT
from tussle.files.keys import look_up, overlaid
from tussle.files.placing import able_to_start
from tussle.spelling import one_of, slug

_OF_THIS_FIGHT = ("at", "initiative", "holds", "hidden", "conditions")


def markdown_log(fight: Fight) -> str:
    """The fight as it stands, to be read: what was undone is left out."""
    records = records_of(fight)
    kept, now = [], records[-1].now
    while now:
        first = now
        while records[first - 1].kind == "pause":
            first -= 1
        kept.append(records[first : now + 1])
        now = records[now - 1].now
    shown = (records[0].position or {})["round"]
    lines = [f"# {_escaped(fight.setup['title'] or 'A fight')}", "", f"## Round {shown}"]
    for steps in [records[:1], *reversed(kept)]:
        told = [f"- {_escaped(event['text'])}" for step in steps for event in step.events if event["text"]]
        lines += ["", *([_heading(steps[-1].command), ""] if steps[-1].command else []), *told]
        if (position := steps[-1].position) and position["round"] != shown:
            lines += ["", f"## Round {(shown := position['round'])}"]
    return "\n".join(lines) + "\n"


def _heading(command: str) -> str:
    words = command_in_words(command)
    return f"**{_escaped(words[0].upper() + words[1:])}**"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#|~])", r"\\\1", " ".join(text.split()))


def full_log(fight: Fight) -> str:
    """JSON Lines: the encounter and the seed, then every record, undone ones included."""
    head = {"format": FORMAT, "seed": fight.seed, "encounter": position_of(fight).scene.document}
    return "".join(json.dumps(line) + "\n" for line in [head, *(record._asdict() for record in records_of(fight))])


def encounter_of(fight: Fight) -> dict[str, Any]:
    """The encounter with all that overrides have made of it, to be started again."""
    scene = position_of(fight).scene
    return scene.document | {"title": fight.setup["title"], "combatants": able_to_start(scene)}


def party_file(fight: Fight, side: str) -> str:
    """One side's sheets, with the damage, items and lasting conditions that they now have."""
    _, scene, state, _ = position_of(fight)
    table = ForkingTable(scene, state)
    present = [table.creatures[name] for name in scene.seats if name in (*state.order, *state.roster.hidden)]
    side = one_of("side", side, dict.fromkeys(creature.side for creature in present))
    members = [_sheet_now(creature) for creature in present if creature.side == side]
    return as_toml({"ruleset": scene.ruleset.name, "combatants": members})


def _sheet_now(creature: Creature) -> dict[str, Any]:
    scene, state = creature.table.scene, creature.table.state
    seat, fields = scene.seats[creature.id], scene.ruleset.sheet.model_fields
    entry = {key: value for key, value in scene.document["combatants"][seat].items() if slug(key) not in _OF_THIS_FIGHT}
    renewed = [name for name, counter in creature.counters.items() if counter.renewed]
    lasting = {key: value for key, value in creature.view().items() if key in fields and key not in renewed}
    conditions = [
        scene.ruleset.condition[one.condition] for one in creature.body.effects if not one.until and not one.to
    ]
    now = {
        "side": creature.side,
        "hp_now": min(state.hp[seat], creature.sheet.hp),
        "nonlethal": state.nonlethal[seat],
        "conditions": [one.name for one in conditions if not one.ends_with_the_fight and not one.minor],
        **lasting,
        "items": [_item_now(creature, item) for item in creature.items],
    }
    return overlaid(entry, now)


def _item_now(bearer: Creature, item: Item) -> dict[str, Any]:
    scene = bearer.table.scene
    seat = scene.seats[item.owner]
    listed = look_up(scene.document["combatants"][seat], "items")
    entry = (listed if isinstance(listed, list | tuple) else [listed])[scene.sheets[seat].items.index(item.sheet)]
    now = {"id": item.id, "hands": item.hands, "grip": item.grip, "carried": item.carried}
    now |= {"hp_now": item.hp, "broken": item.broken}
    if item.owner != bearer.id:  # printed totals were its first owner's
        now |= {key: None for key in entry if slug(key).endswith("-total")}
        now |= {"damage": str(item.sheet.damage)} if item.sheet.damage else {}
    return overlaid(entry, now)


def as_toml(document: dict[str, Any]) -> str:
    return tomlkit.dumps(without_nulls({key: value for key, value in document.items() if value}))


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [without_nulls(inner) for inner in value] if isinstance(value, list | tuple) else value
