"""The student workbooks: a textbook's calculation, step by step, in native formulas."""

import importlib

from corrreg.errors import UserError
from corrreg.i18n import N_, _, in_language

# Each lesson's title in menus. The function `write` in `books.<name>` builds its workbook.
LESSONS = {
    "regression": N_("Linear regression, step by step"),
    "pearson": N_("Pearson's correlation, step by step"),
    "spearman": N_("Spearman's correlation, step by step"),
    "kendall": N_("Kendall's correlation, step by step"),
    "matrix": N_("Many variables at once"),
    "fit": N_("Least squares and goodness of fit"),
    "exercises": N_("Exercises in correlation and regression"),
}


def find_lesson(name: str) -> str:
    """The lesson's key in `LESSONS`, ignoring case, outer spaces and a final .xlsx."""
    known = name.strip().lower().removesuffix(".xlsx")
    if known not in LESSONS:
        raise UserError(
            "There is no workbook called '{name}'. Choose from {choices}.",
            name=name,
            choices=", ".join(LESSONS),
        )
    return known


def make_workbook(name: str, language: str = "en") -> bytes:
    """The xlsx file of a lesson."""
    # Imported here, so that a menu can list the lessons without loading openpyxl.
    from corrreg.teaching.lessons.formula_book import FormulaBook

    name = find_lesson(name)
    with in_language(language):
        book = FormulaBook(_(LESSONS[name]))
        importlib.import_module(f"{__name__}.books.{name}").write(book)
        return book.finish()
