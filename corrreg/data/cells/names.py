"""Which heading a typed name means."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Sequence

from corrreg.data.cells.vocabulary import words

_UNIT = re.compile(r"\s*[(\[,].*", re.DOTALL)


def matching_names(wanted: str, names: Sequence[str]) -> list[int]:
    """The indexes of the best matches: exact, or else ignoring case, punctuation or a unit."""
    wanted = " ".join(wanted.split())
    key = name_key(wanted)
    rules: list[Callable[[str], bool]] = [
        lambda name: name == wanted,
        lambda name: name.casefold() == wanted.casefold(),
        lambda name: bool(key) and name_key(name) == key,
        lambda name: bool(key) and name_key(_UNIT.sub("", name)) == key,
    ]
    for rule in rules:
        if places := [place for place, name in enumerate(names) if rule(name)]:
            return places
    return []


def nearest_name(wanted: str, names: Sequence[str]) -> str | None:
    """The name closest to a mistyped one of at least two letters, or None."""
    key = _unaccented(wanted)
    if len(key) < 2:
        return None
    by_key = {_unaccented(text): name for name in names for text in (_UNIT.sub("", name), name)}
    near = difflib.get_close_matches(key, by_key, 1) or [other for other in by_key if key in other]
    return by_key[near[0]] if near else None


def name_key(name: str) -> str:
    """The name's letters and digits, in lower case."""
    return "".join(words(name))


def _unaccented(name: str) -> str:
    """The name's key as a keyboard with no Polish letters would type it."""
    letters = unicodedata.normalize("NFD", name_key(name)).replace("ł", "l")
    return "".join(filter(str.isalnum, letters))
