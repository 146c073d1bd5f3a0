"""The rulesets that a stat block can be read for."""

from tussle.catalog import all_rulesets
from tussle.core.importing import Edition, ImportTarget
from tussle.core.ruleset import Ruleset
from tussle.errors import BadInput
from tussle.spelling import listing


def takers(edition: Edition | None = None) -> list[str]:
    """The installed games that take stat blocks at all, or those of one edition."""
    return [
        game.name
        for game in all_rulesets()
        if game.importing and (not edition or edition in game.importing.conversions)
    ]


def target_of(ruleset: Ruleset) -> ImportTarget:
    if not ruleset.importing:
        raise BadInput(f"stat blocks can be read for {listing(takers())}; {ruleset.name} takes a roster of its fields")
    return ruleset.importing
