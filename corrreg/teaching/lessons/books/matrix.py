"""Correlation matrices, a spurious correlation, and a regression on several variables."""

import re
from collections.abc import Mapping, Sequence

from corrreg.i18n import N_, _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.charts import Axis
from corrreg.render.xlsx.panel import PHONE_WIDTH, SCREEN_WIDTH, Place
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.render.xlsx.text import text_width
from corrreg.teaching.lessons.charts import points
from corrreg.teaching.lessons.conditional_formats import format_if
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.interpretation import RANGE_OF_R, coefficient_text
from corrreg.teaching.lessons.lesson_panel import VERDICT, LessonPanel, lesson_panels
from corrreg.teaching.lessons.samples import read_rows
from corrreg.teaching.lessons.sentences import fixed_text, joined, say
from corrreg.teaching.lessons.steps import Step
from corrreg.teaching.lessons.table_layout import FIGURE, PARTLY_PRINTED, SMALL_HEAD, even_widths
from corrreg.text.strength import scale

MAMMALS = {
    "body_kg": N_("Body mass (kg)"),
    "brain_g": N_("Brain mass (g)"),
    "sleep_hours": N_("Sleep (h/day)"),
    "lifespan_years": N_("Life span (years)"),
    "gestation_days": N_("Gestation (days)"),
}
_DATA_WIDTHS = (12, 12, 12, 17, 12)
_SYMBOLS = dict(zip(MAMMALS, ("x₁", "x₂", "x₃", "x₄", "y"), strict=True))
*_PREDICTORS, _OUTCOME = MAMMALS
_MODEL_WIDTHS = (16, 8.5, 8.5, 7, 8)
STORKS = {
    "area_km2": N_("Area (km²)"),
    "stork_pairs": N_("Storks (pairs)"),
    "population_millions": N_("Population (millions)"),
    "births_thousands": N_("Births (thousands)"),
}
_AREA, _STORKS, _PEOPLE, _BIRTHS = STORKS
_BOX = theme.Style(
    bold=True, colour=theme.NAVY, fill=theme.PALE_BLUE, box=theme.NAVY, align="center"
)
_ARROW = theme.BODY.but(colour=theme.NAVY, align="center")
_ROW_NAME = theme.TABLE_CELL.but(size=10).one_line()
_SHADES = ((">=0.7", "9DC1E6"), (">=0.4", "D3E3F4"), ("<=-0.7", "F3B987"), ("<=-0.4", "FADFC8"))


def write(book: FormulaBook) -> None:
    for write_sheet in (_write_mammals, _write_storks, _write_gestation):
        write_sheet(book)
        book.resolve()


def _write_mammals(book: FormulaBook) -> None:
    widths = _matrix_widths(MAMMALS)
    names = SCREEN_WIDTH - 2 - sum(widths) - sum(_DATA_WIDTHS)
    panel, data = lesson_panels(book, _("Mammals"), widths, (names, *_DATA_WIDTHS))
    _write_data(book, data, "mammals", MAMMALS, read_rows("mammals"))
    panel.title(book.title)
    panel.prose(
        _(
            "A correlation matrix holds Pearson's r for every two variables. Read along a row "
            "and down a column. The diagonal is 1, and the two halves mirror each other."
        )
    )
    panel.result("species", _("Number of species"), "COUNTA({mammals:all})")
    _write_correlations(book, panel, MAMMALS, decimals=2)
    words = _(
        "Body and brain mass are the most strongly correlated (r = {mass}). Species that live "
        "longer tend to sleep less (r = {sleep})."
    )
    mass = coefficient_text(book, "r_body_kg_brain_g")
    sleep = coefficient_text(book, "r_sleep_hours_lifespan_years")
    panel.prose(say(book, words, mass=mass, sleep=sleep))
    axes = Axis(_(MAMMALS["lifespan_years"])), Axis(_(MAMMALS["sleep_hours"]))
    panel.plot(*axes, points(book, "lifespan_years", "sleep_hours"), rows=11)
    panel.note(f"{_(RANGE_OF_R)} {scale()}")
    panel.note(
        _(
            "Source: Allison and Cicchetti (1976). An empty cell is a missing value. Each r uses "
            "the species that have both values, from 54 to 62 of them."
        )
    )


