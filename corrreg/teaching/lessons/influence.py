"""Whether one point sways the line, worked out in a workbook's own formulas.

A point sways the line when leaving it out changes the slope by more than a fifth, and by more than
the slope's 95% margin of error (DFBETAS above t). That margin uses the scatter of the other points,
so that an outlier cannot hide by inflating it.
"""

from corrreg.i18n import _
from corrreg.render.xlsx.sheet import Formula
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.sentences import choose, joined, number_text, result_text, say

_LEAST_CHANGE = 0.2  # as a share of the slope
_UNDEFINED = "1E+99"  # stands for the change in slope when all the other points have one x


def influence_sentence(book: FormulaBook, x_key: str, y_key: str) -> Formula:
    """The sentence that names the point that sways the line most, or says that none does.

    The two columns must be numbers in the same rows, and vary. It marks the column `residuals`.
    """
    x, y, all_x, all_y = (f"{{{key}{part}}}" for part in ("", ":all") for key in (x_key, y_key))

    def cell(formula: str) -> str:
        return book.helper_cell(f'IFERROR({formula},"")')

    def column(key: str, formula: str) -> None:
        rows = book.place(x_key).rows
        book.helper_column(key, f'IF(ISNUMBER({x}),IFERROR({formula},""),"")', rows)

    n, slope = cell(f"COUNT({all_x})"), cell(f"SLOPE({all_y},{all_x})")
    mean_x, mean_y = cell(f"AVERAGE({all_x})"), cell(f"AVERAGE({all_y})")
    sxx, sse, t = cell(f"DEVSQ({all_x})"), cell("SUMSQ({residuals:all})"), cell(f"TINV(0.05,{n}-3)")
    column("residuals", f"{y}-{mean_y}-{slope}*({x}-{mean_x})")
    column("leverage", f"1/{n}+({x}-{mean_x})^2/{sxx}")
    column("without", f"{slope}-({x}-{mean_x})*{{residuals}}/((1-{{leverage}})*{sxx})")
    change = f"ABS({{without}}-{slope})"
    margin = f"{t}*SQRT(MAX(0,{sse}-{{residuals}}^2/(1-{{leverage}}))/({n}-3)/{sxx})"
    large_change = f'IF({change}>MAX({_LEAST_CHANGE}*ABS({slope}),{margin}),{change},"")'
    column("flagged", f"IF({{leverage}}>1-1E-12,{_UNDEFINED},{large_change})")

    def of_worst(key: str) -> str:
        return cell(f"INDEX({{{key}:all}},MATCH(MAX({{flagged:all}}),{{flagged:all}},0))")

    facts = {
        "x": result_text(book, of_worst(x_key)),
        "y": result_text(book, of_worst(y_key)),
        "slope": number_text(book, slope),
        "without": number_text(book, of_worst("without")),
        "low": number_text(book, cell("MIN({without:all})")),
        "high": number_text(book, cell("MAX({without:all})")),
    }
    sways = _(
        "⚠ The point x = {x}, y = {y} sways the line: without it the slope is {without}, not "
        "{slope}. Check it against its source."
    )
    alone = _("⚠ The point x = {x}, y = {y} sets the slope alone: all the others have the same x.")
    steady = _(
        "✓ No single point sways the line. With any one point left out, the slope is between "
        "{low} and {high}."
    )
    count = book.helper_cell("COUNT({flagged:all})", "flags")
    more = choose((f"{count}>1", say(book, _("Number of such points: {flags}."))))
    return choose(
        (f"MAX({{flagged:all}})={_UNDEFINED}", say(book, alone, **facts)),
        (f"{count}>0", joined(say(book, sways, **facts), " ", more)),
        (f"{n}=3", _("Three points are too few to tell whether one of them sways the line.")),
        otherwise=say(book, steady, **facts),
    )
