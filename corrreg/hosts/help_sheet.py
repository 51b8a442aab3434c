"""The guide behind the Help button: a workbook, so that it opens with no network or browser."""

from corrreg.functions import FUNCTIONS
from corrreg.hosts.labels import BUTTONS
from corrreg.i18n import _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.book import Book
from corrreg.render.xlsx.panel import add_page
from corrreg.render.xlsx.sheet import Styled
from corrreg.version import VERSION

_TEXT = theme.BODY.but(align="left")


def help_workbook() -> bytes:
    book = Book("corrreg")
    page = add_page(book, _("Help"), widths=[22, 68])

    def entry(term: str, meaning: str) -> None:
        page.line([Styled(term, _TEXT.but(bold=True)), meaning], _TEXT)

    page.text(f"corrreg {VERSION}", theme.TITLE)
    page.text(_("Correlation and regression. Your data never leave this computer."))
    page.heading(_("Buttons"))
    for button in BUTTONS.values():
        entry(_(button.label), _(button.tip))

    page.heading(_("When a formula gives an error"))
    entry("#VALUE!", _("A cell holds text such as <0.5, or an option is misspelt."))
    entry("#N/A", _("The ranges differ in length, or a predictor repeats the others."))
    entry("#DIV/0!", _("There are too few complete rows, or a column is constant."))
    entry("#NUM!", _("A number is out of range, or the data are past a limit."))
    page.text(
        _(
            "DATA_CHECK names the cells at fault. "
            "If every formula fails, run 'corrreg doctor' in a terminal."
        )
    )

    page.heading(_("Functions"))
    page.text(
        _(
            "Arguments in square brackets may be left out. For a function that gives a table, in "
            "Excel 2016, Excel 2019 and Calc, first select the cells to fill, then type the "
            "formula and press Ctrl+Shift+Enter."
        )
    )
    for function in FUNCTIONS.values():
        names = (f"[{a.name}]" if a.optional else a.name for a in function.arguments)
        page.gap()
        with page.together():
            page.text(f"{function.name}({_.separated(names)})", theme.SUBHEADING)
            page.text(_(function.summary))
            for argument in function.arguments:
                entry(argument.name, _(argument.help))
    return book.to_bytes()
