"""Numbers as people type them (`2,5`, `1 234.5`, `−3`, `12%`), and texts that resemble numbers."""

import math
import re
from collections.abc import Collection

import numpy as np

from corrreg.stats.variables import Vector

_TIDY = str.maketrans("−–\u00a0\u2009\u202f'’０１２３４５６７８９．", "--     0123456789.")
_OTHER_MARK = {".": ",", ",": "."}
_PLAIN = {mark: re.compile(rf"-?[0-9]{{1,30}}(?:[{mark}][0-9]+)?") for mark in _OTHER_MARK}
_FORMATTED = {
    mark: re.compile(
        rf"""([-+]?)
             (\d* | [1-9]\d{{0,2}} (?P<gap>[{other}\ ]) \d{{3}} (?:(?P=gap)\d{{3}})*)
             (?:[{mark}](\d*))? (?:[eE]([-+]?\d{{1,4}}))? \ ?(%?)""",
        re.VERBOSE | re.ASCII,
    )
    for mark, other in _OTHER_MARK.items()
}
_MAY_BE_THOUSANDS = re.compile(r"[-−]?([1-9]\d{0,2})[.,]\d{3}")
_QUANTITY = re.compile(
    r"""[-+]? (?:[<>≤≥≈~=±($£¥₠-₿]+ | USD|EUR|GBP|CHF|BGN|PLN) \ ? [-+]?[.,]?\d.*  # <0.5, $12
      | \d+ \ ? \+ \ ? \d.*                                         # 36+2, in weeks and days
      | [-+]?[.,]?\d[\d., ]* (?!st$|nd$|rd$|th$) [^\d\s+\-.,].*    # 12 kg, but not 1st or 18-25""",
    re.VERBOSE | re.DOTALL,
)
_TICKED_BOXES = re.compile(r"[1-9]\d?(?:,[1-9]\d?)+")
TITRE = re.compile(r"([<≤≥>]?)=? ?1 ?[:/] ?([1-9]\d{0,6})")


def read_number(text: str, decimal_mark: str) -> float | None:
    """The number that the text spells with that decimal mark, or None."""
    if _PLAIN[decimal_mark].fullmatch(text):
        return float(text.replace(",", "."))
    match = not text[:1].isalpha() and _FORMATTED[decimal_mark].fullmatch(text.translate(_TIDY))
    if not match:
        return None
    sign, whole, gap, fraction, exponent, percent = match.groups("")
    if not whole and not fraction:
        return None
    power = int(exponent or 0) - 2 * len(percent)
    number = float(f"{sign}{whole.replace(gap, '')}.{fraction}e{power}")
    return number if math.isfinite(number) else None


def number_in(text: str) -> float | None:
    """The number that the text spells with a decimal point, or else with a decimal comma."""
    number = read_number(text, ".")
    return read_number(text, ",") if number is None else number


def spells_number(text: str) -> bool:
    return number_in(text) is not None


def is_quantity(text: str) -> bool:
    """Whether the text is a number with something more: a unit, a `<` or a second number."""
    return _QUANTITY.fullmatch(text if text.isascii() else text.translate(_TIDY)) is not None


def decimal_marks_shown(texts: Collection[str]) -> set[str]:
    """The decimal marks of those numbers that can be read in only one way."""
    return {
        mark
        for mark, other in _OTHER_MARK.items()
        if any(
            read_number(text, other) is None and read_number(text, mark) is not None
            for text in texts
            if mark in text or text.count(other) > 1
        )
    }


def read_numbers(
    texts: Collection[str], numbers: Vector, file_mark: str | None
) -> dict[str, float]:
    """The number that each of a column's texts spells, leaving out any that is ambiguous.

    The column's own texts decide the decimal mark, then its file. `numbers` are its other cells.
    """
    shown = decimal_marks_shown(texts)
    mark, *others = shown or set(file_mark or ".")
    found = {text: number for text in texts if (number := read_number(text, mark)) is not None}
    if others or _is_typo(mark, texts) or (not shown and _may_be_thousands(mark, texts, numbers)):
        for text in texts:
            other = read_number(text, _OTHER_MARK[mark])
            if other is not None and found.setdefault(text, other) != other:
                del found[text]
    elif not shown and not file_mark:  # Without either, 1.234 is a decimal, but 1,234 is unclear.
        found = {text: number for text, number in found.items() if "," not in text}
    if percentages := [number for text, number in found.items() if "%" in text]:
        plain = {text: number for text, number in found.items() if "%" not in text}
        if are_percentages(np.append(numbers, [*plain.values()]), np.array(percentages)):
            return plain  # Beside 40, it would be wrong to read 35% as 0.35.
    return found


def _is_typo(mark: str, texts: Collection[str]) -> bool:
    """Whether the mark shows only in a stray `1,02`, and would turn many a `1.015` into 1015."""
    doubtful = sum(_OTHER_MARK[mark] in text and mark not in text for text in texts)
    if not doubtful:
        return False
    strays = [abs(number) for text in texts if mark in text and (number := read_number(text, mark))]
    return 0 < 3 * len(strays) <= doubtful and max(strays) < 100


def _may_be_thousands(mark: str, texts: Collection[str], numbers: Vector) -> bool:
    """Whether texts such as `1.200` stand beside a much larger whole number, such as 850."""
    leads = [
        int(m[1]) for text in texts if mark in text and (m := _MAY_BE_THOUSANDS.fullmatch(text))
    ]
    if not leads:
        return False
    whole = [*(float(t) for t in texts if t.isdecimal()), *numbers[numbers == numbers.round()]]
    return max(whole, default=0) >= min(100, 20 * min(leads))


def are_percentages(plain: Vector, fractions: Vector) -> bool:
    """Whether plain numbers are on the scale of 35, not 0.35, beside percentages such as 35%."""
    plain = np.abs(plain[np.abs(plain) > 0])
    return bool(plain.size and fractions.size) and bool(
        np.median(plain) > min(10 * float(np.median(np.abs(fractions))), 2)
    )


def are_titres(texts: Collection[str]) -> bool:
    """Whether the texts with a colon or a slash are all dilutions, such as 1:20 and 1:160."""
    found = [TITRE.fullmatch(t) for t in texts if (":" in t or "/" in t) and t[-1].isdigit()]
    dilutions = [int(match[2]) for match in found if match]
    if not found or len(dilutions) < len(found):
        return False
    # Dilutions are made in steps of 2, 5 or 10, and minutes past the hour seldom all are.
    return max(dilutions) >= 60 or all(10**6 % dilution == 0 for dilution in dilutions)


def are_ticked_boxes(texts: Collection[str], numbers: Vector) -> bool:
    """Whether `1,2` lists several answers, as a survey exports them, beside a lone `1` and `2`."""
    lists = [text for text in texts if "," in text]
    if not lists or not all(map(_TICKED_BOXES.fullmatch, lists)):
        return False
    answers = [list(map(int, text.split(","))) for text in lists]
    later = {str(code) for codes in answers for code in codes[1:]} - {"5"}  # 2,5 is a half.
    # A spreadsheet stores the lone answers as numbers. Those with a fraction are measurements.
    if (np.modf(numbers)[0] > 0).any():
        return False
    lone = {*texts, *(f"{number:g}" for number in np.unique(numbers))}
    share_alone = len(later & lone) / max(len(later), 1)
    if all(codes == sorted(set(codes)) for codes in answers):
        return share_alone >= 0.5 or max(map(len, answers)) > 2
    are_few_boxes = all(len(set(codes)) == len(codes) and max(codes) < 8 for codes in answers)
    return share_alone == 1 and are_few_boxes
