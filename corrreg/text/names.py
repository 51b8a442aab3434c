"""What sentences, tables and charts call a column, a group or a value."""

import re
from functools import lru_cache

from corrreg.analysis.predictors import digits_for
from corrreg.data.cells.numerals import spells_number
from corrreg.data.cells.vocabulary import mentions
from corrreg.data.table.legends import Legend, read_legend
from corrreg.i18n import clipped
from corrreg.stats.variables import Variable
from corrreg.text.figures import amount, level_text, quoted
from corrreg.text.units import Quantity, quantity

_ORDERING_PREFIX = re.compile(r"\d{1,2}_(?=[^\W\d_])")
_WHOLE_NUMBER = re.compile(r"-?\d+[.,]0")


def quantity_of(x: Variable) -> Quantity:
    """The column's name without its unit or legend, and that unit."""
    return quantity(_legend(x).name)


def value_label(x: Variable, value: float) -> str:
    """A value as a table or a chart shows it: a level, the label of a code, or a number."""
    level = _plain_levels(x.levels)[int(value)] if x.levels else f"{value:g}"
    label = _legend(x).labels.get(level)
    return clipped(label or level, 40) if label or x.levels else amount(value, digits_for(x))


def group_label(x: Variable, value: float) -> str:
    """A group as a table or a chart names it: `placebo`, but `smoker = 1`."""
    label = value_label(x, value)
    return label if _speaks_for_itself(x) else f"{clipped(_legend(x).name, 30)} = {label}"


def value_text(x: Variable, value: float) -> str:
    """A value in a sentence that has named its column, with any unit: `placebo`, or `2 mg`."""
    label = value_label(x, value)
    if not x.levels and not _legend(x).labels:
        return quantity(x.name).with_unit(label)
    text = level_text(label)
    return quantity(x.name).with_unit(text) if spells_number(label) and "%" not in text else text


def group_text(x: Variable, value: float, *, is_named: bool = False) -> str:
    """A group or a value in a sentence: `placebo`, but `sex = F` and `dose = 2 mg`."""
    text = value_text(x, value)
    if _speaks_for_itself(x) and not is_named:
        return text
    is_amount = spells_number(value_label(x, value)) or not x.levels
    return f"{quantity_of(x).name if is_amount else quoted(_legend(x).name)} = {text}"


def _speaks_for_itself(x: Variable) -> bool:
    """Whether its levels name treatments, which need no heading beside them."""
    return bool(x.levels) and _are_treatments(x.name, x.levels)


@lru_cache(maxsize=256)
def _are_treatments(heading: str, levels: tuple[str, ...]) -> bool:
    levels = _plain_levels(levels)
    are_words = any(len(level) > 3 and level[0].isalpha() for level in levels)
    are_words = are_words and not any(map(spells_number, levels))
    return are_words and mentions(" ".join([heading, *levels]), "treatment")


@lru_cache(maxsize=256)
def _plain_levels(levels: tuple[str, ...]) -> tuple[str, ...]:
    """The levels without what only an export needs: the 0_ of `0_placebo`, the .0 of `1.0`."""
    if all(map(_WHOLE_NUMBER.fullmatch, levels)):
        return tuple(level[:-2] for level in levels)
    if not all(map(_ORDERING_PREFIX.match, levels)):
        return levels
    plain = tuple(level.partition("_")[2].replace("_", " ") for level in levels)
    return plain if len(set(plain)) == len(levels) else levels


def _legend(x: Variable) -> Legend:
    """What a heading such as `race (1=white, 2=black)` says of the column's groups."""
    legend = read_legend(x.name)
    return legend if legend.labels and x.has_groups else Legend(x.name, {})
