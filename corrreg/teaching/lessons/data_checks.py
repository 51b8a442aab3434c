"""Checks on the data that the reader types or pastes into a template.

Rows are fetched with INDEX, so cutting, moving or deleting cells cannot break a reference.
"""

from openpyxl.utils import get_column_letter

from corrreg.i18n import _
from corrreg.render.xlsx.panel import Place
from corrreg.render.xlsx.sheet import Formula
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.samples import PairedData
from corrreg.teaching.lessons.sentences import choose, joined, say

ROWS = 200
_FEWEST_ROWS = 3
_ROWS_FOR_CERTAIN_TOTAL = 7  # with fewer rows, the last may equal their sums by chance
_ROUNDING = "1E-12"  # a relative difference below this is floating-point error
# When Σx² is this many times Σ(x − x̄)², the raw-sum formulas keep only six or seven digits.
_MOST_CANCELLATION = "1E+9"
_BLANKS = "||NA|N/A|NAN|NULL|-|.|"
_BLANK, _NUMBER, _UNREADABLE = 0, 1, 2

_Case = tuple[str, Formula]


def check_data(book: FormulaBook, example: PairedData) -> Formula:
    """Check the data, and return the sentence that says what was found.

    The inputs must be marked as `data_x`, `data_y`, `name_x` and `name_y`. This defines the names
    `has_results`, `is_example`, `complete_x` and `complete_y` (empty where either value is
    missing). It marks the count `complete`, and `plot_`, `min_`, `max_` and `range_` of x and y.
    """
    both = f"AND({{kind_x}}={_NUMBER},{{kind_y}}={_NUMBER})"
    for v in "xy":
        book.helper_column(f"kind_{v}", _cell_kind(v), ROWS)
        book.named_column(f"complete_{v}", f'IF({both},INDEX(data_{v},{{row}}),"")', ROWS)
        # A chart skips #N/A, but would plot empty text as a point.
        book.helper_column(f"plot_{v}", f"IF({both},{{complete_{v}}},NA())", ROWS)
        book.helper_cell(f"MIN(complete_{v})", f"min_{v}")
        book.helper_cell(f"MAX(complete_{v})", f"max_{v}")
        book.helper_cell(f"MAX(ABS({{min_{v}}}),ABS({{max_{v}}}))", f"size_{v}")
        book.helper_cell(f"{{max_{v}}}-{{min_{v}}}", f"range_{v}")
    book.helper_column("running_count", "COUNT({complete_x:1}:{complete_x})", ROWS)
    book.helper_cell("COUNT(complete_x)", "complete")
    # The tolerance for zero must be far below any real sum, slope or coefficient of these data.
    smallest = "MIN(1,{range_x},{range_y},{range_y}/{range_x})"
    book.named_cell("zero_tolerance", f"IFERROR(1E-9*{smallest}^2,0)")
    book.zero_tolerance = "zero_tolerance"

    sure_total, likely_total = _total_row(book)
    faults = [(book.helper_cell(holds), words) for holds, words in (*_faults(book), sure_total)]
    book.named_cell("has_results", f"NOT(OR({','.join(holds for holds, _words in faults)}))")
    book.named_cell("is_example", _is_example(example))
    warnings = [
        (holds, joined("⚠ ", says))
        for holds, says in (*faults, likely_total, _incomplete_rows(book))
    ]
    all_well = _(
        "Rows of data in use: {complete}. The results are on the right. Type or paste up to {rows} "
        "rows of your own over the yellow cells, rename the columns, and clear the rest."
    )
    status = choose(*warnings, otherwise=say(book, all_well, rows=str(ROWS)))
    return Formula(book.helper_cell(status.text), status.sample)


def name_data_ok(book: FormulaBook, *, uses_raw_sums: bool) -> None:
    """Define `data_ok`: whether the data are usable and the steps keep their precision."""
    far = (f"SUMSQ(complete_{v})>{_MOST_CANCELLATION}*DEVSQ(complete_{v})" for v in "xy")
    keeps_digits = f"NOT(OR({','.join(far)}))" if uses_raw_sums else "TRUE"
    book.named_cell("data_ok", f"IF(has_results,{keeps_digits},FALSE)")


def list_rows(book: FormulaBook, *, is_ranked: bool) -> None:
    """Define `row_labels`: the label of each complete row, and then Σ. `data_ok` must exist.

    For ranked data, also define `values_x` and `values_y`, which hold those rows' values.
    """
    source = "MATCH({row},{running_count:all},0)"
    for v in "xy" if is_ranked else "":
        value = f'IF(AND(data_ok,{{row}}<={{complete}}),{_tied_value(v, source)},"")'
        book.named_column(f"values_{v}", value, ROWS + 1)
    label = f'IF({{row}}>{{complete}},"Σ",{row_label(source, is_ranked=is_ranked)})'
    book.named_column(
        "row_labels", f'IF(AND(data_ok,{{row}}<={{complete}}+1),{label},"")', ROWS + 1
    )


