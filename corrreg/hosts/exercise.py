"""Running every example, a report and a workbook in an add-in's own Python.

Libraries load their modules on first use, and Windows can block a single module. It is therefore
not enough to see that Python starts.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

from corrreg.data.cells.area import Area
from corrreg.functions import FUNCTIONS
from corrreg.functions.declare import CellFunction
from corrreg.hosts.fault_log import described
from corrreg.hosts.interpreter import PYTHON_OPTIONS
from corrreg.hosts.protocol import REINSTALL_PYTHON, UNBLOCK, Diagnosis

SECONDS_ALLOWED = 180


def sample_table(slope: float) -> list[list[object]]:
    """A table whose least-squares line of `response` on `dose` has exactly this slope."""
    doses = [10 + 2.5 * step for step in range(12)]
    residuals = [1, -1, -1, 1] * 3
    cases = ([dose, slope * dose + error] for dose, error in zip(doses, residuals, strict=True))
    return [["dose", "response"], *map(list[object], cases)]


def exercise(python: Path, *modules: str) -> Iterator[Diagnosis]:
    """Run `main` in that Python, which also imports the host's `modules`, and report on it."""
    command = [str(python), *PYTHON_OPTIONS, f"from {__name__} import main; main()", *modules]
    # Files are used because reading a pipe waits for every process that has inherited it.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile("w+", errors="replace") as log:
        try:
            status = subprocess.call(command, stdout=output, stderr=log, timeout=SECONDS_ALLOWED)
        except OSError as error:
            yield Diagnosis(f"Its Python, {python}, does not start: {error}", UNBLOCK)
            return
        except subprocess.TimeoutExpired:
            yield Diagnosis(
                f"Its Python, {python}, took over {SECONDS_ALLOWED} seconds.", REINSTALL_PYTHON
            )
            return
        output.seek(0)
        log.seek(0)
        printed, last_line = output.read(), log.read().strip().rpartition("\n")[2]
    if status:
        cause = last_line or f"it ended with status {status}"
        yield Diagnosis(f"Its Python, {python}, cannot run corrreg: {cause}", UNBLOCK)
    elif failures := json.loads(printed.splitlines()[-1]):
        for cause, steps in failures.items():
            yield Diagnosis(f"In its Python, {cause}. That affects {', '.join(steps)}.", UNBLOCK)
    else:
        yield Diagnosis(f"Its Python, {python}, runs every example, a report and a workbook.")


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

    selection = Selection((Area(sample_table(1)),), "Trial")
    report = make_report(settle(selection, setup_for("response")), language="bg")
    render_sheet(report.sheet, "Trial")
    render_docx(report.paper)


def _workbook() -> None:
    from corrreg.teaching.lessons import LESSONS, make_workbook

    make_workbook(next(iter(LESSONS)), "pl")
