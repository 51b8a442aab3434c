"""A regression's methods, as a paper states them."""

import math
from collections.abc import Iterator

from corrreg.analysis.regression import RegressionAnalysis
from corrreg.i18n import _
from corrreg.report.naming import names
from corrreg.text.effects import event_name
from corrreg.text.figures import quoted, some
from corrreg.text.names import value_text
from corrreg.text.regression import inference_sentence, outcome_sentences
from corrreg.text.wording import FAMILIES

_MOST_NAMES = 30


def methods(analysis: RegressionAnalysis) -> Iterator[str]:
    """The model, the adjustments, the errors and the tests."""
    fit, plan = analysis.fit, analysis.plan
    asked = {x.name for x in analysis.asked}
    terms = [term for term in fit.design.terms if asked & {factor.name for factor in term.factors}]
    yield _(
        FAMILIES[type(fit)].method,
        y=quoted(f"ln({fit.y.name})" if fit.kind.logs_y else fit.y.name),
        event=event_name(fit),
        x=some([quoted(term.name) for term in terms], _MOST_NAMES),
        subject=quoted(fit.cluster.name) if fit.cluster else "",
    )
    yield from outcome_sentences(fit)
    if analysis.adjusted_for:
        others = [quoted(term.name) for term in fit.design.terms if term not in terms]
        yield _("Estimates were adjusted for {names}.", names=some(others, _MOST_NAMES))
    elif len(analysis.terms) == 1:
        yield _("Nothing was adjusted for.")
    if counts := plan.columns_of("frequency"):
        yield _("Each row counted as often as {name} says.", name=names(counts))
    if references := [
        f"{value_text(x, x.compared[0])} ({quoted(x.name)})" for x in analysis.asked if x.has_groups
    ]:
        yield _("The reference category was {levels}.", levels=some(references))
    if any(factor.degree > 1 for term in fit.design.terms for factor in term.factors):
        yield _("Each power was entered with all lower powers.")
    if not fit.kind.has_constant:
        yield _("The model had no constant.")
    yield inference_sentence(fit)
    if any(not term.is_single and not term.difference for term in analysis.terms):
        if fit.covariance.df == math.inf:
            yield _("Terms with several coefficients were tested by the likelihood ratio.")
        else:
            yield _("Terms with several coefficients were tested by Wald's F.")
