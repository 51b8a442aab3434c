"""Each button's whole path: the callback's VBA, Python under Wine, the sheet copied in."""

from zipfile import is_zipfile

import numpy as np
import pytest
from openpyxl import load_workbook
from pyopenvba.apps.excel._model import Application, Range

from corrreg.functions import FUNCTIONS
from corrreg.i18n import LANGUAGES
from corrreg.teaching.lessons import LESSONS
from tests.support.data import textbook_rows
from tests.support.wine import model
from tests.support.wine.windows import HOME


@pytest.fixture(autouse=True)
def leaves_everything_tidy(excel):
    yield
    assert excel.values("Application.ScreenUpdating") is True
    assert excel.application.Cursor == model.DEFAULT_CURSOR
    assert not any(file.parent.exists() for file in excel.templates)


@pytest.fixture
def dose(excel):
    """The dose of 9 is in sheet row 6."""
    excel.put("B4", textbook_rows("dose"))
    excel.do('Range("C7").Select')


def sheets(excel):
    return [sheet.name for sheet in excel.books[0].sheets_]


def text_of(excel):
    cells = excel.values("ActiveSheet.UsedRange.Value2")
    return "\n".join(cell for row in cells for cell in row if isinstance(cell, str))


def shows_slope(excel):
    dose, time = np.transpose(textbook_rows("dose")[1:])
    cells = [cell for row in excel.values("ActiveSheet.UsedRange.Value2") for cell in row]
    return pytest.approx(np.polyfit(dose, time, 1)[0]) in cells


def test_a_cell_in_a_table_and_enter_give_a_report_on_a_new_sheet(excel, dose):
    before = excel.values("Sheets(1).UsedRange.Value2")
    excel.press("report")

    assert [prompt.split()[-1] for prompt in excel.prompts] == ["time_s", "dose_ug_kg"]
    assert (excel.messages, len(excel.books), sheets(excel)) == ([], 1, ["Sheet1", "Report"])
    assert shows_slope(excel) and "Sheet1!B4:C" in text_of(excel)
    assert load_workbook(excel.opened)["Report"]._charts
    assert excel.values("Sheets(1).UsedRange.Value2") == before


def test_a_wrong_click_is_explained_and_an_empty_cell_gives_correlations_only(excel, dose):
    excel.press("report", "B4:C4", "H1")
    assert excel.messages == ["Choose only one column here."]
    assert "Spearman" in text_of(excel) and not shows_slope(excel)


def test_a_hidden_excel_gets_no_question_and_no_message_box(excel, dose):
    assert "report's sheet" in excel.values('PressQuietly("refresh", "")')
    assert "Unexpected question" in excel.values('PressQuietly("report", "C4")')
    assert excel.values('PressQuietly("report", "C4|")') == ""
    assert shows_slope(excel) and (excel.prompts, excel.messages) == ([], [])


def test_protected_view_is_named_before_excel_is_touched(excel, dose, monkeypatch):
    def refuse(*_):
        raise model.error(1004, "Application-defined or object-defined error")

    monkeypatch.setattr(Application, "ActiveProtectedViewWindow", model.Threads())
    monkeypatch.setattr(Application._vba_members["cursor"], "setter", refuse)
    excel.press("report")
    assert "Enable Editing" in excel.messages[0] and excel.prompts == []


@pytest.mark.parametrize("setting", ["cursor", "displayalerts", "enablecancelkey"])
def test_no_error_escapes_when_excel_refuses_a_setting(excel, dose, monkeypatch, setting):
    def refuse(*_):
        raise model.error(1004, "Not now.")

    monkeypatch.setattr(Application._vba_members[setting], "setter", refuse)
    excel.press("report")
    assert excel.messages == ["Not now."]


