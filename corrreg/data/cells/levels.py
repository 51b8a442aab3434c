"""A category's levels: which spellings are one level, and the order in which levels come."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from corrreg.data.cells.numerals import TITRE, number_in
from corrreg.data.cells.vocabulary import UNITS, VOCABULARY, spells

_PLAIN_DASH = str.maketrans(dict.fromkeys("−–—", "-"))
# Someone who switches keyboards cannot see whether an M is Cyrillic or Latin.
_LOOK_ALIKE = str.maketrans("авекмнорстх", "abekmhopctx")
_LEADING_NUMBER = re.compile(
    r"([<≤≥>]?)[=~≈$€£]? ?([-+]?(?:\d+(?: \d{3})*|(?=[.,]\d))(?:[.,]\d+)*)"
)
_GENOTYPE = re.compile(r"(?:([^\W\d])/?\1 ?){1,4}", re.IGNORECASE)
_SIGNS = ("<", "≤", "", "≥", ">")
_LONGEST_EXACT = 1e15  # A float would lose the last digits of a longer identifier.


def sort_key(text: str) -> str:
    """The text in lower case, in a form that sorts as the alphabets do: l, ł, m."""
    if text.isascii():
        return text.strip().lower()
    folded = unicodedata.normalize("NFD", text.strip().casefold().translate(_PLAIN_DASH))
    return folded.replace("ł", "l\u0337").replace("и\u0306", "й")


def match_key(text: str) -> str:
    """A key shared by the spellings of one value, such as `5 mg` and `5MG`, or `М` and `M`."""
    key = sort_key(unicodedata.normalize("NFKC", text))
    key = key.removesuffix(".") or key
    key = "".join(key.split()) if _LEADING_NUMBER.match(key) else key
    return key if key.isascii() else key.translate(_LOOK_ALIKE)


_INITIALS = {match_key(word): match_key(word[0]) for word in VOCABULARY["abbreviated"]}


def has_leading_number(text: str) -> bool:
    return _LEADING_NUMBER.match(sort_key(text)) is not None


def find_level(levels: Sequence[str], text: str) -> int | None:
    """The index of the one level that the text names, or None."""
    if (text := text.strip()) in levels:
        return levels.index(text)
    wanted, *keys = (_key(each, number_in(each)) for each in (text, *levels))
    found = [i for i, key in enumerate(keys) if key == wanted] or [
        i
        for i, key in enumerate(keys)
        if key == _INITIALS.get(wanted) or _INITIALS.get(key) == wanted
    ]
    return found[0] if len(found) == 1 else None


def sort_levels(
    rows: Mapping[str, int], numbers: Mapping[str, float]
) -> tuple[tuple[str, ...], dict[str, int]]:
    """The levels in order, each in its commonest spelling, and the level of each spelling.

    `rows` has how often each spelling occurs, and `numbers` the value of those that have one.
    """
    written = defaultdict(list)
    for text in rows:
        written[_key(text, numbers.get(text))].append(text)
    words = {initial: word for word, initial in _INITIALS.items() if word in written}
    merged = defaultdict(list)
    for key, texts in written.items():
        is_genotype = len(texts) > 1 and _case_matters(texts, written)
        for text in texts:
            merged[f"genotype {sorted(text)}" if is_genotype else words.get(key, key)].append(text)
    spellings = {min(texts, key=lambda t: (-rows[t], t)): texts for texts in merged.values()}
    levels = tuple(sorted(spellings, key=lambda text: level_order(text, numbers.get(text))))
    return levels, {text: code for code, level in enumerate(levels) for text in spellings[level]}


def level_order(text: str, number: float | None = None) -> tuple[bool, float, int, str, str]:
    """Words come first, alphabetically. The rest follow their number: `<40`, `40-59`, `60+`."""
    key, sign = sort_key(text), ""
    if number is None and (match := TITRE.fullmatch(key) or _LEADING_NUMBER.match(key)):
        sign, number = match[1], number_in(match[2])
    return number is not None, number or 0.0, _SIGNS.index(sign), key, text


def known_order(levels: Sequence[str]) -> tuple[str, ...] | None:
    """The levels from lowest to highest, or None."""
    for labels in (list(levels), _without_shared_words(levels)):
        steps = _steps(labels)
        if steps and len(set(steps)) == len(levels):
            return tuple(level for _, level in sorted(zip(steps, levels, strict=True)))
    return None


def _steps(labels: list[str]) -> list[int] | None:
    """Each label's rank by its leading number, or else on the first scale that has them all."""
    if all(map(has_leading_number, labels)):
        endings = {re.sub(r".*\d\W*", "", label).casefold() for label in labels}
        if len({ending.removesuffix("s") for ending in endings if ending in UNITS}) > 1:
            return None  # The numbers of `2 days` and `1 month` do not put them in order.
        return list(map(sorted(labels, key=level_order).index, labels))
    for scale in VOCABULARY["scales"]:
        steps = [[i for i, step in enumerate(scale) if spells(step, label)] for label in labels]
        if all(steps):
            return [found[0] for found in steps]
    return None


def _without_shared_words(levels: Sequence[str]) -> list[str]:
    """The levels without the words that are in all of them: `grade 2` becomes `2`."""
    words = [re.split(r"[\s_]+", level.casefold()) for level in levels]
    return [" ".join(w for w in each if not all(w in other for other in words)) for each in words]


def _key(text: str, number: float | None) -> str:
    is_exact = number is not None and abs(number) < _LONGEST_EXACT
    return f"{number:z.15g}" if is_exact else match_key(text)


def _case_matters(texts: Sequence[str], keys: Collection[str]) -> bool:
    """Whether spellings that differ in case are alleles (A, a) or genotypes (AA, Aa, aa).

    Beside `AG` and `GG`, `aa` is only `AA` typed carelessly, unless there is an `Aa` too.
    """
    if len(keys) == 1 and all(len(text) == 1 and text.isascii() for text in texts):
        return True
    if not all(map(_GENOTYPE.fullmatch, texts)):
        return False
    has_heterozygote = any(not text.isupper() and not text.islower() for text in texts)
    letter = match_key(texts[0][0])
    return has_heterozygote or not any(len(key) == 2 and key.count(letter) == 1 for key in keys)
