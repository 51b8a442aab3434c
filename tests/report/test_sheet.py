"""Each kind of report as a file, on the screen and on paper."""

import re
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrreg.document.blocks import Figure, Table
from corrreg.document.entries import entry_text
from corrreg.errors import CellError, UserError
from corrreg.i18n import in_language
from corrreg.stats.models.terms import KINDS
from tests.report.studies import trial, two_methods, visits, ward
from tests.support.data import textbook_rows
from tests.support.ooxml import assert_valid, own_faults
from tests.support.reports import Composed, report_on, rows_of, sheet_of, xlsx_of

TIMED = rows_of(trial().assign(months=lambda frame: frame.sbp - 100))
STUDIES = {
    "line": (textbook_rows("dose"), {"y": "time_s"}),
    "ward": (ward(), {"y": "АН", "x": ["Възраст", "Пол", "Дата"]}),
    "each column": (rows_of(trial()), {"y": "died"}),
    "risks": (rows_of(trial()), {"y": "died", "x": ["smokes"], "adjust": ["age", "stage"]}),
    "roc": (rows_of(trial()), {"y": "died", "x": ["age"]}),
    "survival": (TIMED, {"y": "months", "x": ["arm"], "event": "died", "describe": ["age"]}),
    "ordered": (rows_of(trial()), {"y": "stage", "x": ["arm"], "model": "ordinal"}),
    "rates": (TIMED, {"y": "stage", "x": ["smokes"], "exposure": "months"}),
    "groups": (rows_of(trial()), {"y": "sbp", "x": ["age"], "by": "arm"}),
    "means": (rows_of(trial()), {"y": "sbp", "model": "arm * smokes"}),
    "visits": (rows_of(visits()), {"y": "size", "model": "sex * age"}),
    "matrix": (textbook_rows("mammals"), {"x": ["body_kg", "brain_g", "sleep_hours", "F"]}),
    "agreement": (rows_of(two_methods()), {"is_agreement": True}),
}


@cache
def report_of(name, language):
    rows, options = STUDIES[name]
    return report_on(rows, language=language, **options)


def texts_of(report):
    """All that a report's sheet says, but for its formula and its setup."""
    texts = [report.sheet.title, report.sheet.subtitle]
    for block in report.sheet.blocks:
        if isinstance(block, Table):
            texts += [block.caption, *block.columns, block.note, *(row.label for row in block.rows)]
            with in_language(report.sheet.language):
                texts += [entry_text(e) for row in block.rows for e in row.entries]
        elif getattr(block, "kind", "") != "formula":
            texts.append(block.caption if isinstance(block, Figure) else block.text)
    return " ".join(texts)


@pytest.mark.parametrize("name", STUDIES)
def test_a_report_is_one_valid_sheet_with_its_finding_and_chart_on_the_first_screen(name):
    report = report_of(name, "pl")
    sheet = sheet_of(report)

    assert_valid(xlsx_of(report))
    assert (sheet.parent.sheetnames, sheet.parent.defined_names) == (["Report"], {})
    assert report.findings[0] in [cell.value for cell in sheet["A"][:7]]
    assert sheet._charts[0].anchor._from.row < 20  # Excel shows 22 rows at 1366 × 768.


def test_a_comparison_of_two_groups_is_short():
    sheet = sheet_of(report_on(rows_of(trial()), "sbp", x=["smokes"]))

    assert max(cell.row for cell in sheet["A"] if cell.value) < 90


def test_fitted_values_that_differ_only_by_rounding_still_get_an_axis():
    rows = [
        ["days", "plot"],
        *([0.1 * day, float(plot)] for day in range(13) for plot in (1, 2, 4)),
    ]

    assert own_faults(xlsx_of(report_on(rows, "plot"))) == []


def test_the_same_data_give_the_same_file():
    rows, options = STUDIES["ward"]

    again = report_on(rows, language="pl", **options)

    assert xlsx_of(again) == xlsx_of(report_of("ward", "pl"))


@pytest.mark.parametrize("name", STUDIES)
def test_no_english_is_left_in_bulgarian(name):
    rows, _options = STUDIES[name]
    report = report_of(name, "bg")

    words = set(re.findall("[A-Za-z][a-z]{2,}", texts_of(report)))
    typed = {"corrreg", "Data", "category"}
    assert words - typed <= set(re.findall("[A-Za-z][a-z]{2,}", str(rows)))


