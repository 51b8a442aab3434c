import re
from io import BytesIO

import docx
import pytest
from lxml import etree

from corrreg.document.blocks import Document, Figure, Paragraph, Row, Table
from corrreg.document.charts import Axis, Layer, ScatterPlot
from corrreg.render.docx import render_docx
from corrreg.render.xlsx.book import unzipped
from tests.support.documents import OUTCOME, plotted, sample_document, sheet_of, word_rows
from tests.support.ooxml import assert_valid


@pytest.fixture(scope="module")
def content():
    return render_docx(sample_document("bg"))


@pytest.fixture(scope="module")
def file(content):
    return docx.Document(BytesIO(content))


def test_the_file_is_valid_a4_in_the_current_mode_and_has_no_author(content, file):
    parts = unzipped(content)
    page = file.sections[0]

    assert_valid(content)
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert re.search(rb'"compatibilityMode"[^>]*w:val="15"', parts["word/settings.xml"])
    assert not any(b"python-docx" in part for part in parts.values())


def test_the_text_is_tagged_with_its_language_and_has_its_decimal_mark(content):
    assert b'<w:lang w:val="bg-BG"/>' in unzipped(content)["word/styles.xml"]
    row = ["indomethacin", "1/16 (6,3%)", "0,49 (0,30 до 0,81)", "0,00 (−12,50 до ∞)", "<0,001"]
    assert row in word_rows(content)


def test_captions_are_numbered_by_fields_above_tables_and_below_figures(file):
    captions = [p._p for p in file.paragraphs if p.style.name == "Caption"]
    numbered = {}
    for caption in captions:
        (field,) = caption.xpath("w:fldSimple/@w:instr")
        text = "".join(caption.xpath(".//w:t/text()"))
        numbered.setdefault(field.split()[1], []).append(text.partition(".")[0])
        if "Таблица" in field:
            assert caption.getnext().tag.endswith("}tbl")
        else:
            assert caption.getprevious().xpath(".//wp:docPr/@descr")

    assert numbered == {
        "Таблица": [f"Таблица {number}" for number in range(1, 9)],
        "Фигура": [f"Фигура {number}" for number in range(1, 10)],
    }


def test_a_table_repeats_its_titles_and_splits_no_row(file):
    for table in file.tables:
        assert table.style.name == "Journal Table"
        assert len(table._tbl.xpath("w:tr/w:trPr/w:cantSplit")) == len(table.rows)
        assert len(table._tbl.xpath("w:tr[1]//w:tblHeader")) == 1


def test_tables_and_charts_fit_between_the_margins(file):
    page = file.sections[0]
    widths = [sum(column.width for column in table.columns) for table in file.tables]
    widths += [sum(map(int, p._p.xpath(".//wp:extent/@cx"))) for p in file.paragraphs]

    assert max(widths) <= 1.001 * (page.page_width - page.left_margin - page.right_margin)


def test_only_an_appendix_starts_a_page(file):
    starts = [p for p in file.paragraphs if p.paragraph_format.page_break_before]

    assert [(p.text, p.style.name) for p in starts] == [("Appendix", "Heading 1")]


def test_a_chart_carries_its_own_values_and_no_others():
    plots = [ScatterPlot(Axis("x"), Axis("y"), [Layer("cases", [n, 1], [2, 3])]) for n in (77, 88)]
    content = render_docx(Document("Title", "", [OUTCOME, Figure(plots, "Two plots.")]))
    parts = unzipped(content)

    for number, own in enumerate((77, 88), 1):
        (link,) = etree.fromstring(parts[f"word/charts/_rels/chart{number}.xml.rels"])
        sheet = sheet_of(parts[link.get("Target").replace("..", "word")])
        assert [value for row in sheet.values for value in row] == [1, own, 3, 2]
        assert (None, [1, own], [3, 2]) in plotted(content)[number - 1]


def test_a_users_text_stays_text():
    text = '=cmd|"/c"<w:br/>&amp;{0}\x00\x1b\ud800'
    plot = ScatterPlot(Axis(text), Axis(text), [Layer("cases", [1], [2], text)], title=text)
    blocks = [
        Paragraph(text, "section"),
        Paragraph(text),
        Table(text, [text] * 2, [Row(text, [text])], text),
    ]
    content = render_docx(Document(text, text, [*blocks, Figure([plot], text)]))

    kept = '=cmd|"/c"<w:br/>&amp;{0}   '
    assert_valid(content)
    assert word_rows(content) == [[kept, kept]]
    cells = sheet_of(unzipped(content)["word/embeddings/data1.xlsx"])["A"]
    assert (kept, "s") in [(cell.value, cell.data_type) for cell in cells]
