"""What is deleted after a wait is safe from a clock that is wrong."""

from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest

from campaigns.core.models import Campaign
from campaigns.play import lifecycle

DAY_ZERO = datetime(2030, 1, 1, 12, tzinfo=UTC)
YEARS = 3_650


def on_day(day):
    return mock.patch("django.utils.timezone.now", return_value=DAY_ZERO + timedelta(days=day))


def sweep_on(days):
    """Returns how many campaigns are left."""
    for day in days:
        with on_day(day):
            lifecycle.purge_deleted()
    return Campaign.objects.count()


@pytest.fixture
def deleted(cast):
    with on_day(0):
        cast.gm.ok("DELETE", "")
    return cast


@pytest.mark.parametrize(
    ("kept_through", "purged_on"),
    [(range(37), 37), (range(0, 36, 7), 42), (range(0, 180, 30), 180)],
    ids=["always on", "weekly", "monthly"],
)
def test_a_deleted_campaign_is_purged_however_seldom_the_server_runs(
    deleted, kept_through, purged_on
):
    assert (sweep_on(kept_through), sweep_on([purged_on])) == (1, 0)


@pytest.mark.parametrize(
    "days",
    [
        [YEARS],
        [*range(29), YEARS],
        [*range(10), *range(YEARS, YEARS + 20)],
        [*range(10), YEARS, *range(10, 30)],
        [*range(10), -YEARS, *range(10, 30)],
    ],
    ids=["at once", "on the last day", "for weeks", "ahead and back", "behind and back"],
)
def test_a_wrong_clock_purges_nothing_within_thirty_days_and_hides_nothing(deleted, days):
    assert sweep_on(days) == 1

    with on_day(days[-1]):
        (campaign,) = lifecycle.recoverable()
        lifecycle.recover(campaign.host, campaign.id)
    assert "Ruth Adeyemi" in deleted.ines.page()


def test_a_campaign_that_was_deleted_under_a_slow_clock_gets_its_thirty_days(cast):
    with on_day(-YEARS):
        cast.gm.ok("DELETE", "")

    assert sweep_on([-YEARS, *range(30)]) == 1


def test_a_campaign_that_is_deleted_again_waits_afresh(deleted):
    sweep_on(range(36))
    with on_day(35.5):
        lifecycle.recover(Campaign.objects.get().host, deleted.id)
        deleted.gm.ok("DELETE", "")

    assert sweep_on(range(36, 66)) == 1
