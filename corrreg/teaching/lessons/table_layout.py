"""Tables of working as the textbooks print them: names and symbols on top, and Σ underneath."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from openpyxl.utils import get_column_letter

from corrreg.i18n import N_, _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.panel import PHONE_WIDTH, Place
from corrreg.render.xlsx.sheet import Formula, Styled, Value
from corrreg.teaching.lessons import conditional_formats as formats
from corrreg.teaching.lessons.lesson_panel import VERDICT, LessonPanel
from corrreg.teaching.lessons.sentences import choose
from corrreg.teaching.lessons.steps import Step, WorkingColumn, guarded, in_row, link

FIGURE = theme.TABLE_CELL.but(align="right", wrap=False)
ROW_LABEL = FIGURE.but(colour=theme.GREY, align="left")
TOTAL = theme.TOTAL.but(align="right", wrap=False)
SYMBOL_HEAD = theme.TABLE_HEAD.one_line()
NAME_HEAD = theme.TABLE_HEAD.but(size=9, bold=False, rule=None, vertical="bottom")
SMALL_HEAD = theme.TABLE_HEAD.but(size=9)
NO_TOTAL = "×"
VARIABLE_NAMES = {v: Formula(f'{{name_{v}}}&""', "A name of usual length") for v in "xy"}
PARTLY_PRINTED = N_("Only the top of the table prints. For all of it, clear the print area.")
_ROOM_FOR_LABEL = 14  # in a narrower column, a total stands without its "Σy ="


def even_widths(columns: int, width: float = PHONE_WIDTH, labels: float = 4) -> list[float]:
    """Widths for a column of row labels, followed by equal columns of numbers."""
    return [labels, *[math.floor(10 * (width - labels) / columns) / 10] * columns]


def write_headings(
    panel: LessonPanel,
    columns: Sequence[WorkingColumn],
    names: Mapping[str, Formula | str],
    rows: int = 0,
) -> None:
    """Write the columns' names, and their symbols below. `names` has those of x and y."""
    named = [names.get(one.key) or (_(one.name) if one.name else None) for one in columns]
    panel.line([None, *named], NAME_HEAD, rows=rows)
    panel.line([None, *(column.symbol for column in columns)], SYMBOL_HEAD)


def write_rows(
    panel: LessonPanel, keys: Sequence[str], rows: Sequence[Sequence[Value | Styled]]
) -> None:
    """Write rows, and mark their columns. Rows are numbered, or lettered if they hold ranks."""
    is_ranked = any(key.endswith("rank_x") for key in keys)
    for column, key in enumerate(keys, panel.column + 1):
        panel.book.mark(key, Place(panel.sheet, panel.row, column, len(rows)))
    for number, entries in enumerate(rows, 1):
        label = get_column_letter(number) if is_ranked else number
        panel.line([Styled(label, ROW_LABEL), *entries], FIGURE)


def write_table(
    panel: LessonPanel,
    title: str,
    columns: Sequence[WorkingColumn],
    totals: Collection[str],
    guard: str = "",
) -> None:
    """Write a row for each complete row of a template's data, and the Σ row under the last one.

    Each column is marked with its key, and its row labels as `<key>_labels`. In a formula,
    `{label}` is the row's label. The table stays empty while the condition `guard` fails.
    """
    book = panel.book
    panel.heading(title)
    totals_row = panel.row  # repeats the Σ row when that falls beyond the printed page
    panel.gap()
    write_headings(panel, columns, VARIABLE_NAMES, rows=2)
    rows = book.place("row_labels").rows
    keys = ("label", *(column.key for column in columns))
    places = {
        key: Place(panel.sheet, panel.row, column, rows)
        for column, key in enumerate(keys, panel.column)
    }
    is_labelled = min(panel.widths[1:]) >= _ROOM_FOR_LABEL
    label_style, style = ROW_LABEL.but(rule=None), FIGURE.but(rule=None, shrink=is_labelled)
    with partly_printed(panel, "row_labels") as is_cut_off:
        for row in range(1, rows + 1):
            label = _row_formula(guarded(guard, "INDEX(row_labels,{row})"), places, row)
            cells = (_row_formula(_entry(column, totals, row), places, row) for column in columns)
            panel.line([Styled(label, label_style), *cells], style, rows=1)
    first = "$" + places["label"].address("1")
    is_total, is_used = f'{first}="Σ"', f'{first}<>""'
    symbols = {column.key: column.symbol for column in columns}
    for key, place in places.items():
        book.mark(key, place)
        book.mark(f"{key}_labels", places["label"])
        if key in (*totals, "label"):
            total = f'INDEX({place.address()},MATCH("Σ",{places["label"].address()},0))'
            repeated = Formula(f'IFERROR({guarded(is_cut_off, total)},"")')
            look = (label_style if key == "label" else style).but(bold=True)
            panel.sheet.put(totals_row, place.column, repeated, look)
            formats.format_decimals(
                Place(panel.sheet, totals_row, place.column), book.zero_tolerance
            )
        if key in totals and is_labelled:
            symbol = symbols[key]
            formats.label_total(place, is_total, f"Σ({symbol})" if "·" in symbol else f"Σ{symbol}")
        for when, lines in ((is_total, formats.TOTAL), (is_used, formats.RULED)):
            if key not in ("label", "x", "y"):
                formats.format_decimals(place, book.zero_tolerance, when, **lines)
            formats.format_if(place, when, **lines)


def excluding_total_row(step: Step) -> Step:
    """The step with its column sum changed to skip the Σ row. Any other step is unchanged."""
    if key := step.summed:
        return replace(step, formula=f'SUMIF({{{key}_labels:all}},"<>Σ",{{{key}:all}})')
    return step


@contextmanager
def partly_printed(panel: LessonPanel, key: str) -> Iterator[str]:
    """Print one page of the rows written inside the block, since the rest are mostly empty.

    A note appears over the panel when the column `key` has entries past that page. The block
    gets that condition, as a placeholder.
    """
    book = panel.book
    printed, fitting = panel.sheet.row, panel.rows_on_page - panel.row + 1
    rest = replace(column := book.place(key), row=column.row + fitting, rows=column.rows - fitting)
    book.mark(unprinted := f"{key}_after_{fitting}", rest)
    is_longer = book.helper_cell(f'SUMPRODUCT(--({{{unprinted}:all}}<>""))>0')
    yield is_longer
    panel.sheet.row = max(printed, panel.rows_on_page + 1)
    last = len(panel.sheet.widths)
    panel.sheet.put(
        1, last, choose((is_longer, _(PARTLY_PRINTED))), VERDICT.but(align="right", wrap=False)
    )


def _entry(column: WorkingColumn, totals: Collection[str], row: int) -> str:
    above = f"SUM({{{column.key}:0}}:{{{column.key}:{row - 1}}})"
    total = above if column.key in totals else f'"{NO_TOTAL}"'
    return f'IF({{label}}="Σ",{total},IF({{label}}="","",{column.formula}))'


def _row_formula(formula: str, places: Mapping[str, Place], row: int) -> Formula:
    """A column's formula for one row. Keys refer to this table's columns before any other's."""

    def cell(key: str, part: str) -> str:
        return places[key].address(part) if key in places else f"{{{key}:{part}}}"

    return Formula(link(in_row(formula, row), cell))
