"""A layout for some cells: what the user has chosen, and a proposal for all the rest."""

from collections.abc import Iterable

from corrreg.data.table.grid import Grid
from corrreg.data.table.headings import column_titles, propose_headings
from corrreg.data.table.layout import Layout, NoSuchRow, NotFound, Reason, RowChoices
from corrreg.data.table.non_data_rows import DOUBTFUL, find_non_data_rows
from corrreg.i18n import N_

DROPPED = Reason(N_("Chosen to be left out."))


def propose_layout(grid: Grid, choices: RowChoices, wanted: str) -> Layout:
    """Which rows are headings, and which of the others are cases."""
    if len(grid.rows) < 3 or len(grid.raw_columns) < 2:
        raise no_table()
    _require_rows("heading_row", filter(None, [choices.heading_row]), grid.rows[:-1])
    headings = propose_headings(grid, choices.heading_row, wanted)
    rows = range((headings.unit_row or headings.row or grid.rows.start - 1) + 1, grid.rows.stop)
    _require_rows("keep", choices.keep, rows)
    _require_rows("drop", choices.drop, rows)
    if both := set(choices.keep) & set(choices.drop):
        raise NoSuchRow("Row {row} cannot be both kept and left out.", row=min(both), entry="drop")

    titles = {i: found[0] for i, found in column_titles(grid, headings).items()}
    found = {rows[p]: why for p, why in find_non_data_rows(grid.columns(rows), titles).items()}
    found |= dict.fromkeys(choices.drop, DROPPED)
    found = {row: found[row] for row in sorted(found.keys() - set(choices.keep))}
    left_out = {row: why for row, why in found.items() if why not in DOUBTFUL}
    hidden = grid.selection.facts.filtered_rows if choices.is_visible_only else ()
    filtered = {row for row in hidden if row in rows} - {*choices.keep, *left_out}
    doubtful = {row: why for row, why in found.items() if why in DOUBTFUL and row not in filtered}
    return Layout(headings, rows, left_out, doubtful, frozenset(filtered))


def no_table() -> NotFound:
    return NotFound(
        "There is no table of numbers here. Select at least two columns, with their headings "
        "and at least three rows of data."
    )


def _require_rows(entry: str, chosen: Iterable[int], rows: range) -> None:
    for row in chosen:
        if row not in rows:
            raise NoSuchRow(
                "Row {row} cannot be chosen here. Give a row of the sheet from {first} to {last}.",
                row=row,
                first=rows.start,
                last=rows.stop - 1,
                entry=entry,
            )
