"""The menu, sent as a click sends it. With no screen, the suggested answer is taken."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest

from corrreg.analysis.settling import settle
from corrreg.analysis.setup import setup_for
from corrreg.data.cells.area import Area
from corrreg.data.table.layout import RowChoices
from corrreg.data.table.selection import Selection
from corrreg.render.xlsx.report_sheet import render_sheet
from corrreg.report import make_report
from tests.support import calc_extension
from tests.support.calc import Book, used_range
from tests.support.data import textbook_rows
from tests.support.tables import rows_of

ROWS = [row[-2:] for row in textbook_rows("anxiety")]
TABLE = f"B3:C{len(ROWS) + 2}"
# The Bulgarian text's worked slope.
SLOPE = 94878 / 101824


@pytest.fixture
def click(extended):
    return partial(calc_extension.click, extended)


@pytest.fixture
def opened_by(extended, click):
    """The workbook that a command opens."""

    def send(book, command):
        before = {document.RuntimeUID for document in extended.desktop.Components}
        click(book, command)
        [new] = [each for each in extended.desktop.Components if each.RuntimeUID not in before]
        return Book(new)

    return send


@pytest.fixture
def ward(book):
    book.type("B3", ROWS)
    select(book, "B5")
    return book


def select(book, place):
    book.document.CurrentController.select(book.range(place))


def shows(book, sheet, number):
    return pytest.approx(number) in book.values()[sheet].values()


def text_of(book, sheet):
    return " ".join(cell for cell in book.values()[sheet].values() if isinstance(cell, str))


def chart_data(sheet):
    """For each series of each chart, its name and the numbers that it plots."""
    return [
        [
            {each.Values.Role: each.Values.NumericalData for each in series.DataSequences}
            | {"name": [each.Label.TextualData for each in series.DataSequences if each.Label]}
            for system in chart.EmbeddedObject.FirstDiagram.CoordinateSystems
            for kind in system.ChartTypes
            for series in kind.DataSeries
        ]
        for chart in sheet.Charts
    ]


def lists(sheet):
    """The entries of each drop-down list."""
    rules = (alike.Validation for alike in used_range(sheet).UniqueCellFormatRanges)
    sources = [rule.Formula1 for rule in rules if rule.Formula1 not in ("", "0")]
    return {tuple(row[0] for row in sheet.getCellRangeByName(it).DataArray) for it in sources}


def fonts(sheet):
    cells = (sheet.getCellByPosition(0, row) for row in range(12))
    return [(cell.CharFontName, cell.CharHeight, cell.CharColor) for cell in cells if cell.String]


@pytest.mark.parametrize("refreshes", [0, 2])
def test_the_report_is_the_command_lines_sheet_with_its_charts_and_lists(
    ward, click, extended, tmp_path, refreshes
):
    selection = Selection((Area(ROWS, top=3, left=2),), f"Sheet1!{TABLE}")
    plan = settle(
        selection, setup_for(ROWS[0][1], [ROWS[0][0]], rows=RowChoices(is_visible_only=True))
    )
    (tmp_path / "report.xlsx").write_bytes(render_sheet(make_report(plan).sheet, "Report"))

    click(ward, "report")
    for _ in range(refreshes):
        ward.document.Sheets.insertNewByName(f"Later {ward.document.Sheets.Count}", 9)
        click(ward, "refresh")

    assert shows(ward, "Report", SLOPE) and ward.sheet_names[:2] == ["Sheet1", "Report"]
    copy = ward.document.Sheets.getByName("Report")
    with extended.open(tmp_path / "report.xlsx") as direct:
        original = direct.document.Sheets.getByIndex(0)
        assert ward.values()["Report"] == direct.values()["Report"]
        assert chart_data(copy) == chart_data(original)
        with extended.open(ward.save(tmp_path / "saved.ods")) as saved:
            charts = saved.document.Sheets.getByName("Report").Charts
            assert {chart.EmbeddedObject.hasInternalDataProvider() for chart in charts} == {False}
        assert lists(copy) == lists(original) and "adjust for" in str(lists(copy))
        assert fonts(copy) == fonts(original)
        assert copy.PrintAreas[0].EndColumn == original.PrintAreas[0].EndColumn
    plotted = [sorted(series["values-x"]) for series in chart_data(copy)[0]]
    assert sorted(x for x, _ in ROWS[1:]) in plotted
    page = ward.document.StyleFamilies.getByName("PageStyles").getByName(copy.PageStyle)
    assert page.ScaleToPagesX == 1


def test_the_report_changes_nothing_else(ward, click, extended, environment):
    ward.type("F1", "=SUM(C4:C6)")
    before, windows = ward.values(), len(list(extended.desktop.Components))

    click(ward, "report")

    assert ward.sheet_names == ["Sheet1", "Report"]
    assert ward.document.CurrentController.ActiveSheet.Name == "Report"
    assert ward.values()["Sheet1"] == before["Sheet1"]
    assert ward.range("F1").Formula == "=SUM(C4:C6)"
    assert ward.document.NamedRanges.Count == 0
    assert ward.document.ExternalDocLinks.Count == 0
    assert len(list(extended.desktop.Components)) == windows
    assert list(Path(environment["TMPDIR"]).glob("corrreg-*")) == []


@pytest.mark.parametrize("suffix", [".ods", ".xlsx"])
def test_a_saved_report_keeps_its_charts_and_refreshes(ward, click, extended, tmp_path, suffix):
    click(ward, "report")
    plotted = chart_data(ward.document.Sheets.getByName("Report"))

    with extended.open(ward.save(tmp_path / f"ward{suffix}"), hidden=False) as book:
        saved = chart_data(book.document.Sheets.getByName("Report"))
        assert saved[0][0]["values-y"] == pytest.approx(plotted[0][0]["values-y"])
        book.type("C4", [[2 * y] for _, y in ROWS[1:]])
        click(book, "refresh")

        assert book.sheet_names == ["Sheet1", "Report"]
        assert shows(book, "Report", 2 * SLOPE)


@pytest.mark.parametrize(
    ("outcome", "predictors"),
    [("y", ["a", "arm"]), ("stime", ["arm"]), ("pain", ["arm"]), ("status", ["a"])],
    ids=["forest plot", "survival curves", "stacked bars", "ROC curve"],
)
def test_saving_alone_does_not_count_as_work_on_a_report(
    book, click, extended, environment, tmp_path, outcome, predictors
):
    """Saving changes the colours of unseen series, and the digits of a p such as y's 1e-13."""
    rng = np.random.default_rng(3)
    a, noise = rng.normal(size=(2, 40))
    rows = rows_of(
        a=a.tolist(),
        arm=["new", "old"] * 20,
        y=(1.6 * a + noise).tolist(),
        stime=rng.exponential(9, 40).tolist(),
        status=rng.integers(0, 2, 40).tolist(),
        pain=rng.choice(["mild", "moderate", "severe"], 40).tolist(),
    )
    book.type("A1", rows)
    select(book, "A1")
    calc_extension.prepare_answers(environment, outcome=[outcome], predictor=predictors)
    click(book, "report")
    assert book.document.Sheets.getByName("Report").Charts.Count

    for suffix in (".ods", ".xlsx"):
        with extended.open(book.save(tmp_path / f"ward{suffix}"), hidden=False) as saved:
            click(saved, "refresh")
            assert saved.sheet_names == ["Sheet1", "Report"], suffix


