"""A panel of a lesson, and what it holds: worked steps, results, inputs, verdicts and charts."""

import re
from collections.abc import Sequence

from corrreg.i18n import _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis, Chart, Series, scatter
from corrreg.render.xlsx.panel import Panel, Place, add_panels
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.render.xlsx.text import text_width
from corrreg.teaching.lessons.conditional_formats import colour_by_mark, format_decimals
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.sentences import choose, joined, operand_text
from corrreg.teaching.lessons.steps import Step, guarded

STEP_WIDTHS = (36, 12)  # together, the width of a phone held upright
# Numbers are not set to shrink to fit, because Calc would then show all 15 digits.
RESULT = theme.RESULT.but(align="right", wrap=False)
ANSWER = theme.INPUT.but(align="right", wrap=False)
LABEL = theme.NOTE.but(vertical="bottom").one_line()
WORKING = theme.BODY.but(indent=1, align="left").one_line()
VERDICT = theme.NOTE.but(size=9)
# Sample numbers for measuring a line. A template leaves room for longer ones than an exercise.
_SHORT_TERM, _LONG_TERM = "12345", "1234.56"
SMALLEST_SCALE = 0.85  # a formula that would shrink further gets a line of its own
_SIGNS = {"*": " · ", "/": " / ", "-": " − ", "+": " + ", "^2": "²", "SQRT": "√"}


class LessonPanel(Panel):
    """A panel whose figures are marked by key in a `FormulaBook`, for other formulas to use."""

    def __init__(self, book: FormulaBook, panel: Panel) -> None:
        super().__init__(panel.sheet, panel.column, panel.widths)
        self.book = book

    def prose(self, text: Formula | str) -> None:
        self.text(text, theme.BODY.but(size=10))

    def step(self, step: Step, *, guard: str = "") -> None:
        """Write the formula, the formula with the numbers put in, and the result.

        The step stays empty while the condition `guard` fails.
        """
        self.sheet.keep_with_next(self.text(_(step.label), LABEL).row)
        working: Formula | str = f"{step.symbolic} ="
        if numbers := _substituted(self.book, step, _LONG_TERM if guard else _SHORT_TERM):
            working = joined("= ", numbers, " =")
            working = choose((guard, working)) if guard else working
            room = sum(self.widths[:-1]) / SMALLEST_SCALE
            if text_width(f"{step.symbolic} {working.sample}", WORKING) <= room:
                working = joined(f"{step.symbolic} ", working)
            else:
                self.text(step.symbolic, WORKING)
                if text_width(working.sample, WORKING) > room:
                    self.text(working, WORKING)
                    working = f"{step.symbol} ="
        self.result(step.key, working, guarded(guard, step.formula))

    def figure(self, key: str, words: Formula | str, figure: Styled) -> Place:
        """Write a label and a figure. Return the figure's cell, which is marked as `key`."""
        _label, place = self.line([words, figure], WORKING, spans=[len(self.widths) - 1])
        return self.book.mark(key, place)

    def result(self, key: str, words: Formula | str, formula: str) -> Place:
        """Write a computed figure, with decimals that suit its value."""
        place = self.figure(key, words, Styled(Formula(formula), RESULT))
        format_decimals(place, self.book.zero_tolerance)
        return place

    def input(self, key: str, words: str, value: float | Formula | None = None) -> Place:
        """Write a cell for the reader to type a number in."""
        return self.figure(key, words, Styled(value, ANSWER))

    def verdict(self, verdict: Formula, rows: int = 0, size: float = 9) -> Place:
        """Write a message that is coloured according to its leading ✓, ✗ or ⚠."""
        place = self.text(verdict, VERDICT.but(size=size), rows=rows)
        colour_by_mark(place)
        return place

    def add_in(self, function: str, *arguments: str) -> None:
        """Write a note with the add-in's formula for the same result."""
        if function.endswith("_EXPLAIN") and _.language != "en":
            arguments = (*arguments, "", f'"{_.language}"')
        self.note(_("With the add-in: {formula}", formula=f"={function}({_.separated(arguments)})"))

    def plot(
        self, x: Axis, y: Axis, *series: Series, rows: int, about: str = "", indent: int = 0
    ) -> Chart:
        """Draw a scatter plot over so many rows. A screen reader speaks the text `about` it."""
        chart = scatter(x, y, series)
        self.chart(chart, about or _("Scatter plot of y against x"), rows, indent=indent)
        return chart


def lesson_panels(book: FormulaBook, name: str, *widths: Sequence[float]) -> list[LessonPanel]:
    """Add a sheet with a panel for each set of widths."""
    return [LessonPanel(book, panel) for panel in add_panels(book, name, *widths)]


def _substituted(book: FormulaBook, step: Step, sample: str) -> Formula | None:
    """The step's arithmetic with the numbers put in, or None if it calls a statistical function."""
    if column := step.summed:
        a, b, c, d = (operand_text(book, f"{{{column}:{row}}}", sample) for row in (1, 2, 3, 4))
        rest = Formula(choose(("{n}=4", joined(" + ", d)), ("{n}>4", " + …")).text, " + …")
        return joined(a, " + ", b, " + ", c, rest)
    if ":all}" in step.formula or "," in step.formula:
        return None
    parts: list[Formula | str] = []
    for sign_of, key, words in re.findall(r"SIGN\((\{\w+\})\)\*|(\{\w+\})|([^{]+)", step.formula):
        if sign_of:
            parts.append(choose((f"{sign_of}<0", "−"), otherwise="+"))
        elif key:
            parts.append(operand_text(book, key, sample))
        else:
            parts.append(re.sub(r"[-*/+]|\^2|SQRT", lambda sign: _SIGNS[sign[0]], words))
    return joined(*parts)
