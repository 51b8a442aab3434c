"""A document as a Word file for a manuscript. Importing this package loads python-docx."""

from collections import Counter
from io import BytesIO
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.shared import Pt

from corrreg.document.blocks import Document, Figure, Paragraph, Row, Table
from corrreg.i18n import _, in_language
from corrreg.render.docx.blank import TEXT_WIDTH, add_field, blank_file
from corrreg.render.docx.charts import add_charts
from corrreg.render.tables import PAGE_WIDTH, column_widths, columns_of, tiles
from corrreg.render.xlsx.text import printable

_STYLES = {
    "section": "Heading 1",
    "appendix": "Heading 1",
    "subsection": "Heading 2",
    "note": "Note",
    "formula": "Note",
}
_MOST_ROWS_KEPT_TOGETHER = 25


def render_docx(document: Document) -> bytes:
    """The docx file. It leaves out the document's form."""
    file = blank_file(printable(document.title), document.language)
    with in_language(document.language):
        _add_content(file, document)
    file.save(content := BytesIO())
    return content.getvalue()


def _add_content(file: Any, document: Document) -> None:
    numbers: Counter[str] = Counter()

    def add_caption(label: str, text: str) -> Any:
        """Its number is a field, which Word keeps in order when captions are moved."""
        numbers[label] += 1
        caption = file.add_paragraph(style="Caption")
        caption.add_run(f"{label} ", "Strong")
        add_field(caption, f"SEQ {label} \\* ARABIC", str(numbers[label]), "Strong")
        caption.add_run(".", "Strong")
        caption.add_run(f" {printable(text)}")
        return caption

    for text, style in (document.title, "Title"), (document.subtitle, "Subtitle"):
        if text:
            file.add_paragraph(printable(text), style)
    for block in document.blocks:
        match block:
            case Paragraph():
                paragraph = file.add_paragraph(printable(block.text), _STYLES.get(block.kind))
                if block.kind == "appendix":
                    paragraph.paragraph_format.page_break_before = True
            case Table():
                caption = add_caption(_.sense("caption", "Table"), block.caption)
                caption.paragraph_format.keep_with_next = True
                for tile in tiles(block):
                    _add_table(file, tile)
                    # Even an empty note is needed, since Word joins tables that touch.
                    file.add_paragraph(printable(tile.note), "Note")
            case Figure():
                text = add_charts(file.add_paragraph(style="Chart"), block)
                add_caption(_.sense("caption", "Figure"), text)


def _add_table(file: Any, table: Table) -> None:
    columns = columns_of(table)
    widths = column_widths(columns)
    texts = [column.fitted(width) for column, width in zip(columns, widths, strict=True)]
    drawn = file.add_table(0, len(columns), "Journal Table")
    drawn.autofit = False
    for column, width in zip(drawn.columns, widths, strict=True):
        column.width = Pt(width * TEXT_WIDTH / PAGE_WIDTH)
    rows = [Row("", table.columns), *table.rows]
    for number, row in enumerate(rows):
        is_titles = number == 0
        added = drawn.add_row()
        for setting in ["w:cantSplit", *["w:tblHeader"] * is_titles]:
            added._tr.get_or_add_trPr().append(OxmlElement(setting))
        cells = added.cells if row.entries else [added.cells[0].merge(added.cells[-1])]
        # No page ends after the titles or a group's label, or before the note.
        is_kept = len(rows) <= _MOST_ROWS_KEPT_TOGETHER or is_titles or row is rows[-1]
        for index, cell in enumerate(cells):
            paragraph, side = cell.paragraphs[0], columns[index].alignment
            # Setting a style by its name would search all the styles again for every cell.
            paragraph._p.style = "TableHeading" if is_titles else "TableText"
            layout = paragraph.paragraph_format
            layout.alignment = WD_ALIGN_PARAGRAPH.from_xml(side)
            layout.keep_with_next = is_kept or not row.entries or None
            if side == "left" and (index or row.is_indented):
                layout.left_indent = Pt(7)
            paragraph.add_run(printable(texts[index][number]))
