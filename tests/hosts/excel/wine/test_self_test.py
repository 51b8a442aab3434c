"""Doctor's self-test, on the add-in's real VBA and Python, in the model of Excel."""

import pytest
from pyopenvba.apps.excel._model import Application, Range
from pyopenvba.interpreter._values import error

from corrreg.errors import CellError
from corrreg.functions import FUNCTIONS
from corrreg.hosts.excel.self_test import self_test, try_reports
from tests.support.doctor import findings
from tests.support.wine.automation import Dispatch, automated, chart_with


@pytest.fixture
def faults(excel, addin, monkeypatch):
    """Runs the self-test up to the reports, which have tests of their own."""
    application = automated(excel, monkeypatch)
    monkeypatch.setattr("corrreg.hosts.excel.self_test.try_reports", lambda *_: None)
    return lambda: [check for check in findings(self_test, application, addin) if check.remedy]


@pytest.mark.parametrize("spills", [True, False])
def test_a_sound_add_in_passes_with_and_without_dynamic_arrays(excel, addin, monkeypatch, spills):
    checks = findings(self_test, automated(excel, monkeypatch, spills=spills), addin)

    assert [check for check in checks if check.remedy] == []
    edition, argument_help, formulas, report, refreshed, word = (check.finding for check in checks)
    assert edition.startswith("Excel 16") and edition.endswith("list separator ;")
    assert "is registered" in argument_help and f"All {len(FUNCTIONS)} functions" in formulas
    assert report.startswith("The Cox report arrived with") and "no link" in report
    assert refreshed == report.replace("Cox", "refreshed")
    assert "Word document was saved" in word
    assert len(excel.books) == 1 and excel.messages == excel.prompts == []


def test_help_that_excel_refuses_is_a_fault_with_its_reason(faults, monkeypatch):
    def refuse(*_):
        raise error(1004, "Cannot edit a macro on a hidden workbook.")

    monkeypatch.setattr(Application._vba_members["macrooptions"], "getter", refuse)
    (check,) = faults()
    assert check.remedy and "error 1004, Cannot edit a macro" in check.finding


def test_a_wrong_answer_is_named(faults, excel, monkeypatch):
    right = excel.formula
    monkeypatch.setattr(excel, "formula", lambda text: 7.0 if "REG_A(" in text else right(text))
    (check,) = faults()
    assert check.remedy and check.finding.startswith("REG_A gave 7.0, not ")


def test_a_formula_that_excel_will_not_take_is_a_fault_and_no_dialog(faults, monkeypatch):
    def refuse(*_):
        raise error(1004, "The cell is locked.")

    monkeypatch.setattr(Range._vba_members["formula2"], "setter", refuse)
    (check,) = faults()
    assert "error 1004, The cell is locked." in check.finding


def test_when_no_formula_works_one_fault_names_defenders_rules(faults, excel, monkeypatch):
    monkeypatch.setattr(excel, "formula", lambda text: CellError("#NAME?"))
    (check,) = faults()
    assert "#NAME?" in check.finding and "d4f940ab" in check.remedy and "92e97fa1" in check.remedy


@pytest.mark.parametrize(
    ("member", "stand_in", "fault"),
    [
        ("ChartObjects", lambda _: [], "its charts are missing"),
        ("Cells", None, "its drop-down lists are missing"),
        ("LinkSources", lambda *_: (r"C:\Temp\report.xlsx",), "linked to the temporary file"),
        ("ChartObjects", lambda _: [chart_with("[report1]Report!AA1:AA9")], "[report1]"),
    ],
)
def test_a_report_that_arrives_damaged_is_a_fault(excel, monkeypatch, member, stand_in, fault):
    application = automated(excel, monkeypatch)
    monkeypatch.setattr(Dispatch, member, stand_in, raising=False)
    check, *_ = findings(try_reports, application, application.Run)
    assert check.remedy and fault in check.finding


@pytest.mark.parametrize(("reply", "fault"), [("", "lacks the right estimate"), ("No.", "ed: No.")])
def test_a_refresh_that_does_nothing_is_a_fault(excel, monkeypatch, reply, fault):
    application = automated(excel, monkeypatch)

    def run(macro, button, answer):
        return reply if button == "refresh" else application.Run(macro, button, answer)

    report, refreshed, *_ = findings(try_reports, application, run)
    assert not report.remedy and refreshed.remedy and fault in refreshed.finding


def test_a_refresh_that_leaves_the_old_sheet_is_a_fault(excel, monkeypatch):
    application = automated(excel, monkeypatch)

    def run(macro, button, answers):
        if button == "refresh":
            excel.do('Range("Z3").Value = "a note"')
        return application.Run(macro, button, answers)

    _, refreshed, _ = findings(try_reports, application, run)
    assert refreshed.remedy and "the old one was not replaced" in refreshed.finding


def test_a_word_button_that_saves_nothing_is_a_fault(excel, monkeypatch):
    application = automated(excel, monkeypatch)

    def run(macro, button, answers):
        return "" if button == "word" else application.Run(macro, button, answers)

    *_, word = findings(try_reports, application, run)
    assert word.remedy and "was not saved" in word.finding
