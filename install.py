"""Installs Bulkhead into .venv, on Windows, macOS or Linux, with no compiler."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")

OLDEST_PYTHON = (3, 11)
FROM_WHEELS = ["--only-binary", ":all:", "--constraint", "constraints.txt"]
FAILED = """
Bulkhead was not installed, for the reason above.

If that is a conflict or a missing version, and the network is up, then a package has no wheel
(a ready-made build) for Python {python} on {system} {machine}. Use a Python and a system from
"What it runs on" in docs/hosting.md. Or run this script with --compile, which takes the newest
wheels that fit and builds the rest; that may need C and Rust compilers."""


def succeeds(*command: str) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


def install(target: str, options: "list[str]") -> bool:
    if not shutil.which("pip", path=PROGRAMS) and not succeeds(
        sys.executable, "-m", "venv", ".venv"
    ):
        return False
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--disable-pip-version-check"]
    return succeeds(*pip, *options, "--editable", target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="add the tools for tests and checks")
    parser.add_argument("--compile", action="store_true", help="build what has no wheel")
    asked = parser.parse_args()
    python = platform.python_version()
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Bulkhead needs Python 3.11 or later, and this is {python}.")

    print("Installing Bulkhead into .venv ...", flush=True)
    is_new = not VENV.exists()
    options = ["--prefer-binary"] if asked.compile else FROM_WHEELS
    if not install(".[dev]" if asked.dev else ".", options):
        if is_new:  # It would tie the next try to this Python.
            shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(FAILED.format(python=python, system=platform.system(), machine=platform.machine()))
    (VENV / ".ready").touch()  # Tells `make run` that it need not install.
    print(f"\nInstalled. The command is {(PROGRAMS / 'bulkhead').relative_to(ROOT)}")


if __name__ == "__main__":
    main()
