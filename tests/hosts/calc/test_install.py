import os
import subprocess
import sys
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from corrreg.errors import UserError
from corrreg.hosts import calc
from corrreg.hosts.calc import office
from tests.support.calc import require_calc
from tests.support.calc_extension import scratch_environment, scratch_python
from tests.support.data import run_corrreg


def test_install_doctor_and_uninstall(hosts, tmp_path):
    require_calc()
    python = scratch_python(tmp_path / "python")
    before = set(python.parents[1].rglob("*"))

    def run(*args):
        environment = scratch_environment(tmp_path)
        environment["PATH"] = f"{python.parent}:{environment['PATH']}"
        command = [python, "-m", "corrreg", *args]
        outcome = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        return outcome.returncode, outcome.stdout

    assert run("uninstall", "calc") == (0, "Not installed for LibreOffice Calc.\n")
    for _ in range(2):
        status, said = run("install")
        assert status == 0
        assert "Installed for LibreOffice Calc" in said

    status, said = run("doctor")
    assert status == 0, said
    assert "A trial formula gives the right answer" in said

    assert run("uninstall", "calc") == (0, "Removed from LibreOffice Calc.\n")
    assert set(python.parents[1].rglob("*")) == before
    status, said = run("doctor")
    assert status == 1
    assert "The extension is not installed" in said


def test_to_only_writes_the_extension(tmp_path):
    outcome = run_corrreg("install", "calc", "--to", tmp_path, env=os.environ | {"PATH": ""})

    assert outcome.returncode == 0, outcome.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["corrreg.oxt"]
    with ZipFile(tmp_path / "corrreg.oxt") as extension:
        menu = ElementTree.fromstring(extension.read("corrreg.xcu"))
    assert {"Full report", "Refresh report", "Pełny raport"} <= set(menu.itertext())


def test_a_libreoffice_without_python_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(office, "program_folder", lambda: tmp_path)

    with pytest.raises(UserError, match="python3-uno"):
        calc.install(b"")


def test_on_a_mac_libreoffice_is_found_among_the_applications(tmp_path, monkeypatch):
    programs = tmp_path / "Applications/LibreOffice.app/Contents/MacOS"
    programs.mkdir(parents=True)
    (programs / "unopkg").touch()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))

    assert office.program_folder() == programs
