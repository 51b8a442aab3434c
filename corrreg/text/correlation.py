"""A correlation in plain sentences."""

import math

from corrreg.document import entries
from corrreg.i18n import Translator
from corrreg.stats.correlation.scatter import Scatter
from corrreg.stats.correlation.significance import SIGNIFICANT, Correlation
from corrreg.stats.correlation.skewness import Skewed
from corrreg.stats.interval import Interval
from corrreg.text.agreement import measured_twice
from corrreg.text.cautions import RowName, flag_sentence
from corrreg.text.estimates import named_estimate_text
from corrreg.text.figures import SYMBOLS, listed, percent, quoted, r_text, some
from corrreg.text.strength import DECIMALS, scale, strength


def explain_correlation(
    result: Correlation,
    names: tuple[str, str],
    scatter: Scatter,
    bias: Interval | None,
    row_name: RowName,
    _: Translator,
) -> list[str]:
    """`bias` is the mean difference, if the two look like one thing measured twice."""
    sentences = finding(result, *names, _) + disagreement(result, _)
    if twice := measured_twice(bias, *names, _):
        sentences += [*twice, _("Use AGREEMENT to see how far apart they can be.")]
    if result.method != "pearson":
        sentences.append(
            _("This coefficient uses only the order of the values, so extreme ones count for less.")
        )
    elif result.n > 2:
        share = percent(result.estimate**2, _)
        sentences.append(
            _("A straight line accounts for {share} of the variation in either.", share=share)
        )
    sentences += scatter_cautions(scatter, row_name, _)
    if scatter.skewed:
        sentences.append(skewness_caution(scatter.skewed, _))
    return [*sentences, scale(_)] if result.p < SIGNIFICANT else sentences


def finding(result: Correlation, x: str, y: str, _: Translator) -> list[str]:
    """Direction, strength and certainty. A result that is not significant gets no strength."""
    r = result.estimate
    facts = {"x": quoted(x, _), "y": quoted(y, _), "figures": correlation_figures(result, _)}
    if math.isnan(result.p):
        return [
            _("There are too few rows to judge how {x} and {y} go together ({figures}).", **facts)
        ]
    if result.p >= SIGNIFICANT:
        return [
            _(
                "There is no clear evidence of an association between {x} and {y} ({figures}).",
                **facts,
            ),
            _("That does not show that there is none."),
        ]
    facts["strength"] = strength(r, _)
    if r > 0:
        return [
            _(
                "There is a {strength} positive association between {x} and {y} ({figures}).",
                **facts,
            ),
            _("Where {x} is higher, {y} tends to be higher too.", **facts),
        ]
    return [
        _("There is a {strength} negative association between {x} and {y} ({figures}).", **facts),
        _("Where {x} is higher, {y} tends to be lower.", **facts),
    ]


def disagreement(result: Correlation, _: Translator) -> list[str]:
    """An explanation, if only one of the p-value and the 95% interval rules out zero."""
    low, high = result.interval()
    if not low < high or math.isnan(result.p) or (result.p < SIGNIFICANT) != (low <= 0 <= high):
        return []
    if result.is_exact or result.method == "pearson":
        return [
            _(
                "The p-value and the interval disagree about zero because the p-value is exact "
                "and the interval is an approximation. Go by the p-value."
            )
        ]
    return [
        _(
            "The p-value and the interval disagree about zero because they come from different "
            "approximations. Go by the p-value."
        )
    ]


def rounded_coefficient(
    r: float, low: float, high: float, decimals: int = DECIMALS
) -> entries.Interval:
    """A coefficient and its limits, with more decimals where it would pass for ±1."""
    decimals = next((d for d in range(decimals, 7) if abs(round(r, d)) < 1), decimals)
    if not low < high:  # At ±1 the interval shrinks to a point, which would claim certainty.
        low = high = math.nan
    return entries.Interval(r, low, high, decimals)


def rounded_correlation(result: Correlation, decimals: int = DECIMALS) -> entries.Interval:
    return rounded_coefficient(result.estimate, *result.interval(), decimals)


def correlation_figures(result: Correlation, _: Translator) -> str:
    """As a paper gives them: r = 0.62, 95% CI 0.20 to 0.85, p = 0.008, n = 17."""
    name = f"{SYMBOLS[result.method]} ="
    figures = named_estimate_text(name, rounded_correlation(result), _, result.p)
    return listed([figures, f"n = {_.count(result.n)}"], _)


def scatter_cautions(scatter: Scatter, row_name: RowName, _: Translator) -> list[str]:
    """Sentences on a curve or an influential row, which would make Pearson's r mislead."""
    sentences = []
    if scatter.is_curved:
        sentences.append(
            _("The points follow a curve, and r measures only the straight part of it.")
        )
    if scatter.flag:
        sentences.append(flag_sentence(scatter.flag, row_name, _))
    if not math.isnan(scatter.r_without):
        sentences.append(_("Without it, r = {r}.", r=r_text(scatter.r_without, _)))
    return sentences


def skewness_caution(skewed: Skewed, _: Translator, pair: str = "") -> str:
    """The warning that Pearson's interval may be too narrow, with Spearman's coefficient.

    `pair` names the two variables of that coefficient, where there are more than two.
    """
    variables = [f"{quoted(name, _)} ({_.fixed(g, 1)})" for name, g in skewed.skewness.items()]
    figures = correlation_figures(skewed.spearman, _)
    return _(
        "The interval of Pearson's r may be too narrow, because of the skewness of {variables}. "
        "Spearman's rank correlation is not affected by skewness ({figures}).",
        variables=some(variables, _, 4),
        figures=f"{pair}: {figures}" if pair else figures,
    )
