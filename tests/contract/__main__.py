"""Run the contract tests on an installed game: `python -m bulkhead_tests.contract SLUG`.

Further arguments go to pytest.
"""

import os
import sys
from pathlib import Path

import pytest

from campaigns.core.games import installed, why_missing

FOLDER = Path(__file__).parent


class OnlyGame:
    def __init__(self, slug):
        self.slug = slug

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if item.callspec.params["system"] == self.slug]


def main(slug=None, *arguments):
    if slug is None:
        return __doc__
    if slug in installed().errors:
        raise installed().errors[slug]
    if slug not in installed().packages:
        return f"{why_missing(slug)} Install its package, with an entry point of that name."
    # These tests bring their own configuration, whatever project they are run from.
    options = [
        f"--config-file={os.devnull}",
        f"--rootdir={FOLDER.parent}",
        f"--confcutdir={FOLDER.parent}",
        f"--ds={__package__}.settings",
        "--override-ini=markers=slow\nstored",
        f"-p{__package__.removesuffix('.contract')}.tiers",
        "-pno:cacheprovider",
    ]
    return pytest.main([str(FOLDER), *options, *arguments], plugins=[OnlyGame(slug)])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
