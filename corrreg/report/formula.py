"""The cell formula that gives a report's main table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from openpyxl.utils import get_column_letter

from corrreg.analysis.base import Analysis
from corrreg.data.cells.names import name_key
from corrreg.data.table.legends import read_legend
from corrreg.data.table.table import TableColumn
from corrreg.document.blocks import Block, Paragraph
from corrreg.i18n import _
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import Factor, Term

_LONGEST_LITERAL = 240  # Excel allows 255 characters, and counts an emoji as two.


@dataclass(frozen=True)
class FormulaWriter:
    """Writes a formula's arguments for the sheet that holds the analysis's data."""

    analysis: Analysis

    def blocks(self, function: str, *arguments: str, note: str = "") -> list[Block]:
        """The formula as text, between a line that says where it works and any note."""
        if self._reads_alike:
            opening = _("On the data's sheet, this formula gives these figures:")
        else:
            opening = _(
                "This formula gives these figures on a copy of the data's sheet in which the rows "
                "and cells that were left out are cleared, and the rest is as the report read it:"
            )
        formula = f"={function}({_.separated(arguments)})"
        blocks: list[Block] = [Paragraph(opening, "note"), Paragraph(formula, "formula")]
        return [*blocks, Paragraph(note, "note")] if note else blocks

    def spanning(self, *columns: TableColumn) -> str:
        """The range from the leftmost of these columns to the rightmost."""
        table, places = self.analysis.plan.table, [column.index for column in columns]
        top = table.layout.headings.row if self._is_headed else table.first_row
        left, right = get_column_letter(min(places)), get_column_letter(max(places))
        return f"{left}{top}:{right}{self._last_row}"

    def model(self, model: Model, x: Sequence[TableColumn]) -> str:
        """The model for the range spanning x. Without headings, its columns are x1, x2…"""
        plan, left = self.analysis.plan, min(column.index for column in x)
        headings = {column.name: column.heading or column.name for column in plan.columns}
        places = {c.name: f"x{c.index - left + 1}" if len(x) > 1 else "x" for c in x}
        names = headings if self._is_headed else places

        def code(name: str, level: str) -> str:
            """The level as the cells have it, where a legend has given it another name."""
            labels = read_legend(headings[name]).labels
            return next((code for code, label in labels.items() if label == level), level)

        def factor(old: Factor) -> Factor:
            reference = old.reference and code(old.name, old.reference)
            return old._replace(name=names[old.name], reference=reference)

        (y,) = plan.columns_of("outcome")
        special: dict[str, Any] = {key: names[name] for key, name in model.special_columns.items()}
        in_cells = replace(
            model,
            terms=tuple(Term(tuple(map(factor, term.factors))) for term in model.terms),
            event=model.event and code(model.status or y.name, model.event),
            levels=tuple(code(y.name, level) for level in model.levels),
            **special,
        )
        return literal(str(in_cells))

    @property
    def _last_row(self) -> int:
        return self.analysis.sheet_row(-1)

    @cached_property
    def _is_headed(self) -> bool:
        """Whether a formula would find the same headings: one row of different words."""
        table = self.analysis.plan.table
        headings, keys = table.layout.headings, [name_key(c.heading or "") for c in table.columns]
        used = [name_key(column.heading or "") for column in self.analysis.columns]
        are_words = all(key[:1].isalpha() and keys.count(key) == 1 for key in used)
        has_numbers = any(column.is_numeric for column in self.analysis.columns)
        is_one_row = headings.row == table.first_row - 1 and not headings.group_row
        return is_one_row and are_words and has_numbers

    @property
    def _reads_alike(self) -> bool:
        """Whether a formula finds the same cases in those ranges."""
        table, columns = self.analysis.plan.table, self.analysis.columns
        rows = range(table.first_row, self._last_row + 1)
        as_typed = {column.index: column for column in table.columns}
        return not (
            # A missing code was cleared, or a subject's value was filled in.
            any((column.filled != as_typed[column.index].filled).any() for column in columns)
            or any(row in rows for row in (*table.layout.left_out, *table.layout.filtered))
            or any(column.type.content == "night" for column in columns)
            or (not self.analysis.plan.outcome and any(column.levels for column in columns))
            or any(c.first_row + fault.place in rows for c in columns for fault in c.faults)
            or any(
                block.top < block.bottom and block.top in rows and block.left == column.index
                for block in table.selection.facts.merged
                for column in columns
            )
        )


def literal(text: str) -> str:
    parts = (text[i : i + _LONGEST_LITERAL] for i in range(0, len(text), _LONGEST_LITERAL))
    return "&".join('"' + part.replace('"', '""') + '"' for part in parts)