def test_what_was_typed_before_the_report_can_still_be_undone(ward, click):
    ward.range("F1").Value = 7
    click(ward, "report")

    ward.document.UndoManager.undo()

    assert ward.value("F1") is None
    assert shows(ward, "Report", SLOPE)


def test_undo_after_refresh_harms_no_sheet(ward, click):
    click(ward, "report")
    ward.document.Sheets.insertNewByName("Notes", 2)
    ward.type("Notes!A1", "keep")
    for factor in (2, 3):
        ward.type("C4", [[factor * y] for _, y in ROWS[1:]])
        click(ward, "refresh")

    while ward.document.UndoManager.isUndoPossible():
        ward.document.UndoManager.undo()

    assert ward.sheet_names == ["Sheet1", "Report", "Notes"]
    assert shows(ward, "Report", 3 * SLOPE) and ward.value("Notes!A1") == "keep"


def test_a_report_stays_if_an_axis_was_retitled_or_another_sheet_plots_it(ward, click):
    click(ward, "report")
    data, report = ward.document.Sheets
    report.Charts.getByIndex(0).EmbeddedObject.Diagram.XAxisTitle.String = "Minutes of study"
    click(ward, "refresh")
    assert ward.sheet_names == ["Sheet1", "Report", "Report 2"]

    place = report.DrawPage.getByIndex(0).BoundRect
    data.Charts.addNewByName(
        "mine", place, [ward.range("Report 2!B20:C30").RangeAddress], False, False
    )
    click(ward, "refresh")
    assert ward.sheet_names == ["Sheet1", "Report", "Report 2", "Report 3"]


def with_a_text_box(chart):
    chart.DrawPage.add(chart.createInstance("com.sun.star.drawing.TextShape"))


def points(chart):
    """The first series is never drawn."""
    return chart.FirstDiagram.CoordinateSystems[0].ChartTypes[0].DataSeries[1]


def test_a_report_stays_if_a_chart_was_restyled(ward, click):
    click(ward, "report")
    changes = [
        with_a_text_box,
        lambda chart: setattr(points(chart), "Color", 0),
        lambda chart: setattr(chart.Diagram.YAxis, "Max", 500.0),
        lambda chart: setattr(chart.Diagram.XAxis, "CharHeight", 14.0),
    ]
    for kept, change in enumerate(changes, 1):
        change(ward.document.CurrentController.ActiveSheet.Charts.getByIndex(0).EmbeddedObject)
        click(ward, "refresh")
        assert len(ward.sheet_names) == 2 + kept


