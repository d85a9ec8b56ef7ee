"""The benchmarks share the tests' rigs, and nothing else would notice that a change to one had broken them."""

import importlib

from tests.bench.__main__ import LONG, NAMES


def test_each_benchmark_can_be_loaded():
    assert all(callable(importlib.import_module(f"tests.bench.{name}").run) for name in NAMES + LONG)
