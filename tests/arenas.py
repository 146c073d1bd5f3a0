"""The same small encounter in every ruleset."""

import pytest

from tests.support import Arena

_BOW = {"id": "bow", "hands": 2, "damage": "1", "range": 20}
_SHEETS = {
    "sagas": {"items": [_BOW]},
    "d35": {"items": [_BOW]},
    "pf1": {"items": [_BOW]},
    "still-human": {"items": [{**_BOW, "base_ap": 5}], "ap": 10, "defense": 10},
    "elemental-d6": {
        "attacks": [{"id": "bow", "attack": "2d6", "damage": "1", "range": 20}],
        "defense": {"dodge": "1d6"},
    },
}

every_ruleset = pytest.mark.parametrize("ruleset", _SHEETS)


def archers(ruleset):
    """Ann, Bob and Cat act in that order, on three sides. Ann and Bob are six cells apart on one row."""
    places = {"ann": [1, 4], "bob": [7, 4], "cat": [12, 0]}
    return Arena(
        ruleset,
        {
            name: {**_SHEETS[ruleset], "hp": 30, "speed": 6, "at": at, "initiative": 9 - place}
            for place, (name, at) in enumerate(places.items())
        },
    )


def log(arena, commands):
    return " ".join(event["text"] for report in arena.fight().run(commands) for event in report.events)
