"""Running every example, a report and a workbook in an add-in's own Python.

Libraries load their modules on first use, and Windows can block a single module. It is therefore
not enough to see that Python starts.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from corrreg.data.cells.area import Area
from corrreg.functions import FUNCTIONS
from corrreg.functions.declare import CellFunction
from corrreg.hosts.checkup import REINSTALL_PYTHON, UNBLOCK, Checkup
from corrreg.hosts.fault_log import described
from corrreg.hosts.interpreter import PYTHON_OPTIONS

SECONDS_ALLOWED = 180
SAMPLE_TABLE: list[list[Any]] = [
    ["survival time", "status", "treated"],
    *([month, int(month % 4 > 0), int(month % 3 == 0 or month > 9)] for month in range(1, 14)),
]


def exercise(checkup: Checkup, python: Path, *modules: str) -> None:
    """Run `main` in that Python, which also imports the host's `modules`, and report on it."""
    command = [str(python), *PYTHON_OPTIONS, f"from {__name__} import main; main()", *modules]
    its_python = f"Its Python, {python},"
    # Files are used because reading a pipe waits for every process that has inherited it.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            status = subprocess.call(command, stdout=output, stderr=log, timeout=SECONDS_ALLOWED)
        except OSError as error:
            checkup.fault(f"{its_python} does not start: {error}", UNBLOCK)
            return
        except subprocess.TimeoutExpired:
            checkup.fault(f"{its_python} took over {SECONDS_ALLOWED} seconds.", REINSTALL_PYTHON)
            return
        output.seek(0)
        log.seek(0)
        printed, last_line = output.read(), log.read().strip().rpartition("\n")[2]
    if status:
        cause = last_line or f"it ended with status {status}"
        checkup.fault(f"{its_python} cannot run corrreg: {cause}", UNBLOCK)
    elif failures := json.loads(printed.splitlines()[-1]):
        for cause, steps in failures.items():
            checkup.fault(f"In its Python, {cause}. That affects {', '.join(steps)}.", UNBLOCK)
    else:
        checkup.ok(f"{its_python} runs every example, a report and a workbook.")


def main() -> None:
    """Print a line of JSON: each cause of failure, with the steps that it stopped."""
    steps: dict[str, Callable[[], object]] = {
        **{name: partial(_is_right, function) for name, function in FUNCTIONS.items()},
        "reports": _report,
        "workbooks": _workbook,
        "the add-in": lambda: list(map(import_module, sys.argv[1:])),
    }
    failures: dict[str, list[str]] = {}
    for name, step in steps.items():
        try:
            if step() is False:
                failures.setdefault("an example gives a wrong answer", []).append(name)
        except Exception as error:
            failures.setdefault(described(error).rstrip("."), []).append(name)
    print("\n" + json.dumps(failures))


def _is_right(function: CellFunction) -> bool:
    return function.example.matches(function.evaluate(function.example.args))


def _report() -> None:
    from corrreg.analysis.settling import settle
    from corrreg.analysis.setup import setup_for
    from corrreg.data.table.selection import Selection
    from corrreg.render.docx import render_docx
    from corrreg.render.xlsx.report_sheet import render_sheet
    from corrreg.report import make_report

    selection = Selection((Area(SAMPLE_TABLE),), "Trial")
    report = make_report(settle(selection, setup_for("survival time", ["treated"])), language="bg")
    render_sheet(report.sheet, "Trial")
    render_docx(report.paper)


def _workbook() -> None:
    from corrreg.teaching.lessons import LESSONS, make_workbook

    make_workbook(next(iter(LESSONS)), "pl")
