"""Multiple-choice questions and a chart to read, with instant feedback."""

from collections.abc import Mapping
from dataclasses import dataclass

from corrreg.i18n import N_, _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis
from corrreg.render.xlsx.panel import level
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.teaching.lessons.charts import points, straight_line
from corrreg.teaching.lessons.fill_in import SolutionSheet
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.interpretation import coefficient_text, strength_sentence
from corrreg.teaching.lessons.lesson_panel import STEP_WIDTHS, LessonPanel, lesson_panels
from corrreg.teaching.lessons.methods import PERCENT, REGRESSION
from corrreg.teaching.lessons.samples import SOURCES
from corrreg.teaching.lessons.sentences import joined
from corrreg.teaching.lessons.table_layout import FIGURE, SMALL_HEAD
from corrreg.teaching.lessons.tolerances import close_formula
from corrreg.teaching.lessons.verdicts import how_to_ask, judge, judge_option

_QUESTION = theme.SUBHEADING.but(size=10)
_OPTION = theme.BODY.but(size=10, indent=1).one_line()


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...]
    right: int  # counting from 1
    hint: str
    reason: str
    matrix: Mapping[str, tuple[float, ...]] | None = None  # each variable's row of correlations

    def solution(self) -> str:
        return _("Option {number}.", number=self.right) + " " + _(self.reason)


_Y_FROM_X = N_("one dependent variable from one independent variable")
_X_FROM_Y = N_("one independent variable from one dependent variable")
_Y_FROM_MANY = N_("one dependent variable from several independent ones")
_X_FROM_MANY = N_("one independent variable from several dependent ones")
_RISES, _FALLS, _EITHER = N_("rises"), N_("falls"), N_("may rise or fall")

QUESTIONS = (
    Question(
        N_("What does multiple regression predict?"),
        (_X_FROM_Y, _Y_FROM_X, _X_FROM_MANY, _Y_FROM_MANY),
        4,
        N_("Which variable is predicted, and what does “multiple” refer to?"),
        N_("There is always one outcome. “Multiple” refers to the predictors."),
    ),
    Question(
        N_("A regression line has a large positive slope. What follows?"),
        (
            N_("the correlation is strong"),
            N_("the constant is large and positive"),
            N_("y rises by many units for each unit of x"),
            N_("all three of these"),
        ),
        3,
        N_("What happens to the slope, and to r, if y is measured in grams, not kilograms?"),
        N_("A slope depends on the units. It shows neither the strength nor the constant."),
    ),
    Question(
        N_("In a simple regression, R² is above 0. The regression line…"),
        (_RISES, _FALLS, _EITHER, N_("lies below y = 0")),
        3,
        N_("Square 0.8, and then square −0.8."),
        N_("R² is a square, so it cannot show the direction. The sign of β does."),
    ),
    Question(
        N_("What does simple regression predict?"),
        (_Y_FROM_X, _X_FROM_Y, _Y_FROM_MANY, _X_FROM_MANY),
        1,
        N_("Look at y = a + β·x. Which variable is given, and which is calculated?"),
        N_("It has one predictor, x, and the variable that it predicts, y, is the dependent one."),
    ),
    Question(
        N_("The regression coefficient is 0.85. The regression line…"),
        (_RISES, _FALLS, _EITHER, N_("accounts for 85% of the variation")),
        1,
        N_("The regression coefficient is the slope. Look at its sign."),
        N_("The slope is positive: y is 0.85 higher for each unit of x. It is neither r nor R²."),
    ),
    Question(
        N_(
            "A study asks how blood pressure changes with salt intake. Which variable is dependent?"
        ),
        (N_("salt intake"), N_("blood pressure"), N_("the one with larger values"), N_("either")),
        2,
        N_("Which of the two do we want to explain or predict?"),
        N_("Blood pressure is the outcome, y. Salt intake is the predictor, x."),
    ),
    Question(
        N_("In this correlation matrix for mammals, which correlation is the strongest?"),
        (
            N_("sleep with life span"),
            N_("life span with gestation"),
            N_("sleep with gestation"),
            N_("all three are equally strong"),
        ),
        3,
        N_("Each r stands where one variable's row meets the other's column. Ignore its sign."),
        N_("−0.63 is the farthest from 0. The sign gives the direction, not the strength."),
        {
            N_("Sleep"): (1, -0.41, -0.63),
            N_("Life span"): (-0.41, 1, 0.61),
            N_("Gestation"): (-0.63, 0.61, 1),
        },
    ),
)

