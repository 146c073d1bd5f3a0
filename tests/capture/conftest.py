import pytest

from tests.capture.arena import ALLEY


@pytest.fixture(params=["d35", "pf1"])
def host(request):
    return request.param


@pytest.fixture
def alley(host):
    return ALLEY(ruleset=host)
