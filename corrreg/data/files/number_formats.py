"""What one of Excel's number formats shows, in xlsx and xls alike."""

import re

from corrreg.data.table.facts import Shown

# The formats that files name by number alone, East Asian and Thai ones included.
_BUILT_IN: dict[int, Shown] = {
    **dict.fromkeys([*range(14, 23), *range(27, 37), *range(50, 59), *range(71, 82)], "date"),
    **dict.fromkeys([*range(18, 22), *range(32, 36), 45, 46, 47, 75, 76, 78, 79, 80], "time"),
    **dict.fromkeys([9, 10, 67, 68], "percent"),
}
# Quoted text, an escaped character, and a colour or locale, but not elapsed time such as [h].
_LITERALS = re.compile(r'"[^"]*"|[\\_*].|\[(?!(?:h+|m+|s+)\])[^\]]*\]')


def shown_as(number: int, code: str | None) -> Shown | None:
    """What the format with that number and code shows, or None for a plain number."""
    if not code:
        return _BUILT_IN.get(number)
    if re.fullmatch("00+", code):
        return len(code)
    parts = _LITERALS.sub("", code.lower()).split(";")[0]
    if re.search("[dy]", parts):
        return "date"
    if re.search(r"[hs]|\[m", parts):
        return "time"
    return "date" if "m" in parts else "percent" if "%" in parts else None
