"""Native charts in a Word file. Each has a workbook of only its plotted values, for editing."""

from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt
from lxml import etree

from corrreg.document.blocks import Figure
from corrreg.i18n import _
from corrreg.render.docx.blank import TEXT_WIDTH
from corrreg.render.plots import draw_figure, figure_heights
from corrreg.render.xlsx import patches
from corrreg.render.xlsx.book import Book
from corrreg.render.xlsx.charts import Chart, remove_frame
from corrreg.render.xlsx.store import Store
from corrreg.render.xlsx.text import printable

_LOCALE_CODES = {"en": "[$-809]", "bg": "[$-402]", "pl": "[$-415]"}
_INLINE_CHART = f"""<w:drawing {nsdecls("w", "wp", "a", "c", "r")}><wp:inline>
    <wp:extent cx="{{width}}" cy="{{height}}"/><wp:docPr id="{{number}}" name="Chart {{number}}"/>
    <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">
    <c:chart r:id="{{link}}"/></a:graphicData></a:graphic></wp:inline></w:drawing>"""


def add_charts(paragraph: Any, figure: Figure) -> str:
    """Put a figure's charts side by side in a paragraph, and return the figure's caption."""
    books = [Book() for _chart in figure.charts]
    stores = [Store(book.add_sheet("Data", [12]), 1, is_hidden=False) for book in books]
    width, (_least, height) = TEXT_WIDTH - 2, figure_heights(figure)
    charts, caption = draw_figure(figure, stores, (width, height))
    body = paragraph.part
    for chart, book in zip(charts, books, strict=True):
        link = body.relate_to(_chart_part(body.package, chart, book), RELATIONSHIP_TYPE.CHART)
        size = {"width": Pt(width / len(charts)), "height": Pt(height)}
        drawing = parse_xml(_INLINE_CHART.format(number=body.next_id, link=link, **size))
        next(drawing.iter(qn("wp:docPr"))).set("descr", printable(figure.caption))
        paragraph.add_run().element.append(drawing)
    return caption


def _chart_part(package: Any, chart: Chart, book: Book) -> Part:
    xlsx = book.to_bytes()
    name = package.next_partname("/word/embeddings/data%d.xlsx")
    workbook = Part(name, CONTENT_TYPE.SML_SHEET, xlsx, package)
    remove_frame(chart)  # A journal's figure has none.
    root = patches.chart_xml(chart, xlsx)
    # Writer then gives ticks the language's decimal mark. Word uses the computer's own.
    for ticks in root.iterfind(".//{*}valAx/{*}numFmt"):
        sections = ticks.get("formatCode").split(";")
        ticks.set("formatCode", ";".join(_LOCALE_CODES[_.language] + one for one in sections))
    source = etree.SubElement(root, qn("c:externalData"), {qn("r:id"): "rId1"})
    etree.SubElement(source, qn("c:autoUpdate"), val="0")
    xml = etree.tostring(root, encoding="utf-8", xml_declaration=True)
    name = package.next_partname("/word/charts/chart%d.xml")
    part = Part(name, CONTENT_TYPE.DML_CHART, xml, package)
    part.load_rel(RELATIONSHIP_TYPE.PACKAGE, workbook, "rId1")
    return part
