"""The mean difference between two methods, in plain sentences."""

from corrreg.document import entries
from corrreg.i18n import _
from corrreg.stats.agreement import same_measure
from corrreg.stats.variables import Variable
from corrreg.text.estimates import rounded_difference
from corrreg.text.figures import interval_text, joined
from corrreg.text.units import quantity, split_unit


def measured_twice(x: Variable, y: Variable, advice: str) -> str:
    """If the two look like one thing measured twice, their mean difference and the advice."""
    if have_different_units(x.name, y.name) or not (bias := same_measure(x, y)):
        return ""
    return joined(
        _("If the two measure the same thing, a high correlation does not show that they agree."),
        bias_sentence(rounded_difference(*bias), x.name, y.name),
        advice,
    )


def have_different_units(x: str, y: str) -> bool:
    """Whether both headings state a unit, and not the same one."""
    return len({split_unit(name)[1].lower() for name in (x, y)} - {""}) > 1


def difference_text(difference: entries.Number, x: str, y: str) -> str:
    """A difference between the two methods, with the unit that either heading states."""
    return quantity(y if quantity(y).unit else x).as_change(str(difference))


def bias_sentence(bias: entries.Interval, x: str, y: str) -> str:
    is_clear = bias.low > 0 or bias.high < 0
    sign = -1 if is_clear and bias.estimate < 0 else 1
    size, *ends = (entries.Number(sign * figure, bias.decimals) for figure in bias[:3])
    facts = {
        "x": quantity(x).name,
        "y": quantity(y).name,
        "size": difference_text(size, x, y),
        "interval": interval_text(*sorted(ends)),
    }
    if not bias.has_limits:
        return _("The mean difference, {y} minus {x}, is {size}.", **facts)
    if not is_clear:
        return _("The mean difference, {y} minus {x}, is {size} ({interval}).", **facts)
    if sign > 0:
        return _("On average, {y} is {size} higher than {x} ({interval}).", **facts)
    return _("On average, {y} is {size} lower than {x} ({interval}).", **facts)
