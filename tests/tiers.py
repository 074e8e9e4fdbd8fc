"""Which tests a run includes, and how long the random ones go on.

    pytest --quick    the tests that are not marked `slow`: `make test`
    pytest            the slow ones too: `make test-all`
    pytest --soak     those marked `soak` too, and the long form of random tests: `make soak`

A path on the command line overrides `--quick`, and a file of soak tests runs when it is named.
"""

import pytest
from hypothesis import settings

SLOW_FIXTURES = {"browser", "started_once", "postgresql", "redis"}
"""Each starts a browser or a server. Other slow tests are marked by hand."""

# Tests must not depend on the machine's speed, or on luck. `make soak` draws afresh, and more.
settings.register_profile("steady", deadline=None, derandomize=True, database=None)
settings.register_profile("soak", deadline=None, max_examples=2_000, database=None)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out slow tests, if given no path")
    parser.addoption("--soak", action="store_true", help="run the long form of random tests")
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    settings.load_profile("soak" if config.getoption("soak") else "steady")


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        # Playing over sockets is the slowest.
        few = 1 if "socket_client" in metafunc.fixturenames else 2
        count = 25 if metafunc.config.getoption("soak") else few
        later = (pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, count))
        metafunc.parametrize("seed", [0, *later])


@pytest.hookimpl(tryfirst=True)  # So that `-m` sees these marks.
def pytest_collection_modifyitems(config, items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("stored")
        if SLOW_FIXTURES & set(item.fixturenames):
            item.add_marker("slow")
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def is_wanted(item):
    config = item.config
    if item.get_closest_marker("soak"):
        return config.getoption("soak") or item.session.isinitpath(item.path)
    if item.get_closest_marker("slow"):
        return not config.getoption("quick") or config.args_source == config.ArgsSource.ARGS
    return True


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome = "failed"
    return report


@pytest.fixture
def soak(request):
    return request.config.getoption("soak")
