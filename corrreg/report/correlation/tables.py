"""Correlations as tables: one pair by each method, the strongest pairs, and the matrix."""

from collections.abc import Sequence

import numpy as np

from corrreg.analysis.correlation import CorrelationAnalysis
from corrreg.document.blocks import Row, Table
from corrreg.document.entries import Coefficient, Entry, Number, PValue
from corrreg.i18n import N_, _
from corrreg.report.naming import note_if_capped
from corrreg.stats.correlation.coefficients import METHODS
from corrreg.stats.correlation.matrix import CorrelationMatrix
from corrreg.stats.correlation.significance import SIGNIFICANT, Correlation
from corrreg.text.correlation import disagreement, pair_name
from corrreg.text.figures import SYMBOLS, joined, rounded_coefficient
from corrreg.text.strength import DECIMALS, strength

_MOST_IN_MATRIX = 41
_NAMES = {"pearson": N_("Pearson r"), "spearman": N_("Spearman rs"), "kendall": N_("Kendall τ")}
_CAPTIONS = {
    "pearson": N_("Pearson's r for every pair"),
    "spearman": N_("Spearman's rs for every pair"),
    "kendall": N_("Kendall's τ for every pair"),
}


def methods_table(tests: Sequence[Correlation], *, is_beside_model: bool = False) -> Table:
    """One pair by each method, to the three decimals that a textbook gives, and in words."""
    rows, notes = [], []
    for test in tests:
        name = _(_NAMES[test.method])
        verdict = strength(test.estimate) if test.is_clear else _("no clear evidence")
        rows.append(Row(name, [*_entries(test, 3), verdict]))
        if why := disagreement(test):
            notes.append(f"{name}: {why}")
    if is_beside_model:
        notes.append(_("These are the classic tests, so their p can differ from the slope's."))
    meaning = _(
        "Pearson's r measures how closely the points follow a straight line. Spearman's and "
        "Kendall's coefficients use only their order, so extreme values count for less."
    )
    titles = [_("Method"), "n", _("Estimate (95% CI)"), "p", _("In words")]
    return Table(_("Correlation"), titles, rows, joined(meaning, *notes))


def pair_table(tests: Sequence[Correlation]) -> Table:
    """One pair by each method, as a paper gives them."""
    rows = [Row(_(_NAMES[test.method]), _entries(test, DECIMALS)) for test in tests]
    note = _("Each interval is an approximation, and can disagree with its p about zero.")
    return Table(
        _("Correlation of {pair}", pair=pair_name(tests[0])),
        [_("Method"), "n", _("Estimate (95% CI)"), "p"],
        rows,
        note if any(disagreement(test) for test in tests) else "",
    )


def pairs_table(analysis: CorrelationAnalysis) -> Table:
    """The strongest pairs, with the other methods' coefficients beside the chosen one's."""
    pairs, chosen = analysis.listed, analysis.plan.method
    others = [method for method in METHODS if method != chosen]
    rows = []
    for pair in pairs:
        found = {
            test.method: _coefficient(test.estimate) for test in analysis.by_other_methods(pair)
        }
        entries = [*_entries(pair, DECIMALS), *map(found.get, others)]
        rows.append(Row(_.join([pair.x.name, pair.y.name]), entries))
    note = _(
        "Here and in the text, p is adjusted by Holm's method for the number of pairs, and the "
        "intervals are not. r is Pearson's coefficient, rs Spearman's and τ Kendall's."
    )
    note = joined(note, note_if_capped(len(pairs), len(analysis.tested)))
    titles = [_("Pair"), "n", f"{SYMBOLS[chosen]} ({_('95% CI')})", "p"]
    titles += [SYMBOLS[method] for method in others]
    return Table(_("The pairs, the strongest first"), titles, rows, note)


def matrix_table(matrix: CorrelationMatrix) -> Table:
    """The lower triangle of the matrix."""
    titles = [variable.name for variable in matrix.variables[:_MOST_IN_MATRIX]]

    def entry(i: int, j: int) -> Coefficient:
        is_clear = bool(matrix.p_holm[i, j] < SIGNIFICANT)
        return Coefficient(*_coefficient(float(matrix.r[i, j])), is_clear)

    sizes = matrix.n[np.tril_indices(len(titles), -1)]
    fewest, most = _.count(int(sizes.min())), _.count(int(sizes.max()))
    note = joined(
        _("A star marks p below 0.05 after Holm's adjustment."),
        f"n = {most}."
        if fewest == most
        else _("n is {fewest} to {most}.", fewest=fewest, most=most),
        note_if_capped(len(titles), len(matrix.variables)),
    )
    rows = [Row(name, [entry(i, j) for j in range(i)]) for i, name in enumerate(titles)]
    return Table(_(_CAPTIONS[matrix.method]), ["", *titles[:-1]], rows, note)


def _entries(test: Correlation, decimals: int) -> list[Entry]:
    return [Number(test.n), rounded_coefficient(*test.interval(), decimals), PValue(test.p)]


def _coefficient(r: float) -> Number:
    return rounded_coefficient(r).numbers[0]
