"""The terms that the data cannot estimate, and why."""

from collections.abc import Iterator

import numpy as np

from corrreg.i18n import _
from corrreg.stats.models.fit import Fit
from corrreg.text.figures import quoted, some
from corrreg.text.names import group_text


def redundant_terms(fit: Fit) -> list[str]:
    """Sentences that name the terms that were left out of the fit, if there are any."""
    if not fit.redundant:
        return []
    names = some([quoted(column.name) for column in fit.redundant])
    if cells := list(_empty_combinations(fit)):
        return [
            _("These terms cannot be estimated, and are left out: {names}.", names=names),
            _(
                "These combinations occur in no row, so they have no prediction: {cells}.",
                cells=some(cells),
            ),
        ]
    sentences = [_("Left out for adding nothing to the terms before: {names}.", names=names)]
    if aliased := [quoted(column.name) for column in fit.aliased]:
        sentences.append(
            _(
                "One predictor partly repeats another, so these coefficients cannot be read "
                "alone: {names}.",
                names=some(aliased),
            )
        )
    return sentences


def _empty_combinations(fit: Fit) -> Iterator[str]:
    """The combinations of two categories' levels that occur in no row."""
    crossed = (
        tuple(coding.predictor for coding in c.codings)
        for c in fit.redundant
        if len(c.codings) == 2
    )
    for positions in dict.fromkeys(crossed):
        a, b = (fit.predictors[position] for position in positions)
        if a.has_groups and b.has_groups:
            for one in np.unique(a.values).tolist():
                for other in np.setdiff1d(b.values, b.values[a.values == one]).tolist():
                    cell = (a, one), (b, other)
                    yield " × ".join(group_text(x, value, is_named=True) for x, value in cell)
