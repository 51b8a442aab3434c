"""Least squares and goodness of fit, as the Polish slides have them."""

from dataclasses import replace

from corrreg.i18n import N_, _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis, Series
from corrreg.teaching.lessons.charts import points, straight_line
from corrreg.teaching.lessons.data_checks import ROWS
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.influence import influence_sentence
from corrreg.teaching.lessons.interpretation import equation, r2_sentence, slope_sentence
from corrreg.teaching.lessons.lesson_panel import STEP_WIDTHS, LessonPanel
from corrreg.teaching.lessons.methods import FIT, PEARSON, PREDICTION, REGRESSION, column_sum
from corrreg.teaching.lessons.samples import anxiety
from corrreg.teaching.lessons.sentences import (
    NOTHING,
    choose,
    joined,
    number_text,
    operand_text,
    say,
)
from corrreg.teaching.lessons.steps import Step, WorkingColumn, guarded, in_row, link
from corrreg.teaching.lessons.table_layout import excluding_total_row, write_table
from corrreg.teaching.lessons.template import NAMES, Result, Template, X, Y, line_results, suggested

_TRIAL = (
    WorkingColumn("trial_y", "ŷ = a + b·x", "{trial_a}+{trial_b}*{x}"),
    WorkingColumn("trial_residual", "y − ŷ", "{y}-{trial_y}"),
    WorkingColumn("trial_error", "(y − ŷ)²", "{trial_residual}^2"),
)
_SUMS = (
    REGRESSION.column("x2"),
    REGRESSION.column("xy"),
    replace(PEARSON.column("dxdy"), formula="({x}-{mean_x})*({y}-{mean_y})"),
    replace(PEARSON.column("dx2"), formula="({x}-{mean_x})^2"),
)
_NARROW = (34, 11)
_EQUATION = theme.SUBHEADING.but(align="center").one_line()


def write(book: FormulaBook) -> None:
    story = _(
        "Many lines could be drawn through these ten students' study times (x) and anxiety "
        "scores (y). Which is the best, and how good is it?"
    )
    lesson = Template(book, anxiety(), story, uses_raw_sums=True)
    verdict = influence_sentence(book, "complete_x", "complete_y")
    book.name("residuals", book.place("residuals"))
    spread = Result("s", f"{_(FIT['s'].label)} S", "SQRT(SUMSQ(residuals)/(COUNT(residuals)-2))")
    typical = _("A point typically lies about {result_s} from the line, in the units of y.")
    lesson.summarize(
        [*line_results(_("Slope b")), spread],
        verdict,
        [slope_sentence(book, **NAMES), r2_sentence(book), say(book, typical)],
        equation=equation(book, "complete_x"),
    )
    trial, picture, table = lesson.page(
        _("Try a line"),
        _("The model, and a line of your own"),
        _(
            "Each point deviates from a line by y − (a + b·x). S(a, b) is the sum of the squared "
            "deviations. Change a and b to make S(a, b) as small as you can."
        ),
        STEP_WIDTHS,
        [49],
        (4, 11, 11, 12, 10, 12),
    )
    # Written before the trial, so that the steps take their x and y from its table.
    _best_line(lesson)
    _trial(lesson, trial, picture)
    ready = "COUNT({trial_a},{trial_b})=2"
    write_table(table, _("Table 2. Your line"), (X, Y, *_TRIAL), ["trial_error"], ready)
    _model(trial)
    _goodness(lesson)


def _model(panel: LessonPanel) -> None:
    panel.heading(_("The model of linear regression"))
    panel.text("Y = a + bX + ε", _EQUATION.but(size=13))
    panel.prose(
        _(
            "Y is the dependent variable, and X the predictor. a is the constant, and b the "
            "slope. The error term ε stands for all other influences, so one x can go with many "
            "values of Y. Its mean is 0 and its variance σ². Least squares estimates a and b, "
            "and the residuals y − ŷ estimate ε."
        )
    )


