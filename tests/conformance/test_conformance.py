"""To put a new ruleset through the shipped checks, ship an example or add a file to `encounters/`."""

import tomllib
from pathlib import Path

import pytest

from tussle.conformance import CHECKS
from tussle.files.encounters import examples

ENCOUNTERS = {**examples(), **{path.stem: path for path in sorted(Path(__file__).parent.glob("encounters/*.toml"))}}
ENCOUNTERS["d35-menagerie"] = tomllib.loads(ENCOUNTERS["menagerie"].read_text("utf-8")) | {"ruleset": "d35"}


@pytest.mark.parametrize("encounter", ENCOUNTERS)
@pytest.mark.parametrize("check", CHECKS)
def test_a_shipped_game_conforms(check, encounter):
    check(ENCOUNTERS[encounter])
