"""A regression's methods, as a paper states them."""

from collections.abc import Iterator

from corrreg.analysis.regression import RegressionAnalysis
from corrreg.i18n import Translator
from corrreg.report.naming import names
from corrreg.report.regression.roc import has_roc
from corrreg.text.effects import event_name
from corrreg.text.figures import quoted, some
from corrreg.text.names import value_text
from corrreg.text.regression import inference_sentence, outcome_sentences
from corrreg.text.wording import FAMILIES

_MOST_NAMES = 30


def methods(analysis: RegressionAnalysis, _: Translator) -> Iterator[str]:
    """The model, the adjustments, the errors, and how every other figure was found."""
    fit, plan = analysis.fit, analysis.plan
    asked = {x.name for x in analysis.asked}
    terms = [term for term in fit.design.terms if asked & {factor.name for factor in term.factors}]
    yield _(
        FAMILIES[type(fit)].method,
        y=quoted(f"ln({fit.y.name})" if fit.kind.logs_y else fit.y.name, _),
        event=event_name(fit, _),
        x=some([quoted(term.name, _) for term in terms], _, _MOST_NAMES),
        subject=quoted(fit.cluster.name, _) if fit.cluster else "",
    )
    yield from outcome_sentences(fit, _, counts_events=False)
    if analysis.adjusted_for:
        others = [quoted(term.name, _) for term in fit.design.terms if term not in terms]
        yield _("Estimates were adjusted for {names}.", names=some(others, _, _MOST_NAMES))
    elif len(analysis.effects) == 1:
        yield _("Nothing was adjusted for.")
    if plan.frequency:
        yield _("Each row counted as often as {name} says.", name=names([plan.frequency], _))
    if references := [
        f"{value_text(x.variable, x.values[0], _)} ({quoted(x.name, _)})"
        for x in analysis.asked
        if x.has_groups
    ]:
        yield _("The reference category was {levels}.", levels=some(references, _))
    if any(factor.degree > 1 for term in fit.design.terms for factor in term.factors):
        yield _("Each power was entered with all lower powers.")
    if not fit.kind.has_constant:
        yield _("The model had no constant.")
    yield inference_sentence(fit, _)
    yield from _other_figures(analysis, _)


def _other_figures(analysis: RegressionAnalysis, _: Translator) -> Iterator[str]:
    fit = analysis.fit
    has_joint_test = any(not term.is_single and not term.difference for term in analysis.effects)
    if has_joint_test and fit.covariance.df == float("inf"):
        yield _("Terms with several coefficients were tested by the likelihood ratio.")
    elif has_joint_test:
        yield _("Terms with several coefficients were tested by Wald's F.")
    if analysis.absolute_effects and analysis.are_risks_counted:
        yield _("The risk difference has Newcombe's interval, and the risk ratio the log method's.")
    elif analysis.absolute_effects:
        yield _(
            "Risk differences and ratios compare the model's risks averaged over all the rows "
            "(standardization), with intervals by the delta method."
        )
    if fit.frame.status:
        yield _("Survival was estimated by Kaplan and Meier's method.")
    if has_roc(analysis):
        yield _("The area under the ROC curve has DeLong's interval.")
    if analysis.group_correlations and not fit.cluster:
        yield _("Correlations were compared between groups by Fisher's z.")
