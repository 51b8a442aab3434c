"""Whole sentences and numbers in English, Bulgarian and Polish."""

import gettext
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from corrreg.errors import Unreadable, UserError

if TYPE_CHECKING:
    from babel.messages import Catalog

LANGUAGES = {"en": "English", "bg": "Български", "pl": "Polski"}
CATALOGUES = Path(__file__).with_name("locale")

Written = TypeVar("Written")

_language = ContextVar("language", default="en")


def N_(message: str) -> str:
    """Mark a message for the catalogues, to be translated where it is used."""
    return message


class Translator:
    """Words and numbers in the language that `in_language` has set, or else in English."""

    @property
    def language(self) -> str:
        return _language.get()

    @property
    def decimal_mark(self) -> str:
        return "." if self.language == "en" else ","

    def __call__(self, message: str, /, **facts: object) -> str:
        """Translate a message, and fill in its `{placeholders}` if facts are given."""
        text = _catalogue(self.language).gettext(message)
        return text.format(**facts) if facts else text

    def plural(self, one: str, many: str, n: int, /, **facts: object) -> str:
        """Translate a message that counts something. `{n}` is the count."""
        return _catalogue(self.language).ngettext(one, many, n).format(n=self.count(n), **facts)

    def sense(self, context: str, message: str) -> str:
        """Translate a short message that means different things in different places."""
        return _catalogue(self.language).pgettext(context, message)

    def error(self, error: UserError) -> str:
        facts = {
            k: self.error(v) if isinstance(v, UserError) else v for k, v in error.facts.items()
        }
        return self(error.template, **facts)

    def count(self, n: int) -> str:
        return self.fixed(n, 0)

    def fixed(self, value: float, decimals: int) -> str:
        """A number to so many decimals, with a true minus sign and never as −0.

        A half is rounded away from zero, as in a spreadsheet, so that 6.25 is 6.3 in both.
        """
        figure = Decimal(f"{value:.15g}") if math.isfinite(value) else value
        with localcontext(rounding=ROUND_HALF_UP):
            text = format(figure, f"{',' if abs(value) >= 10_000 else ''}.{decimals}f")
        # Formatting a Decimal with "z" would do this, but needs a module that Pyodide lacks.
        text = text if text.strip("-0.") else text.removeprefix("-")
        thousands = "," if self.language == "en" else "\N{NO-BREAK SPACE}"
        return text.translate(str.maketrans({",": thousands, ".": self.decimal_mark, "-": "−"}))

    def number(self, value: float, digits: int = 3) -> str:
        """A number to so many significant digits, keeping every digit before the mark."""
        if value == 0:
            return "0"
        if not 1e-5 <= abs(value) < 1e15:
            return f"{value:.{digits - 1}E}".replace(".", self.decimal_mark).replace("-", "−")
        decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
        text = self.fixed(value, decimals)
        return text.rstrip("0").rstrip(self.decimal_mark) if decimals else text

    def separated(self, items: Iterable[str]) -> str:
        """Figures or a formula's arguments, between semicolons if the comma is the decimal mark."""
        return (", " if self.decimal_mark == "." else "; ").join(items)

    def join(self, items: Sequence[str]) -> str:
        """A list as it is said: "a, b and c"."""
        if len(items) < 2:
            return "".join(items)
        return self("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])


_ = Translator()


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Write everything in this language until the block ends. No generator may yield inside it."""
    before = _language.set(language_code(language))
    try:
        yield
    finally:
        _language.reset(before)


def in_each_language(write: Callable[..., Written], *arguments: object) -> dict[str, Written]:
    """What the function gives in each language, by that language's code."""
    written = {}
    for code in LANGUAGES:
        with in_language(code):
            written[code] = write(*arguments)
    return written


def language_code(language: str) -> str:
    """The key in `LANGUAGES` that a user means. An unknown one raises."""
    code = language.strip().lower()
    if code not in LANGUAGES:
        raise Unreadable(
            "{option} must be one of {choices}, not '{given}'.",
            option="language",
            choices=", ".join(LANGUAGES),
            given=language,
        )
    return code


def read_catalogue(language: str) -> "Catalog":
    from babel.messages import pofile

    with (CATALOGUES / f"{language}.po").open("rb") as source:
        return pofile.read_po(source, locale=language)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that no compiled copy can go stale."""
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile

    compiled = BytesIO()
    mofile.write_mo(compiled, read_catalogue(language), use_fuzzy=True)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def clipped(text: str, longest: int = 60) -> str:
    """Text within a length that is counted as Excel counts it, in UTF-16 units."""
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * longest:
        return text
    return units[: 2 * longest - 2].decode("utf-16-le", "ignore") + "…"


def shortened(items: Sequence[str], most: int, longest: int = 40) -> str:
    """The first few items, separated by commas, with an ellipsis if there are more."""
    shown = [clipped(item, longest) for item in items[:most]]
    return ", ".join([*shown, "…"] if len(items) > most else shown)
