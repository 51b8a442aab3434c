"""A document, and the blocks that it is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from corrreg.document.charts import Chart
from corrreg.document.entries import Entry
from corrreg.document.form import Form

HeadingKind: TypeAlias = Literal["section", "subsection", "appendix"]


@dataclass(frozen=True)
class Paragraph:
    """Text, or a heading. A note or a formula belongs to the block before it.

    An appendix's heading starts a new page, where the renderer has pages.
    """

    text: str
    kind: HeadingKind | Literal["text", "warning", "note", "equation", "formula"] = "text"


class Row(NamedTuple):
    """An indented row belongs to the last row that is not, as a level belongs to its category."""

    label: str
    entries: Sequence[Entry] = ()
    is_indented: bool = False


@dataclass(frozen=True)
class Table:
    """The first of `columns` is the title of the rows' labels. A row may lack its last entries."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[Row]
    note: str = ""


@dataclass(frozen=True)
class Figure:
    """One chart, or two side by side. The caption is also what a screen reader speaks."""

    charts: Sequence[Chart]
    caption: str


Block: TypeAlias = Paragraph | Table | Figure


@dataclass(frozen=True)
class Document:
    """The `form` is for changing the analysis. It stands beside the text, and is not printed."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    language: str = "en"
    form: Form = ()
