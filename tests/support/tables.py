"""Small tables, and the plan that a report would follow on them."""

from corrreg.analysis.settling import settle
from corrreg.analysis.setup import setup_for
from corrreg.data.cells.area import Area
from corrreg.data.frame import model_cases
from corrreg.data.table.facts import Facts
from corrreg.data.table.selection import Selection
from corrreg.report.data_notes import data_warnings
from tests.support.data import textbook_rows

HEAD, *BODY = textbook_rows("anxiety")
NAMED = [["name", *HEAD], *([f"Sample {i}", *row] for i, row in enumerate(BODY))]
SLOPE = 94878 / 101824  # As worked by hand in the textbook.


def selected(rows, chosen=None, top=1, left=1, **facts):
    return Selection((Area(rows, top=top, left=left),), "Data", Facts(**facts), chosen)


def rows_of(**columns):
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def with_column(heading, values, rows=(HEAD, *BODY)):
    return [[*row, value] for row, value in zip(rows, [heading, *values], strict=True)]


def plan_on(cells, y=None, **options):
    return settle(
        cells if isinstance(cells, Selection) else selected(cells), setup_for(y, **options)
    )


def fit_of(plan):
    return model_cases(plan.model, plan.outcome, plan.x, strict=False).fit()


def roles_in(plan):
    return {column.name: column.role for column in plan.choices.values()}


def warnings_on(plan):
    used = plan.table.is_case
    return data_warnings(plan, used)
