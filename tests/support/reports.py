"""Making a report from rows of cells, and reading it back as values or as a sheet."""

from io import BytesIO

from openpyxl import load_workbook

from corrreg.analysis.settling import settle
from corrreg.analysis.setup import setup_for
from corrreg.data.cells.area import Area
from corrreg.data.table.selection import Selection
from corrreg.document.blocks import Figure, Paragraph, Table
from corrreg.document.entries import Number, PValue
from corrreg.render.xlsx.report_sheet import render_sheet
from corrreg.report import make_report


class Composed:
    """A report before it is drawn, which is quicker to make and to search."""

    def __init__(self, rows, /, y=None, language="en", **options):
        self.report = report_on(rows, y, language, **options)
        self.findings, self.document = self.report.findings, self.report.sheet
        self.blocks = self.document.blocks
        self.text = " ".join(self.findings)

    @property
    def warnings(self):
        return [b.text for b in self.blocks if isinstance(b, Paragraph) and b.kind == "warning"]

    def table(self, caption):
        return next(b for b in self.blocks if isinstance(b, Table) and caption in b.caption)

    def rows(self, caption):
        """Each row of the table whose caption holds that text: its label, and its bare values."""
        return [
            [row.label, *(value for entry in row.entries for value in values_of(entry))]
            for row in self.table(caption).rows
        ]

    def entries(self, caption, label):
        return next(row[1:] for row in self.rows(caption) if row[0] == label)

    def paragraph(self, title):
        return self.blocks[self.blocks.index(Paragraph(title, "subsection")) + 1].text

    @property
    def plots(self):
        return [chart for b in self.blocks if isinstance(b, Figure) for chart in b.charts]

    @property
    def formula(self):
        return next(b.text for b in self.blocks if getattr(b, "kind", "") == "formula")


def values_of(entry):
    """An entry's figures without its decimals, or its text."""
    if entry is None or isinstance(entry, str):
        return [entry] if entry else []
    if isinstance(entry, Number | PValue):
        return [entry[0]]
    return [value for name, value in entry._asdict().items() if name not in _FORMATS]


_FORMATS = ("decimals", "shows_total", "is_clear")


def selection_of(rows, **placement):
    return Selection((Area(rows, **placement),), "Data")


def plan_on(rows, /, y=None, **options):
    selection = rows if isinstance(rows, Selection) else selection_of(rows)
    return settle(selection, setup_for(y, **options))


def report_on(rows, /, y=None, language="en", **options):
    return make_report(plan_on(rows, y, **options), language)


def rows_of(frame):
    return [list(frame), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]


def warnings_in(report):
    return [finding for finding in report.findings if finding.startswith("Warning")]


def xlsx_of(report):
    return render_sheet(report.sheet, "Report")


def sheet_of(report):
    return load_workbook(BytesIO(xlsx_of(report))).active
