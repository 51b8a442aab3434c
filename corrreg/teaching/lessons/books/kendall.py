"""Kendall's coefficient from ordered pairs, as the slides count them, and tau-b for ties."""

from dataclasses import replace

from corrreg.i18n import N_, _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.panel import Place
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.teaching.lessons.conditional_formats import colour_if
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import STEP_WIDTHS, LessonPanel
from corrreg.teaching.lessons.methods import KENDALL, column_sum
from corrreg.teaching.lessons.ranks import VALUES, ranking_rule, start_with_ranks
from corrreg.teaching.lessons.sentences import choose, joined, say
from corrreg.teaching.lessons.steps import Step, WorkingColumn, guarded, in_row
from corrreg.teaching.lessons.table_layout import (
    FIGURE,
    NAME_HEAD,
    SYMBOL_HEAD,
    partly_printed,
    write_table,
)
from corrreg.teaching.lessons.template import NAMES, Result
from corrreg.text.strength import scale

U_AND_V = N_(
    "U is 1 if the pair's first member has the higher rank a, −1 if the lower, and 0 if they tie. "
    "V compares the ranks b in the same way."
)
PAIR_HEADINGS = ("a₁; a₂", "U", "b₁; b₂", "V")
_PAIRED_ROWS = 10
_PAIRS = _PAIRED_ROWS * (_PAIRED_ROWS - 1)
_TIES = (
    WorkingColumn("tied_x", "Tx", "COUNTIF({rank_x:all},{rank_x})-1"),
    WorkingColumn("tied_y", "Ty", "COUNTIF({rank_y:all},{rank_y})-1"),
)
_HALVED = (
    Step("half_p", N_("Concordant pairs, each counted once"), "P′ = P / 2", "{concordant}/2"),
    Step("half_q", N_("Discordant pairs, each counted once"), "Q′ = Q / 2", "{discordant}/2"),
    Step(
        "halved",
        N_("Kendall's coefficient"),
        "τ = 2·(P′ − Q′) / (n·(n − 1))",
        "2*({half_p}-{half_q})/({n}*({n}-1))",
    ),
)
_WITH_TIES = (
    column_sum("tied_x", N_("Ordered pairs tied in x"), "Tx"),
    column_sum("tied_y", N_("Ordered pairs tied in y"), "Ty"),
    Step(
        "tau_b",
        N_("Kendall's tau-b"),
        "τb = (P − Q) / √((N − Tx)·(N − Ty))",
        "{difference}/SQRT(({pairs}-{sum_tied_x})*({pairs}-{sum_tied_y}))",
    ),
)


def write(book: FormulaBook) -> None:
    tied = _(
        "⚠ Some values are tied. A tied pair is neither concordant nor discordant, but the short "
        "formula counts it in N, and gives {tau}. Report τb, which is {tau_b}."
    )
    result = Result("tau", _("Kendall's τ (tau-b)"), "{tau_b}")
    lesson = start_with_ranks(book, result, "τ", "{sum_tied_x}+{sum_tied_y}>0", tied)
    pairs, counts, legend = lesson.page(
        _("Tables"),
        _("Pairs and counts"),
        _(U_AND_V),
        (8, 5.5, 5.5, 3, 5.5, 5.5, 3, 12),
        (4, 11, 11, 8, 8, 5.5, 5.5, 5.5, 5.5),
        [46],
    )
    counts.note(ranking_rule())
    counts.start_at(pairs.row)
    columns = (*VALUES, *KENDALL.columns, *_TIES)
    totals = [*KENDALL.totals, *(column.key for column in _TIES)]
    write_table(counts, _("Table 3. Counting the pairs"), columns, totals)
    legend.start_at(pairs.row)
    _pairs(book, pairs)
    _legend(book, legend)

    ordered, halved, ties = lesson.page(
        _("Steps"),
        _("From the pairs to τ"),
        _("τ is the share of concordant pairs minus the share of discordant ones."),
        *[STEP_WIDTHS] * 3,
    )
    short = replace(KENDALL["tau"], label=N_("Short formula (no ties)"))
    lesson.section(ordered, _("1. Ordered pairs"), *KENDALL.steps[:-1], short)
    ordered.note(
        _("τ lies between −1 (every pair is discordant) and 1 (every pair is concordant).")
    )
    ordered.note(scale())
    halved.heading(_("2. Each pair only once"))
    halved.text(
        _("(B, A) is always of the same kind as (A, B), so it is enough to count one of them.")
    )
    lesson.steps(halved, *_HALVED)
    ties.heading(_("3. Allowing for ties"))
    ties.text(_("Tied pairs are taken out of the denominator. Without ties, τb equals τ."))
    lesson.steps(ties, *_WITH_TIES)
    ties.add_in("KENDALL_TAU", "data_x", "data_y")


