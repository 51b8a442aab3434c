"""The shim's link to workers that misbehave. It needs no LibreOffice."""

import ast
import importlib
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from corrreg.hosts.calc import packing, worker

REQUEST = ("cell", "REG_A", [{"rows": [[3.0], [5.0]]}, {"rows": [[1.0], [2.0]]}, None])


@pytest.fixture(scope="module")
def shim(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shim")
    with ZipFile(BytesIO(packing.addin_bytes(Path(sys.executable)))) as extension:
        extension.extractall(folder)
    return folder / "pythonpath"


@pytest.fixture
def link(shim, monkeypatch):
    monkeypatch.syspath_prepend(shim)
    return importlib.import_module("corrreg_calc.link")


@pytest.fixture
def link_to(link):
    """Link to a worker that first runs some other code."""
    made = []

    def make(code):
        *command, serve = worker.command(Path(sys.executable))
        made.append(link.Link([*command, f"{code}\n{serve}"], worker.GREETING))
        return made[-1]

    yield make
    for each in made:
        each._stop()


def test_what_python_prints_as_it_starts_is_not_taken_for_an_answer(link_to):
    noisy = link_to("print('Welcome!\\nand', end='', flush=True)")

    assert noisy.ask(*REQUEST) == pytest.approx(1)


def test_a_python_that_hangs_as_it_starts_is_given_up(link, link_to, monkeypatch):
    monkeypatch.setattr(link, "SECONDS_TO_START", 0.2)

    with pytest.raises(link.NoWorker):
        link_to("input()").ask(*REQUEST)


def test_a_broken_python_is_tried_once_for_many_formulas_and_again_later(link, link_to, tmp_path):
    starts = tmp_path / "starts"
    mends_itself = link_to(
        f"log = open({str(starts)!r}, 'a'); log.write('+'); log.flush(); assert log.tell() > 1"
    )
    for _ in range(5):
        with pytest.raises(link.NoWorker):
            mends_itself.ask(*REQUEST)
    assert starts.read_text() == "+"

    mends_itself._retry_at = 0

    assert mends_itself.ask(*REQUEST) == pytest.approx(1)


def test_the_shim_suits_the_oldest_python_that_libreoffice_brings(shim):
    allowed = {*sys.stdlib_module_names, "uno", "unohelper", "com", "org"}
    sources = list(shim.rglob("*.py"))
    assert sources
    for source in sources:
        for node in ast.walk(ast.parse(source.read_bytes(), feature_version=(3, 8))):
            if isinstance(node, ast.Import):
                assert {alias.name.partition(".")[0] for alias in node.names} <= allowed
            if isinstance(node, ast.ImportFrom) and not node.level:
                assert node.module.partition(".")[0] in allowed