@pytest.mark.parametrize(("button", "is_replaced"), [(6, True), (7, False)], ids=["yes", "no"])
def test_a_word_document_in_onedrive_is_replaced_only_after_yes(
    excel, dose, tmp_path, monkeypatch, button, is_replaced
):
    key = r"HKCU\Software\SyncEngines\Providers\OneDrive\Personal"
    mount = {"UrlNamespace": "https://d.docs.live.net", "MountPoint": excel.windows.name(tmp_path)}
    for name, value in mount.items():
        excel.windows.wine("reg", "add", key, "/f", "/v", name, "/d", value).check_returncode()
    (file := tmp_path / "paper.docx").write_text("a year's work")
    monkeypatch.setattr(excel.native, "button_pressed", button)
    excel.press("report")

    excel.press("word", "https://d.docs.live.net/0123456789abcdef/paper.docx", False)

    assert excel.messages == [f"{excel.windows.name(file)} already exists. Replace it?"]
    assert is_zipfile(file) == is_replaced


def test_alerts_are_off_while_python_works_and_on_while_the_user_is_asked(excel, dose, monkeypatch):
    def alerts():
        return excel.application.vba_get("DisplayAlerts")

    excel.press("report", False)  # To have Python running.
    seen, invoke = set(), excel.native.server.invoke
    monkeypatch.setattr(excel.native.server, "invoke", lambda *a: seen.add(alerts()) or invoke(*a))
    at_question = Application._vba_members["inputbox"]
    ask = at_question.getter
    monkeypatch.setattr(at_question, "getter", lambda *args: alerts() and ask(*args))

    excel.press("report")

    assert seen == {False} and sheets(excel) == ["Sheet1", "Report"]


def test_cancel_does_nothing(excel, dose):
    excel.press("report", False)
    assert (excel.messages, len(excel.books), sheets(excel)) == ([], 1, ["Sheet1"])


def test_separate_whole_columns_are_filled_in(excel):
    excel.put("A1", [["a", "b", "c", "d", "y"], *np.random.default_rng(1).normal(size=(9, 5))])
    excel.do('Range("A:A,C:C,E:E").Select')
    excel.press("report", "", "", False)
    assert excel.messages == []
    assert [prompt.rpartition(": ")[2] for prompt in excel.prompts] == ["y", "a, c", "none"]


def test_the_whole_sheet_may_be_selected_up_to_the_limit(excel, dose):
    excel.put("A2001", [["a note"]])
    excel.do("Cells.Select")
    excel.press("report", False)
    assert (excel.messages, len(excel.prompts)) == ([], 1)

    excel.put("T1000001", [[1]])
    excel.press("report", False)
    assert "20 million" in excel.messages[0] and "T1000001" in excel.messages[0]


@pytest.mark.parametrize(
    ("doing", "is_mentioned"),
    [
        ("", False),
        ("Rows(8).Hidden = True", True),
        ("Rows(8).Hidden = True\nActiveSheet.Protect", True),
        ('Rows(8).Hidden = True\nRange("C8").ClearContents', True),
        ("Rows(2).Hidden = True\nColumns(2).Hidden = True", False),
        ('Range("C10").Formula = "=SUBTOTAL(109,C5:C9)"\nRange("B9").Formula = "=1/0"', False),
    ],
)
def test_hidden_rows_are_mentioned(excel, dose, doing, is_mentioned):
    excel.do(f'Range("B4:B10,C4:C10").Select\n{doing}')
    excel.press("report")
    assert sheets(excel) == ["Sheet1", "Report"]
    assert ("hidden" in text_of(excel).lower()) == is_mentioned


def test_the_facts_on_a_long_table_take_few_questions(excel, monkeypatch):
    rng = np.random.default_rng(1)
    rows = np.c_[45_000 + rng.integers(0, 900, 4000), rng.normal(size=(4000, 2))]
    excel.put("A1", [["seen", "x", "y"], *rows.tolist()])
    excel.do(
        'Range("A2:A4001").NumberFormat = "dd.mm.yyyy"\nRange("C2500").Value = 99\n'
        'Range("A1:C4001").AutoFilter 3, "<50"\nRange("B2").Select'
    )
    asked, get = [], Range.vba_get
    monkeypatch.setattr(Range, "vba_get", lambda *a: asked.append(a[1]) or get(*a))

    excel.press("report", "", "B1")

    assert 0 < sum(name in ("NumberFormat", "MergeCells", "Hidden") for name in asked) < 150
    assert "3999" in text_of(excel)


