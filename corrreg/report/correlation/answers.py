"""A correlation report's answer, for two variables or for more: in words, tables and a formula."""

from corrreg.analysis.correlation import CorrelationAnalysis
from corrreg.document.blocks import Block
from corrreg.i18n import N_, _
from corrreg.report.content import Content
from corrreg.report.correlation.tables import matrix_table, pair_table, pairs_table
from corrreg.report.formula import FormulaWriter, literal
from corrreg.report.groups import add_groups
from corrreg.report.naming import names
from corrreg.stats.correlation.significance import Correlation
from corrreg.text.correlation import correlation_figures, disagreement, finding, meaning, pair_name

_COEFFICIENTS = {"pearson": "PEARSON_R", "spearman": "SPEARMAN_RS", "kendall": "KENDALL_TAU"}


def add_pair(content: Content, analysis: CorrelationAnalysis) -> None:
    (pair,) = analysis.listed
    content.findings.append(finding(pair))
    if not pair.has_interval:
        content.findings.append(
            _("No interval is given, since the rows are too few or the correlation is perfect.")
        )
    elif not pair.is_clear:
        content.findings.append(meaning(pair))
    if pair.is_clear:
        content.remarks.append(meaning(pair))
        result = N_("There was a correlation between {pair}.")
    else:
        result = N_("There was no clear evidence of a correlation between {pair}.")
    content.results.append(_(result, pair=_with_figures(pair)))
    if why := disagreement(pair):
        content.remarks.insert(0, why)
        content.results.append(
            _("The interval is an approximation, so the conclusion rests on the p-value.")
        )
    content.tables.append(pair_table([pair, *analysis.by_other_methods(pair)]))
    content.methods.append(
        _("Spearman's and Kendall's rank correlations were computed for comparison.")
        if pair.method == "pearson"
        else _("The other coefficients were computed for comparison.")
    )
    content.findings += add_groups(content, analysis.groups, is_tested=not analysis.plan.subject)
    formula = FormulaWriter(analysis)
    ranges = map(formula.spanning, analysis.columns)
    content.details += formula.blocks("CORR_TEST", *ranges, literal(pair.method))


def add_matrix(content: Content, analysis: CorrelationAnalysis) -> None:
    content.methods.append(
        _("The p-values, but not the intervals, were adjusted by Holm's method.")
    )
    content.tables.append(matrix_table(analysis.matrix))
    content.details += _matrix_formula(analysis)
    if not analysis.listed:
        content.findings.append(
            _("No pair of variables has enough varying rows for a correlation.")
        )
        content.results += content.findings
        return
    clear, tested = _.count(len(analysis.clear)), _.count(len(analysis.tested))
    content.findings.append(finding(analysis.listed[0]))
    if analysis.clear:
        count = N_(
            "Pairs with clear evidence of an association, allowing for the number tested: "
            "{clear} of {tested}."
        )
        content.findings.append(_(count, clear=clear, tested=tested))
    else:
        count = N_(
            "That is the strongest of the pairs tested ({tested}), and p allows for their number."
        )
        content.findings += [_(count, tested=tested), meaning(analysis.listed[0])]
    counts = {"clear": clear, "all": tested}
    strongest = [_with_figures(pair) for pair, _scatter in analysis.described]
    content.results += [
        _("After Holm's adjustment, {clear} of {all} correlations had p below 0.05.", **counts),
        _("The strongest: {pairs}.", pairs="; ".join(strongest)),
    ]
    content.tables.append(pairs_table(analysis))
    by_group = add_groups(content, analysis.groups, is_tested=not analysis.plan.subject)
    content.remarks += by_group[:1]
    content.remarks += [_("Next in strength: {pairs}.", pairs=second) for second in strongest[1:2]]


def _matrix_formula(analysis: CorrelationAnalysis) -> list[Block]:
    """Only the newest hosts can join ranges, so columns that stand apart get one pair's formula."""
    formula, method, columns = FormulaWriter(analysis), analysis.plan.method, analysis.columns
    places = [column.index for column in columns]
    if max(places) - min(places) < len(places):
        return formula.blocks("CORR_MATRIX", formula.spanning(*columns), literal(method))
    note = _(
        "It is for {pair}. CORR_MATRIX gives every pair at once, if the columns are adjacent.",
        pair=names(analysis.variables[:2]),
    )
    return formula.blocks(_COEFFICIENTS[method], *map(formula.spanning, columns[:2]), note=note)


def _with_figures(pair: Correlation) -> str:
    return f"{pair_name(pair)} ({correlation_figures(pair)})"
