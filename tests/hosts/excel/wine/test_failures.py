"""Each likely failure on a real Windows, provoked: what the user is told, and what doctor says."""

import time

import pytest

from corrreg.errors import CellError
from tests.support.wine import stuck_excel_script
from tests.support.wine.excel import Excel
from tests.support.wine.windows import faults, moved_away

SLOPE = "=REG_BETA({2,4,9},{1,2,3})"


@pytest.fixture
def fresh(windows, addin, tmp_path):
    with Excel(windows, addin, tmp_path) as excel:
        excel.new_book()
        yield excel
    windows.wine("reg", "delete", r"HKCU\Software\VB and VBA Program Settings", "/f")
    for log in windows.prefix.glob("drive_c/users/*/AppData/Roaming/corrreg/faults.log"):
        log.unlink()


def starts(excel):
    return sum(name == "XLPyDLLActivateAuto" for name, *_ in excel.native.declared_calls)


@pytest.mark.parametrize(
    ("lost", "reason"),
    [
        ("Scripts/python.exe", "Could not create Python process"),
        ("Scripts", "Windows error 2 on entering"),
        ("Lib/site-packages/numpy", "Python process exited"),
        ("Lib/site-packages/xlwings64-*.dll", "Windows error 126 on loading"),
    ],
)
def test_a_python_that_will_not_start_gives_one_message_and_no_wait(fresh, windows, lost, reason):
    with moved_away(*windows.site_packages.parents[1].glob(lost)):
        started = time.monotonic()
        assert [fresh.formula(SLOPE) for _ in range(50)] == [CellError("#VALUE!")] * 50
        # The DLL's own patience is two minutes.
        assert time.monotonic() - started < 100
    (message,) = fresh.messages
    assert "corrreg doctor" in message and reason in message and starts(fresh) <= 1


def forbid_new_processes(excel):
    """A process in a job may start none outside it, and gets the answer of Defender's rule."""

    def call(name, *handles):
        arguments = [("Double", handle) for handle in handles]
        return excel.native.ask("declared", "kernel32", name, "Double", arguments)[0]

    call("AssignProcessToJobObject", call("CreateJobObjectW", 0, 0), call("GetCurrentProcess"))


def test_a_start_that_only_excel_is_denied_reaches_doctor_until_it_is_mended(
    fresh, windows, addin, tmp_path
):
    forbid_new_processes(fresh)
    assert fresh.formula(SLOPE) == CellError("#VALUE!")
    assert "Access denied" in fresh.messages[0]

    doctor = windows.corrreg("doctor")
    (fault,) = faults(doctor)
    assert "Access denied" in fault and "d4f940ab" in doctor.stdout

    with Excel(windows, addin, tmp_path) as allowed:
        assert allowed.formula(SLOPE) == 3.5
    read = "from corrreg.hosts.excel.windows import start_failure; print(repr(start_failure()))"
    assert windows.run("-c", read).stdout == "''\n"


def test_a_button_tries_again_once_python_is_mended(fresh, windows):
    with moved_away(windows.local(windows.python)):
        fresh.formula(SLOPE)
        fresh.press("help")
    assert len(fresh.messages) == 2
    fresh.press("help")
    assert (len(fresh.messages), fresh.formula(SLOPE)) == (2, 3.5)


def test_a_hidden_excel_shows_no_message_box(fresh, windows):
    fresh.application.is_visible = False
    with moved_away(windows.local(windows.python)):
        assert fresh.formula(SLOPE) == CellError("#VALUE!")
        fresh.press("help")
    assert fresh.messages == []


def test_doctor_names_one_blocked_module_and_finds_it_in_the_log(fresh, windows):
    (module,) = windows.site_packages.glob("scipy/special/_specfun*.pyd")
    with moved_away(module):
        module.write_bytes(b"Windows will not load this.")
        assert fresh.formula(SLOPE) == 3.5
        assert fresh.formula("=CORR_P({2,4,9,7},{1,2,3,4})") == CellError("#VALUE!")
        doctor = windows.corrreg("doctor")

    (fault,) = faults(doctor)
    assert module.name in fault and "CORR_P" in fault and "REG_BETA" not in fault
    assert "Smart App Control" in doctor.stdout
    (logged,) = (line for line in doctor.stdout.splitlines() if "CORR_P: " in line)
    assert module.name in logged


def test_a_blocked_numpy_is_named_by_doctor_and_by_any_other_command(windows, addin):
    (module,) = windows.site_packages.glob("numpy/_core/_multiarray_umath*.pyd")
    with moved_away(module):
        module.write_bytes(b"Windows will not load this.")
        doctor, other = windows.corrreg("doctor"), windows.corrreg("report", "any.csv")

    (fault,) = faults(doctor)
    cause, remedy = other.stderr.splitlines()
    assert module.name in fault and module.name in cause and "Smart App Control" in remedy


def test_a_fault_of_ours_is_an_error_value_and_is_logged_once_without_the_cells(fresh, windows):
    fresh.formula(SLOPE)
    plant = (
        "import dataclasses; from corrreg.functions import FUNCTIONS as F; F['REG_A'] = "
        "dataclasses.replace(F['REG_A'], call=lambda y, *_: float(y.rows[0][0]))"
    )
    fresh.native.server.invoke([plant], name="Exec")
    for _ in range(3):
        assert fresh.formula('=REG_A({"Kowalska",4},{1,2})') == CellError("#VALUE!")

    doctor = windows.corrreg("doctor")
    assert (doctor.returncode, fresh.messages) == (0, [])
    assert doctor.stdout.count("REG_A: ValueError at hosts/formulas.py") == 1
    assert "Kowalska" not in doctor.stdout


def test_an_excel_that_stops_answering_is_ended_and_doctor_goes_on(windows, addin):
    hasty = (
        "import corrreg.cli, corrreg.hosts.excel.doctor as doctor; "
        "doctor.SECONDS_ALLOWED = 8; corrreg.cli.main()"
    )
    with windows.running(windows.name(stuck_excel_script)) as excel:
        try:
            (fault,) = faults(windows.run("-c", hasty, "doctor"))
            excel.wait(30)
        finally:
            windows.wine("reg", "delete", r"HKCR\Excel.Application", "/f")
    assert "did not finish the trial in 8 seconds" in fault


def test_install_refuses_a_python_for_arm(windows):
    on_arm = "sys.version = sys.version.replace('AMD64', 'ARM64')"
    script = f"import sys, corrreg.cli; {on_arm}; corrreg.cli.main()"
    result = windows.run("-c", script, "install", "excel")
    assert result.returncode == 1 and "is for ARM64" in result.stderr and "x64" in result.stderr


@pytest.mark.parametrize("bits", [32, 64])
def test_install_refuses_an_xlwings_with_no_dll(windows, bits):
    with moved_away(*windows.site_packages.glob(f"xlwings{bits}-*.dll")):
        result = windows.corrreg("install", "excel")
    assert result.returncode == 1 and f"xlwings{bits}" in result.stderr and "x64" in result.stderr
