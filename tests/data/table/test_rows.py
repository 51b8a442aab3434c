import pytest

from corrreg.data.files import UNCALCULATED
from corrreg.data.table.facts import Block
from corrreg.data.table.layout import RowChoices
from corrreg.data.table.table import read_table
from corrreg.errors import UserError
from tests.support.tables import (
    BODY,
    HEAD,
    NAMED,
    SLOPE,
    fit_of,
    plan_on,
    rows_of,
    selected,
    warnings_on,
    with_column,
)

BLANK = [None, None]
MEAN, SD = ["Mean", 67.6, 50.7], ["SD", 33.6, 32.5]

UNTIDY = {
    "a title": [["Exams", None], BLANK, HEAD, *BODY],
    "a title with a date": [["Exported", "2024-01-05"], BLANK, HEAD, *BODY],
    "a title with a year": [[2024.0, None], HEAD, *BODY],
    "a label and its value": [["Course:", "Statistics"], HEAD, *BODY],
    "units": [HEAD, ["min", "points"], *BODY],
    "empty rows": [HEAD, BLANK, *BODY[:4], BLANK, *BODY[4:], BLANK],
    "headings again": [HEAD, *BODY[:4], HEAD, *BODY[4:]],
    "the headings again in capitals": [HEAD, *BODY[:4], [*map(str.upper, HEAD)], *BODY[4:]],
    "a bare sum": [HEAD, *BODY, [676.0, 507.0]],
    "a sum after a gap": [HEAD, *BODY, BLANK, ["676", "507"]],
    "a total among the numbers": [HEAD, *BODY, ["Total", 507.0]],
    "a total": [*NAMED, ["TOTAL:", 676.0, 507.0]],
    "a stale total": [*NAMED, ["Razem", 600.0, 500.0]],
    "a stale total with its count": [*NAMED, ["Total (n=10)", 600.0, 500.0]],
    "a stale sigma": [*NAMED, ["Σ", 600.0, 500.0]],
    "a stale total above a mean": [*NAMED, ["Total", 600.0, 500.0], MEAN],
    "an uncalculated total": [*NAMED, ["Общо", UNCALCULATED, UNCALCULATED]],
    "a count at the foot": [*NAMED, ["Total patients:", 10.0, None]],
    "an accent saved apart": [*NAMED, ["S\u0301rednia", *MEAN[1:]]],
    "mean and SD": [*NAMED, MEAN, SD],
    "words above a mean": [*NAMED, ["Total of ten", None, None], MEAN],
    "a note above a mean": [*NAMED, ["* by self-report", None, None], MEAN],
    "a mean for each group": [
        *NAMED[:3],
        ["Mean", 67.5, 52.5],
        ["SD", 31.8, 44.5],
        *NAMED[3:],
        ["Mean", 67.6, 50.3],
        ["SD", 36.2, 32.7],
    ],
    "subtotals": [
        *NAMED[:3],
        ["First total", 135.0, 105.0],
        *NAMED[3:],
        ["Second total", 541.0, 402.0],
        ["Grand Total", 676.0, 507.0],
    ],
    "a total on top": [NAMED[0], ["Total", 676.0, 507.0], *NAMED[1:]],
    "the same subtotal twice": [
        *NAMED[:3],
        ["Sum", 135.0, 105.0],
        *NAMED[3:],
        ["Sum", 541.0, 402.0],
    ],
    "many statistics": [
        *NAMED,
        ["n", 10.0, 10.0],
        MEAN,
        SD,
        ["SEM", 10.6, 10.3],
        ["CV %", 49.8, 64.1],
        ["Median", 69.5, 51.0],
        ["Min", 15.0, 4.0],
        ["Max", 120.0, 95.0],
    ],
    "a mean and SD under symbols": [*NAMED, ["x̄", 67.6, 50.7], ["s", 33.6, 32.5]],
    "a mean for one group": [*NAMED[:3], ["Mean", 67.5, 52.5], *NAMED[3:]],
    "numbered columns": [NAMED[0], [1.0, 2.0, 3.0], *NAMED[1:]],
    "a subheading": [HEAD, *BODY[:4], ["Women", None], *BODY[4:]],
    "a first subheading": [HEAD, BLANK, ["Men", None], *BODY],
    "rows numbered in advance": [
        ["No", *HEAD],
        *([i, *row] for i, row in enumerate([*BODY, *[BLANK] * 20], 1)),
    ],
    "sums with no label beside row numbers": [
        ["No", *HEAD],
        *([i, *row] for i, row in enumerate(BODY, 1)),
        [None, 676.0, 507.0],
    ],
    "a footnote": [HEAD, *BODY, ["Source: the textbook", None]],
}


