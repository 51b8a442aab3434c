"""A rectangle of cells, as a spreadsheet program or a file hands it over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Area:
    """Rows of cell values, and what only their host knows about them.

    `height` is the true number of rows when an unused tail was cut off, as from `A:A`.
    `decode` turns the host's own form of an error into a `CellError`. It is called only for
    cells that are not floats, text or None.
    `top` and `left` are the first cell's row and column, counted from 1. `is_placed` is False if
    the host does not give them, and messages then count rows from the top of the range.
    `decimal_mark` is the one that a text file uses, or both marks if even `1.234` is ambiguous.
    `has_false_as_zero` means that the host may have passed FALSE as 0, as Calc does.
    `headings` are the names that pandas keeps apart from the cells.
    """

    rows: Sequence[Sequence[object]]
    height: int | None = None
    decode: Callable[[object], object] | None = None
    top: int = 1
    left: int = 1
    decimal_mark: str | None = None
    is_placed: bool = True
    has_false_as_zero: bool = False
    headings: Sequence[str] = ()

    @property
    def length(self) -> int:
        """The number of rows, with any tail that was cut off."""
        return self.height or len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0]) if len(self.rows) else 0

    @property
    def is_one_row(self) -> bool:
        return self.length == 1 and self.width > 1

    @property
    def is_cut(self) -> bool:
        return self.length > len(self.rows)

    def transposed(self) -> "Area":
        """The area with its rows as columns, so that messages count from its first cell."""
        rows = list(zip(*self.rows, strict=True))
        return replace(self, rows=rows, height=None, top=1, is_placed=False, headings=())
