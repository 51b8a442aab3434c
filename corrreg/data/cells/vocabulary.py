"""The words that corrreg knows in a table, from `vocabulary.toml`, and how texts match them."""

import re
import tomllib
import unicodedata
from pathlib import Path

VOCABULARY = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MISSING = frozenset(VOCABULARY["missing"])
UNITS = frozenset(VOCABULARY["units"])

_UNIT_SHAPE = re.compile(r"\(.+\)|\[.+\]|°.?|[%‰]|[^/]{0,9}(?:/ ?[^/\s]{1,6}){1,2}")
_LAST_PART = re.compile(r"[(\[,] ?([^()\[\],=]+)[)\]]?$")


def words(text: str) -> list[str]:
    """Its words and numbers, whatever their case and punctuation."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def phrase(text: str) -> str:
    """The text as the patterns for headings and labels expect it."""
    return " ".join(words(text.replace("∑", "Σ").replace("#", " № ")))


def spells(pattern: str, text: str) -> bool:
    """Whether the whole text matches a pattern, ignoring case, underscores and a final stop."""
    parts = unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split()
    return re.fullmatch(pattern, " ".join(parts).removesuffix(".")) is not None


def one_of(section: str, *keys: str) -> str:
    """A regular expression for any entry under those keys, or in the whole section."""
    entries = VOCABULARY[section]
    return "(?:" + "|".join(entry for key in keys or entries for entry in entries[key]) + ")"


def mentions(text: str, *keys: str, section: str = "headings") -> bool:
    """Whether the text has a word from one of those lists."""
    return re.search(rf"\b{one_of(section, *keys)}\b", phrase(text)) is not None


def is_unit(text: str) -> bool:
    """Whether the text is such as `kg`, `mmol/L`, `%` or `(years)`."""
    return text.lower().removesuffix(".") in UNITS or _UNIT_SHAPE.fullmatch(text) is not None


def has_unit(heading: str) -> bool:
    last = _LAST_PART.search(heading)
    return bool(last and is_unit(last[1].strip()))
