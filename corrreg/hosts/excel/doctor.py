"""Checking the installed add-in, from the file up to formulas in Excel itself."""

import os
import signal
import sys
from contextlib import suppress
from multiprocessing import TimeoutError as NoAnswer
from multiprocessing.pool import ThreadPool
from pathlib import Path
from zipfile import BadZipFile

from corrreg.hosts.checkup import Checkup
from corrreg.hosts.excel import installed_addin, windows
from corrreg.hosts.excel.packing import addin_bytes, stored_settings
from corrreg.hosts.excel.self_test import POLICY_REMEDY, self_test
from corrreg.hosts.exercise import exercise

# xlwings's DLL alone may wait two minutes for Python.
SECONDS_ALLOWED = 300
_REINSTALL = "Close Excel and run 'corrreg install'."
_MODULES = ("xlwings.com_server", "corrreg.hosts.excel.values", "corrreg.hosts.excel.ribbon")


def check(checkup: Checkup) -> None:
    earlier_failure = windows.start_failure()
    if windows.excel_is_from_store():
        checkup.fault(
            "Excel is the Microsoft Store's edition, which xlwings does not support.",
            "Install Office from office.com instead. The licence is the same.",
        )
    for obstacle in windows.obstacles():
        checkup.fault(str(obstacle))
    _check_addin(checkup, installed_addin())
    # Defender's rules apply only to Excel, so they are the likely cause if Python runs here.
    remedy = POLICY_REMEDY if checkup.is_sound else "Mend the faults above first."
    if not windows.excel_is_registered():
        checkup.note("Excel itself was not found, so nothing was tried in it.")
    elif checkup.is_sound:
        _try_in_excel(checkup)
    if failure := windows.start_failure():
        checkup.fault(f"When Excel last started Python, that failed: {failure}", remedy)
    elif earlier_failure:
        checkup.note(f"Python starts now, but earlier it did not: {earlier_failure}")


def _check_addin(checkup: Checkup, addin: Path) -> None:
    if not addin.exists():
        checkup.fault("The add-in is not installed.", "Run 'corrreg install'.")
        return
    try:
        python = Path(stored_settings(addin.read_bytes())["python"])
    except (BadZipFile, KeyError, SyntaxError, ValueError):
        checkup.fault(f"The add-in is damaged: {addin}", _REINSTALL)
        return
    if python != Path(sys.executable):
        checkup.fault(f"The add-in runs another Python than this one: {python}", _REINSTALL)
    elif addin.read_bytes() != addin_bytes(python):
        checkup.fault("The add-in is older than the packages that it runs.", _REINSTALL)
    else:
        checkup.ok(f"The add-in is installed and up to date: {addin}")
    exercise(checkup, python, *_MODULES)


def _try_in_excel(checkup: Checkup) -> None:
    """Run the self-test in a hidden Excel of its own, and end that Excel if it stops answering."""
    process = 0

    def drive() -> None:
        nonlocal process
        import pythoncom
        from win32com.client import DispatchEx
        from win32process import GetWindowThreadProcessId

        pythoncom.CoInitialize()
        excel = DispatchEx("Excel.Application")
        try:
            process = GetWindowThreadProcessId(excel.Hwnd)[1]
            self_test(checkup, excel, installed_addin())
        finally:
            excel.Quit()

    try:
        # A call through COM cannot be given a time limit, so it is made on a thread of its own.
        with ThreadPool(1) as pool:
            pool.apply_async(drive).get(SECONDS_ALLOWED)
    except NoAnswer:
        if process:
            with suppress(OSError):
                os.kill(process, signal.SIGTERM)
        checkup.fault(
            f"Excel did not finish the trial in {SECONDS_ALLOWED} seconds, so it was given up.",
            "Excel may be waiting for an answer. Start it, answer what it asks (activation, "
            "safe mode, another add-in), close it, and run 'corrreg doctor' again.",
        )
    except Exception as error:  # COM has errors of its own, and raises Python's as well.
        checkup.fault(f"The add-in could not be tried: {error}", POLICY_REMEDY)
