"""Spearman's coefficient: the slides' short formula, and the full one that allows for ties."""

from dataclasses import replace

from corrreg.i18n import N_, _
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import STEP_WIDTHS
from corrreg.teaching.lessons.methods import SPEARMAN
from corrreg.teaching.lessons.ranks import VALUES, ranking_rule, start_with_ranks
from corrreg.teaching.lessons.steps import Step
from corrreg.teaching.lessons.table_layout import write_table
from corrreg.teaching.lessons.template import Result
from corrreg.text.strength import scale

_SHORT = replace(SPEARMAN["rs"], key="short", label=N_("Short formula (no ties)"))
_FULL = (
    Step(
        "spread_a", N_("Sum of squares of the ranks of x"), "Sa = Σ(a − ā)²", "DEVSQ({rank_x:all})"
    ),
    Step(
        "spread_b", N_("Sum of squares of the ranks of y"), "Sb = Σ(b − b̄)²", "DEVSQ({rank_y:all})"
    ),
    Step(
        "rs",
        N_("Spearman's coefficient"),
        "rs = (Sa + Sb − Σd²) / (2·√(Sa·Sb))",
        "({spread_a}+{spread_b}-{sum_d2})/(2*SQRT({spread_a}*{spread_b}))",
    ),
)


def write(book: FormulaBook) -> None:
    tied = _(
        "⚠ Some values are tied. The short formula assumes the ranks 1, 2, …, n, but average "
        "ranks are less spread out. It gives {short}; the right rs is {rs}."
    )
    has_ties = "{spread_a}+{spread_b}<{denominator}/6-0.25"
    lesson = start_with_ranks(book, Result("rs", _("Spearman's rs"), "{rs}"), "rs", has_ties, tied)
    table, short, full = lesson.page(
        _("Steps"),
        _("From the ranks to rs"),
        ranking_rule(),
        (4, 10, 10, 7, 7, 10, 10),
        *[STEP_WIDTHS] * 2,
    )
    write_table(table, _("Table 2. Ranks"), (*VALUES, *SPEARMAN.columns), SPEARMAN.totals)
    lesson.section(short, _("1. The short formula"), *SPEARMAN.steps[:-1], _SHORT)
    short.gap()
    short.text(_("rs lies between −1 (the two orders are opposite) and 1 (they are the same)."))
    short.note(scale())
    lesson.section(full, _("2. Allowing for ties"), *_FULL)
    full.gap()
    full.text(_("Without ties, Sa and Sb are n·(n² − 1) / 12. Ties make them smaller."))
    full.note(_("This formula gives Pearson's r of the ranks. It holds with or without ties."))
    full.add_in("SPEARMAN_RS", "data_x", "data_y")