def _write_gestation(book: FormulaBook) -> None:
    full, fewer, data = lesson_panels(book, _("Gestation"), *[_MODEL_WIDTHS] * 2, (25, *[7] * 5))
    complete = [row for row in read_rows("mammals") if all(row)]
    _write_data(book, data, "species", _SYMBOLS, complete)
    full.title(_("Regression on several variables"))
    full.prose(
        _(
            "We predict gestation, in days, from the other four variables: "
            "ŷ = a + b₁·x₁ + b₂·x₂ + b₃·x₃ + b₄·x₄. Each slope now compares species that are "
            "alike in the other three."
        )
    )
    full.result("n", _("Species with no value missing"), "COUNT({gestation_days:all})")
    full.heading(_("All four predictors"))
    _write_model(book, full, "all", _PREDICTORS)
    full.add_in("REG_TABLE", _cell_range(book, _OUTCOME), _cell_range(book, *_PREDICTORS))
    full.note(
        _(
            "“Alone” is the slope with no other predictor, and SE is the standard error. VIF is "
            "the factor by which the other predictors inflate SE². Above 10 is a warning."
        )
    )
    collinear = _(
        "Body and brain mass carry nearly the same information: they are collinear. The slope "
        "of body mass falls from {all_body_kg_alone} alone to {all_body_kg_slope}, which is less "
        "than its standard error. The model cannot tell which of the two matters."
    )
    fewer.prose(_with_four_decimals(book, collinear))

    fewer.heading(_("Without body mass"))
    _write_model(book, fewer, "fewer", _PREDICTORS[1:])
    without_body = _(
        "The standard error for brain mass drops from {all_brain_g_se} to {fewer_brain_g_se}, "
        "while R² hardly moves: {all_r2} before, {fewer_r2} now."
    )
    fewer.prose(_with_four_decimals(book, without_body))
    fewer.note(_("Collinearity makes the slopes imprecise, but hardly harms the predictions."))
    # The first sheet has printed all of these rows.
    fewer.title(_(PARTLY_PRINTED), VERDICT.but(align="right"))
    data.sheet.row = data.rows_on_page + 1


def _with_four_decimals(book: FormulaBook, sentence: str) -> Formula:
    """Fill in a sentence with figures that have the tables' four decimals."""
    keys = re.findall(r"{(\w+)}", sentence)
    return say(book, sentence, **{key: fixed_text(book, f"{{{key}}}", 4) for key in keys})


def _write_model(
    book: FormulaBook, panel: LessonPanel, name: str, predictors: Sequence[str]
) -> None:
    """A table of slopes, marked as `<name>_<predictor>_<slope, se…>`, and then a, R² and S."""
    y = f"{{{_OUTCOME}:all}}"
    fit = f"LINEST({y},{_cell_range(book, *predictors, headed=False)},TRUE,TRUE)"
    panel.line([None, _("Alone"), _("Together"), "SE", "VIF"], SMALL_HEAD.one_line())
    for index, key in enumerate(predictors):
        # LINEST lists the slopes from the last predictor to the first.
        position, x = len(predictors) - index, f"{{{key}:all}}"
        entries = {
            "alone": f"SLOPE({y},{x})",
            "slope": f"INDEX({fit},1,{position})",
            "se": f"INDEX({fit},2,{position})",
            "vif": f"{{{name}_{key}_se}}^2*DEVSQ({x})/{{{name}_s}}^2",
        }
        figures = (
            Styled(Formula(formula), FIGURE.decimals(1 if what == "vif" else 4))
            for what, formula in entries.items()
        )
        label = f"{_SYMBOLS[key]}: {_(MAMMALS[key])}"
        _label, *places = panel.line([label, *figures], _ROW_NAME.but(wrap=True))
        for what, place in zip(entries, places, strict=True):
            book.mark(f"{name}_{key}_{what}", place)
    panel.result(f"{name}_a", _("Constant a"), f"INDEX({fit},1,{len(predictors) + 1})")
    panel.result(f"{name}_r2", "R²", f"INDEX({fit},3,1)")
    panel.result(f"{name}_s", "S", f"INDEX({fit},3,2)")


def _write_storks(book: FormulaBook) -> None:
    panel, causes, data = lesson_panels(
        book, _("Storks"), _matrix_widths(STORKS), (17, 14, 17), even_widths(4, 58, 10)
    )
    _write_data(book, data, "storks", STORKS, read_rows("storks"))
    data.note(_("Source: Matthews (2000)."))
    panel.title(_("Do storks bring babies?"))
    panel.prose(
        _("European countries with more storks also have more births. Does one cause the other?")
    )
    panel.result("countries", _("Number of countries"), "COUNTA({storks:all})")
    _write_correlations(book, panel, STORKS, decimals=3)
    for at, key, step in ((causes, _STORKS, 10_000), (data, _AREA, 200_000)):
        axes = Axis(_(STORKS[key]), step=step), Axis(_(STORKS[_BIRTHS]))
        at.plot(*axes, points(book, key, _BIRTHS), rows=10)
    _write_diagram(book, causes)

    panel.heading(_("Storks and births, with area held fixed"))
    panel.prose(_("The partial correlation compares countries as if they all had the same area."))
    facts = _write_partial(book, panel, _STORKS, _BIRTHS, _AREA)
    partial, df = f"{{given_{_AREA}}}", "({countries}-3)"
    book.helper_cell(f"TDIST(ABS({partial})*SQRT({df}/(1-{partial}^2)),{df},2)", "p")
    words = _(
        "With area held fixed, the correlation shrinks from {before} to {after}, which is not "
        "statistically significant (p = {p}). The link is spurious: correlation is not causation."
    )
    panel.prose(say(book, words, p=coefficient_text(book, "p"), **facts))

    causes.heading(_("Births and area, with population held fixed"))
    facts = _write_partial(book, causes, _BIRTHS, _AREA, _PEOPLE)
    words = _(
        "With population held fixed, r falls from {before} to {after}. Some correlation remains "
        "because birth rates differ: Turkey has both the largest area and the highest rate."
    )
    data.prose(say(book, words, **facts))