def test_with_no_workbook_the_buttons_say_what_to_do(excel):
    excel.do("ActiveWorkbook.Close False")
    excel.press("report")
    excel.press("refresh")
    assert [message.split()[0] for message in excel.messages] == ["Select", "Go"]


def test_a_protected_sheet_needs_the_whole_table_selected(excel, dose):
    excel.do("ActiveSheet.Protect")
    excel.press("report")
    assert "whole table" in excel.messages[0]
    excel.do('Range("B4:C10").Select')
    excel.press("report")
    assert sheets(excel) == ["Sheet1", "Report"]


@pytest.mark.parametrize("kind", ["xls", "csv", "protected", "shared"])
def test_where_no_sheet_can_be_added_the_report_is_a_new_workbook(excel, dose, kind):
    book = excel.books[0]
    book.FileFormat = {"xls": model.XLS, "csv": model.CSV}.get(kind, model.XLSX)
    book.MultiUserEditing = kind == "shared"
    if kind == "protected":
        excel.do("ActiveWorkbook.Protect Structure:=True")
    excel.press("report")
    assert (len(excel.books), sheets(excel)) == (2, ["Sheet1"])
    assert shows_slope(excel) and "new workbook" in excel.messages[0]


def test_a_failure_while_copying_leaves_excel_as_it_was(excel, dose, monkeypatch):
    def fail(*_):
        raise model.error(1004, "Copy method failed")

    monkeypatch.setattr("pyopenvba.apps.excel._sheet_copy.copy_sheet", fail)
    excel.press("report")
    assert excel.messages[0].endswith("The cause: Copy method failed")
    assert (len(excel.books), sheets(excel)) == (1, ["Sheet1"])


def test_a_report_whose_data_were_deleted_says_so(excel, dose):
    excel.press("report")
    excel.do('Sheets(1).Columns("A:D").Delete')
    excel.press("refresh")
    assert "deleted" in excel.messages[0] and len(sheets(excel)) == 2


def test_the_language_reaches_labels_help_messages_and_reports(excel, dose):
    invalidations = excel.ribbon.invalidations
    excel.press("language_bg")
    try:
        assert excel.ribbon.invalidations == invalidations + 1
        for element in excel.ribbon_xml.xpath("//*[@getLabel][not(../@id='language')]"):
            for attribute in {"getLabel", "getSupertip"} & set(element.keys()):
                assert not excel.shown(element.get("id"), attribute).isascii()
        assert [excel.shown(f"language_{code}") for code in LANGUAGES] == list(LANGUAGES.values())
        assert "коефициент" in excel.wizard["'corrreg.xlam'!REG_BETA"][1]
        excel.press("refresh")
        excel.press("report")
        assert "отчет" in excel.messages[0].lower() and "Зависима" in excel.prompts[0]
        assert "−1,28" in text_of(excel)
    finally:
        excel.press("language_en")
    assert excel.shown("help") == "Help"
    excel.press("refresh")
    assert "−1,28" in text_of(excel)


@pytest.mark.parametrize("name", LESSONS)
def test_the_menu_opens_a_fresh_student_workbook(excel, name):
    excel.press(f"lesson_{name}")
    assert excel.shown(f"lesson_{name}") == LESSONS[name]
    assert (excel.messages, len(excel.books)) == ([], 2)
    assert load_workbook(excel.opened).properties.title == LESSONS[name]


def test_help_opens_a_guide_from_a_temporary_folder_that_ansi_cannot_spell(excel):
    excel.press("help")
    assert HOME.name in excel.templates[-1].parts
    assert all(f"{name}(" in text_of(excel) for name in FUNCTIONS)