@pytest.mark.parametrize("rows", UNTIDY.values(), ids=UNTIDY)
def test_untidy_tables_give_the_clean_result(rows):
    plan = plan_on(rows, "anxiety")

    assert fit_of(plan).estimates[1:].tolist() == pytest.approx([SLOPE])
    assert plan.table.is_case.sum() == 10
    assert not warnings_on(plan)


DOUBTFUL = {
    "a name like a statistic": ([*NAMED, ["Max", 55.0, 40.0]], "Row 12"),
    "an operation": ([*NAMED, ["Total hip replacement", 55.0, 40.0]], "Row 12"),
    "a stale mean": ([*NAMED, ["Средно", 55.0, 40.0]], "Row 12"),
    "a stale total midway": ([*NAMED[:4], ["Total", 55.0, 40.0], *NAMED[4:]], "Row 5"),
    "a bare mean and SD": ([HEAD, *BODY, BLANK, MEAN[1:], SD[1:]], "Rows 13 and 14"),
    "the sum of six": ([HEAD, *BODY[:6], [437.0, 330.0]], "Row 8"),
    "a sum in one column of two": ([HEAD, *BODY, [None, 507.0]], "Row 12"),
    "answers of 1, 2, 3": (
        [["a", "b", "anxiety"], [1, 2, 3], *([*r, r[0] % 7] for r in BODY)],
        "Row 2",
    ),
}


@pytest.mark.parametrize(("rows", "named"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_doubtful_row_stays_with_a_warning(rows, named):
    plan = plan_on(rows, "anxiety")

    assert not plan.table.layout.left_out
    assert warnings_on(plan)[0].startswith(f"{named} count")
    assert "Rows to leave out" in warnings_on(plan)[0]


def test_any_row_can_be_kept_or_dropped_and_then_draws_no_warning():
    rows = [*NAMED, ["Max", 55.0, 40.0], ["Total", 731.0, 547.0]]

    kept = plan_on(rows, "anxiety", rows=RowChoices(keep=(12, 13)))
    dropped = plan_on(rows, "anxiety", rows=RowChoices(drop=(12,)))

    assert fit_of(kept).n == 12
    assert list(dropped.table.layout.left_out) == [12, 13]
    assert fit_of(dropped).estimates[1] == pytest.approx(SLOPE)
    assert "Row" not in str(warnings_on(kept) + warnings_on(dropped))


def test_dropping_a_case_does_not_turn_the_summaries_into_cases():
    plan = plan_on([*NAMED, MEAN, SD], "anxiety", rows=RowChoices(drop=(3,)))

    assert list(plan.table.layout.left_out) == [3, 12, 13]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (RowChoices(keep=(40,)), "Row 40 .* from 2 to 11"),
        (RowChoices(drop=(1,)), "Row 1 .* from 2 to 11"),
        (RowChoices(heading_row=-1), "Row -1"),
        (RowChoices(keep=(3,), drop=(3,)), "both kept and left out"),
    ],
)
def test_a_row_that_cannot_be_chosen_is_refused(choices, message):
    with pytest.raises(UserError, match=message):
        read_table(selected(NAMED), choices)


@pytest.mark.parametrize("word", ["average", "средно", "średnia", "SD"])
@pytest.mark.parametrize("row", [3, 9])
def test_a_case_whose_level_sounds_like_a_summary_stays(word, row):
    levels = [word if i == row else ("high", "low")[i % 2] for i in range(10)]
    rows = [[level, *cells] for level, cells in zip(["level", *levels], [HEAD, *BODY], strict=True)]

    assert not read_table(selected(rows)).layout.left_out


def test_a_recurring_level_called_total_draws_no_warning():
    rows = [[*r, w] for r, w in zip(NAMED, ["resection", *["partial", "total"] * 5], strict=True)]
    plan = plan_on(rows, "anxiety")

    assert (fit_of(plan).n, warnings_on(plan)) == (10, [])


