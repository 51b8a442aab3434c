"""The command line on Windows, from a folder with a space and Cyrillic and Polish letters."""

from pathlib import Path

import pytest

from corrreg.hosts.excel import packing
from tests.support.wine.windows import faults, moved_away


@pytest.fixture
def installed(addin):
    """Whatever a test does to the add-in is undone."""
    content = addin.read_bytes()
    yield addin
    addin.write_bytes(content)


def held_open(windows, path):
    """As Excel holds an add-in: others may read it, but not replace or delete it."""
    script = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
    return windows.running("-c", script, windows.name(path))


def test_the_add_in_runs_the_python_that_installed_it_and_doctor_is_content(windows, addin):
    assert packing.stored_settings(addin.read_bytes())["python"] == str(windows.python)
    result = windows.corrreg("doctor")
    assert result.returncode == 0, result.stdout
    assert f"{windows.python}, runs every example" in result.stdout


def test_uninstall_removes_only_the_add_in(windows, installed):
    neighbour = installed.with_name("PERSONAL.XLSB")
    neighbour.write_bytes(b"the user's own macros")
    assert "Removed from Excel" in windows.corrreg("uninstall").stdout
    assert list(installed.parent.iterdir()) == [neighbour]
    neighbour.unlink()

    again = windows.corrreg("uninstall", "excel")
    assert (again.returncode, again.stdout) == (0, "Not installed for Excel.\n")


def test_a_bare_install_finds_excel_in_the_registry(windows, installed):
    installed.unlink()
    nothing = windows.corrreg("install")
    assert nothing.returncode == 0 and "Neither Excel" in nothing.stdout and not installed.exists()

    key = r"HKEY_CLASSES_ROOT, r'Excel.Application\CLSID'"
    windows.run("-c", f"from winreg import *; SetValue({key}, REG_SZ, '{{0}}')")
    try:
        assert "Installed for Excel" in windows.corrreg("install").stdout and installed.exists()
        # No Excel answers to that entry.
        (fault,) = faults(windows.corrreg("doctor"))
        assert "could not be tried" in fault
    finally:
        windows.run("-c", f"from winreg import *; DeleteKey({key})")


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_a_locked_add_in_is_left_whole(windows, installed, command):
    installed.write_bytes(b"the old add-in")
    with held_open(windows, installed):
        result = windows.corrreg(command, "excel")
    assert result.returncode == 1 and "Close every Excel window" in result.stderr
    assert [file.read_bytes() for file in installed.parent.iterdir()] == [b"the old add-in"]


def test_a_throwaway_environment_is_refused(windows, installed):
    installed.unlink()
    cache_mark = windows.site_packages.parents[2] / "CACHEDIR.TAG"
    cache_mark.touch()
    result = windows.corrreg("install", "excel")
    cache_mark.unlink()
    assert result.returncode == 1 and "is temporary" in result.stderr
    assert not installed.exists()


def test_the_stores_python_is_refused(windows):
    store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.11"
    script = f"import sys, corrreg.cli; sys.base_prefix = {store!r}; corrreg.cli.main()"
    assert "Microsoft Store" in windows.run("-c", script, "install", "excel").stderr
    assert "Microsoft Store" in faults(windows.run("-c", script, "doctor"))[0]


def test_packages_under_a_name_that_excel_cannot_pass_on_are_refused(windows):
    as_if_user = "site.USER_SITE = site.getsitepackages()[-1]"
    script = f"import site, corrreg.cli; {as_if_user}; corrreg.cli.main()"
    assert "pip install --user" in windows.run("-c", script, "install", "excel").stderr


def test_doctor_names_the_stores_excel_and_a_damaged_add_in(windows, installed):
    aliases = installed.parents[4] / "Local/Microsoft/WindowsApps"
    alias = aliases / "Microsoft.Office.Desktop_8wekyb3d8bbwe/excel.exe"
    alias.parent.mkdir(parents=True)
    alias.touch()
    installed.write_bytes(b"PK")
    store, damaged = faults(windows.corrreg("doctor"))
    alias.unlink()
    assert "Store" in store and "damaged" in damaged


def test_doctor_names_a_python_and_a_dll_that_have_gone(windows, installed):
    installed.write_bytes(packing.addin_bytes(Path("C:/gone/python.exe")))
    with moved_away(*windows.site_packages.glob("xlwings32-*.dll")):
        dll, other, start = faults(windows.corrreg("doctor"))
    assert "another Python" in other and "does not start" in start
    assert "DLL is missing" in dll and "xlwings32" in dll and "quarantine" in dll


def test_doctor_names_an_add_in_older_than_the_package_and_a_lost_library(windows, addin):
    vba = windows.site_packages / "corrreg/addin/excel/CorrregCells.bas"
    vba.write_text(vba.read_text() + "' newer\n")
    (windows.site_packages / "corrreg/hosts/excel/ribbon.py").write_text("import lost_library")
    result = windows.corrreg("doctor")
    windows.copy_corrreg()
    older, lost = faults(result)
    assert "older than" in older and "No module named 'lost_library'" in lost
