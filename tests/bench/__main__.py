"""`make bench`: real processes on loopback. Each figure is a ratio of two medians from one run."""

import asyncio
import importlib
import os
import sys
import tempfile
from pathlib import Path

import django

BENCHMARKS = sorted(path.stem for path in Path(__file__).parent.glob("time_*.py"))


async def main(names):
    from tests.process import Installation

    with tempfile.TemporaryDirectory(dir=".") as folder:
        server = Installation(folder)
        with server.serving():
            print(f"{'':44}{'ms':>8}{'against':>9}{'ratio':>7}{'target':>8}")
            for name in names:
                benchmark = importlib.import_module(f"tests.bench.{name}")
                async for label, time, yardstick, target in benchmark.measure(server):
                    ratio = time / yardstick
                    verdict = f"{target:8.2f}{'  missed' * (ratio > target)}" if target else ""
                    print(f"{label:44}{time:8.2f}{yardstick:9.2f}{ratio:7.2f}{verdict}", flush=True)


os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
asyncio.run(main(sys.argv[1:] or BENCHMARKS))
