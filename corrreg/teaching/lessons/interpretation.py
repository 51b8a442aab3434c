"""Sentences that interpret a line or a coefficient, as formulas that update with the data.

Each reads the figures marked as `result_slope`, `result_r` and so on.
"""

from corrreg.i18n import N_, _
from corrreg.render.xlsx.sheet import Formula
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.sentences import choose, fixed_text, joined, number_text, say
from corrreg.text.strength import DECIMALS, STRENGTHS

RANGE_OF_R = N_(
    "r lies between −1 and 1, and has no units. At 1 all the points lie on a rising straight line, "
    "and at −1 on a falling one. At 0 there is no linear relation."
)
_SLOPE, _INTERCEPT = "{result_slope}", "{result_intercept}"


def equation(book: FormulaBook, x: str) -> Formula:
    """The line's equation, with more digits when `x` is far from 0, since its terms then cancel."""
    low, high = f"MIN({{{x}:all}})", f"MAX({{{x}:all}})"
    distance = f"MAX(ABS({low}),ABS({high}))/({high}-{low})"
    digits = book.helper_cell(f"IFERROR(4+MAX(0,INT(LOG10({distance}))),4)")
    intercept, slope = (
        number_text(book, value, digits) for value in (_INTERCEPT, f"ABS({_SLOPE})")
    )
    sign = choose((f"{_SLOPE}<-{book.zero_tolerance}", " − "), otherwise=" + ")
    return joined("ŷ = ", intercept, sign, slope, "·x")


def slope_sentence(book: FormulaBook, *, x_name: Formula | str, y_name: Formula | str) -> Formula:
    facts = {"x_name": x_name, "y_name": y_name, "change": number_text(book, f"ABS({_SLOPE})")}
    flat = _("The line is practically flat: on average “{y_name}” does not change with “{x_name}”.")
    lower = _("Where “{x_name}” is higher by 1, “{y_name}” is lower by {change} on average.")
    higher = _("Where “{x_name}” is higher by 1, “{y_name}” is higher by {change} on average.")
    return choose(
        ("ROUND({result_r},2)=0", say(book, flat, **facts)),
        (f"{_SLOPE}<0", say(book, lower, **facts)),
        otherwise=say(book, higher, **facts),
    )


def r2_sentence(book: FormulaBook) -> Formula:
    words = _(
        "The line accounts for {percent}% of the variation in y. That is an association, and "
        "does not show that x causes y."
    )
    return say(book, words, percent=number_text(book, "ROUND(100*{result_r2},1)"))


def slope_test_sentence(book: FormulaBook) -> Formula:
    """The conclusion of the slope's t test, from the figures marked `p`, `low` and `high`."""
    significant = _(
        "The slope is statistically significant ({p}). Its 95% confidence interval, from {low} to "
        "{high}, does not include 0."
    )
    not_significant = _(
        "The slope is not statistically significant ({p}). Its 95% confidence interval, from "
        "{low} to {high}, includes 0, so the data neither show a relation nor rule one out."
    )
    p = choose(
        ("{p}<0.001", f"p < {_.number(0.001)}"),
        otherwise=joined("p = ", fixed_text(book, "{p}", 3)),
    )
    return choose(
        ("{p}<0.05", say(book, significant, p=p)), otherwise=say(book, not_significant, p=p)
    )


def strength_sentence(book: FormulaBook, symbol: str = "r", key: str = "result_r") -> Formula:
    """The direction and strength of a correlation, judged on its rounded value."""
    shown = f"ROUND({{{key}}},{DECIMALS})"
    (_zero, negligible), *bands = STRENGTHS
    word = choose(*((f"ABS({shown})>={least}", _(word)) for least, word in reversed(bands)))
    neither = _("The correlation is {strength}.", strength=_(negligible))
    negative = _("The correlation is negative and {strength}: as x rises, y tends to fall.")
    positive = _("The correlation is positive and {strength}: as x rises, y tends to rise.")
    verdict = choose(
        (f"ABS({shown})<{bands[0][0]}", neither),
        (f"{shown}<0", say(book, negative, strength=word)),
        otherwise=say(book, positive, strength=word),
    )
    return joined(f"{symbol} = ", coefficient_text(book, key), ". ", verdict)


def coefficient_text(book: FormulaBook, key: str) -> Formula:
    return fixed_text(book, f"{{{key}}}", DECIMALS)
