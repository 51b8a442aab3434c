"""Real reports, drawn both as a sheet and as a Word document."""

from pathlib import Path

import pytest

from corrreg.analysis.settling import plan_for_file
from corrreg.analysis.setup import setup_for
from corrreg.render.docx import render_docx
from corrreg.render.xlsx.report_sheet import render_sheet
from corrreg.report import make_report
from tests.support.data import SHARED
from tests.support.documents import plotted, sheet_lines, word_rows
from tests.support.ooxml import assert_valid

TRIAL = Path(__file__).parents[2] / "docs" / "recipes" / "trial.csv"
STUDIES = SHARED / "reference" / "studies"
QUESTIONS = [
    (TRIAL, {"x": ["age", "weight", "pressure", "reported"]}),
    (TRIAL, {"x": ["weight", "reported"], "is_agreement": True}),
    (TRIAL, {"y": "admitted", "x": ["arm"], "adjust": ["age"], "describe": ["sex"]}),
    ("licorice_gargle.csv", {"y": "pacu30min_throatPain"}),
    ("licorice_gargle.csv", {"y": "pacu30min_throatPain", "x": ["treat"]}),
    ("indo_rct.csv", {"y": "outcome"}),
    ("indo_rct.csv", {"y": "outcome", "x": ["rx"]}),
    ("indo_rct.csv", {"y": "outcome", "x": ["rx"], "adjust": ["site", "risk"]}),
    ("strep_tb.csv", {"y": "radiologic_6m", "x": ["arm"]}),
    ("strep_tb.csv", {"y": "rad_num", "x": ["arm"], "adjust": ["radiologic_6m"]}),
    ("blood_storage.csv", {"y": "TimeToRecurrence", "x": ["PreopPSA"], "adjust": ["Age"]}),
    ("polyps.csv", {"y": "number12m", "x": ["treatment"], "adjust": ["age"], "model": "poisson"}),
    ("epil.csv", {"y": "y", "x": ["trt"], "adjust": ["lbase"], "model": "poisson"}),
    ("pima.csv", {"y": "type", "x": ["glu"]}),
]


@pytest.fixture(scope="module", params=QUESTIONS, ids=lambda asked: Path(asked[0]).stem)
def files(request):
    name, options = request.param
    if not (STUDIES / name).exists():
        pytest.skip(f"the study ../shared/reference/studies/{name} is not here")
    report = make_report(plan_for_file(STUDIES / name, None, setup_for(**options)))
    return render_sheet(report.sheet, "Report"), render_docx(report.paper)


def test_both_files_are_valid(files):
    for file in files:
        assert_valid(file)


def test_each_row_of_the_papers_tables_is_a_row_of_the_sheet(files):
    xlsx, docx = files
    rows = ["".join("".join(row).split()) for row in word_rows(docx)]

    assert rows and set(rows) <= set(sheet_lines(xlsx))


def test_each_of_the_papers_charts_plots_the_sheets_values(files):
    def values(chart):
        # Labels and the table under a survival curve are placed to suit the chart's size.
        return [(x, y) for _name, x, y in chart if min(y) >= 0 or len(y) > 1]

    on_sheet, on_paper = (list(map(values, plotted(file))) for file in files)

    assert on_paper and all(chart in on_sheet for chart in on_paper)
