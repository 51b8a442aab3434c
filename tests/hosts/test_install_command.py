"""The commands' own logic, with made-up programs in place of Excel and Calc."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from corrreg.cli.commands import install as command
from corrreg.errors import UserError
from corrreg.functions import FUNCTIONS
from corrreg.hosts import fault_log
from corrreg.hosts.formulas import answer


@pytest.fixture
def programs(monkeypatch, tmp_path):
    programs = []

    def stand_in(module):
        return next(each for each in programs if module.startswith(f"{each.NAME}."))

    monkeypatch.setattr(command, "import_module", stand_in)
    monkeypatch.setattr(fault_log, "log_file", lambda: tmp_path / "faults.log")
    monkeypatch.setattr(command, "_hosts", lambda program: programs)
    monkeypatch.setattr(command, "lasting_interpreter", lambda: Path("python"))
    return programs


def program(name, *, present=True, fault=None):
    def install(addin):
        if fault:
            raise UserError(fault)
        return Path(name, "addin")

    def check(checkup):
        checkup.ok("It is there.")
        if fault:
            checkup.fault("It is old.", fault)

    return SimpleNamespace(
        __name__=name,
        NAME=name,
        is_present=lambda: present,
        install=install,
        addin_bytes=lambda python: b"",
        check=check,
    )


def test_a_bare_install_serves_the_programs_that_are_there(programs, capsys):
    programs += [program("First", present=False), program("Second")]
    command.install()
    printed = capsys.readouterr().out
    assert "Installed for Second" in printed and "First" not in printed


@pytest.mark.parametrize("run", [command.install, command.doctor])
def test_with_no_program_the_user_learns_what_still_works(programs, capsys, run):
    programs.append(program("First", present=False))
    run()
    assert "you can still use 'corrreg report'" in capsys.readouterr().out


def test_a_fault_with_one_program_does_not_stop_the_other(programs, capsys):
    programs += [program("First", fault="It is locked."), program("Second")]
    with pytest.raises(SystemExit, match="It is locked"):
        command.install()
    assert "Installed for Second" in capsys.readouterr().out


def test_doctor_prints_each_remedy_and_fails(programs, capsys):
    programs.append(program("First", fault="Install it again."))
    with pytest.raises(SystemExit, match="First needs mending"):
        command.doctor()
    assert "FAULT  It is old.\n         Install it again." in capsys.readouterr().out


def test_doctor_shows_a_formulas_exception_without_its_message_until_the_next_install(
    programs, capsys, monkeypatch
):
    programs.append(program("First"))
    monkeypatch.setitem(FUNCTIONS, "REG_A", replace(FUNCTIONS["REG_A"], call=float))
    assert answer("REG_A", ["Иванова"], str) == "#VALUE!"

    command.doctor()
    printed = capsys.readouterr().out
    assert "REG_A: ValueError at hosts/formulas.py" in printed
    assert "Иванова" not in printed + fault_log.log_file().read_text(encoding="utf-8")
    command.install()
    assert not fault_log.log_file().exists()


def test_doctor_does_not_give_the_users_name(programs, capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "Ana Nowak")
    programs.append(program("First", fault=f"Delete {Path.home() / 'old'}."))
    with pytest.raises(SystemExit):
        command.doctor()
    assert f"Delete {Path('~', 'old')}." in capsys.readouterr().out


def test_doctor_names_a_blocked_module_that_it_needs_itself(programs, capsys):
    def check(checkup):
        raise ImportError("DLL load failed while importing etree", path="lxml/etree.pyd")

    programs.append(program("First"))
    programs[0].check = check
    with pytest.raises(SystemExit, match="First needs mending"):
        command.doctor()
    assert "FAULT  lxml/etree.pyd does not load" in capsys.readouterr().out
