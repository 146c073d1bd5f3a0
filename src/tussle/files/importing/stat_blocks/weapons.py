"""What a stat block leaves unsaid about a weapon, going by its name."""

import re
from functools import lru_cache
from typing import Any

from tussle.core.sheet import Size
from tussle.files.importing.stat_blocks.weapon_table import UNKNOWN, hardness_and_hp, standard

Item = dict[str, Any]

_NATURAL_TYPES = {
    "bite|jaw|mandible|beak": ("bludgeoning", "piercing", "slashing"),
    "(?:fore)?claw": ("bludgeoning", "slashing"),
    "talon": ("slashing",),
    "gore|sting|horn|tusk|quill|spine": ("piercing",),
    "slam|stomp|stamp|tail|tentacle|wing|hoof|hoove|pincer|tendril|vine|pseudopod": ("bludgeoning",),
    "unarmed|arm|butt|fist|kick|leg|slap": ("bludgeoning",),
    "touch|tongue|swarm|troop|rake|ray|web|spit|spittle|spray|strand|filament|root|branch|trunk|head ?butt": (),
}
_NATURAL = [(re.compile(rf"\b(?:{names})(?:e?s)?\b"), types) for names, types in _NATURAL_TYPES.items()]
_MADE_OF = {
    "silver|mithral": "silver",
    "cold iron": "cold-iron",
    "adamantine": "adamantine",
    "ghost touch": "ghost-touch",
    r"\bholy": "good",
    "unholy": "evil",
    "anarchic": "chaotic",
    "axiomatic": "lawful",
    "vorpal": "vorpal",
}
_UNMODELLED_MAGIC = re.compile(
    r"\b(?:(?:un)?holy|anarchic|axiomatic|(?:[a-z]+[ -])?bane|vicious|vorpal|wounding|disrupti[a-z]+|defending|dancing"
    r"|[a-z]+ burst|thundering|brilliant energy|returning|spell[ -]storing|dispelling|furious|cruel|nullifying)\b"
)
_USUAL_RANGE = 6


def id_for(name: str) -> str:
    return "-".join(re.findall("[a-z]+", re.sub(r"mwk|masterwork|\(.*", "", name)))[:50] or "weapon"


@lru_cache(maxsize=4096)
def is_made(name: str) -> bool | None:
    """Whether it is a weapon that somebody made, or else part of a body. `None` if the name does not tell."""
    name = name.partition(" (")[0]
    if any(pattern.fullmatch(name.rpartition(" ")[2]) for pattern, _ in _NATURAL) or name.startswith("tail "):
        return False
    if standard(name):
        return True
    if any(pattern.search(name) for pattern, _ in _NATURAL):
        return False
    return True if re.search(r"^\+\d|mwk|masterwork|armor spike", name) else None


def natural_weapon(name: str, *, ranged: bool) -> Item:
    types = next((types for pattern, types in _NATURAL if pattern.search(name)), ())
    item = _named(name, ["natural", *types, *["swarm"] * (name == "swarm")])
    return item | {"range": _USUAL_RANGE} if ranged else item


def made_weapon(name: str, size: Size, *, ranged: bool) -> Item:
    """Everything but its dice, which a block prints."""
    if "armor spike" in name:
        return _named(name, ["spikes", "piercing"]) | {"light": True}
    weapon = standard(name) or UNKNOWN
    thrown = ranged and weapon.build != "projectile"
    tags = [tag for tag in weapon.tags.split() if not (ranged and tag == "reach")]
    item = _named(name, [*["thrown"] * thrown, *tags])
    item["grip"] = 2 if weapon.grip == "two" and not thrown else 1
    if weapon.grip == "light":
        item["light"] = True
    if ranged:
        item["range"] = weapon.range or _USUAL_RANGE
    return item | _sturdiness(item, *hardness_and_hp(weapon), size)


def _named(name: str, tags: list[str]) -> Item:
    item: Item = {"id": id_for(name), "name": name}
    if magic := re.search(r"(?:^| )\+(1?\d) (?!str)", name.partition("(")[0]):
        item["enhancement"] = int(magic[1])
    if " " in name:
        tags += [tag for pattern, tag in _MADE_OF.items() if re.search(pattern, name)]
    if magic and (abilities := _UNMODELLED_MAGIC.findall(name)):
        item["reminders"] = abilities
    return item | {"tags": tags}


def _sturdiness(item: Item, hardness: int, hp: int, size: Size) -> Item:
    """Hit points double with each size. Each point of enhancement adds 2 hardness and 10 hit points."""
    hp = max(int(hp * 2.0 ** (size - Size.MEDIUM)), 1)
    if "adamantine" in item["tags"]:
        hardness, hp = 20, hp * 4 // 3
    elif "mithral" in item["name"]:
        hardness = 15
    magic = item.get("enhancement", 0)
    return {"hp": hp + 10 * magic, "hardness": hardness + 2 * magic}
