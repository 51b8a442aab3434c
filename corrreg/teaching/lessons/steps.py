"""A calculation described as data, independent of any layout.

A formula is a spreadsheet's, with placeholders for cells. `{slope}` is a step's result, `{x}` is
this row's entry in a column, `{x:3}` its entry in the third row, and `{x:all}` the whole column.
`{row}` is the row's own number, counting from 1.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

# Quoted text comes first, so that braces inside it are passed over.
_PLACEHOLDER = re.compile(r'"[^"]*"|\{(\w+)(?::(\w+))?\}')


@dataclass(frozen=True)
class WorkingColumn:
    """A working column, with one entry for each row of data. `name` is untranslated."""

    key: str
    symbol: str
    formula: str = ""
    name: str = ""


@dataclass(frozen=True)
class Step:
    """One figure of a calculation. `label` and `hint` are untranslated."""

    key: str
    label: str
    symbolic: str
    formula: str
    hint: str = ""
    exact: bool = False  # must not be rounded: it is a count, or later steps magnify the error
    is_share: bool = False  # may also be given as a percentage

    @property
    def needs(self) -> list[str]:
        """The earlier steps whose results it uses."""
        found = _PLACEHOLDER.findall(self.formula)
        return list(dict.fromkeys(key for key, part in found if key and not part))

    @property
    def symbol(self) -> str:
        """The left side of its formula, such as β."""
        return self.symbolic.partition(" =")[0]

    @property
    def summed(self) -> str | None:
        """The key of the column that it adds up, or None if the step is not a plain sum."""
        found = re.fullmatch(r"SUM(?:IF)?\((?:.*,)?\{(\w+):all\}\)", self.formula)
        return found[1] if found else None


@dataclass(frozen=True)
class Method:
    """A whole calculation on the columns `x` and `y`.

    `stated` figures are part of the task: the sheet shows them, and never asks for them.
    """

    columns: tuple[WorkingColumn, ...]
    steps: tuple[Step, ...]
    stated: tuple[Step, ...] = ()

    def __getitem__(self, key: str) -> Step:
        return {step.key: step for step in self.steps}[key]

    def pick(self, *keys: str) -> list[Step]:
        return [self[key] for key in keys]

    @property
    def totals(self) -> dict[str, Step]:
        """The step that adds up each column, for the columns that have one."""
        return {step.summed: step for step in self.steps if step.summed}

    def column(self, key: str) -> WorkingColumn:
        return {column.key: column for column in self.columns}[key]


def link(formula: str, cell: Callable[[str, str], str]) -> str:
    """Replace each placeholder with `cell(key, part)`. The part is "", "all" or a row number."""
    return _PLACEHOLDER.sub(lambda at: cell(at[1], at[2] or "") if at[1] else at[0], formula)


def in_row(formula: str, row: int) -> str:
    """A column's formula as it stands in one row of data, counting from 1."""
    return link(formula, lambda key, part: str(row) if key == "row" else f"{{{key}:{part or row}}}")


def guarded(guard: str, formula: str) -> str:
    """A formula that gives empty text while the condition `guard`, if there is one, fails."""
    return f'IF({guard},{formula},"")' if guard else formula
