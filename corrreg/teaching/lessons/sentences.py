"""Sentences built as spreadsheet formulas, so that they update with the data."""

from string import Formatter

from corrreg.i18n import _
from corrreg.render.xlsx.sheet import Formula
from corrreg.teaching.lessons.formula_book import FormulaBook

NOTHING = Formula('""')
_LONGEST_LITERAL = 255
_TYPICAL_NUMBER = "−1234.56"


def quoted(text: str) -> Formula:
    """Text inside a formula, in pieces that are short enough for Excel."""
    pieces = (text[at : at + _LONGEST_LITERAL] for at in range(0, len(text), _LONGEST_LITERAL))
    return Formula("&".join('"' + piece.replace('"', '""') + '"' for piece in pieces) or '""', text)


def joined(*parts: Formula | str) -> Formula:
    formulas = [quoted(part) if isinstance(part, str) else part for part in parts if part]
    return Formula(
        "&".join(formula.text for formula in formulas),
        "".join(formula.sample for formula in formulas),
    )


def number_text(book: FormulaBook, value: str, digits: str = "4") -> Formula:
    """A value as text, rounded to `digits` significant digits. Both arguments are formulas."""
    return _typeset(book, _rounded(book, value, f"MAX(0,{digits}-1-{_exponent(value)})"))


def fixed_text(book: FormulaBook, value: str, decimals: int) -> Formula:
    """A value as text, with a fixed number of decimals."""
    return _typeset(book, f"FIXED(ROUND({value},{decimals}),{decimals})")


def result_text(book: FormulaBook, value: str) -> Formula:
    """A value as text, with the four decimals of a result's cell but at most nine digits."""
    decimals = f"MAX(0,MIN(4,8-{_exponent(value)}),3-{_exponent(value)})"
    return _typeset(book, _rounded(book, value, decimals))


def operand_text(book: FormulaBook, value: str, sample: str = _TYPICAL_NUMBER) -> Formula:
    """A value as text for use in a displayed formula, in brackets if it is negative."""
    text = result_text(book, value).text
    return Formula(book.helper_cell(f'IF(LEFT({text},1)="−","("&{text}&")",{text})'), sample)


def say(book: FormulaBook, sentence: str, /, **facts: Formula | str) -> Formula:
    """Fill in a translated sentence. A field not in `facts` shows the cell marked with its name."""
    parts: list[Formula | str] = []
    for words, field, _spec, _conversion in Formatter().parse(sentence):
        parts.append(words)
        if field:
            parts.append(facts.get(field) or number_text(book, f"{{{field}}}"))
    return joined(*parts)


def choose(*cases: tuple[str, Formula | str], otherwise: Formula | str = NOTHING) -> Formula:
    """Nested IFs that give the text of the first case whose condition holds."""
    chosen = joined(otherwise)
    for condition, words in reversed(cases):
        said = joined(words)
        longest = max(said.sample, chosen.sample, key=len)
        chosen = Formula(f"IF({condition},{said.text},{chosen.text})", longest)
    return chosen


def _exponent(value: str) -> str:
    return f"INT(LOG10(ABS({value})))"


def _rounded(book: FormulaBook, value: str, decimals: str) -> str:
    return f'IF(ABS({value})<={book.zero_tolerance},"0",ROUND({value},{decimals})&"")'


def _typeset(book: FormulaBook, digits: str) -> Formula:
    """A number's text with a true minus sign, and the language's decimal mark on any device."""
    text = f'SUBSTITUTE({digits},"-","−")'
    if _.decimal_mark != ".":
        text = f'SUBSTITUTE({text},".","{_.decimal_mark}")'
    return Formula(book.helper_cell(f'IFERROR({text},"")'), _TYPICAL_NUMBER)