def row_label(position: str, *, is_ranked: bool) -> str:
    """A formula for a row's label: its number, or A, B… if the data are ranked."""
    return f'SUBSTITUTE(ADDRESS(1,{position},4),"1","")' if is_ranked else position


def _tied_value(v: str, row: str) -> str:
    """This row's value, made equal to any that differs only by rounding error, so that they tie."""
    value = f"INDEX(complete_{v},{row})"
    lowest = f"{value}-{_ROUNDING}*MIN(ABS({value}),{{range_{v}}})"
    column = f"{{complete_{v}:all}}"
    return f"SMALL({column},SUMPRODUCT(--({column}<{lowest}))+1)"


def _cell_kind(v: str) -> str:
    cell = f"INDEX(data_{v},{{row}})"
    is_blank = f'ISNUMBER(FIND("|"&UPPER(TRIM({cell}))&"|","{_BLANKS}"))'
    kind = f"IF(ISNUMBER({cell}),{_NUMBER},IF({is_blank},{_BLANK},{_UNREADABLE}))"
    return f"IF(ROWS(data_{v})<{{row}},{_BLANK},{kind})"


def _faults(book: FormulaBook) -> list[_Case]:
    """Each condition that makes the data unusable, with its message."""
    unreadable, outside, constant, extreme = [], [], [], []
    for v in "xy":
        place = book.place(f"data_{v}")
        row = f"ROW({{name_{v}}})+MATCH({_UNREADABLE},{{kind_{v}:all}},0)"
        address = Formula(f'"{get_column_letter(place.column)}"&({row})', "B123")
        words = _(
            "Cell {cell} on the first sheet does not hold a number. Check the decimal mark, "
            "remove any unit, or empty the cell."
        )
        unreadable.append(
            (f"COUNTIF({{kind_{v}:all}},{_UNREADABLE})>0", say(book, words, cell=address))
        )
        book.mark(f"around_{v}", Place(place.sheet, place.row - 1, place.column, 5 * ROWS))
        outside.append(f"COUNT({{around_{v}:all}})>COUNTIF({{kind_{v}:all}},{_NUMBER})")
        words = _("Every {variable} is the same. Both x and y must vary to show a relation.")
        constant.append((f"{{range_{v}}}<={_ROUNDING}*{{size_{v}}}", say(book, words, variable=v)))
        extreme.append(f"{{size_{v}}}>1E+50,{{size_{v}}}<1E-50")
    too_many = _("Some numbers lie outside the {rows} rows for data. Move them in, or delete them.")
    too_few = _("At least {rows} rows need both an x and a y. So far: {complete}.")
    return [
        *unreadable,
        (f"OR({','.join(outside)})", say(book, too_many, rows=str(ROWS))),
        (f"{{complete}}<{_FEWEST_ROWS}", say(book, too_few, rows=str(_FEWEST_ROWS))),
        *constant,
        (
            f"OR({','.join(extreme)})",
            say(book, _("These numbers are too large or too small to square. Use other units.")),
        ),
    ]


def _total_row(book: FormulaBook) -> tuple[_Case, _Case]:
    """The conditions and messages for a last row that is certainly a total, and possibly one."""
    last = book.helper_cell("MATCH({complete},{running_count:all},0)")
    x, y = (f"INDEX(complete_{v},{last})" for v in "xy")
    # A total that was pasted with the data also includes the incomplete rows.
    holds_sums = (
        f"MIN(ABS(SUM(complete_{v})-2*{value}),ABS(SUM(data_{v})-2*{value}))<=1E-9*{{size_{v}}}"
        for v, value in (("x", x), ("y", y))
    )
    is_total = book.helper_cell(f"IFERROR(AND(OR({x}<>0,{y}<>0),{','.join(holds_sums)}),FALSE)")
    row = Formula(f"(ROW({{name_x}})+{last})", "123")
    sure = _(
        "Row {row} on the first sheet holds the sums of the rows above it. A total is not an "
        "observation: delete it to see the results."
    )
    likely = _(
        "Row {row} on the first sheet equals the sums of the rows above it. If it is a total, "
        "delete it. Rows of data in use: {complete}."
    )
    return (
        (f"AND({is_total},{{complete}}>{_ROWS_FOR_CERTAIN_TOTAL})", say(book, sure, row=row)),
        (is_total, say(book, likely, row=row)),
    )


def _incomplete_rows(book: FormulaBook) -> _Case:
    numbers = "+".join(f"COUNTIF({{kind_{v}:all}},{_NUMBER})" for v in "xy")
    left_out = book.helper_cell(f"{numbers}-2*{{complete}}", "left_out")
    words = _(
        "Rows left out because x or y is blank: {left_out}. The results use the other {complete}."
    )
    return f"{left_out}>0", say(book, words)


def _is_example(example: PairedData) -> str:
    same = (
        f"{{complete_{v}:{row}}}={value:g}"
        for v, values in (("x", example.x), ("y", example.y))
        for row, value in enumerate(values, 1)
    )
    return f"AND(has_results,{{complete}}={len(example.x)},{','.join(same)})"
