"""Doctor's checks inside a real Excel: formulas in cells, their help, and the report's buttons."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import is_zipfile

from openpyxl.utils import get_column_letter

from corrreg.functions import FUNCTIONS
from corrreg.functions.declare import CellFunction
from corrreg.hosts.checkup import Checkup
from corrreg.hosts.excel.values import area_from, decode
from corrreg.hosts.exercise import SAMPLE_TABLE

POLICY_REMEDY = (
    "On a managed computer, ask IT whether macros are switched off, and to exclude corrreg's "
    "Python and corrreg.xlam from two of Defender's attack surface reduction rules: 'Block all "
    "Office applications from creating child processes' (d4f940ab-401b-4efc-aadc-ad5f3c50688a) "
    "and 'Block Win32 API calls from Office macros' (92e97fa1-2edf-4476-bdd6-9dd0b4dddc7b)."
)
_REPORT_IT = "This is a fault in corrreg. Please report it, with all of this output."
_EXCEL_LINKS, _CELLS_WITH_VALIDATION = 1, -4174
HAZARD_RATIO = 0.2626991425  # For the sample table, from R's coxph.

Macro = Callable[..., Any]


def self_test(checkup: Checkup, excel: Any, addin: Path) -> None:
    """`excel` is a new Excel.Application. Nothing is saved."""

    def run(macro: str, *args: object) -> Any:
        return excel.Run(f"{addin.name}!{macro}", *args)

    excel.DisplayAlerts = False
    # An Excel that another program starts does not open its start-up folder.
    excel.Workbooks.Open(str(addin))
    book = excel.Workbooks.Add()
    checkup.ok(run("ExcelEdition"))
    if refusal := run("RegisterHelp"):
        checkup.fault(f"Help for the arguments did not register: {refusal}", _REPORT_IT)
    else:
        checkup.ok("Help for the arguments is registered in the Function Wizard.")
    answers = {name: _answer(book, function, run) for name, function in FUNCTIONS.items()}
    book.Close(False)
    wrong = [name for name in FUNCTIONS if not FUNCTIONS[name].example.matches(answers[name])]
    if len(wrong) == len(FUNCTIONS):
        checkup.fault(f"No formula works. {wrong[0]} gave {answers[wrong[0]]!r}.", POLICY_REMEDY)
        return
    for name in wrong:
        expected = FUNCTIONS[name].example.gives
        checkup.fault(f"{name} gave {answers[name]!r}, not {expected!r}.", _REPORT_IT)
    if not wrong:
        checkup.ok(f"All {len(FUNCTIONS)} functions give the documented answers in Excel.")
    try_reports(checkup, excel, run)


def _answer(book: Any, function: CellFunction, run: Macro) -> object:
    """Lay the example's ranges side by side on a new sheet, and its formula to their right."""
    sheet = book.Worksheets.Add()
    column, arguments = 1, []
    for value in function.example.args:
        if isinstance(value, list):
            arguments.append(_fill(sheet, column, value))
            column += len(value[0])
        elif isinstance(value, str):
            arguments.append(f'"{value}"')
        else:
            arguments.append("" if value is None else str(value))
    gives = function.example.gives
    block = sheet.Range(_address(column, gives if isinstance(gives, list) else [[gives]]))
    corner = sheet.Range(f"{get_column_letter(column)}1")
    if refusal := run("EnterFormula", corner, block, f"={function.name}({','.join(arguments)})"):
        return refusal
    sheet.Calculate()
    rows = [list(map(decode, row)) for row in area_from([block.Value2]).rows]
    return rows if isinstance(gives, list) else rows[0][0]


def try_reports(checkup: Checkup, excel: Any, run: Macro) -> None:
    """Make a Cox report, swap its two groups and refresh it, and save it for Word."""
    book = excel.Workbooks.Add()
    data, sheets = book.ActiveSheet, book.Sheets.Count + 1
    headings, *cases = SAMPLE_TABLE
    swapped = [headings, *([time, status, 1 - treated] for time, status, treated in cases)]
    # The last item answers the question: the outcome, the predictor and the proposed event.
    for title, button, rows, estimate, answers in (
        ("The Cox report", "report", SAMPLE_TABLE, HAZARD_RATIO, "A1|C1|"),
        ("The refreshed report", "refresh", swapped, 1 / HAZARD_RATIO, ""),
    ):
        _fill(data, 1, rows)
        if refusal := run("PressQuietly", button, answers):
            checkup.fault(f"{title} was not delivered: {refusal}", _REPORT_IT)
            break
        _check_sheet(checkup, title, book, estimate, sheets)
    else:
        _try_word_document(checkup, run)
    book.Close(False)


def _try_word_document(checkup: Checkup, run: Macro) -> None:
    with TemporaryDirectory() as folder:
        refusal = run("PressQuietly", "word", str(file := Path(folder, "trial.docx")))
        if refusal or not is_zipfile(file):
            checkup.fault(f"The Word document was not saved. {refusal}", _REPORT_IT)
        else:
            checkup.ok("The Word document was saved. It was not opened.")


def _check_sheet(checkup: Checkup, title: str, book: Any, estimate: float, sheets: int) -> None:
    sheet = book.ActiveSheet
    charts = [frame.Chart for frame in sheet.ChartObjects()]
    series = [each.Formula for chart in charts for each in chart.SeriesCollection()]
    lists = _list_sources(sheet)
    numbers = [cell for row in sheet.UsedRange.Value2 for cell in row if isinstance(cell, float)]
    # Excel writes another workbook's name in brackets.
    links = [*(book.LinkSources(_EXCEL_LINKS) or []), *(it for it in series + lists if "[" in it)]
    faults = {
        "it lacks the right estimate": not any(abs(each - estimate) < 1e-6 for each in numbers),
        "its charts are missing": not series,
        "its drop-down lists are missing": not lists,
        "the old one was not replaced": book.Sheets.Count > sheets,
        f"it is linked to the temporary file ({'; '.join(links[:1])})": bool(links),
    }
    if found := [fault for fault, is_found in faults.items() if is_found]:
        checkup.fault(f"{title} arrived, but {', and '.join(found)}.", _REPORT_IT)
    else:
        checkup.ok(f"{title} arrived with {len(charts)} charts, {len(lists)} lists and no link.")


def _list_sources(sheet: Any) -> list[str]:
    try:
        cells = sheet.Cells.SpecialCells(_CELLS_WITH_VALIDATION)
    except Exception:  # That is how Excel says that there are none.
        return []
    # The rest of a merged cell may come too, and asking it for its list is an error.
    firsts = (cell for cell in cells if cell.MergeArea.Column == cell.Column)
    return [cell.Validation.Formula1 for cell in firsts]


def _fill(sheet: Any, column: int, rows: list[list[Any]]) -> str:
    """Enter the rows, starting at the top of that column, and return their address."""
    address = _address(column, rows)
    # An apostrophe keeps Excel from reading text as a number or a date.
    typed = [[f"'{cell}" if isinstance(cell, str) else cell for cell in row] for row in rows]
    sheet.Range(address).Formula = typed
    return address


def _address(column: int, rows: list[list[Any]]) -> str:
    last = get_column_letter(column + len(rows[0]) - 1)
    return f"{get_column_letter(column)}1:{last}{len(rows)}"
