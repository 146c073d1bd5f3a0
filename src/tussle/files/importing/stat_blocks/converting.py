"""From the facts of a stat block to the keys of one ruleset's sheet."""

from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput
from tussle.files.importing.stat_blocks.draft import Draft
from tussle.files.importing.stat_blocks.targets import takers, target_of
from tussle.spelling import listing

_TOTALS = ("cmb", "cmd", "cmb_by", "cmd_by", "grapple")
_WORTH_A_NOTE = (
    *("immune", "constrict", "sneak", "crit_immune", "flank_immune", "dr_passed_by", "more_dr", "incorporeal", "swarm"),
    *("grab", "trip", "attach", "push", "pull", "count", "touch", "plus", "damage_type"),
)


def entry_for(draft: Draft, ruleset: Ruleset) -> dict[str, Any]:
    if draft.edition not in (target := target_of(ruleset)).conversions:
        raise BadInput(f"a {draft.edition} block can be imported only for {listing(takers(draft.edition))}")
    for step in target.conversions[draft.edition]:
        step(draft)
    if draft.edition is not target.own_edition:
        _set_totals_aside(draft, ruleset)
    sheet = ruleset.sheet
    entry = _fitted(draft, draft.facts, sheet, "")
    if "items" in entry:
        entry["items"] = [_fitted(draft, item, _item_form(sheet), f"{item['name']}: ") for item in entry["items"]]
    return entry


def _set_totals_aside(draft: Draft, ruleset: Ruleset) -> None:
    if printed := [key for key in _TOTALS if key in draft.facts]:
        draft.warn(f"its maneuver totals are for another game, so the formulas of {ruleset.name} replace them")
    for key in printed:
        draft.keep(key.replace("_", " "), _written(draft.facts.pop(key)))


@cache
def _keys(form: type[BaseModel]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in form.model_fields.items())


@cache
def _item_form(sheet: type[BaseModel]) -> Any:
    return get_args(sheet.model_fields["items"].annotation)[0]


def _fitted(draft: Draft, facts: dict[str, Any], form: type[BaseModel], owner: str) -> dict[str, Any]:
    keys = _keys(form)
    for key in _WORTH_A_NOTE:
        if key in facts and key not in keys:
            draft.keep(key.replace("_", " "), owner + _written(facts[key]))
    return {key: value for key, value in facts.items() if key in keys}


def _written(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {number}" for key, number in value.items())
    return ", ".join(map(_written, value)) if isinstance(value, list) else "yes" if value is True else str(value)
