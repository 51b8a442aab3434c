"""What every kind of report says of its data, and what it must never hold."""

import re
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pytest
from openpyxl import load_workbook

from corrreg.data.table.facts import Facts
from corrreg.data.table.layout import RowChoices
from corrreg.render.docx import render_docx
from tests.report.studies import trial
from tests.support.data import textbook_rows
from tests.support.reports import Composed, report_on, rows_of, selection_of, warnings_in, xlsx_of


def test_rows_are_named_as_on_the_sheet():
    selection = selection_of(textbook_rows("dose"), top=11)

    assert "rests on row 13," in Composed(selection, "time_s").findings[0]


@pytest.mark.parametrize(
    ("number", "warning"), [(1, None), (2, "curve"), (3, "is an outlier"), (4, "leverage 1.00")]
)
@pytest.mark.parametrize("has_outcome", [True, False])
def test_anscombes_four_are_told_apart(number, warning, has_outcome):
    rows = [row[2 * number - 2 : 2 * number] for row in textbook_rows("anscombe")]

    report = Composed(rows, f"y{number}" if has_outcome else None)

    assert warning in " ".join(report.warnings) if warning else not report.warnings


def test_every_row_is_accounted_for_by_group_in_the_findings_and_the_paragraph():
    frame = trial()[["arm", "sbp"]]
    frame = frame[frame.arm != "low"]  # Placebo is in the sheet's even rows.
    frame.iloc[[10, 11, 13], 1], frame.iloc[20, 0] = np.nan, None
    hidden = set(range(40, 44))
    selection = replace(
        selection_of(rows_of(frame)), facts=Facts(hidden_rows=hidden, filtered_rows=hidden)
    )

    report = Composed(selection, "sbp", rows=RowChoices(drop=(2, 4), is_visible_only=True))

    account = (
        "Of 60 rows, 50 were analysed (24 with placebo and 26 with high), 4 had a missing value "
        "(1 with placebo, 2 with high and 1 in no group), 4 were filtered out (2 with placebo and "
        "2 with high) and 2 were excluded by the analyst (2 with placebo)."
    )
    assert account in report.findings[0]
    assert report.paragraph("Results").startswith(account)
    assert report.entries("Missing values", "sbp") == [3, "12, 13, 15"]
    assert "complete-case" in report.paragraph("Methods")


def test_values_below_a_limit_are_a_warning_that_stays_out_of_the_paragraph():
    rows = textbook_rows("anxiety")
    rows[4][0] = "<0.5"

    report = Composed(rows, "anxiety")

    (warning,) = report.warnings
    assert "Row 5 of study_minutes holds '<0.5'" in warning
    assert "9 were analysed and 1 had a missing value" in report.paragraph("Results")
    assert "<0.5" not in report.paragraph("Results")
    assert report.rows("unreadable value")[0][0] == "5"
    assert report.report.paper.blocks[-1].text == warning


def test_losing_many_rows_to_gaps_is_a_warning():
    report = Composed([*textbook_rows("anxiety"), *[[50.0, None]] * 4], "anxiety")

    assert "most often in anxiety." in report.warnings[0]


def test_a_matrix_does_not_claim_to_have_left_out_a_row_that_it_used():
    rows = [row[1:] for row in textbook_rows("storks")]
    rows[3][0] = "<5"

    report = Composed(rows)

    assert "1 row has a value that cannot be read" in " ".join(report.warnings)
    assert "All 17 rows were analysed." in report.findings[0]


def test_at_most_three_warnings_follow_the_findings_and_the_rest_go_under_checks():
    frame = trial()[["arm", "age", "sbp"]].astype(object)
    frame.iloc[:25, 2], frame.iloc[30, 1], frame.iloc[31, 2] = None, "<18", 400.0
    frame.iloc[40:43, 1], frame.iloc[50, 0] = 999.0, "other"

    report = Composed(rows_of(frame), "sbp", x=["arm"], adjust=["age"])

    texts = [getattr(block, "text", None) for block in report.blocks]
    assert warnings_in(report) == report.warnings[:3]
    assert texts.index(report.warnings[3]) > texts.index("Checks")


@pytest.mark.parametrize("language", ["en", "bg", "pl"])
@pytest.mark.parametrize("y", ["sbp", "died"])
@pytest.mark.parametrize("x", ["arm", "age", "stage", "smokes"])
def test_the_findings_on_one_predictor_take_at_most_100_words(x, y, language):
    frame = trial().assign(weight=lambda f: 70 + 9 * np.sin(f.index))
    frame.iloc[:4, 4:] = np.nan

    report = Composed(rows_of(frame), y, language, x=[x], adjust=["weight"])

    assert len(re.findall(r"\S*\w\S*", report.findings[0])) <= 100
    assert "--" not in str(report.blocks)


@pytest.mark.parametrize("options", [{"y": "sbp", "x": ["arm"]}, {"x": ["sbp", "age"]}])
def test_no_value_from_an_unused_column_is_in_either_file(options):
    frame = trial().assign(name=[f"Zyx{i}" for i in range(90)], ward=["Qwv1", "Qwv2"] * 45)
    frame.iloc[7, 4] = 400  # A row that stands out, and so is named.
    report = Composed(rows_of(frame), rows=RowChoices(drop=(5,)), **options).report

    for content in xlsx_of(report), render_docx(report.paper):
        with ZipFile(BytesIO(content)) as parts:
            assert not any(re.search(b"Zyx|Qwv", parts.read(name)) for name in parts.namelist())


@pytest.mark.parametrize(("n", "runs"), [(20, 60), (20_000, 6)])
@pytest.mark.parametrize(("predictors", "y"), [(1, "y"), (3, "y"), (1, None), (3, None)])
@pytest.mark.slow
def test_sound_data_seldom_warn(n, runs, predictors, y):
    random, names = np.random.default_rng(n), [*"abc"[:predictors]]
    warned = 0
    for _ in range(runs):
        x = random.normal(size=(n, predictors))
        data = np.column_stack([x.sum(axis=1) + random.normal(size=n), x])
        report = Composed([["y", *names], *data.tolist()], y, x=names if y else ())
        warned += bool(report.warnings)

    assert warned <= max(2, 0.12 * runs)


def test_dates_before_1900_are_written_as_dates():
    rows = [["date", "deaths"], *([f"1854-09-{day:02}", day * day % 17] for day in range(1, 16))]

    sheet = load_workbook(BytesIO(xlsx_of(report_on(rows, "deaths", x=["date"])))).active

    assert "1854-09-08" in {cell for row in sheet.values for cell in row}  # The median.
