"""`make wheels`: dry runs of the install for each supported system and Python, with no compiler.

They use uv, because pip's `--platform` would still read this machine's environment markers.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
OLDEST_MACOS = "12.0"  # A wheel for one version installs on every later one.
SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)
UNSUPPORTED = {("aarch64-pc-windows-msvc", "3.11")}  # PyYAML has no wheel for it.


def pinned_names(requirements):
    return {canonicalize_name(name) for name in re.findall(r"^(\S+)==", requirements, re.M)}


def fault(system, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"]
    command += ["--constraints", "constraints.txt", "--only-binary", ":all:"]
    command += ["--python-platform", system, "--python-version", python, "--python", sys.executable]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    if result.returncode:
        return result.stderr
    unpinned = pinned_names(result.stdout) - pinned_names((ROOT / "constraints.txt").read_text())
    return f"not pinned: {', '.join(sorted(unpinned))}" if unpinned else None


if __name__ == "__main__":
    targets = [target for target in product(SYSTEMS, PYTHONS) if target not in UNSUPPORTED]
    with ThreadPoolExecutor(4) as pool:
        faults = list(pool.map(lambda target: fault(*target), targets))
    for (system, python), found in zip(targets, faults, strict=True):
        print(f"{system}, Python {python}: {found or 'wheels for everything'}")
    sys.exit(any(faults))
