"""Every ability that no reader has claimed, under its own name, with the moment at which it applies."""

import re

from tussle.files.importing.stat_blocks.ability_lines import Ability
from tussle.files.importing.stat_blocks.draft import Draft

_BY_LINE = {
    "special attacks": "turn",
    "aura": "turn",
    "hp extra": "turn",
    "defensive abilities": "attacked",
    "immune": "effect",
    "resist": "effect",
    "weaknesses": "effect",
}
_BY_NAME = {
    "down": re.compile(r"ferocity|death (?:throes|burst)|rejuvenat|diehard|hard to kill|explo[ds]|^burst"),
    "grapple": re.compile(
        r"adhesi|barbed (?:def|hide)|death roll|smother|strangl|gnaw|swallow|constrict|blood drain|^rake|sticky"
        r"|slippery|grappl|compression|tenacious|spiked body|impale|flaming body"
    ),
    "effect": re.compile(r"evasion|channel resist|turn resist|spell resist|bravery|still mind|trap sense|traits$"),
    "attacked": re.compile(r"(?:bludgeoning|piercing|slashing)(?: damage| weapons)?$|flanking|precision|^split|fortif"),
}


def read_reminders(draft: Draft) -> None:
    on_a_hit = {name.partition(" (")[0] for item in draft.facts.get("items", ()) for name in item.get("reminders", ())}
    for ability in draft.abilities:
        if not re.match(r"perception|listen|spot", ability.text):
            draft.remind(ability.text, "never" if ability.text.partition(" (")[0] in on_a_hit else _moment(ability))
    if resistance := draft.peek("sr") if "shield" not in draft.facts else "":
        draft.remind(f"spell resistance {resistance}", "effect")
    if "spells" in draft.lines:
        draft.remind("spells", "turn")


def _moment(ability: Ability) -> str:
    by_name = (moment for moment, names in _BY_NAME.items() if names.search(ability.text))
    return next(by_name, _BY_LINE.get(ability.label, "never"))
