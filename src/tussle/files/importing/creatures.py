"""The one reader of creature facts, which every format feeds."""

import re

from tussle.core.fields import RESERVED_WORDS, read_text
from tussle.errors import BadInput
from tussle.files.importing.attacks import read_attacks
from tussle.files.importing.blocks import RULESETS, Block, Imported
from tussle.files.importing.body import read_body
from tussle.files.importing.converting import FORMS, entry_for
from tussle.files.importing.defences import read_defences
from tussle.files.importing.maneuvers import read_maneuvers
from tussle.files.importing.reading import Reading
from tussle.files.importing.wording import one_line, tidy
from tussle.files.problems import validated
from tussle.rulesets.d35.formulas import formula_grapple
from tussle.rulesets.d35.sheet import D35Sheet
from tussle.rulesets.pf1.formulas import formula_cmb, formula_cmd
from tussle.rulesets.pf1.sheet import Pf1Sheet
from tussle.spelling import listing

_DESCRIPTIVE = ("size/type", "cr", "class", "source", "race", "alignment", "environment", "organization", "treasure")
"""Kept in the notes with no warning, since nobody expects them to have an effect."""


def read_creature(block: Block, ruleset_name: str) -> Imported:
    """A combatant that is known to load. `BadInput` gives the reason when there can be none."""
    if ruleset_name not in RULESETS:
        raise BadInput(f"a stat block can be imported for {listing(RULESETS, 'or')}, but not for {ruleset_name}")
    reading = Reading(block)
    if reading.game == "saga" and ruleset_name != "sagas":
        raise BadInput("a Saga Edition block can be imported only for sagas")
    _name(reading, block.name)
    for read in (read_body, read_defences, read_attacks, read_maneuvers):
        read(reading)
    if "d35" in (ruleset_name, reading.game):
        _legs_unknown(reading)
    entry = entry_for(reading, ruleset_name)
    _audit(reading, validated(FORMS[ruleset_name][0], entry))
    if kept := reading.leftovers():
        entry["notes"] = read_text("\n".join(f"{label}: {text}" for label, text in kept.items()))
    if listed := [label for label in kept if label not in _DESCRIPTIVE]:
        reading.warn(f"not modelled, or only in part, and kept in the notes: {listing(listed)}")
    return Imported(entry, [read_text(warning) for warning in dict.fromkeys(reading.warnings)])


def _name(reading: Reading, printed: str) -> None:
    name = read_text(one_line(tidy(printed[:200])))
    if not name:
        reading.warn("no name was found")
    short = "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))[:50].strip("-") or "creature"
    reading.put("id", f"the-{short}" if short in RESERVED_WORDS else short)
    reading.put("name", name)


def _legs_unknown(reading: Reading) -> None:
    if not re.search("humanoid|giant", reading.peek("size/type")) and "trip" not in reading.facts.get("cmd_by", ()):
        reading.warn("a stat block does not count legs, so it has 2: set `legs` if it has more, or none")


def _audit(reading: Reading, sheet: object) -> None:
    totals = []
    if isinstance(sheet, Pf1Sheet):
        totals = [("CMB", sheet.cmb, formula_cmb(sheet)), ("CMD", sheet.cmd, formula_cmd(sheet))]
    elif isinstance(sheet, D35Sheet):
        totals = [("grapple bonus", sheet.grapple, formula_grapple(sheet))]
    for what, printed, formula in totals:
        if printed not in (None, formula):
            reading.warn(f"its printed {what} of {printed} is used; the formula gives {formula}")
