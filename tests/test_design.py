"""Decisions that nothing else would notice being broken."""

import re
from pathlib import Path

import pytest

import tussle
from tussle.cli.reference import find_manual
from tussle.rulesets import NAMES

SOURCE = Path(tussle.__file__).parent


def mentions(folder, pattern):
    return [path.name for path in (SOURCE / folder).rglob("*.py") if re.search(pattern, path.read_text("utf-8"))]


def test_rules_read_hit_points_only_by_threshold():
    assert not mentions("addons", r"state\.(hp|nonlethal)\b")
    assert not mentions("rulesets", r"state\.(hp|nonlethal)\b")


def test_the_core_names_no_game():
    assert not mentions("core", "|".join(rf"\b{name.replace('-', '.')}\b" for name in NAMES))


@pytest.mark.parametrize("name", [*NAMES, "capture"])
def test_everything_in_the_reference_is_described(name):
    ruleset = find_manual(name)
    assert all(action.description and all(need.__doc__ for need in action.requires) for action in ruleset.actions)
    assert all(
        field.description
        for form in filter(None, (ruleset.sheet, ruleset.options))
        for field in form.model_fields.values()
    )


def test_the_family_and_the_addon_never_ask_which_game_is_running():
    assert not mentions("rulesets/d20", r"ruleset\.name|rulesets\.(sagas|d35|pf1)")
    assert not mentions("addons", r"ruleset\.name")
