"""The check that the other tests rely on can fail."""

import pytest

from tests.browser.tabs import assert_accessible


def test_faint_text_fails_the_accessibility_check(tabs):
    page = tabs.blank()
    page.set_content('<p style="color: #eee">Hard to read</p>')

    with pytest.raises(AssertionError, match="color-contrast"):
        assert_accessible(page)
