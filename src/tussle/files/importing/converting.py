"""From the facts of a stat block to the keys of one ruleset's sheet."""

from functools import cache
from typing import Any

from pydantic import BaseModel

from tussle.files.importing.reading import Reading
from tussle.rulesets.d20.sheet import D20Item
from tussle.rulesets.d35.sheet import D35Item, D35Sheet
from tussle.rulesets.pf1.sheet import Pf1Item, Pf1Sheet
from tussle.rulesets.sagas.sheet import SagasSheet, Skill

FORMS: dict[str, tuple[type[BaseModel], type[BaseModel]]] = {
    "pf1": (Pf1Sheet, Pf1Item),
    "d35": (D35Sheet, D35Item),
    "sagas": (SagasSheet, D20Item),
}
_OWN_RULESET = {"pf1": "pf1", "d35": "d35", "saga": "sagas"}
_TOTALS = ("cmb", "cmd", "cmb_by", "cmd_by", "grapple")
_WORTH_A_NOTE = ("immune", "constrict", "sneak", "crit_immune", "grab", "trip", "push", "pull", "count")
_FOUR_LEGS = 4


@cache
def _keys(form: type[BaseModel]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in form.model_fields.items())


def entry_for(reading: Reading, ruleset: str) -> dict[str, Any]:
    if _OWN_RULESET[reading.game] != ruleset:
        _set_totals_aside(reading, ruleset)
    if ruleset == "sagas":
        _for_sagas(reading)
    sheet, item_form = FORMS[ruleset]
    entry = _fitted(reading, reading.facts, sheet, "")
    if "items" in entry:
        entry["items"] = [_fitted(reading, item, item_form, f"{item['name']}: ") for item in entry["items"]]
    return entry


def _fitted(reading: Reading, facts: dict[str, Any], form: type[BaseModel], owner: str) -> dict[str, Any]:
    keys = _keys(form)
    for key in _WORTH_A_NOTE:
        if key in facts and key not in keys:
            reading.keep(key.replace("_", " "), owner + _written(facts[key]))
    return {key: value for key, value in facts.items() if key in keys}


def _written(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {number}" for key, number in value.items())
    return ", ".join(value) if isinstance(value, list) else "yes" if value is True else str(value)


def _set_totals_aside(reading: Reading, ruleset: str) -> None:
    facts = reading.facts
    by = facts.get("cmd_by", {})
    # Pathfinder prints no legs, but adds 2 against a trip for each past the second.
    extra = by.get("trip", 0) - facts.get("cmd", 0) - 2 * ("Improved Trip" in facts.get("feats", ()))
    if "trip" in by and extra >= _FOUR_LEGS and not facts.get("stability"):
        facts["legs"] = min(2 + extra // 2, 100)
        reading.warn(f"its CMD against a trip is taken to mean {facts['legs']} legs")
    for key in _TOTALS:
        if key in facts:
            reading.keep(key.replace("_", " "), _written(facts.pop(key)))
    reading.warn(f"its maneuver totals are for another game, so the formulas of {ruleset} replace them")


def _for_sagas(reading: Reading) -> None:
    facts = reading.facts
    if reading.game != "saga":
        reading.put("defense", facts.get("ac"))
        reading.put("fortitude", 10 + facts["fort"] if "fort" in facts else None)
        reading.put("level", facts.get("hit_dice"))
        reading.warn("General Defense is its AC, Fortitude is 10 + its save, and level is its Hit Dice")
        facts["humanoid"] = "humanoid" in reading.peek("size/type")
    elif "beast" in reading.peek("size/type", "class"):
        facts["humanoid"] = False
    skills = facts.pop("skills", {}) | ({"initiative": facts["init"]} if "init" in facts else {})
    reading.put("skills", {name: total for name, total in skills.items() if name in tuple(Skill)})
    if others := {name: total for name, total in skills.items() if name not in tuple(Skill)}:
        reading.keep("skills", _written(others))
