"""The unit in a heading, and amounts in that unit."""

import re
from dataclasses import dataclass

from corrreg.data.cells.vocabulary import UNITS, VOCABULARY, is_unit
from corrreg.i18n import _
from corrreg.text.figures import quoted

_ENDING = re.compile(r"(.+?)(?:\s*\(([^()]+)\)|\s*\[([^][]+)\]|, (\S+))")
# Such as 0/1, yes/no or M/F, which have a unit's shape.
_CODES = re.compile(r"[\d/ ]+|.*=.*|[mfмжk]/[mfмжk]|(yes|no|y|n|да|не|tak|nie)/\w+", re.IGNORECASE)
# A logarithm has no unit, and bp_2_weeks is not in weeks.
_NO_UNIT = re.compile(r"(.*_)?((log\d*|ln|sqrt|z|per)(_.*)?|\d+)")
_SHORT_WORDS = ("days", "lata", "lat", "dni", "дни", "часа", "брой")


def split_unit(heading: str) -> tuple[str, str]:
    """The name and the unit of a heading such as `Weight (kg)`. The unit may be "".

    A heading such as `pack_years` keeps its unit in its name, which would mean nothing without it.
    """
    if match := _ENDING.fullmatch(heading):
        unit = match[match.lastindex or 0].strip()
        if is_unit(unit) and not _CODES.fullmatch(unit):
            return match[1], unit
    return heading, _joined_unit(heading)


def _joined_unit(heading: str) -> str:
    """The unit of `weight_kg`, `age_in_years` or `glucose_mg_dl`, or else ""."""
    words = re.sub("_in(?=_)", "", heading).split("_")
    ending: list[str] = []
    while len(words) > 1 and (words[-1].lower() in UNITS or words[-1] == "per"):
        ending.insert(0, words.pop())
    if not ending or _NO_UNIT.fullmatch("_".join(words).lower()):
        return ""
    beside = [word.lower() for word in words + ending[1:2]]
    for units, signs in VOCABULARY["doubtful_units"].items():
        is_shown = any(re.fullmatch(sign, word) for sign in signs for word in beside)
        if re.fullmatch(units, ending[0].lower()) and not is_shown:
            return ""
    return "/".join(word for word in ending if word != "per")


@dataclass(frozen=True)
class Quantity:
    """A column as a sentence names it, and the unit that follows its figures, if any."""

    name: str
    unit: str

    def with_unit(self, figure: str) -> str:
        unit = self.singular_unit if figure == "1" else self.unit
        return f"{figure}{'' if unit == '%' else ' '}{unit}".rstrip()

    def as_change(self, figure: str) -> str:
        """The figure with its unit, where a difference of percentages is in percentage points."""
        if self.unit == "%":
            return _("{figure} percentage points", figure=figure)
        return self.with_unit(figure)

    @property
    def singular_unit(self) -> str:
        is_plural = self.unit.isalpha() and self.unit.islower() and len(self.unit) > 2
        return re.sub("(?<=ch)es$|s$", "", self.unit) if is_plural else self.unit


def quantity(heading: str) -> Quantity:
    """A unit that would have to inflect, as `години` does after a number, stays in the name."""
    name, unit = split_unit(heading)
    is_word = unit.isalpha() and (len(unit) > 4 or unit.lower() in _SHORT_WORDS)
    if is_word and not (_.language == "en" and unit.isascii()):
        name, unit = heading, ""
    return Quantity(quoted(name), unit)
