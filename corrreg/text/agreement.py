"""The mean difference between two methods, in plain sentences."""

from corrreg.document import entries
from corrreg.i18n import Translator
from corrreg.stats.interval import Interval
from corrreg.text.estimates import rounded_difference
from corrreg.text.figures import interval_text
from corrreg.text.units import quantity, split_unit


def measured_twice(bias: Interval | None, x: str, y: str, _: Translator) -> list[str]:
    """A reminder that r is not agreement, and the `bias` that `same_measure` found, if any."""
    if bias is None or have_different_units(x, y):
        return []
    return [
        _("If the two measure the same thing, a high correlation does not show that they agree."),
        bias_sentence(rounded_difference(*bias), x, y, _),
    ]


def have_different_units(x: str, y: str) -> bool:
    """Whether both headings state a unit, and not the same one."""
    return len({split_unit(name)[1].lower() for name in (x, y)} - {""}) > 1


def difference_text(difference: entries.Number, x: str, y: str, _: Translator) -> str:
    """A difference between the two methods, with the unit that either heading states."""
    return quantity(y if quantity(y, _).unit else x, _).as_change(difference.text(_))


def bias_sentence(bias: entries.Interval, x: str, y: str, _: Translator) -> str:
    is_clear = bias.low > 0 or bias.high < 0
    sign = -1 if is_clear and bias.estimate < 0 else 1
    size, *ends = (entries.Number(sign * figure, bias.decimals) for figure in bias[:3])
    low, high = (end.text(_) for end in sorted(ends))
    facts = {
        "x": quantity(x, _).name,
        "y": quantity(y, _).name,
        "size": difference_text(size, x, y, _),
        "interval": interval_text(low, high, _),
    }
    if not bias.has_limits:
        return _("The mean difference, {y} minus {x}, is {size}.", **facts)
    if not is_clear:
        return _("The mean difference, {y} minus {x}, is {size} ({interval}).", **facts)
    if sign > 0:
        return _("On average, {y} is {size} higher than {x} ({interval}).", **facts)
    return _("On average, {y} is {size} lower than {x} ({interval}).", **facts)
