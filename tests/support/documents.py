"""A document with every kind of table and chart, and what a sheet or a Word file shows of it."""

import math
import re
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from io import BytesIO

import docx
import numpy as np
from lxml import etree
from openpyxl import load_workbook

from corrreg.document.blocks import Document, Figure, Paragraph, Row, Table
from corrreg.document.charts import (
    Axis,
    ForestPlot,
    GroupPlot,
    GroupSeries,
    Layer,
    Level,
    ScatterPlot,
    StackedBars,
    SurvivalCurve,
    SurvivalPlot,
)
from corrreg.document.entries import Coefficient, Date, Interval, MeanSD, Number, Percent, PValue
from corrreg.document.form import Field
from corrreg.render.xlsx.book import unzipped

_FORMAT_PART = re.compile(
    r'"(?P<literal>[^"]*)"|\\(?P<escaped>.)'
    r"|(?P<grouped>#,##)?0(\.(?P<decimals>0+))?(?P<power>E\+00)?(?P<percent>%?)"
)

ODDS = Interval(0.494, 0.301, 0.8109, 2)
CHOICES = tuple(f"a long choice, with a comma, number {i}" for i in range(20))

OUTCOME = Table(
    "Pancreatitis by treatment",
    ["rx", "Events, n/N (%)", "Crude odds ratio (95% CI)", "Adjusted odds ratio (95% CI)", "p"],
    [
        Row("placebo", [Percent(52, 307, True), "Reference", "Reference"]),
        Row(
            "indomethacin",
            [Percent(1, 16, True), ODDS, Interval(-0.001, -12.5, math.inf, 2), PValue(4e-4)],
        ),
        Row(
            "=1+1",
            [Percent(0, 0, True), Interval(2.675, math.nan, math.nan, 2), ODDS, PValue(0.0504)],
        ),
    ],
    "A note under the table.",
)
COEFFICIENTS = Table(
    "Coefficients",
    ["Term", "Estimate", "SE", "Ratio (95% CI)", "Date"],
    [
        Row("Constant", [Number(-12345.678, 1), Number(0.125, 2), ODDS, Date(45366)]),
        Row("age", [Number(math.nan), Number(0, 3), None, Date(12)]),
    ],
)
CHECKS = Table(
    "Checks",
    ["Check", "Statistic", "p", "What it means"],
    [Row("Equal spread", [Number(4.2, 2), PValue(0.03), "The spread grows with the fit. " * 5])]
    * 2,
)


def baseline(groups):
    def row(label, entry, is_indented=False):
        return Row(label, [*[entry] * groups, Number(3)], is_indented)

    rows = [
        row("Age in years, mean (SD)", MeanSD(45.25, 13.1, 1)),
        row("Triglycerides, median (quartiles)", Interval(128.5, 91, 1204.25, 1)),
        Row("Site of the procedure, as the study's own form names it, n (%)"),
        row("Michigan", Percent(87, 307), True),
        row("Kentucky", Percent(2, 307), True),
    ]
    titles = [f"Treatment {group} (n = 307)" for group in range(groups)]
    return Table(f"Baseline in {groups} groups", ["Characteristic", *titles, "Missing"], rows)


def screening(count):
    rows = [
        Row(
            f"column {i}",
            [Number(800 - i), Interval(i / 7, -i / 3, i, 2), PValue(i / count), "per 10"],
        )
        for i in range(count)
    ]
    return Table(
        "Each column", ["Column", "n", "Estimate (95% CI)", "p", "For"], rows, "Last note."
    )


def matrix(size):
    names = [f"measurement_{i}" for i in range(size)]
    rows = [
        Row(name, [Coefficient(math.sin(i * size + j), 2, (i + j) % 3 == 0) for j in range(i)])
        for i, name in enumerate(names)
    ]
    return Table("Matrix", ["", *names[:-1]], rows, "A star marks p below 0.05.")


