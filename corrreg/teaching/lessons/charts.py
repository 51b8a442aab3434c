"""The series of a chart, from a workbook's columns, which are given by their keys."""

from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Series
from corrreg.render.xlsx.sheet import Formula
from corrreg.teaching.lessons.formula_book import FormulaBook


def points(book: FormulaBook, x: str, y: str) -> Series:
    """A series with a point for each row of the two columns."""
    return Series(book.place(x).reference, book.place(y).reference)


def straight_line(
    book: FormulaBook, intercept: str, slope: str, x: str, name: str | Formula | None = None
) -> Series:
    """A line over the range of the column `x`, hidden unless both coefficients are numbers."""
    ends = [f"MIN({{{x}:all}})", f"MAX({{{x}:all}})"]
    heights = [f"{{{intercept}}}+{{{slope}}}*{end}" for end in ends]
    is_drawn = f"COUNT({{{intercept}}},{{{slope}}})=2"
    across, up = (
        book.helper_column("line", [f"IF({is_drawn},{at},NA())" for at in values]).reference
        for values in (ends, heights)
    )
    return Series(across, up, name, "solid", theme.ORANGE)
