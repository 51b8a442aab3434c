import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from statsmodels.duration.hazard_regression import PHReg

from corrreg.functions import FUNCTIONS
from corrreg.hosts import exercise as module
from corrreg.hosts.excel.self_test import HAZARD_RATIO
from corrreg.hosts.exercise import SAMPLE_TABLE, exercise
from tests.support.doctor import findings

PYTHON = Path(sys.executable)


def test_everything_runs_but_a_module_that_is_lost():
    (check,) = findings(exercise, PYTHON, "json", "lost_library")

    assert check.remedy and check.finding.endswith(
        "lost_library does not load: No module named 'lost_library'. That affects the add-in."
    )


def test_a_python_that_hangs_is_given_up(monkeypatch):
    monkeypatch.setattr(module, "SECONDS_ALLOWED", 0.01)
    (check,) = findings(exercise, PYTHON)

    assert check.remedy and "took over" in check.finding


def test_a_python_that_crashes_is_a_fault(monkeypatch):
    monkeypatch.setattr(module, "PYTHON_OPTIONS", ("-c", "import os; os._exit(77)"))
    (check,) = findings(exercise, PYTHON)

    assert check.remedy and "status 77" in check.finding


def test_the_sample_has_the_hazard_ratio_that_excel_is_asked_for():
    time, status, treated = np.transpose(SAMPLE_TABLE[1:])
    fit = PHReg(time, treated[:, None], status, ties="efron").fit()

    assert np.exp(fit.params[0]) == pytest.approx(HAZARD_RATIO, rel=1e-8)


def test_a_wrong_answer_is_a_failure(monkeypatch, capsys):
    slope = replace(FUNCTIONS["REG_BETA"], call=lambda *_: 7.0)
    monkeypatch.setattr(module, "FUNCTIONS", {"REG_BETA": slope})
    monkeypatch.setattr(sys, "argv", ["-c"])
    module.main()

    assert json.loads(capsys.readouterr().out) == {"an example gives a wrong answer": ["REG_BETA"]}
