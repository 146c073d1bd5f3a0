import pytest

from tests.srd.arena import duel


@pytest.fixture(params=["d35", "pf1"])
def game(request):
    """The usual duel, in each of the two games."""
    return duel(ruleset=request.param)
