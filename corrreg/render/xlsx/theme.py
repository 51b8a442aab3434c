"""The colours and cell styles that all sheets share.

Colours are explicit, since theme colours change when a sheet is copied to another workbook.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

FONT = "Calibri"
FONT_SIZE = 11

INK = "1F2933"
GREY = "5F6B76"
RULE = "D5DBE1"
WHITE = "FFFFFF"
NAVY = "1F3A5F"
BLUE = "2F6DA8"
PALE_BLUE = "E8F0F8"
ORANGE = "B4500F"
BRIGHT_ORANGE = "E07B1A"
PALE_ORANGE = "FDEFE0"
RED = "B3261E"
PALE_RED = "FCE9E7"
GREEN = "256B45"
PALE_GREEN = "E6F3EA"
GOLD = "C9A227"
PALE_YELLOW = "FFF9DB"


@dataclass(frozen=True)
class Style:
    """How a cell looks. Without `align`, text goes left and numbers go right."""

    size: float = FONT_SIZE
    bold: bool = False
    italic: bool = False
    colour: str = INK
    fill: str | None = None
    align: Literal["left", "center", "right"] | None = None
    vertical: Literal["top", "center", "bottom"] = "center"
    indent: int = 0
    rotation: int = 0
    wrap: bool = True
    shrink: bool = False  # whether text that does not wrap is made small enough to fit
    rule: str | None = None  # the colour of a line underneath
    box: str | None = None  # the colour of a line all round
    number_format: str = "General"

    def but(self, **changes: Any) -> "Style":
        return replace(self, **changes)

    def one_line(self) -> "Style":
        return self.but(wrap=False, shrink=True)

    def decimals(self, places: int) -> "Style":
        return self.but(number_format=f"0.{'0' * places}".rstrip("."))


BODY = Style()
TITLE = Style(size=18, bold=True, colour=NAVY)
HEADING = Style(size=13, bold=True, colour=NAVY, vertical="bottom", rule=NAVY)
SUBHEADING = Style(bold=True, colour=NAVY, vertical="bottom")
NOTE = Style(size=10, colour=GREY)
TABLE_HEAD = Style(bold=True, colour=NAVY, fill=PALE_BLUE, align="right", rule=NAVY)
TABLE_CELL = Style(rule=RULE)
TOTAL = Style(bold=True, fill=PALE_BLUE)
INPUT = Style(fill=PALE_YELLOW, box=GOLD)
RESULT = Style(bold=True, colour=NAVY, fill=PALE_GREEN)


def tint(colour: str, strength: float) -> str:
    """The colour mixed with white: a strength of 0 is white, and 1 is the colour itself."""
    channels = (round(255 - strength * (255 - channel)) for channel in bytes.fromhex(colour))
    return bytes(channels).hex().upper()


def solid(colour: str) -> PatternFill:
    """A fill that works in a cell and in a conditional format, which read different fields."""
    return PatternFill("solid", fgColor=f"FF{colour}", bgColor=f"FF{colour}")


def cell_attributes(style: Style) -> dict[str, Any]:
    """A style as the attributes of an openpyxl cell."""

    def line(colour: str | None) -> Side:
        return Side("thin", color=f"FF{colour}") if colour else Side()

    around = line(style.box)
    return {
        "font": Font(FONT, sz=style.size, b=style.bold, i=style.italic, color=f"FF{style.colour}"),
        "fill": solid(style.fill) if style.fill else PatternFill(),
        "border": Border(around, around, around, line(style.rule or style.box)),
        "alignment": Alignment(
            style.align,
            style.vertical,
            textRotation=style.rotation,
            wrap_text=style.wrap,
            shrink_to_fit=style.shrink or None,
            indent=style.indent,
        ),
        "number_format": style.number_format,
    }
