"""A game may import the shared parts in any order, so none may need another to be loaded first."""

import pkgutil
import subprocess
import sys

import pytest

import rules.common
from tests.process import ROOT

SHARED = [each.name for each in pkgutil.iter_modules(rules.common.__path__, "rules.common.")]


@pytest.mark.slow
@pytest.mark.parametrize("module", SHARED)
def test_each_shared_module_can_be_the_first_import(module):
    command = [sys.executable, "-c", f"import {module}"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert (result.returncode, result.stderr) == (0, "")