def test_a_report_stays_if_a_name_uses_it_or_changes_are_tracked(ward, click):
    click(ward, "report")
    corner = ward.range("A1").CellAddress
    ward.document.Sheets.getByIndex(0).NamedRanges.addNewByName("b", "$Report.$B$9", corner, 0)
    click(ward, "refresh")
    ward.document.RecordChanges = True
    click(ward, "refresh")

    assert sorted(ward.sheet_names) == ["Report", "Report 2", "Report 3", "Sheet1"]


def test_rows_hidden_by_hand_around_filtered_ones_stay_in(book, click):
    rows = [[k, k * k % 17, "no" if 100 <= k < 110 else "yes"] for k in range(400)]
    book.type("A1", [["x", "y", "valid"], *rows])
    sheet_rows = book.document.Sheets.getByIndex(0).Rows
    book.range("A12:A390").Rows.IsVisible = False
    for k in range(100, 110):
        sheet_rows.getByIndex(k + 1).IsFiltered = True
    select(book, "A1:B401")

    click(book, "report")

    x, y = np.transpose([row[:2] for row in rows if row[2] == "yes"])
    assert shows(book, "Report", np.polyfit(x, y, 1)[0])


@pytest.mark.parametrize("lost", ["a sheet", "a filter"])
def test_a_csv_file_does_not_stand_for_what_saving_it_lost(ward, opened_by, tmp_path, lost):
    sheets, last = ward.document.Sheets, len(ROWS) + 3
    if lost == "a sheet":
        sheets.copyByName("Sheet1", "Sound", 1)
    ward.type(f"B{last}", [[90, 68]])  # No outlier, or a report would give the slope without it.
    if lost == "a filter":
        row = ward.range(f"B{last}").Rows.getByIndex(0)
        row.IsVisible, row.IsFiltered = False, True
    as_csv = {"FilterName": "Text - txt - csv (StarCalc)"}
    ward.document.storeAsURL((tmp_path / "ward.csv").as_uri(), as_csv)
    select(ward, f"{ward.sheet_names[-1]}!B5")

    with opened_by(ward, "report") as report:
        assert shows(report, "Report", SLOPE)


def test_refresh_adds_nothing_away_from_a_report_or_without_its_data(ward, click):
    click(ward, "refresh")
    assert ward.sheet_names == ["Sheet1"]

    click(ward, "report")
    ward.document.Sheets.removeByName("Sheet1")
    click(ward, "refresh")
    assert ward.sheet_names == ["Report"]


def test_separate_whole_columns_can_be_selected(book, click):
    book.type("A1", [[x, "<0.5", y] for x, y in ROWS])
    columns = book.document.createInstance("com.sun.star.sheet.SheetCellRanges")
    columns.addRangeAddresses([book.range(name).RangeAddress for name in ("A:A", "C:C")], False)
    book.document.CurrentController.select(columns)

    click(book, "report")

    assert shows(book, "Report", SLOPE)


def test_an_error_cell_is_left_out_and_listed(ward, click):
    ward.type(f"B{len(ROWS) + 3}", [[50, "=1/0"]])

    click(ward, "report")

    assert shows(ward, "Report", SLOPE)
    assert "#DIV/0!" in text_of(ward, "Report")


def test_a_selection_with_no_table_adds_nothing(book, click):
    click(book, "report")

    assert book.sheet_names == ["Sheet1"]


def test_a_protected_workbook_gets_its_report_separately(ward, opened_by):
    ward.document.protect("")

    with opened_by(ward, "report") as report:
        assert shows(report, "Report", SLOPE)
    assert ward.sheet_names == ["Sheet1"]


def test_so_does_a_csv_file_which_saving_would_replace_with_the_report(
    extended, opened_by, tmp_path
):
    (tmp_path / "ward.csv").write_text("".join(f"{x},{y}\n" for x, y in ROWS))

    with extended.open(tmp_path / "ward.csv", hidden=False) as book:
        with opened_by(book, "report") as report:
            assert shows(report, "Report", SLOPE)
        assert book.sheet_names == ["ward"]


def test_a_student_workbook_opens_as_an_unsaved_copy_in_the_chosen_language(book, click, opened_by):
    click(book, "language/bg")
    try:
        with opened_by(book, "lesson/regression") as lesson:
            assert not lesson.document.hasLocation()
            assert any(sheet.Charts.Count for sheet in lesson.document.Sheets)
            assert "регресия" in text_of(lesson, lesson.sheet_names[0]).lower()
    finally:
        click(book, "language/en")


def test_help_opens_a_guide_to_the_functions(book, opened_by):
    with opened_by(book, "help") as guide:
        assert any("KENDALL_TAU" in text_of(guide, name) for name in guide.sheet_names)
