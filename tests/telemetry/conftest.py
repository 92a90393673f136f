import pytest

from tests.support.receivers import Collector, ErrorTracker


@pytest.fixture
def tracker(site):
    return ErrorTracker(site)


@pytest.fixture
def collector(site):
    return Collector(site)
