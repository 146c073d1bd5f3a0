"""A creature's card: all that somebody running it would otherwise look up."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple, TypeVar

from pydantic import BaseModel

from tussle.core.creature import Creature
from tussle.core.figures import Called, Figure, Heading
from tussle.core.forking import ForkingTable
from tussle.core.rolls import Roll, RollCall
from tussle.core.scene import Scene
from tussle.core.sheet import Sheet
from tussle.core.state import State
from tussle.core.traits import Condition, Feat
from tussle.fight.views import View
from tussle.spelling import slug

T = TypeVar("T")

_SHOWN_ELSEWHERE = {
    *("id", "name", "side", "at", "initiative", "hidden", "hp", "hp_now", "nonlethal", "conditions", "holds"),
    *("feats", "items", "effects", "reminders", "routines", "attacks", "notes", "stat_block", "printed_with"),
}
_ALWAYS_SHOWN = ("size", "speed", "reach")
_ORDERS = {"tactic", "reactions"}  # these can name anybody


class Line(NamedTuple):
    label: str
    value: str = ""
    about: str = ""


class Card(NamedTuple):
    sections: Mapping[str, list[Line]]
    texts: Mapping[str, str]
    """The notes, and the block that it was imported from."""


class _Unrolled(ForkingTable):
    def recall(self, work: Callable[[], T]) -> T:
        return work()

    def _roll(self, call: RollCall, typed: tuple[int, ...]) -> Roll:
        raise Called(call)


def card_of(scene: Scene, state: State, who: str, body: View, *, secrets: bool = True) -> Card:
    """`body` is its entry in STATE, as the reader may see that. Without `secrets`, there are no notes or tactics."""
    creature = _Unrolled(scene, state).creatures[who]
    figures, sheet = list(_figures(creature)), creature.sheet
    headings = (*Heading, *(one.heading for one in figures))
    sections = {
        "Conditions and modifiers": list(_passing(creature, body)),
        **{str(heading): [Line(*one[1:]) for one in figures if one.heading == heading] for heading in headings},
        "Spells and powers": [Line(power.id, about=_in_words(power, but="id")) for power in sheet.effects],
        "Abilities and feats": list(_abilities(creature)),
        "Not modelled: yours to apply": [Line(name, about=when) for name, when in sheet.reminded_of],
        "Items": [
            Line(name, about=_state_of(item)) for name, item in body["items"].items() if _is_gear(creature, name)
        ],
        "On its sheet": list(_fields(sheet, but=_SHOWN_ELSEWHERE | (set() if secrets else _ORDERS))),
    }
    texts = {"Notes": sheet.notes, "Stat block": sheet.stat_block} if secrets else {}
    return Card(
        {heading: lines for heading, lines in sections.items() if lines},
        {heading: text for heading, text in texts.items() if text},
    )


def figures_at_the_start(scene: Scene, who: str) -> list[Figure]:
    """Its defences and attacks, before any condition."""
    return list(_figures(_Unrolled(scene, scene.before_the_fight()).creatures[who]))


def _figures(creature: Creature) -> Iterator[Figure]:
    state = creature.table.state
    for figure in creature.ruleset.figures(creature):
        yield Figure(*figure)
        creature.table.reset(state)  # it may have used up a modifier that works once


def _passing(creature: Creature, body: View) -> Iterator[Line]:
    conditions, put_on = creature.ruleset.condition, [effect["condition"] for effect in body["effects"]]
    yield from (Line(name, about=conditions[name].summary) for name in body["conditions"] if name not in put_on)
    for name, effect in zip(put_on, body["effects"], strict=True):
        yield Line(effect["text"], about=conditions[name].summary if name in conditions else "")


def _abilities(creature: Creature) -> Iterator[Line]:
    sheet = creature.sheet
    traits = [
        trait
        for trait in creature.ruleset.traits
        if creature.has(trait) and not trait.is_universal and not isinstance(trait, Condition)
    ]
    yield from (Line(trait.name, about=trait.summary) for trait in traits if not trait.quiet or isinstance(trait, Feat))
    for feat in sheet.feats:
        if all(slug(feat) != slug(trait.name) for trait in traits):
            yield Line(feat, about="In its printed totals." if sheet.already_counts(feat) else "Not modelled.")


def _is_gear(creature: Creature, name: str) -> bool:
    return not any(item.id == name and item.part_of_body for item in creature.items)


def _state_of(item: View) -> str:
    wear = "" if item["hp"] is None else f", {item['hp']} hp"
    return ("in hand" if item["hands"] else "carried") + wear + (", broken" if item["broken"] else "")


def _fields(sheet: Sheet, but: Collection[str]) -> Iterator[Line]:
    """Its single numbers and words in one line, and then a line for each list or table."""
    given = {
        (field.alias or name).replace("_", " "): getattr(sheet, name)
        for name, field in type(sheet).model_fields.items()
        if name in _ALWAYS_SHOWN or (name not in but and getattr(sheet, name) != field.default)
    }
    compound = {key: value for key, value in given.items() if isinstance(value, dict | tuple | BaseModel)}
    yield Line("basics", about=_in_words({key: value for key, value in given.items() if key not in compound}))
    yield from (Line(key, about=_in_words(value)) for key, value in compound.items())


def _in_words(value: object, but: str = "") -> str:
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        value = {name: one for name, one in value if name != but and one != fields[name].default}
    match value:
        case dict():
            return ", ".join(f"{key.replace('_', ' ')} {_in_words(one)}" for key, one in value.items())
        case frozenset():
            return " and ".join(sorted(value))
        case (frozenset(), *_):
            return " or ".join(map(_in_words, value))
        case bool() | None:
            return {True: "yes", False: "no", None: "none"}[value]
    return ", ".join(map(_in_words, value)) if isinstance(value, tuple) else str(value)
