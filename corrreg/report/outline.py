"""The outlines that reports follow: the sheet, the paper, and the sheet with no result."""

from typing import NamedTuple

from corrreg.analysis.plan import Plan
from corrreg.document.blocks import Block, Document, HeadingKind, Paragraph
from corrreg.errors import UserError
from corrreg.i18n import _, in_language
from corrreg.report.content import Content
from corrreg.report.data_notes import data_notes, data_warnings, filter_note
from corrreg.report.rows import gap_warnings, left_out_tables, missing_method, row_account
from corrreg.report.setup_block import setup_block
from corrreg.text.figures import joined
from corrreg.version import VERSION

_MOST_WORDS = 100
_MOST_WARNINGS = 3


class Report(NamedTuple):
    findings: list[str]
    """The answer, its first warnings and any notes on the data, as paragraphs of text."""
    sheet: Document
    """The whole report, with its setup."""
    paper: Document
    """What goes into a manuscript, with the warnings on a last page for its author."""


def arrange(content: Content) -> Report:
    """The content with the account of its rows and what is to be said of its data, in order."""
    analysis, plan = content.analysis, content.analysis.plan
    brief, account = row_account(analysis, content.arms)
    note = joined(*data_notes(plan))
    answer = Paragraph(_answer(content, brief, account, note))
    notes = [Paragraph(note)] if note else []
    # Doubts about the data come first, since they may explain the others.
    cautions = [*data_warnings(plan, analysis.used), *gap_warnings(analysis)]
    cautions += content.cautions
    warnings = [Paragraph(_("Warning: {finding}", finding=text), "warning") for text in cautions]
    software = _("Tests were two-sided, and were run with corrreg {version}.", version=VERSION)
    methods = Paragraph(joined(*content.methods, missing_method(analysis), software))
    results = Paragraph(joined(account, *content.results))
    about = _(
        "Made with corrreg {version} from {place}. This sheet is a snapshot: it does not change "
        "when the data do.",
        version=VERSION,
        place=plan.table.selection.place,
    )
    sheet: list[Block] = [
        answer,
        *warnings[:1],
        *content.figures[:1],
        *warnings[1:_MOST_WARNINGS],
        *notes,
        *_section(_("Results"), *content.summary, *content.tables, *content.figures[1:]),
        Paragraph(_("For a paper"), "section"),
        *_section(_("Methods"), methods, kind="subsection"),
        *_section(_("Results"), results, kind="subsection"),
        *_section(_("Details"), *content.details),
        *_section(_("Checks"), *warnings[_MOST_WARNINGS:], *content.checks),
        *_section(_("What was left out"), *left_out_tables(analysis)),
        Paragraph(about, "note"),
    ]
    paper = [
        *_section(_("Methods"), methods),
        *_section(_("Results"), results, *content.tables, *content.figures),
        *_section(_("For the author, not for the paper"), *warnings, *notes, kind="appendix"),
    ]
    subtitle = content.subtitle + (f" {filtered}." if (filtered := filter_note(plan)) else "")
    return Report(
        [paragraph.text for paragraph in (answer, *warnings[:_MOST_WARNINGS], *notes)],
        Document(content.title, subtitle, sheet, _.language, setup_block(plan)),
        Document(content.title, content.subtitle, paper, _.language),
    )


def failure_document(plan: Plan, error: UserError, language: str) -> Document:
    """The reason why a question has no answer, beside its setup as far as that was settled."""
    with in_language(language):
        reason = _.error(error)
        # Some messages begin in the middle of a sentence, and others with a column's name.
        if not error.template.startswith("{"):
            reason = reason[:1].upper() + reason[1:]
        blocks = [
            Paragraph(_("Why there is no result"), "section"),
            Paragraph(reason, "warning"),
            Paragraph(_("Change the setup on the right, or mend the data. Then press Refresh.")),
        ]
        form = setup_block(plan, error.facts.get("mistake", ""))
        return Document(_("No result yet"), plan.table.selection.place, blocks, language, form)


def _answer(content: Content, brief: str, account: str, note: str) -> str:
    """The findings, with as many remarks as keep them and the note on the data within 100 words."""

    def have_room(*sentences: str) -> bool:
        return len(joined(*sentences, note).split()) <= _MOST_WORDS

    sentences = list(content.findings)
    for remark in content.remarks:
        if have_room(*sentences, remark, brief):
            sentences.append(remark)
    return joined(*sentences, account if have_room(*sentences, account) else brief)


def _section(title: str, *blocks: Block, kind: HeadingKind = "section") -> list[Block]:
    """The blocks under their heading, or nothing if there are none."""
    return [Paragraph(title, kind), *blocks] if blocks else []