def _legend(book: FormulaBook, panel: LessonPanel) -> None:
    panel.heading(_("Reading the tables"))
    panel.text(
        _(
            "A pair is concordant (blue) when U and V have the same sign, and discordant (red) "
            "when their signs are opposite."
        )
    )
    panel.gap()
    panel.text(
        _(
            "Each row is compared with all the others. P counts those "
            "concordant with it, Q those discordant, and Tx and Ty those tied with it in x and y."
        )
    )
    partial = _("⚠ Table 2 pairs only the first {rows} rows. The counts and τ use all {complete}.")
    shows_part = f"AND(data_ok,{{complete}}>{_PAIRED_ROWS})"
    panel.verdict(choose((shows_part, say(book, partial, rows=str(_PAIRED_ROWS)))))


def _pairs(book: FormulaBook, panel: LessonPanel) -> None:
    """The slides' table, with each pair's two ranks side by side as "4; 2"."""
    _choose_pairs(book)
    panel.heading(_("Table 2. Ordered pairs"))
    panel.gap()  # keeps the table level with Table 3
    names = [None, NAMES["x_name"], NAMES["y_name"], None]
    panel.line(names, NAME_HEAD.but(align="center"), spans=[1, 3, 3], rows=2)
    centred = FIGURE.but(rule=None, align="center")
    first = centred.but(align="right", number_format='General";"')
    second = centred.but(align="left", number_format='" "General')
    heads = [_("Pair"), *PAIR_HEADINGS, None]
    panel.line(heads, SYMBOL_HEAD.but(align="center"), spans=[1, 2, 1, 2])
    sign = "{pair_u}*{pair_v}"
    kind = choose(
        (f"{sign}>0", _("concordant")), (f"{sign}<0", _("discordant")), otherwise=_("tied")
    )
    columns = {
        "a_first": ("INDEX({rank_x:all},INDEX(first_member,{row}))", first),
        "a_second": ("INDEX({rank_x:all},INDEX(second_member,{row}))", second),
        "pair_u": ("SIGN({a_first}-{a_second})", centred.but(bold=True)),
        "b_first": ("INDEX({rank_y:all},INDEX(first_member,{row}))", first),
        "b_second": ("INDEX({rank_y:all},INDEX(second_member,{row}))", second),
        "pair_v": ("SIGN({b_first}-{b_second})", centred.but(bold=True)),
        "pair_kind": (kind.text, centred),
    }
    for column, key in enumerate(("pair", *columns), panel.column):
        book.mark(key, Place(panel.sheet, panel.row, column, _PAIRS))
    cells = [("INDEX(pair_labels,{row})", centred)]
    cells += [(guarded('{pair}<>""', formula), style) for formula, style in columns.values()]
    with partly_printed(panel, "pair_labels"):
        for row in range(1, _PAIRS + 1):
            panel.line(Styled(Formula(in_row(formula, row)), style) for formula, style in cells)
    u, v = (f"N(${book.place(key).address('1')})" for key in ("pair_u", "pair_v"))
    for side, ink, fill in ((">", theme.BLUE, theme.PALE_BLUE), ("<", theme.RED, theme.PALE_RED)):
        colour_if(book.place("pair"), f"{u}*{v}{side}0", ink=ink, fill=fill, columns=len(cells))


def _choose_pairs(book: FormulaBook) -> None:
    """Name the columns of each pair's label, and of its two members' rows in Table 3."""
    others = book.helper_cell(f"IF(data_ok,MIN({{complete}},{_PAIRED_ROWS})-1,0)")
    exists = f"{{row}}<={others}*({others}+1)"
    book.named_column("first_member", guarded(exists, f"INT(({{row}}-1)/{others})+1"), _PAIRS)
    # The second member is any row but the first.
    nth = f"MOD({{row}}-1,{others})+1"
    second = guarded(exists, f"{nth}+IF({nth}>={{first_member}},1,0)")
    book.named_column("second_member", second, _PAIRS)
    one, other = (f"INDEX(row_labels,{{{member}_member}})" for member in ("first", "second"))
    label = joined("(", Formula(one), ", ", Formula(other), ")")
    book.named_column("pair_labels", guarded(exists, label.text), _PAIRS)