def _trial(lesson: Template, panel: LessonPanel, picture: LessonPanel) -> None:
    book = lesson.book
    panel.input("trial_a", _("Your constant a"), suggested(20, "MEDIAN(complete_y)"))
    panel.input("trial_b", _("Your slope b"), suggested(0.5, "0"))
    ready = "AND(data_ok,COUNT({trial_a},{trial_b})=2)"
    own = guarded(ready, excluding_total_row(column_sum("trial_error", "", "")).formula)
    panel.result("trial_s", _("Your S(a, b)"), own)
    panel.result("least_s", _("The smallest possible S(a, b)"), "{sum_error}")
    book.helper_cell('IFERROR({trial_s}-{sum_error},"")', "excess")
    verdict = choose(
        ("NOT(data_ok)", NOTHING),
        (f"NOT({ready})", _("⚠ Type a number in each yellow cell.")),
        (
            "{trial_s}<=1.01*{sum_error}+1E-12*{sum_total}",
            _("✓ Your sum is within 1% of the minimum."),
        ),
        otherwise=say(book, _("Your sum is {excess} above the minimum. Keep trying.")),
    )
    panel.verdict(verdict)
    best = straight_line(book, "intercept", "slope", "complete_x", _("The best line"))
    own_line = straight_line(book, "trial_a", "trial_b", "complete_x", _("Your line"))
    segments = _residual_segments(book, "trial_a", "trial_b", theme.GREEN)
    _plot(picture, best, replace(own_line, colour=theme.GREEN), segments, rows=18)


def _plot(panel: LessonPanel, *lines: Series, rows: int) -> None:
    panel.plot(Axis("x"), Axis("y"), points(panel.book, "plot_x", "plot_y"), *lines, rows=rows)


def _residual_segments(book: FormulaBook, intercept: str, slope: str, colour: str) -> Series:
    """A vertical segment from each point to the line with these coefficients.

    Excel joins a series across its gaps, so this is one path: from the line to a point and back,
    and then along the line to the next point.
    """
    a, b = f"{{{intercept}}}", f"{{{slope}}}"
    heights = [f"{a}+{b}*{{plot_x}}", "{plot_y}", f"{a}+{b}*{{plot_x}}"]
    drawn = [f"IF(COUNT({a},{b})=2,{height},NA())" for height in heights]
    across, up = (
        book.helper_column("path", [in_row(at, row + 1) for row in range(ROWS) for at in stops])
        for stops in (["{plot_x}"] * 3, drawn)
    )
    return Series(across.reference, up.reference, look="solid", colour=colour, width=1)


def _best_line(lesson: Template) -> None:
    book = lesson.book
    table, first, second = lesson.page(
        _("The best line"),
        _("The least-squares line"),
        _("There is no need to guess: two equations give the a and b with the smallest S(a, b)."),
        (4, 10, 10, 11.5, 11.5, 10, 10),
        *[_NARROW] * 2,
    )
    columns = (X, Y, *_SUMS)
    write_table(table, _("Table 3. Sums"), columns, [column.key for column in columns])
    lesson.section(
        first, _("1. The sums"), *REGRESSION.pick("n", "sum_x", "sum_y", "sum_x2", "sum_xy")
    )
    first.heading(_("2. The normal equations"))
    first.text(
        _("At the minimum, the derivatives of S(a, b) in a and in b are both 0. That gives:")
    )
    for symbolic, keys in (
        ("Σy − n·a − b·Σx = 0", ("sum_y", "n", "sum_x")),
        ("Σ(x·y) − a·Σx − b·Σx² = 0", ("sum_xy", "sum_x", "sum_x2")),
    ):
        total_y, of_a, of_b = (operand_text(book, f"{{{key}}}") for key in keys)
        first.text(symbolic, _EQUATION)
        numbers = joined(total_y, " − ", of_a, "·a − ", of_b, "·b = 0")
        first.text(choose(("data_ok", numbers)), _EQUATION.but(bold=False, colour=theme.INK))
    second.heading(_("3. Their solution"))
    second.text(_("The first gives a = ȳ − b·x̄. Putting that into the second gives b."))
    lesson.steps(
        second,
        *PEARSON.pick("mean_x", "mean_y", "sum_dxdy", "sum_dx2"),
        replace(
            PEARSON["slope"],
            symbolic="b = Σ(x − x̄)·(y − ȳ) / Σ(x − x̄)²",
            formula="{sum_dxdy}/{sum_dx2}",
        ),
        replace(REGRESSION["intercept"], symbolic="a = ȳ − b·x̄"),
    )
    second.add_in("REG_BETA", "data_y", "data_x")
    second.add_in("REG_A", "data_y", "data_x")