def test_a_mean_under_a_level_of_the_same_word_is_known_by_its_figures():
    levels = ["schooling", *["Висше", "Средно"] * 5, "Средно"]
    rows = [[level, *row] for level, row in zip(levels, [HEAD, *BODY, MEAN[1:]], strict=True)]

    assert list(read_table(selected(rows)).layout.left_out) == [12]


def test_a_total_is_no_level_of_its_column():
    rows = [
        [g, *r] for g, r in zip(["sex", *"FM" * 5, "Total"], [HEAD, *BODY, [676, 507]], strict=True)
    ]

    assert read_table(selected(rows)).columns[0].levels == ("F", "M")


def test_a_summary_beside_the_table_costs_no_case():
    beside = [["statistic", "value"], ["Mean", 50.7], ["SD", 32.5], *[BLANK] * 8]
    rows = [[*row, *more] for row, more in zip([HEAD, *BODY], beside, strict=True)]

    assert fit_of(plan_on(rows, "anxiety")).n == 10


def test_a_case_added_under_the_total_stays_with_a_warning():
    plan = plan_on([*NAMED[:-1], ["Total", 661.0, 503.0], NAMED[-1]], "anxiety")

    assert fit_of(plan).estimates[1] == pytest.approx(SLOPE)
    assert "Row 12 counts as a case" in warnings_on(plan)[0]


def test_another_table_below_is_left_out_with_a_warning():
    rows = [HEAD, *BODY, BLANK, ["By sex", None], ["n", "share"], [4.0, 0.4], [6.0, 0.6]]
    plan = plan_on(rows, "anxiety")

    assert list(plan.table.layout.left_out) == [13, 14, 15, 16]
    assert "another table" in warnings_on(plan)[0]
    assert "Rows to keep" in warnings_on(plan)[0]


def test_cells_merged_downwards_fill_their_rows_and_leave_the_input_alone():
    rows = [["dose", "y"], [5.0, 1.0], [None, 2.0], [10.0, 3.0], [None, 4.0], [None, 5.0]]
    merged = [Block(4, 2, 5, 2), Block(6, 2, 7, 2), Block(1, 9, 30, 9)]

    dose = read_table(selected(rows, top=3, left=2, merged=merged)).columns[0]

    assert str(dose.values.tolist()) == "[5.0, 5.0, 10.0, 10.0, nan]"
    assert rows[2] == [None, 2.0]


def test_filtered_rows_go_only_when_asked_and_hidden_ones_never():
    selection = selected([*NAMED, MEAN], hidden_rows={2, 3, 4, 9}, filtered_rows={2, 3, 4})

    visible = read_table(selection, RowChoices(is_visible_only=True, keep=(3,)))

    assert read_table(selection).is_case.sum() == 10
    assert (visible.is_case.sum(), len(visible.layout.filtered), list(visible.layout.left_out)) == (
        8,
        2,
        [12],
    )


def test_ticks_are_no_symbols_for_a_mean():
    assert not read_table(selected(with_column("ill", ["x", None] * 5))).layout.left_out


def test_the_sums_of_seven_rows_are_no_case():
    assert list(read_table(selected([HEAD, *BODY[:7], [507.0, 389.0]])).layout.left_out) == [9]


@pytest.mark.parametrize("scale", [1, 111])
def test_a_lone_level_among_the_cases_stays_with_a_warning_whatever_its_figures(scale):
    ratings = ["low", "high", "average", "low", "high"]
    x, y = ([scale * value for value in values] for values in ([1, 5, 3, 2, 4], [2, 9, 5, 3, 6]))
    plan = plan_on(rows_of(rating=ratings, x=x, y=y), "y")

    assert not plan.table.layout.left_out
    assert warnings_on(plan)[0].startswith("Row 4")


@pytest.mark.parametrize(
    ("row", "cases"),
    [(["age", "height"], 10), (["study_minutes", "mood"], 10), (["refused", "unknown"], 12)],
)
def test_new_headings_directly_below_begin_another_table(row, cases):
    table = read_table(selected([HEAD, *BODY, row, [58.0, 171.0], [70.0, 165.0]]))

    assert table.columns[0].filled.sum() == cases
