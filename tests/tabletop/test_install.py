"""`install.py` never compiles unasked. `make wheels` checks that it need not."""

import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.process import ROOT

pytestmark = pytest.mark.slow

# A project that needs no build tools, and whose one dependency comes only as source.
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = r"""
from pathlib import Path

def prepare_metadata_for_build_editable(folder, config_settings=None):
    info = Path(folder, "toy-1.dist-info")
    info.mkdir()
    fields = "Metadata-Version: 2.1\nName: toy\nVersion: 1\nRequires-Dist: slow"
    (info / "METADATA").write_text(fields)
    return info.name

build_editable = None
"""


def test_a_package_with_no_wheel_stops_the_install_with_advice_and_leaves_no_venv(tmp_path):
    shutil.copy(ROOT / "install.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "backend.py").write_text(BACKEND)
    (tmp_path / "constraints.txt").write_text("slow==1")
    tarfile.open(tmp_path / "slow-1.tar.gz", "w:gz").close()
    offline = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}

    command = [sys.executable, tmp_path / "install.py"]
    result = subprocess.run(command, env=offline, capture_output=True, text=True)

    assert result.returncode == 1
    assert "slow==1" in result.stdout + result.stderr
    assert "slow-1.tar.gz" not in result.stdout  # As it would be, had pip unpacked it.
    assert "a package has no wheel" in result.stderr
    assert not (tmp_path / ".venv").exists()
