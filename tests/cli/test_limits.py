"""Input past a limit and output that cannot be written each get a plain message."""

import errno
import os
import sys
import zipfile
from pathlib import Path

import pytest

from corrreg.data.files import read_sheets
from corrreg.errors import UserError
from corrreg.output import write_whole
from tests.data.files.test_facts import rewritten
from tests.data.files.test_workbook import saved
from tests.support.data import TEXTBOOK, run_corrreg

TABLE = {"A1": "x", "B1": "y", "A2": 1, "B2": 2, "A3": 2, "B3": 5, "A4": 3, "B4": 4}
LONG = "x" * 200_000


def ods(path, *sheets):
    """Each sheet is rows as (times repeated, cells), and a cell is (times repeated, value)."""

    def cell(width, value):
        opening = f'<t:table-cell t:number-columns-repeated="{width}"'
        if isinstance(value, str):
            return f'{opening} o:value-type="string"><x:p>{value}</x:p></t:table-cell>'
        return opening + (f' o:value-type="float" o:value="{value}"/>' if value else "/>")

    def row(height, cells):
        content = "".join(cell(*each) for each in cells)
        return f'<t:table-row t:number-rows-repeated="{height}">{content}</t:table-row>'

    tables = "".join(
        f'<t:table t:name="S{i}">{"".join(row(*each) for each in rows)}</t:table>'
        for i, rows in enumerate(sheets, 1)
    )
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in {"o": "office", "t": "table", "x": "text"}.items()
    )
    with zipfile.ZipFile(path, "w") as archive:
        body = f"<o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body>"
        archive.writestr("content.xml", f"<o:document-content {spaces}>{body}</o:document-content>")
    return path


def text(path, content):
    path.write_text(content)
    return path


STRAY = [(3, [(2, 1)]), (1_048_572, [(16_384, None)]), (1, [(89, None), (1, 1)])]
TOO_MUCH = {
    "far.xlsx": (lambda p: saved(p, Data=TABLE | {"XFD1048576": 1}), "XFD1048576"),
    "within the limits.xlsx": (lambda p: saved(p, Data=TABLE | {"S1048576": 1}), "S1048576"),
    "far.ods": (lambda p: ods(p, STRAY), "CL1048576"),
    "repeated.ods": (lambda p: ods(p, [(1_000_000, [(1000, 1)])]), "20 million cells"),
    "many.ods": (lambda p: ods(p, [(100, [(16_000, 1)])] * 5000), "20 million cells"),
    "endless.ods": (lambda p: ods(p, [(10**9, [(2, 1)])]), "1,048,576 rows"),
    "wide.ods": (lambda p: ods(p, [(1, [(10**9, 1)])]), "16,384 columns"),
    "wide.csv": (lambda p: text(p, ("1," * 19_999 + "1\n") * 5), "20000 columns"),
    "long.csv": (lambda p: text(p, f"x,y\n1,2\n{LONG},3\n"), "Row 3 of long.csv has a cell that"),
    "long.ods": (lambda p: ods(p, [(1, [(1, 1), (1, LONG)])]), "Cell B1 of long.ods, S1 is too"),
}


def refusal(*args, limit, size, cwd):
    """What the command says when one of the process's resources is capped."""
    resource = pytest.importorskip("resource")
    done = run_corrreg(
        *args,
        cwd=cwd,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(getattr(resource, limit), (size, size)),
    )
    assert done.returncode == 1, done.stderr
    assert len(done.stderr.strip().splitlines()) == 1, done.stderr
    return done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("name", TOO_MUCH)
@pytest.mark.slow
def test_too_much_is_refused_by_its_cause_within_a_gigabyte(tmp_path, name):
    make, cause = TOO_MUCH[name]

    message = refusal("report", make(tmp_path / name), limit="RLIMIT_AS", size=2**30, cwd=tmp_path)

    assert cause in message


@pytest.mark.parametrize("is_shared", [True, False])
def test_a_long_text_in_xlsx_is_refused_by_its_cell(tmp_path, is_shared):
    path = saved(tmp_path / "a.xlsx", Data=TABLE | {"C2": "long"})
    if is_shared:
        rewritten(
            path, lambda xml: xml.replace('t="inlineStr"><is><t>long</t></is>', 't="s"><v>0</v>')
        )
        share(path, LONG)
    else:
        rewritten(path, lambda xml: xml.replace("<t>long<", f"<t>{LONG}<"))

    with pytest.raises(UserError, match=r"Cell C2 of a\.xlsx, Data is too long"):
        next(read_sheets(path))


def share(path, string):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    link = '<Relationship Id="s" Type="/sharedStrings" Target="sharedStrings.xml"/></Relationships>'
    links = "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace("</Relationships>", link)
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{string}</t></si></sst>"
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)


def test_a_stray_cell_on_another_sheet_does_no_harm(tmp_path):
    path = ods(tmp_path / "a.ods", STRAY, [(1, [(1, None)]), (2, [(1, None), (2, 7)])])

    area = next(read_sheets(path, "s2")).area

    assert (area.rows, area.top, area.left) == ([[7, 7], [7, 7]], 2, 2)


@pytest.mark.parametrize("command", [("report", TEXTBOOK / "dose.csv"), ("workbooks",)])
def test_running_out_of_room_leaves_one_line_and_no_file(tmp_path, command):
    refusal(*command, limit="RLIMIT_FSIZE", size=2000, cwd=tmp_path)

    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


@pytest.mark.parametrize(
    ("code", "cause"),
    [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "read-only")],
)
def test_a_failed_write_names_its_cause_and_keeps_the_old_file(tmp_path, monkeypatch, code, cause):
    path = text(tmp_path / "a.xlsx", "old")

    def fail(self, content):
        self.touch()
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, "write_bytes", fail)
    with pytest.raises(UserError, match=cause):
        write_whole(path, b"new")

    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
