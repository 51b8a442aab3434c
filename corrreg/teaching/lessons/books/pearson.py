"""Pearson's r as the Polish slides have it: from deviations, with everything divided by n."""

from collections.abc import Sequence
from dataclasses import replace

from corrreg.i18n import N_, _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.teaching.lessons.charts import points
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.influence import influence_sentence
from corrreg.teaching.lessons.interpretation import (
    RANGE_OF_R,
    coefficient_text,
    slope_sentence,
    strength_sentence,
)
from corrreg.teaching.lessons.lesson_panel import LessonPanel, lesson_panels
from corrreg.teaching.lessons.methods import PEARSON
from corrreg.teaching.lessons.samples import anxiety, read_rows
from corrreg.teaching.lessons.sentences import joined
from corrreg.teaching.lessons.steps import WorkingColumn, in_row
from corrreg.teaching.lessons.table_layout import (
    FIGURE,
    SYMBOL_HEAD,
    TOTAL,
    even_widths,
    write_headings,
    write_rows,
    write_table,
)
from corrreg.teaching.lessons.template import NAMES, Result, Template, X, Y
from corrreg.text.strength import scale

# Made up: the weights in kg of three people of each height in m.
_WEIGHTS = {1.6: (50, 57, 67), 1.7: (56, 66, 76), 1.8: (63, 73, 86), 1.9: (71, 80, 95)}
_BMI = "{weight}/{height}^2"
_CHART_ROWS = 11
_X = range(4, 15)
_MADE_UP = (
    (
        N_("A strong correlation"),
        N_("The points lie close to a rising line."),
        (4, 3, 7, 5, 8, 6, 10, 7, 12, 9, 12),
    ),
    (
        N_("A weak correlation"),
        N_("y tends to rise with x, but the points are widely scattered."),
        (6, 10, 3, 8, 4, 12, 5, 9, 6, 12, 8),
    ),
    (
        N_("A negative correlation"),
        N_("The points lie close to a falling line. The sign gives only the direction."),
        (12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2),
    ),
    (
        N_("A curve"),
        N_("y depends exactly on x, but not along a straight line, so r misses it."),
        [13 - (x - 9) ** 2 / 2.5 for x in _X],
    ),
)
_ANSCOMBE = (
    N_("A line with scatter around it. Here r is a fair summary."),
    N_("A smooth curve. A straight line is the wrong model."),
    N_("An almost perfect line, and one outlier that lowers r."),
    N_("The whole correlation comes from one distant point."),
)


def write(book: FormulaBook) -> None:
    story = _(
        "Ten medical students took an anxiety test. How strongly is the score (y) related to "
        "the time spent on statistics the day before (x)?"
    )
    lesson = Template(book, anxiety(), story)
    lesson.summarize(
        [Result("r", _("Pearson's r"), "{r}"), Result("slope", _("Slope b"), "{slope}")],
        influence_sentence(book, "complete_x", "complete_y"),
        [strength_sentence(book), slope_sentence(book, **NAMES)],
    )
    table, first, second = lesson.page(
        _("Steps"),
        _("From the deviations to r"),
        _(
            "A deviation is a value minus its mean, x̄ or ȳ. The product of a row's two "
            "deviations is positive when x and y lie on the same side of their means."
        ),
        (4, 10, 10, 7, 7, 10, 9.5, 9.5),
        *[(34, 11)] * 2,
    )
    write_table(table, _("Table 2. Deviations"), (X, Y, *PEARSON.columns), PEARSON.totals)
    lesson.section(first, _("1. The means"), *PEARSON.steps[:5])
    deviations = PEARSON.pick("sum_dx2", "sd_x", "sum_dy2", "sd_y")
    lesson.section(first, _("2. The standard deviations"), *deviations)
    lesson.section(second, _("3. The correlation"), *PEARSON.pick("sum_dxdy", "covariance", "r"))
    first.note(
        _("Dividing by n − 1 in both standard deviations and the covariance gives the same r.")
    )
    second.note(_(RANGE_OF_R))
    second.note(scale())
    second.add_in("PEARSON_R", "data_x", "data_y")
    lesson.section(second, _("4. From r to the slope"), PEARSON["slope"])
    second.add_in("REG_BETA", "data_y", "data_x")
    _write_height_and_weight(book)
    _write_gallery(book)


