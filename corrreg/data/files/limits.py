"""How much of a file we accept. Each refusal comes before the cells take up memory."""

from pathlib import Path

from corrreg.data.cells.ranges import MAX_CELLS, MAX_ROWS
from corrreg.errors import UserError

MAX_COLUMNS = 16_384
MAX_CHARACTERS = 131_072  # As many as Python's csv module takes in one cell.


def refuse_too_many_cells(place: str, *, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise UserError(
            "{place} is too large: it spans at least {rows} rows and {columns} columns, and the "
            "limits are 1,048,576 rows, 16,384 columns and 20 million cells. "
            "Delete any stray cells far from the table.",
            place=place,
            rows=rows,
            columns=columns,
        )


def refuse_too_many_bytes(path: Path, *, size: int, limit: int) -> None:
    if size > limit:
        raise UserError(
            "{file} is too large: it holds {size} MB of data, and the limit is {limit} MB.",
            file=path.name,
            size=-(-size // 1_000_000),
            limit=limit // 1_000_000,
        )
