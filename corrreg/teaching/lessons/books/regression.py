"""The Bulgarian chapter's example: the slope from raw sums, the constant, R² and the t test."""

from dataclasses import replace

from corrreg.i18n import N_, _
from corrreg.render.xlsx.charts import Axis
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.teaching.lessons.charts import points
from corrreg.teaching.lessons.data_checks import ROWS
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.influence import influence_sentence
from corrreg.teaching.lessons.interpretation import (
    RANGE_OF_R,
    equation,
    r2_sentence,
    slope_sentence,
    slope_test_sentence,
    strength_sentence,
)
from corrreg.teaching.lessons.lesson_panel import LABEL, RESULT, STEP_WIDTHS, LessonPanel
from corrreg.teaching.lessons.methods import FIT, PEARSON, PERCENT, PREDICTION, REGRESSION
from corrreg.teaching.lessons.samples import anxiety
from corrreg.teaching.lessons.sentences import NOTHING, choose, joined, say
from corrreg.teaching.lessons.steps import Step, guarded
from corrreg.teaching.lessons.table_layout import even_widths, write_table
from corrreg.teaching.lessons.template import NAMES, Template, X, Y, line_results, suggested
from corrreg.text.strength import scale

_STANDARD_ERROR = (
    FIT["sum_error"],
    FIT["s"],
    Step("sxx", PEARSON["sum_dx2"].label, "Sxx = (n·Σx² − (Σx)²) / n", "{denominator}/{n}"),
    Step("se", N_("Standard error of the slope"), "SE = S / √Sxx", "{s}/SQRT({sxx})"),
)
_TEST = (
    Step("t", N_("Test statistic"), "t = β / SE", "{slope}/{se}"),
    Step("df", N_("Degrees of freedom"), "df = n − 2", "{n}-2"),
)
_P_VALUE = RESULT.but(number_format="[<0.001]0.0E+00;0.000")
_INTERVAL = (
    Step("critical_t", N_("Critical value of t for 95%"), "t*", "TINV(0.05,{df})"),
    Step("low", N_("Lower limit"), "β − t*·SE", "{slope}-{critical_t}*{se}"),
    Step("high", N_("Upper limit"), "β + t*·SE", "{slope}+{critical_t}*{se}"),
)


def write(book: FormulaBook) -> None:
    story = _(
        "Ten medical students took an anxiety test, scored from 0 to 100. Can we predict the "
        "score (y) from the time spent on statistics the day before (x)?"
    )
    lesson = Template(book, anxiety(), story, order="yx", uses_raw_sums=True)
    lesson.summarize(
        line_results(_("Regression coefficient β")),
        influence_sentence(book, "complete_x", "complete_y"),
        [slope_sentence(book, **NAMES), strength_sentence(book), r2_sentence(book)],
        equation=equation(book, "complete_x"),
    )
    _tables(lesson)
    first, second, third = lesson.page(
        _("Steps"),
        _("From the sums to the line"),
        _("The line is y = a + β·x. We find β from the totals of the tables, and then a from β."),
        *[STEP_WIDTHS] * 3,
    )
    _fraction(lesson, first)
    _line(lesson, second)
    _prediction(lesson, second)
    _determination(lesson, third)
    _slope_test(lesson)


def _tables(lesson: Template) -> None:
    xy, x2, y2 = REGRESSION.columns
    panels = lesson.page(
        _("Tables"),
        _("Products and squares"),
        _("Table 2 gives the numerator of β, and Table 3 its denominator. R² also needs Table 4."),
        even_widths(3),
        *[even_widths(2)] * 2,
    )
    titles = _("Table 2. Products"), _("Table 3. Squares of x"), _("Table 4. Squares of y")
    top = panels[0].row
    for panel, title, columns in zip(panels, titles, ((Y, X, xy), (X, x2), (Y, y2)), strict=True):
        panel.start_at(top)
        write_table(panel, title, columns, [column.key for column in columns])


def _fraction(lesson: Template, panel: LessonPanel) -> None:
    first, second = N_("First term"), N_("Second term")
    lesson.section(
        panel,
        _("1. The numerator, from Table 2"),
        *REGRESSION.pick("n", "sum_x", "sum_y", "sum_xy"),
        Step("n_sum_xy", first, "n·Σ(x·y)", "{n}*{sum_xy}"),
        Step("sum_x_sum_y", second, "Σx·Σy", "{sum_x}*{sum_y}"),
        replace(REGRESSION["numerator"], formula="{n_sum_xy}-{sum_x_sum_y}"),
    )
    lesson.section(
        panel,
        _("2. The denominator, from Table 3"),
        REGRESSION["sum_x2"],
        Step("n_sum_x2", first, "n·Σx²", "{n}*{sum_x2}"),
        Step("sum_x_squared", second, "(Σx)²", "{sum_x}^2"),
        replace(REGRESSION["denominator"], formula="{n_sum_x2}-{sum_x_squared}"),
    )