# Made up: hours of exercise in a week, and resting pulse.
_HOURS = (0, 1, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8)
_PULSE = (78, 82, 72, 76, 69, 77, 72, 65, 71, 63, 68, 62)


def write_quiz(book: FormulaBook, solutions: SolutionSheet) -> None:
    """Add the sheet of questions and a chart to read, and answer them in `solutions`."""
    panels = lesson_panels(book, _("Quiz"), [12] * 4, STEP_WIDTHS, STEP_WIDTHS)
    panels[0].title(_("Questions"))
    panels[1].title(_("Each question has one right option. Type its number."), theme.NOTE)
    solutions.table.heading(_("Questions"))
    solutions.steps.gap()
    for index, question in enumerate(QUESTIONS):
        if index and index % len(panels) == 0:
            level(panels)
        _write_question(book, panels[index % len(panels)], index + 1, question)
        panel = solutions.table if index < 4 else solutions.steps
        panel.text(f"{index + 1}. {question.solution()}", theme.BODY.but(size=9))
    _write_chart_question(book, panels[1], panels[2])
    level(panels)
    panels[0].note(_(SOURCES))
    _solve_chart_question(book, solutions.remarks)
    level(solutions)


def _write_question(book: FormulaBook, panel: LessonPanel, number: int, question: Question) -> None:
    panel.text(f"{number}. {_(question.text)}", _QUESTION)
    if question.matrix:
        panel.line([None, *map(_, question.matrix)], SMALL_HEAD.one_line())
        for name, row in question.matrix.items():
            panel.line([Styled(_(name), SMALL_HEAD.one_line()), *row], FIGURE.decimals(2))
    for index, option in enumerate(question.options, 1):
        panel.text(f"{index}) {_(option)}", _OPTION)
    panel.input(f"choice_{number}", _("Your answer, from 1 to 4:"))
    right, solution = Formula(f'"{question.right}"'), question.solution()
    hint, reason = _(question.hint), " " + _(question.reason)
    panel.verdict(judge_option(book, f"{{choice_{number}}}", right, hint, solution, reason))


def _write_chart_question(book: FormulaBook, picture: LessonPanel, panel: LessonPanel) -> None:
    for name, values in (("hours", _HOURS), ("pulse", _PULSE)):
        book.name(name, book.helper_column(name, [*map(str, values)]))
    book.helper_cell("INTERCEPT(pulse,hours)", "intercept")
    book.helper_cell(joined("R² = ", coefficient_text(book, "r2")).text, "legend")
    legend = Formula(book.place("legend").reference)
    line = straight_line(book, "intercept", "slope", "hours", legend)
    picture.heading(_("Reading a chart"))
    panel.note(_("This chart of made-up data shows R², but not r. What can you tell from it?"))
    axes = Axis(_("Exercise (hours a week)")), Axis(_("Resting pulse"), low=50)
    picture.plot(*axes, points(book, "hours", "pulse"), line, rows=12)
    panel.note(how_to_ask())

    panel.text(_("What percentage of the variation does the line account for?"), _QUESTION)
    panel.input("own_percent", "100·R² =")
    # A spreadsheet stores 66% as 0.66.
    forms = ",".join(close_formula("{own_percent}", form) for form in ("{percent}", "{r2}"))
    right, hint = "✓ " + _("Right."), _("R² is that share. Multiply it by 100.")
    panel.verdict(judge(book, "{own_percent}", "{percent}", (f"OR({forms})", right), hint=hint))
    panel.text(_("What is the correlation coefficient?"), _QUESTION)
    panel.input("own_r", "r =")
    wrong_sign = "✗ " + _("The absolute value is right. Does the line rise or fall?")
    cases = (close_formula("{own_r}", "{r}"), right), (close_formula("-{own_r}", "{r}"), wrong_sign)
    panel.verdict(judge(book, "{own_r}", "{r}", *cases, hint=_(REGRESSION["r"].hint)))


def _solve_chart_question(book: FormulaBook, panel: LessonPanel) -> None:
    panel.heading(_("Reading a chart"))
    # The reader sees R² to two decimals, so the answer starts from those.
    panel.result("r2", "R² =", "ROUND(RSQ(pulse,hours),2)")
    falls = _("The line falls, so β and r are negative.")
    panel.result("slope", falls, "SLOPE(pulse,hours)")
    panel.step(PERCENT)
    panel.step(REGRESSION["r"])
    panel.note(strength_sentence(book, "r", "r"))
