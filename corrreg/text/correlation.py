"""A correlation in plain sentences."""

import math

from corrreg.i18n import N_, _
from corrreg.stats.correlation.scatter import Scatter, Skewed, check_scatter, check_skewness
from corrreg.stats.correlation.significance import Correlation
from corrreg.text.agreement import measured_twice
from corrreg.text.cautions import RowName, flag_sentence
from corrreg.text.estimates import named_estimate_text
from corrreg.text.figures import SYMBOLS, percent, quoted, r_text, rounded_coefficient, some
from corrreg.text.strength import scale, strength


def explain_correlation(pair: Correlation, row_name: RowName, *, is_measured: bool) -> list[str]:
    """`is_measured` is False if some values, such as `<1`, are known only by their rank."""
    sentences = [finding(pair), meaning(pair), disagreement(pair)]
    if is_measured:
        advice = _("Use AGREEMENT to see how far apart they can be.")
        sentences.append(measured_twice(pair.x, pair.y, advice))
    if pair.method != "pearson":
        sentences.append(
            _("This coefficient uses only the order of the values, so extreme ones count for less.")
        )
    elif pair.n > 2:
        share = percent(pair.estimate**2)
        sentences.append(
            _("A straight line accounts for {share} of the variation in either.", share=share)
        )
    sentences += scatter_cautions(check_scatter(pair), row_name)
    if skewed := check_skewness(pair):
        sentences.append(skewness_caution(skewed))
    return [*sentences, scale()] if pair.is_clear else sentences


def finding(pair: Correlation) -> str:
    """Direction, strength and certainty. A result that is not significant gets no strength."""
    if math.isnan(pair.p):
        message = N_("There are too few rows to judge how {x} and {y} go together ({figures}).")
    elif not pair.is_clear:
        message = N_(
            "There is no clear evidence of an association between {x} and {y} ({figures})."
        )
    elif pair.estimate > 0:
        message = N_("There is a {strength} positive association between {x} and {y} ({figures}).")
    else:
        message = N_("There is a {strength} negative association between {x} and {y} ({figures}).")
    x, y, figures = quoted(pair.x.name), quoted(pair.y.name), correlation_figures(pair)
    return _(message, x=x, y=y, strength=strength(pair.estimate), figures=figures)


def meaning(pair: Correlation) -> str:
    """The sentence that follows the finding, or "" if there were too few rows to judge."""
    if not pair.is_clear:
        return "" if math.isnan(pair.p) else _("That does not show that there is none.")
    x, y = quoted(pair.x.name), quoted(pair.y.name)
    if pair.estimate > 0:
        return _("Where {x} is higher, {y} tends to be higher too.", x=x, y=y)
    return _("Where {x} is higher, {y} tends to be lower.", x=x, y=y)


def disagreement(pair: Correlation) -> str:
    """An explanation if only one of the p-value and the 95% interval rules out zero, or else ""."""
    _r, low, high = pair.interval()
    if not low < high or math.isnan(pair.p) or pair.is_clear != (low <= 0 <= high):
        return ""
    if pair.is_exact or pair.method == "pearson":
        return _(
            "The p-value and the interval disagree about zero because the p-value is exact "
            "and the interval is an approximation. Go by the p-value."
        )
    return _(
        "The p-value and the interval disagree about zero because they come from different "
        "approximations. Go by the p-value."
    )


def pair_name(pair: Correlation) -> str:
    return _.join([quoted(pair.x.name), quoted(pair.y.name)])


def correlation_figures(pair: Correlation) -> str:
    """As a paper gives them: r = 0.62, 95% CI 0.20 to 0.85, p = 0.008, n = 17."""
    name = f"{SYMBOLS[pair.method]} ="
    figures = named_estimate_text(name, rounded_coefficient(*pair.interval()), pair.p)
    return _.separated([figures, f"n = {_.count(pair.n)}"])


def scatter_cautions(scatter: Scatter, row_name: RowName) -> list[str]:
    """Sentences on a curve or an influential row, which would make Pearson's r mislead."""
    sentences = []
    if scatter.is_curved:
        sentences.append(
            _("The points follow a curve, and r measures only the straight part of it.")
        )
    if scatter.flag:
        sentences.append(flag_sentence(scatter.flag, row_name))
    if not math.isnan(scatter.r_without):
        sentences.append(_("Without it, r = {r}.", r=r_text(scatter.r_without)))
    return sentences


def skewness_caution(skewed: Skewed, pair: str = "") -> str:
    """The warning that Pearson's interval may be too narrow, with Spearman's coefficient.

    `pair` names the two variables of that coefficient, where there are more than two.
    """
    variables = [f"{quoted(name)} ({_.fixed(g, 1)})" for name, g in skewed.skewness.items()]
    figures = correlation_figures(skewed.spearman)
    return _(
        "The interval of Pearson's r may be too narrow, because of the skewness of {variables}. "
        "Spearman's rank correlation is not affected by skewness ({figures}).",
        variables=some(variables, 4),
        figures=f"{pair}: {figures}" if pair else figures,
    )