def _write_diagram(book: FormulaBook, panel: LessonPanel) -> None:
    """Draw the causal diagram in cells, which every program can show, with r beside each arrow."""

    def box(key: str) -> Styled:
        return Styled(_(STORKS[key]), _BOX)

    def link(arrow: str, one: str, other: str, style: theme.Style = _ARROW) -> Styled:
        return Styled(joined(arrow, "r = ", fixed_text(book, f"{{r_{one}_{other}}}", 3)), style)

    panel.heading(_("What causes what"))
    panel.line([box(_AREA), link("────►\n", _AREA, _PEOPLE), box(_PEOPLE)], rows=2)
    down = link("│\n▼\n", _AREA, _STORKS), None, link("│\n▼\n", _PEOPLE, _BIRTHS)
    panel.line(down, _ARROW, rows=3)
    spurious = link("- - - - - -\n", _STORKS, _BIRTHS, _ARROW.but(colour=theme.RED))
    panel.line([box(_STORKS), spurious, box(_BIRTHS)], rows=2)
    panel.prose(
        _(
            "An arrow runs from a cause to its effect. A large country has room for more storks "
            "and more people, and more people have more children. The dashed link is spurious."
        )
    )


def _write_partial(
    book: FormulaBook, panel: LessonPanel, one: str, other: str, held: str
) -> dict[str, Formula]:
    """Write the step `given_<held>`, and return r `before` and `after` as text."""
    r12, r13, r23 = (f"{{r_{a}_{b}}}" for a, b in ((one, other), (one, held), (other, held)))
    step = Step(
        f"given_{held}",
        N_("Partial correlation"),
        "r₁₂·₃ = (r₁₂ − r₁₃·r₂₃) / √((1 − r₁₃²)·(1 − r₂₃²))",
        f"({r12}-{r13}*{r23})/SQRT((1-{r13}^2)*(1-{r23}^2))",
    )
    panel.step(step)
    panel.add_in("CORR_PARTIAL", *(_cell_range(book, key) for key in (one, other, held)))
    return {"before": fixed_text(book, r12, 3), "after": fixed_text(book, f"{{{step.key}}}", 3)}


def _matrix_widths(variables: Mapping[str, str]) -> list[float]:
    """Column widths for a matrix, wide enough for the longest word of each variable's name."""
    words = (_(name).split() for name in variables.values())
    widths = [max(8, *(round(text_width(word, SMALL_HEAD) + 1) for word in name)) for name in words]
    return [max(max(widths) + 3, PHONE_WIDTH - sum(widths)), *widths]


def _write_data(
    book: FormulaBook,
    panel: LessonPanel,
    name: str,
    variables: Mapping[str, str],
    rows: Sequence[Sequence[str]],
) -> None:
    """Write a data table. Its labels are marked as `name`, and each variable by its key.

    The headings stand in the sheet's first row, which has room for two lines and stays in view.
    """
    for column, (key, heading) in enumerate({name: "", **variables}.items(), panel.column):
        panel.sheet.put(1, column, _(heading) if heading else None, SMALL_HEAD)
        book.mark(key, Place(panel.sheet, panel.row, column, len(rows)))
    panel.sheet.worksheet.freeze_panes = "A2"
    for label, *cells in rows:
        figures = (float(cell) if cell else None for cell in cells)
        panel.line([Styled(_(label), _ROW_NAME), *figures], FIGURE)


def _cell_range(book: FormulaBook, *keys: str, headed: bool = True) -> str:
    """The address of adjacent columns, such as A1:C18, with their headings if `headed`."""
    first, last = book.place(keys[0]), book.place(keys[-1])
    return f"{first.address('0' if headed else '1')}:{last.address(str(last.rows))}"


def _write_correlations(
    book: FormulaBook, panel: LessonPanel, variables: Mapping[str, str], decimals: int
) -> None:
    """The matrix of r, shaded by strength. Each entry is marked as `r_<one>_<other>`."""
    panel.line([None, *map(_, variables.values())], SMALL_HEAD)
    for one, name in variables.items():
        entries = (Formula(f"CORREL({{{one}:all}},{{{key}:all}})") for key in variables)
        label = Styled(_(name), SMALL_HEAD.but(align="left", rule=theme.RULE))
        _label, *row = panel.line([label, *entries], FIGURE.decimals(decimals), rows=2)
        for other, place in zip(variables, row, strict=True):
            book.mark(f"r_{one}_{other}", place)
            for test, shade in _SHADES:
                format_if(place, "{cell}" + test, fill=theme.solid(shade))
    panel.add_in("CORR_MATRIX", _cell_range(book, *variables))
