"""The built add-in, and what would pass in an interpreter and still fail in Excel."""

import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from pyopenvba import ExcelFile
from pyopenvba.interpreter import parse_module
from pyopenvba.interpreter._preprocess import strip_directives

from corrreg.functions import FUNCTIONS
from corrreg.hosts.excel import settings, vba
from corrreg.hosts.excel.packing import addin_bytes, stored_settings
from corrreg.i18n import LANGUAGES
from corrreg.teaching.homework.topics import TITLES
from corrreg.teaching.lessons import LESSONS
from tests.support.data import run_corrreg
from tests.support.ooxml import validator_faults
from tests.support.wine.excel import modules_of, ribbon_of

PYTHON = Path("C:/Users/Проба & Żółć/env/Scripts/python.exe")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "corrreg.xlam"
    path.write_bytes(addin_bytes(PYTHON))
    return path


@pytest.fixture(scope="module")
def code(built):
    return re.sub(r"(?m)^\s*'.*", "", "\n".join(modules_of(built).values()))


@pytest.mark.slow
def test_the_vba_passes_a_static_check(built):
    """It finds reserved words among the names of arguments too."""
    command = [sys.executable, "-m", "pyvbaanalysis", built]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    with ExcelFile(built) as file:
        assert file.validate() == []


def test_microsofts_validator_accepts_the_package_and_its_ribbon(hosts, built):
    assert validator_faults(built.read_bytes()) == []


def test_the_vba_is_stored_as_written_within_vbas_limits(built):
    stored = modules_of(built)
    for name, source in vba.modules().items():
        assert source.isascii() and stored[name].endswith(source)
        assert max(map(len, source.split("\r\n"))) <= 1023
        assert "${" not in source


def test_only_the_cell_functions_show_in_the_function_wizard(built):
    shown = [
        name
        for source in modules_of(built).values()
        if "Option Private Module" not in source
        for name in re.findall(r"(?m)^(?:Public )?(?:Function|Sub) (\w+)", source)
    ]
    assert shown == list(FUNCTIONS)


def test_no_function_is_named_like_a_cell():
    assert not [name for name in FUNCTIONS if re.fullmatch(r"[A-Z]{1,3}\d+|R\d*C\d*", name)]


@pytest.mark.parametrize("unsafe", ["RunPython", "Transpose", "MsgBox", "LoadLibraryA", "Shell"])
def test_the_vba_does_without(code, unsafe):
    assert unsafe not in code


@pytest.mark.parametrize("bits", [32, 64])
def test_each_edition_of_office_gets_its_own_dll(built, bits):
    constants = {"Win64": bits == 64}
    source = strip_directives(modules_of(built)["CorrregWindows"], constants=constants)
    dll = f"xlwings{bits}-{version('xlwings')}.dll"
    assert {declare.library for declare in parse_module(source).declares} == {
        "kernel32",
        "user32",
        dll,
    }
    (setting,) = re.findall(r'DLL_SETTING As String = "(\w+)"', source)
    assert Path(stored_settings(built.read_bytes())[setting]).name == dll
    assert source.count("Declare ") == source.count("Declare PtrSafe ")


def test_the_command_is_plain_ascii_whatever_the_folder(built):
    stored = stored_settings(built.read_bytes())
    assert stored["python"] == str(PYTHON)
    assert stored["command"].isascii() and stored["command"].startswith(".\\python.exe ")
    # The DLL shows a console if it finds this word.
    assert "showconsole" not in stored["command"]


def test_every_callback_that_the_ribbon_names_exists_with_offices_signature(built, code):
    signatures = {
        "onLoad": r"\w+ As IRibbonUI",
        "onAction": r"\w+ As IRibbonControl",
        "getLabel": r"\w+ As IRibbonControl, ByRef \w+ As Variant",
        "getSupertip": r"\w+ As IRibbonControl, ByRef \w+ As Variant",
    }
    for element in ribbon_of(built).iter():
        for attribute, name in element.items():
            if attribute.startswith(("on", "get")):
                assert re.search(rf"Public Sub {name}\({signatures[attribute]}\)", code)


def test_the_menus_hold_every_topic_lesson_and_language(built):
    ribbon = ribbon_of(built)
    for menu, expected in {"handout": TITLES, "lesson": LESSONS, "language": LANGUAGES}.items():
        assert [item.get("tag") for item in ribbon.find(f".//*[@id='{menu}']")] == list(expected)
    identifiers = ribbon.xpath("//@id")
    assert len(set(identifiers)) == len(identifiers)


def test_the_vba_asks_only_for_wording_that_is_there(code):
    keys = [row[0] for row in settings.table(PYTHON)]
    assert len(set(keys)) == len(keys)
    assert set(re.findall(r'(?:Wording|Setting)\("(\w+)"\)', code)) <= set(keys)


def test_the_function_wizard_takes_all_the_help_in_every_language():
    rows = [texts for key, *texts in settings.table(PYTHON) if key.split(".")[0] in FUNCTIONS]
    assert max(len(part) for row in rows for text in row for part in text.split("\t")) <= 255


@pytest.mark.slow
def test_the_command_builds_the_same_file_and_replaces_one_only_when_forced(tmp_path):
    command = ("install", "excel", "--to", tmp_path)
    assert run_corrreg(*command).returncode == 0
    assert (tmp_path / "corrreg.xlam").read_bytes() == addin_bytes(Path(sys.executable))
    assert "--force" in run_corrreg(*command).stderr
    assert run_corrreg(*command, "--force").returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="it would install the add-in")
def test_elsewhere_installing_for_excel_says_what_to_use(tmp_path):
    # The tests' own Python may lie in the real temporary folder, and be refused for that.
    result = run_corrreg("install", "excel", env=os.environ | {"TMPDIR": str(tmp_path)})
    assert result.returncode == 1 and "xlwings Lite" in result.stderr
