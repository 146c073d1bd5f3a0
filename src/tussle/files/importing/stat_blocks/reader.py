"""The one reader of creature facts, which every format feeds."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from tussle.core.fields import Options, read_text
from tussle.core.importing import Edition
from tussle.core.profiles import Profile
from tussle.core.ruleset import Ruleset
from tussle.files.importing.results import Imported, id_from
from tussle.files.importing.stat_blocks.ability_lines import LISTING_LINES
from tussle.files.importing.stat_blocks.attacks import read_attacks
from tussle.files.importing.stat_blocks.block import Block
from tussle.files.importing.stat_blocks.body import read_body
from tussle.files.importing.stat_blocks.converting import entry_for
from tussle.files.importing.stat_blocks.defenses import (
    read_armor_class,
    read_saga_defenses,
    read_saves,
)
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.feats_and_skills import read_feats, read_skills
from tussle.files.importing.stat_blocks.gear import read_gear
from tussle.files.importing.stat_blocks.maneuvers import read_cmb_and_cmd, read_grapple, read_stability
from tussle.files.importing.stat_blocks.punctuation import one_line, tidy
from tussle.files.importing.stat_blocks.reminders import read_reminders
from tussle.files.importing.stat_blocks.resistances import read_resistances
from tussle.files.importing.stat_blocks.special_attacks import read_special_attacks
from tussle.files.importing.stat_blocks.targets import target_of
from tussle.files.importing.stat_blocks.unarmed import read_unarmed
from tussle.files.problems import validated
from tussle.spelling import listing

_COMMON_LINES = (
    read_body,
    read_feats,
    read_skills,
    read_resistances,
    read_stability,
    read_attacks,
    read_unarmed,
    read_special_attacks,
    read_gear,
)
_OWN_LINES = {
    Edition.PATHFINDER: (read_armor_class, read_saves, read_cmb_and_cmd),
    Edition.D35: (read_armor_class, read_saves, read_grapple),
    Edition.SAGA: (read_saga_defenses,),
}
_DESCRIPTIVE = (
    *("size/type", "cr", "class", "source", "race", "alignment", "environment", "organization", "treasure"),
    *("description", "languages", "before combat", "during combat", "morale", "tactics", "advancement"),
    *("level adjustment", "perception", "racial modifiers"),
)
"""Kept in the notes with no warning, since nobody expects them to have an effect."""
_LONGEST_BLOCK = 4_000  # so that a creature still fits in an `add` command


def read_creature(block: Block, ruleset: Ruleset) -> Imported:
    """A combatant that is known to load. `BadInput` gives the reason when there can be none."""
    draft = Draft(block, ruleset.feats)
    printed = read_text("\n".join(f"{label}: {text}" for label, text in draft.lines.items()))
    _name(draft, block.name)
    for read in (*_COMMON_LINES, *_OWN_LINES[draft.edition], read_reminders):
        read(draft)
    entry = entry_for(draft, ruleset)
    profile = Profile(ruleset, _default_options(ruleset), validated(ruleset.sheet, entry))
    for key, (name, formula) in target_of(ruleset).formulas.items():
        if key in entry and entry[key] != (computed := formula(profile)):
            draft.warn(f"its printed {name} of {entry[key]} is used; the formula gives {computed}")
    if kept := draft.leftovers():
        entry["notes"] = read_text("\n".join(f"{label}: {text}" for label, text in kept.items()))
    entry["stat_block"] = printed if len(printed) <= _LONGEST_BLOCK else f"{printed[:_LONGEST_BLOCK]}…"
    _say_what_is_not_modelled(draft, entry, kept)
    return Imported(entry, [read_text(warning) for warning in dict.fromkeys(draft.warnings)])


def _say_what_is_not_modelled(draft: Draft, entry: dict[str, Any], kept: Iterable[str]) -> None:
    reminders = [one["name"] for one in entry.get("reminders", ())]
    reminders += [name for item in entry.get("items", ()) for name in item.get("reminders", ())]
    if names := list(dict.fromkeys(name.partition(" (")[0] for name in reminders)):
        draft.warn(f"not modelled, and kept as reminders: {listing(names)}")
    told = (*LISTING_LINES, "hp", "sr", "spells", "special abilities") if "routines" in entry or reminders else ()
    if listed := [label for label in kept if label not in (*_DESCRIPTIVE, *told)]:
        draft.warn(f"not modelled, or only in part, and kept in the notes: {listing(listed)}")


def _name(draft: Draft, printed: str) -> None:
    if not (name := read_text(one_line(tidy(printed[:200])))):
        draft.warn("no name was found")
    draft.put("id", id_from(name) or "creature")
    draft.put("name", name)


@cache
def _default_options(ruleset: Ruleset) -> Options:
    return ruleset.options()