def _write_height_and_weight(book: FormulaBook) -> None:
    title = _("Height and weight")
    data, means, picture = lesson_panels(book, title, even_widths(3), even_widths(2), [60])
    data.title(title)
    data.text(
        _(
            "The body mass index is BMI = weight / height². It is normal from 18.5 to below 25, "
            "but differs from person to person. These twelve people are made up."
        )
    )
    data.heading(_("A correlation, and not a function"))
    names = {"x": _("Height (m)"), "y": _("Weight (kg)"), "mean": _("Mean weight (kg)")}
    x, y = (WorkingColumn(v, v) for v in "xy")
    write_headings(data, (x, y, WorkingColumn("bmi", "BMI = y / x²", _BMI)), names)
    people = [(height, weight) for height, weights in _WEIGHTS.items() for weight in weights]
    rows = [
        [Styled(height, FIGURE.decimals(2)), Styled(weight, FIGURE), _figure(_BMI, row)]
        for row, (height, weight) in enumerate(people, 1)
    ]
    write_rows(data, ("height", "weight"), rows)

    means.heading(_("The mean weight at each height"))
    write_headings(means, (x, WorkingColumn("mean", "ȳ")), names)
    mean = "AVERAGEIF({height:all},{group},{weight:all})"
    groups = [
        [Styled(height, FIGURE.decimals(2)), _figure(mean, row)]
        for row, height in enumerate(_WEIGHTS, 1)
    ]
    write_rows(means, ("group", "group_mean"), groups)
    means.gap()
    means.text(
        _(
            "People of one height differ in weight, so no function y = f(x) gives a person's "
            "weight. But the mean weight rises with height. That is a correlation: as one "
            "variable changes, so does the mean of the other. It takes many observations to see it."
        )
    )
    means.gap()
    means.result("body_r", _("Pearson's r"), "CORREL({height:all},{weight:all})")
    means.text(strength_sentence(book, "r", "body_r"))

    line = points(book, "group", "group_mean")
    line = replace(line, name=names["mean"], look="solid", colour=theme.ORANGE)
    axes = Axis(names["x"], 1.5, 2, 0.1), Axis(names["y"], 40, 100, 10)
    picture.plot(*axes, points(book, "height", "weight"), line, rows=19, about=title)


def _figure(formula: str, row: int) -> Styled:
    return Styled(Formula(in_row(formula, row)), FIGURE.decimals(1))


def _write_gallery(book: FormulaBook) -> None:
    """Write eight scatter plots that show the limits of r, with their data below the page."""
    panels = lesson_panels(book, _("Gallery"), *[even_widths(4, 38.8)] * 4)
    panels[0].title(_("What r looks like"))
    remark = theme.NOTE.but(size=9)
    advice = _("Always look at the chart before you trust r. The first four are made up.")
    panels[1].title(advice, remark)
    panels[2].title(
        _("The other four are Anscombe's (1973): all have the same r and line."), remark
    )
    anscombe = [[*map(float, cells)] for cells in zip(*read_rows("anscombe"), strict=True)]
    sheet = panels[0].sheet
    for k, (panel, (title, words, y)) in enumerate(zip(panels, _MADE_UP, strict=True), 1):
        panel.start_at(panel.rows_on_page + 2)
        _write_data(book, panel, {k: (_X, y), k + 4: (anscombe[2 * k - 2], anscombe[2 * k - 1])})
        panel.start_at(2)
        _write_chart(book, panel, k, _(title), _(words))
        _write_chart(book, panel, k + 4, _("Anscombe {number}", number=k), _(_ANSCOMBE[k - 1]))
    sheet.row = panels[0].row


def _write_data(
    book: FormulaBook, panel: LessonPanel, sets: dict[int, tuple[Sequence[float], Sequence[float]]]
) -> None:
    names = [f"{v}{number}" for number in sets for v in "xy"]
    rows = list(zip(*(column for pair in sets.values() for column in pair), strict=True))
    panel.line([None, *names], SYMBOL_HEAD)
    write_rows(panel, [f"gallery_{name}" for name in names], rows)
    correlations = (Formula(f"CORREL({{gallery_x{k}:all}},{{gallery_y{k}:all}})") for k in sets)
    _label, *places = panel.line(["r", *correlations], TOTAL.decimals(3), spans=[1, 2, 2])
    for number, place in zip(sets, places, strict=True):
        book.mark(f"gallery_r{number}", place)


def _write_chart(
    book: FormulaBook, panel: LessonPanel, number: int, title: str, words: str
) -> None:
    data = points(book, f"gallery_x{number}", f"gallery_y{number}")
    axes = Axis(f"x{number}", 0, 20, 5), Axis(f"y{number}", 0, 15, 5)
    panel.heading(joined(f"{title}: r = ", coefficient_text(book, f"gallery_r{number}")))
    panel.text(words, theme.NOTE, rows=2)
    panel.plot(*axes, data, rows=_CHART_ROWS, about=words)