def _line(lesson: Template, panel: LessonPanel) -> None:
    lesson.section(panel, _("3. The regression coefficient β"), REGRESSION["slope"])
    panel.add_in("REG_BETA", "data_y", "data_x")
    lesson.section(panel, _("4. The constant a"), *REGRESSION.pick("mean_y", "mean_x", "intercept"))
    at_zero = _("The constant is the value of ŷ at x = 0.")
    beyond = _("Here x = 0 is outside the data, so a has no practical meaning.")
    reach = choose(("OR({min_x}>0,{max_x}<0)", beyond))
    panel.note(choose(("data_ok", joined(at_zero, " ", reach))))
    panel.note(_("Do not round β before you use it: x̄ multiplies the rounding error."))
    panel.add_in("REG_A", "data_y", "data_x")


def _prediction(lesson: Template, panel: LessonPanel) -> None:
    book = lesson.book
    panel.heading(_("5. A prediction"))
    new_x = panel.input(
        "new_x", _("Type any x to predict from:"), suggested(30, "MEDIAN(complete_x)")
    )
    lesson.steps(panel, PREDICTION, guard="AND(data_ok,ISNUMBER({new_x}))")
    outside = _(
        "⚠ This x is outside the data, which run from {min_x} to {max_x}. The line may not "
        "hold there, so do not rely on the prediction."
    )
    inside = _("✓ This x is within the data, which run from {min_x} to {max_x}.")
    verdict = choose(
        ("NOT(data_ok)", NOTHING),
        ("NOT(ISNUMBER({new_x}))", _("⚠ Type a number in the yellow cell.")),
        ("OR({new_x}<{min_x},{new_x}>{max_x})", say(book, outside)),
        otherwise=say(book, inside),
    )
    panel.verdict(verdict)
    panel.add_in("REG_PREDICT", "data_y", "data_x", new_x.address())


def _determination(lesson: Template, panel: LessonPanel) -> None:
    lesson.section(
        panel,
        _("6. How well the line fits"),
        *REGRESSION.pick("sum_y2", "spread_y", "r2"),
        PERCENT,
        REGRESSION["r"],
    )
    panel.add_in("REG_R2", "data_y", "data_x")
    panel.heading(_("7. The strength of the relation"))
    panel.note(_(RANGE_OF_R))
    panel.note(
        _("r measures the strength of a relation. β does not, since it depends on the units.")
    )
    panel.note(scale())
    panel.add_in("REG_EXPLAIN", "data_y", "data_x")


def _slope_test(lesson: Template) -> None:
    book = lesson.book
    intro = _(
        "Another sample would give another slope. The standard error measures how much the slope "
        "varies from sample to sample."
    )
    title, widths = _("Testing the slope"), (4, 11, 11, 10, 10, 12)
    table, first, second = lesson.page(title, title, intro, widths, *[STEP_WIDTHS] * 2)
    write_table(table, _("Table 5. Residuals"), (X, Y, *FIT.columns[:3]), ["error"])
    # On a perfect line the residuals are only rounding error, and t is undefined.
    book.named_cell("has_scatter", "IF(data_ok,{sum_error}>1E-12*{spread_y}/{n},FALSE)")
    lesson.section(first, _("1. The standard error"), *_STANDARD_ERROR)
    lesson.section(first, _("2. The t test"), *_TEST, guard="has_scatter")
    first.text(_("Two-sided p-value, from the t distribution"), LABEL)
    p = Formula(guarded("has_scatter", "TDIST(ABS({t}),{df},2)"))
    first.figure("p", "p =", Styled(p, _P_VALUE))
    first.prose(
        _(
            "The null hypothesis is that the slope in the population is 0. If that is true, p is "
            "the probability of a t at least this far from 0. When p < 0.05, the slope is called "
            "statistically significant."
        )
    )
    lesson.section(second, _("3. The 95% confidence interval"), *_INTERVAL, guard="has_scatter")
    perfect = _("All the points lie on the line, so there is no scatter to test the slope against.")
    second.prose(choose(("has_scatter", slope_test_sentence(book)), ("data_ok", perfect)))
    second.add_in("REG_TABLE", "data_y", "data_x")
    second.heading(_("4. Checking the assumptions"))
    second.note(
        _(
            "The test assumes independent observations, and residuals that are roughly normal and "
            "scatter evenly around 0, with no pattern."
        )
    )
    book.helper_column("drawn", "IF(AND(has_results,ISNUMBER({residuals})),{residuals},NA())", ROWS)
    residuals = points(book, "plot_x", "drawn")
    second.plot(Axis("x"), Axis("y − ŷ"), residuals, rows=11, about=_("Residuals"))
