"""The setup of a report from the first release, whose record holds only the outcome."""

from corrreg.analysis.proposals.candidates import suitable, why_unsuitable
from corrreg.analysis.setup import ColumnSetup, Setup
from corrreg.data.cells.area import Area
from corrreg.data.table.selection import Selection
from corrreg.data.table.table import TableColumn, read_table

_MOST_DESCRIBED = 60


def released_setup(selection: Selection, outcome: str | None, old_sheet: Area | None) -> Setup:
    """The model that the report had: linear, with numbers as numbers, no subject and every row.

    `old_sheet` holds the report's column A, where its variables are named.
    """
    table = read_table(selection)
    texts = {row[0] for row in (old_sheet.rows if old_sheet else ()) if isinstance(row[0], str)}
    shown = texts | {text.partition(": ")[0] for text in texts}

    def had(column: TableColumn, names: set[str]) -> bool:
        # Any second row of headings used to join the name, in brackets.
        second = table.grid.texts(table.first_row).get(column.index)
        return column.name in names or f"{column.name} ({second})" in names

    y = None
    if outcome is not None:
        y = next((c for c in table.columns if had(c, {outcome})), None) or table.find(outcome)
    others = [column for column in table.columns if column is not y and column.filled.any()]
    objections = {c: why_unsuitable(table, c, y, takes_groups=y is not None) for c in others}
    # A column that named the rows headed a list in the old report, but never began a row of it.
    listed = [column for column in others if had(column, shown)]
    used = listed if listed and (y or len(listed) < _MOST_DESCRIBED) else suitable(objections, 1)
    columns = [ColumnSetup(y.name, "outcome", missing=())] if y else []
    for column in used:
        entries = ColumnSetup(column.name, "predictor" if y else "screened", "number", missing=())
        if column.levels:
            entries.type, entries.level = "category", column.levels[0]
        columns.append(entries)
    return Setup(columns=columns, kind="linear", is_settled=True)
