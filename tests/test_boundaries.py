"""What import-linter cannot see."""

import re

from corrreg.stats.models.terms import KINDS
from tests.support.data import ROOT


def test_nothing_outside_stats_reads_a_solvers_state():
    inside = re.compile(r"fit\.(solution|basis|jackknife|maximum|in_units)\b|stats\.kernels")
    paths = [path for path in (ROOT / "corrreg").rglob("*.py") if "stats" not in path.parts]

    assert [path.name for path in paths if inside.search(path.read_text(encoding="utf-8"))] == []


def test_sentences_and_tables_fit_nothing():
    fitting = re.compile(r"\b(fit_model|diagnose|results|remedies)\(|\.(fit|without)\(")
    paths = [
        *(ROOT / "corrreg/text").glob("*.py"),
        *(ROOT / "corrreg/functions").glob("*_tables.py"),
    ]

    assert [path.name for path in paths if fitting.search(path.read_text(encoding="utf-8"))] == []


def test_nothing_outside_stats_asks_which_kind_a_model_is():
    asking = re.compile(rf'(==|!=| in) \(?(KINDS\[)?"({"|".join(KINDS)})"')
    layers = ("analysis", "data", "functions", "report", "text")
    paths = [path for layer in layers for path in (ROOT / "corrreg" / layer).rglob("*.py")]

    assert [path.name for path in paths if asking.search(path.read_text(encoding="utf-8"))] == []
