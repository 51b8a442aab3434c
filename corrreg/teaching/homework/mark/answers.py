"""What a student typed in an answer cell, read as it was meant."""

import math
import re
from collections.abc import Mapping
from itertools import product

from corrreg.data.cells.numerals import read_number
from corrreg.data.cells.vocabulary import MISSING
from corrreg.data.files import UNCALCULATED
from corrreg.teaching.homework.key import Variant
from corrreg.teaching.homework.topics import QUESTIONS, STEPS
from corrreg.teaching.homework.working import Working
from corrreg.teaching.lessons.steps import Step
from corrreg.teaching.lessons.tolerances import is_close

# What separates two forms of one figure, as in "0.652 (65.2%)" and "0.652 or 65%".
_RESTATEMENT = re.compile(
    r"\b(?:or|или|lub|albo|czyli)\b|;|,\s+(?=\D)|\((?=[^()=]*\)\W*$)(?<=[\w%\s]\()(?<![=/*·×] \()",
    re.IGNORECASE,
)
_EQUALS = re.compile(r"[=≈~≃→]|\b(?:about|approx|около|прибл|około|ok)\b\.?", re.IGNORECASE)
_FIGURE = re.compile(
    r"""\(? (?P<sign>[-−–+]?) \ ? (?P<top>[.,]?\d(?:[\d., \u00a0\u202f]*\d)?(?:[eE][-+]?\d+)? \ ?%?)
        (?:\ ?/\ ? (?P<bottom>\d(?:[\d., ]*\d)?))?
        (?:\ ?[^\W\d_²³][^\d]*)? [.)\ …]*""",  # a unit, or a full stop from a phone
    re.VERBOSE,
)


def read_answers(
    topic: str, variant: Variant, cells: Mapping[str, object]
) -> tuple[dict[str, float | str], dict[str, tuple[str | None, str]]]:
    """Return the figures and chosen options, and the text and fault of every other cell."""
    answers: dict[str, float | str] = {}
    others: dict[str, tuple[str | None, str]] = {}
    data = Working.of(topic, variant.x, variant.y, variant.new_x)
    for key in (*variant.answers, *variant.choices):
        cell = cells.get(key)
        text = "" if cell is None else str(cell).strip()
        right = variant.answers.get(key, math.nan)
        figure = cell if isinstance(cell, float) else read_figure(text, right)
        if key not in cells or text == UNCALCULATED.code:
            others[key] = None, "uncalculated" if text else "lost"
        elif isinstance(cell, str) and text.startswith("#"):
            others[key] = text, "error"
        elif text.strip("?!").lower() in MISSING:
            others[key] = None, "blank"
        elif key in QUESTIONS and text in QUESTIONS[key].options:
            answers[key] = text
        elif key in QUESTIONS:
            others[key] = text, "text" if isinstance(cell, str) else "wrong"
        elif figure is None:
            others[key] = text, "text"
        else:
            own = Working(topic, data | answers)
            answers[key] = _as_meant(figure, STEPS[topic][key], right, own)
    return answers, others


def read_figure(text: str, right: float) -> float | None:
    """Return the figure in a text such as `a = 90.02`, `-5580/10305 = -0.541` or `71 mmHg`.

    Return None if the text gives no figure, or two different ones.
    """
    first, *others = _RESTATEMENT.split(text.strip())
    figure = _result_of(first, right)
    if figure is None:
        return None
    again = [other for part in others if (other := _result_of(part, figure)) is not None]
    return figure if all(abs(other - figure) <= 0.02 * abs(figure) for other in again) else None


def _result_of(statement: str, likely: float) -> float | None:
    """Return the figure after the last equals sign. 1,234 takes the reading nearer to `likely`."""
    match = _FIGURE.fullmatch(_EQUALS.split(statement)[-1].strip())
    if not match:
        return None
    parts = match["sign"] + match["top"].strip(), match["bottom"] or "1"
    tops, bottoms = ([read_number(part, mark) for mark in ".,"] for part in parts)
    readings = [a / b for a, b in product(tops, bottoms) if a is not None and b]
    return min(filter(math.isfinite, readings), key=lambda n: abs(n - likely), default=None)


def _as_meant(figure: float, step: Step, right: float, own: Working) -> float:
    """Return −0.852 for the −852 that a device stores for −0,852, and 0.93 for an R² of 93.

    Such a reading is taken only if it is about right, or about what the `own` figures give.
    """
    readings = [figure / 100] if step.is_share and figure > 1 else []
    readings += [figure / 1000] if figure.is_integer() else []
    for reading in (figure, *readings) if readings else ():
        for likely in (right, own[step.key]):
            # A sum must match, since a wrong sum may really be about 1000 times the right one.
            is_about = not step.exact and abs(likely) / 2 <= abs(reading) <= 2 * abs(likely)
            if is_about or is_close(reading, likely, exact=True):
                return reading
    return figure