def test_large_data_are_sampled_in_charts_and_capped_in_lists():
    data = np.random.default_rng(2).normal(size=(20_000, 2))
    data[12_345, 1] = 40
    data[:300, 0] = np.nan

    report = Composed([["x", "y"], *data.tolist()], "y")

    plain, flagged = report.plots[0].layers[:2]
    assert (len(plain.y), flagged.y) == (pytest.approx(1000, abs=1), [40])
    assert "The statistics use all 19,700." in str(report.blocks)
    assert report.entries("Missing values", "x")[1].endswith("20, 21, …")


def test_a_formula_in_a_heading_or_label_stays_text():
    head, *rows = textbook_rows("mammals")
    rows[0][0] = '=HYPERLINK("x")'
    report = report_on([[*head[:5], "=1+1"], *rows], "=1+1")

    cells = [cell for row in sheet_of(report).iter_rows() for cell in row]
    assert "=1+1" in {cell.value for cell in cells}
    assert not [cell for cell in cells if cell.data_type == "f"]


def scaled_mammals():
    head, *rows = textbook_rows("mammals")
    scales = (1e9, 1e-9, 1e5, 1e-3, 1e-7)
    scaled = [[v and v * scale for v, scale in zip(row[1:], scales, strict=True)] for row in rows]
    return report_on([head[1:], *scaled], "gestation_days", x=head[1:5])


def test_prose_has_no_exponent_as_a_cell_writes_it():
    text = texts_of(scaled_mammals())

    assert " × 10⁻" in text
    assert not re.search(r"\d[Ee][-−+]\d", text)


def test_calc_shows_every_number_whole(calc, tmp_path):
    report = scaled_mammals()
    (tmp_path / "report.xlsx").write_bytes(xlsx_of(report))
    sheet = sheet_of(report)
    page = sheet[sheet.print_area.rpartition("!")[2]]
    numbers = [cell for row in page for cell in row if isinstance(cell.value, int | float)]

    with calc.open(tmp_path / "report.xlsx") as book:
        shown = {cell: book.range(cell.coordinate).String for cell in numbers}

    assert "<0.001" in shown.values()
    assert not [text for text in shown.values() if "#" in text]
    assert not [text for cell, text in shown.items() if cell.value and not re.search("[1-9]", text)]


CELLS = st.one_of(
    st.integers(-2, 6).map(float),
    st.floats(0.1, 100),
    st.sampled_from([None, "a", "b", "<1", "Total", CellError("#N/A"), 1e-30, 1e30]),
)
TWO_VALUES = st.sampled_from([1.0, 2.0])
COLUMNS = st.one_of(
    *(
        st.lists(cells, min_size=12, max_size=12)
        for cells in (CELLS, st.floats(0.1, 100), TWO_VALUES, st.sampled_from("abc"))
    )
)
ANALYSES = [
    *[{}, {"y": "y"}, {"y": "u"}] * 3,
    *({"y": "y", "model": model} for model in [*KINDS, "u * v", "u + cluster(v)", "u^2 + ln(v)"]),
    {"y": "y", "by": "u"},
    {"y": "y", "x": ["u"], "adjust": ["v"]},
    {"y": "u", "x": ["v"], "describe": ["y"]},
    {"y": "y", "x": ["u"], "event": "v=2"},
    {"y": "u", "x": ["v"], "exposure": "y"},
    {"y": "y", "x": ["u"], "subject": "v"},
    {"by": "u", "method": "kendall"},
    {"y": "y", "x": ["u"], "is_agreement": True},
]


@given(
    st.lists(COLUMNS, min_size=1, max_size=3),
    st.lists(st.floats(0.1, 100), min_size=3, max_size=12),
    st.sampled_from(ANALYSES),
    st.sampled_from([1, 1, 1e-200, 1e200]),
)
def test_any_table_gives_a_sound_sheet_or_a_message(columns, y, options, unit):
    body = [list(row) for row in zip((value * unit for value in y), *columns, strict=False)]

    with suppress(UserError):
        report = report_on([["y", *"uvw"[: len(columns)]], *body], **options)

        assert own_faults(xlsx_of(report)) == []
        assert not re.search(r"\b(nan|inf|None)\b|#NUM", texts_of(report))