def _goodness(lesson: Template) -> None:
    book = lesson.book
    table, panel, more = lesson.page(
        _("Goodness of fit"),
        _("Goodness of fit"),
        _(
            "ŷ = a + b·x is the value that the line predicts, and y − ŷ is the residual. The "
            "variation in y has two parts: what the line accounts for, and what is left."
        ),
        (4, 10, 10, 7.5, 7.5, 9, 10, 10),
        *[_NARROW] * 2,
    )
    write_table(table, _("Table 4. Residuals"), (X, Y, *FIT.columns), FIT.totals)
    lesson.section(
        panel,
        _("1. The sums of squares"),
        *FIT.pick("sum_total", "sum_error", "sum_explained"),
        Step("parts", N_("The parts add up to SST"), "SSE + SSR", "{sum_error}+{sum_explained}"),
    )
    lesson.section(
        panel,
        _("2. The share that the line accounts for"),
        FIT["r2"],
        replace(
            PEARSON["r"],
            symbolic="r = Σ(x − x̄)·(y − ȳ) / √(Σ(x − x̄)²·SST)",
            formula="{sum_dxdy}/SQRT({sum_dx2}*{sum_total})",
        ),
        Step("r_squared", N_("With one x, R² equals r²"), "r²", "{r}^2"),
    )
    panel.add_in("REG_R2", "data_y", "data_x")
    lesson.section(panel, _("3. The scatter about the line"), FIT["s"])
    panel.note(_("We subtract 2 from n because the line has two parameters, a and b."))
    panel.add_in("REG_S", "data_y", "data_x")

    more.note(_("Each vertical segment is a residual. SSE is the sum of their squared lengths."))
    line = straight_line(book, "intercept", "slope", "complete_x")
    _plot(more, line, _residual_segments(book, "intercept", "slope", line.colour), rows=12)
    _write_exam_example(book, more)


def _write_exam_example(book: FormulaBook, panel: LessonPanel) -> None:
    panel.heading(_("Example: predicting an exam score"))
    panel.note(
        _("A line was fitted to predict students' exam scores (y) from their test scores (x).")
    )
    for key, words, printed in (
        ("intercept", _("Constant a"), 5.17),
        ("slope", _("Slope b"), 1.76),
        ("sum_error", "SSE", 69.26),
        ("n", "n", 19),
        ("new_x", _("Test score x"), 18),
    ):
        panel.input(f"exam_{key}", words, printed)
    usable = "COUNT({intercept},{slope},{sum_error},{n},{new_x})=5,{n}>2,{sum_error}>=0"
    book.named_cell("exam_ok", _on_exam_figures(f"IFERROR(AND({usable}),FALSE)"))
    for step in (replace(PREDICTION, symbolic="ŷ = a + b·x"), FIT["s"]):
        own = replace(step, key=f"exam_{step.key}", formula=_on_exam_figures(step.formula))
        panel.step(own, guard="exam_ok")
    rounded = {key: number_text(book, f"ROUND({{exam_{key}}},0)") for key in ("prediction", "s")}
    words = _("The expected score is about {prediction} points, with a typical error of {s}.")
    unusable = _("⚠ Each yellow cell needs a number, with n above 2 and SSE not negative.")
    panel.verdict(choose(("exam_ok", say(book, words, **rounded)), otherwise=unusable))
    panel.note(_("S describes the sample. For a new student the error is somewhat larger."))


def _on_exam_figures(formula: str) -> str:
    """The formula on this example's figures, and not on the template's."""
    return link(formula, lambda key, _part: f"{{exam_{key}}}")