def figures():
    random = np.random.default_rng(1)
    x, scores = random.normal(50, 10, 60), random.poisson(1.2, (2, 120)).tolist()
    y, ends = (x / 100 + random.normal(-0.5, 0.1, 60)).tolist(), [25, 75]
    cases = Layer("cases", x.tolist(), y)
    lines = [
        Layer("fit", ends, [-0.25, 0.25], "Fit"),
        Layer("confidence", ends, [-0.2, 0.3], "95% band"),
    ]
    levels = [Level(0, "Bias: 0.00", "fit"), Level(0.27, "+1.96 SD: 0.27", "confidence")]
    means = [Interval(1.2, 1.0, 1.4, 1), Interval(1.1, 0.9, 1.3, 1)]
    curves = [
        SurvivalCurve("placebo", [2, 5, 9], [0.8, 0.6, 0.3], 12, [120, 80, 31, 2], [3, 5, 12]),
        SurvivalCurve("active drug", [4, 8], [0.9, 0.7], 13, [118, 99, 64, 9], [6]),
    ]
    roc = [Layer("fit", [0, 0.1, 0.4, 1], [0, 0.5, 0.9, 1]), Layer("guide", [0, 1], [0, 1])]
    forest = [("rx: indomethacin", ODDS), ("age, per 10 years", Interval(1.4, 0.9, 3.2, 2))]
    tied = ScatterPlot(Axis("first"), Axis("second"), [Layer("cases", *scores)], title="Scores")
    spread = [
        GroupSeries(means, [y[:30], y[30:]], "men"),
        GroupSeries(means, [y[5:], y[:9]], "women"),
    ]
    charts = {
        "scatter": [ScatterPlot(Axis("age"), Axis("change"), [cases, *lines])],
        "groups": [
            GroupPlot(
                "treatment", ["sugar", "licorice"], Axis("pain"), [GroupSeries(means, scores)]
            )
        ],
        "series": [GroupPlot("arm", ["a name of many words " * 3, "b"], Axis("y"), spread)],
        "forest": [ForestPlot(Axis("Odds ratio (95% CI)", "log"), forest, 1)],
        "survival": [
            SurvivalPlot(
                "months", "Survival", [0, 4, 8, 12], curves, "Number at risk", "Log-rank p = 0.03"
            )
        ],
        "bars": [
            StackedBars(
                "Share",
                ["control", "drug"],
                ["worse", "same", "better"],
                [[0.5, 0.48, 0.02], [0.2, 0.3, 0.5]],
            )
        ],
        "roc": [ScatterPlot(Axis("1 − specificity", "share"), Axis("Sensitivity", "share"), roc)],
        "levels": [ScatterPlot(Axis("mean"), Axis("difference"), [cases], levels=levels)],
        "pair": [tied, ScatterPlot(Axis("age", "log"), Axis("change"), [cases], title="Changes")],
    }
    return {name: Figure(drawn, f"The {name} figure.") for name, drawn in charts.items()}


def sample_document(language="en"):
    first, *others = figures().values()
    blocks = [
        Paragraph("Pancreatitis was less common. " * 25),
        Paragraph("A warning of some length. " * 10, "warning"),
        first,
        Paragraph("Tables", "section"),
        *(OUTCOME, baseline(2), baseline(5), COEFFICIENTS, CHECKS),
        Paragraph("=REG_TABLE(A:A, B:B)", "formula"),
        *others,
        Paragraph("Appendix", "appendix"),
        *(screening(90), matrix(4), matrix(16)),
    ]
    form = [[Field("Setup", "title", span=2)], [], [Field("Kind"), Field("=1", "input", CHOICES)]]
    return Document("Title\x07", "Subtitle", blocks, language, form)


def shown(cell):
    """The text that a spreadsheet in English shows for an openpyxl cell of a report."""
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, datetime):
        return value.date().isoformat()
    sections = cell.number_format.split(";")
    pattern = sections[-1] if value < 0 else sections[0]

    def fill(match):
        if match["literal"] is not None or match["escaped"]:
            return match["literal"] or match["escaped"]
        figure = abs(Decimal(f"{value:.15g}")) * (100 if match["percent"] else 1)
        places = len(match["decimals"] or "")
        if match["power"]:
            return f"{float(figure):.{places}E}"
        rounded = figure.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        return format(rounded, ",f" if match["grouped"] else "f") + match["percent"]

    return _FORMAT_PART.sub(fill, pattern)


def sheet_of(xlsx):
    return load_workbook(BytesIO(xlsx)).active


def page_rows(sheet):
    """The cells of each printed row."""
    return sheet[sheet.print_area.rpartition("!")[2].replace("$", "")]


def sheet_lines(xlsx):
    """What each printed row shows, without its spaces."""
    return ["".join("".join(map(shown, row)).split()) for row in page_rows(sheet_of(xlsx))]


def word_rows(content):
    """The texts of each row of each table in a Word file, but for the tables' titles."""
    tables = docx.Document(BytesIO(content)).tables
    return [
        [cell.text for cell in dict.fromkeys(row.cells)]
        for table in tables
        for row in table.rows[1:]
    ]


def plotted(content):
    """For each chart of an xlsx or docx file, the name and the stored values of each series."""

    def values(series, *tags):
        return [float(v.text) for tag in tags for v in series.iterfind(f"{{*}}{tag}//{{*}}v")]

    parts = unzipped(content)
    names = [name for name in parts if re.search(r"charts/chart\d+\.xml$", name)]
    return [
        [
            (one.findtext("{*}tx//{*}v"), values(one, "xVal"), values(one, "yVal", "val"))
            for one in etree.fromstring(parts[name]).iter("{*}ser")
        ]
        for name in sorted(names, key=lambda name: (len(name), name))
    ]
