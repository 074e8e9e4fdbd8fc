import pytest

from campaigns.core.games import systems
from rules.engine import UnreadableData, from_stored


def scout(version, **data):
    return {"kind": "scout", "version": version, "data": {"id": "s", "side": "hosts", **data}}


def test_an_old_format_is_upgraded_on_loading():
    assert from_stored(systems()["toy"], scout(1, box=0)) == from_stored(
        systems()["toy"], scout(2, locker=1)
    )


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (scout(3, locker=1), "Upgrade Bulkhead"),
        (scout(2, locker=1, hat="red"), "damaged"),
        ({**scout(2), "kind": "dragon"}, "does not know"),
    ],
)
def test_unknown_or_newer_data_is_refused_and_never_dropped(stored, cause):
    with pytest.raises(UnreadableData, match=cause):
        from_stored(systems()["toy"], stored)
