"""The two outlines that every kind of report follows: its sheet, and its paper."""

from dataclasses import dataclass
from functools import cached_property

from corrreg.document.blocks import Block, Document, Heading, Paragraph
from corrreg.i18n import Translator
from corrreg.report.content import Content
from corrreg.report.data_notes import data_notes, data_warnings, filter_note
from corrreg.report.rows import RowAccount
from corrreg.report.setup_block import setup_block
from corrreg.text.figures import joined
from corrreg.version import VERSION

_MOST_WORDS = 100
_MOST_WARNINGS = 3


@dataclass(frozen=True)
class Report:
    content: Content
    translator: Translator

    @property
    def findings(self) -> list[str]:
        """The answer, its first warnings and any notes on the data, as paragraphs of text."""
        paragraphs = [self._answer, *self._warnings[:_MOST_WARNINGS], *self._notes]
        return [paragraph.text for paragraph in paragraphs]

    @cached_property
    def sheet(self) -> Document:
        """The whole report, with its setup. The first chart follows the first warning."""
        _, content, plan = self.translator, self.content, self.content.analysis.plan
        checks = [*self._warnings[_MOST_WARNINGS:], *content.checks]
        about = _(
            "Made with corrreg {version} from {place}. This sheet is a snapshot: it does not "
            "change when the data do.",
            version=VERSION,
            place=plan.table.selection.place,
        )
        blocks: list[Block] = [
            self._answer,
            *self._warnings[:1],
            *content.figures[:1],
            *self._warnings[1:_MOST_WARNINGS],
            *self._notes,
            Heading(_("Results")),
            *content.summary,
            *content.tables,
            *content.figures[1:],
            Heading(_("For a paper")),
            Heading(_("Methods"), "subsection"),
            self._methods,
            Heading(_("Results"), "subsection"),
            self._results,
            *_section(_("Details"), list(content.details)),
            *_section(_("Checks"), checks),
            *_section(_("What was left out"), self._rows.tables()),
            Paragraph(about, "note"),
        ]
        subtitle = content.subtitle + (f" {note}." if (note := filter_note(plan, _)) else "")
        return Document(content.title, subtitle, blocks, _.language, setup_block(plan, _))

    @cached_property
    def paper(self) -> Document:
        """What goes into a manuscript, with the warnings on a last page for its author."""
        _, content = self.translator, self.content
        blocks: list[Block] = [
            Heading(_("Methods")),
            self._methods,
            Heading(_("Results")),
            self._results,
            *content.tables,
            *content.figures,
        ]
        if for_the_author := [*self._warnings, *self._notes]:
            blocks += [Heading(_("For the author, not for the paper"), "appendix"), *for_the_author]
        return Document(content.title, content.subtitle, blocks, _.language)

    @cached_property
    def _rows(self) -> RowAccount:
        return RowAccount(self.content.analysis, self.content.arms, self.translator)

    @cached_property
    def _answer(self) -> Paragraph:
        """The findings, with as many remarks as keep them and the notes within 100 words."""
        notes = [note.text for note in self._notes]

        def have_room(*sentences: str) -> bool:
            return len(joined(*sentences, *notes).split()) <= _MOST_WORDS

        sentences, account = list(self.content.findings), self._rows.sentences(is_brief=True)
        for remark in self.content.remarks:
            if have_room(*sentences, remark, *account):
                sentences.append(remark)
        if have_room(*sentences, *self._rows.sentences()):
            account = self._rows.sentences()
        return Paragraph(joined(*sentences, *account))

    @cached_property
    def _warnings(self) -> list[Paragraph]:
        """Doubts about the data come first, since they may explain the others."""
        _, analysis = self.translator, self.content.analysis
        cautions = [
            *data_warnings(analysis.plan, analysis.used, _),
            *self._rows.cautions(),
            *self.content.cautions,
        ]
        return [Paragraph(_("Warning: {finding}", finding=one), "warning") for one in cautions]

    @cached_property
    def _notes(self) -> list[Paragraph]:
        notes = data_notes(self.content.analysis.plan, self.translator)
        return [Paragraph(joined(*notes))] if notes else []

    @property
    def _results(self) -> Paragraph:
        return Paragraph(joined(*self._rows.sentences(), *self.content.results))

    @property
    def _methods(self) -> Paragraph:
        _ = self.translator
        software = _("Tests were two-sided, and were run with corrreg {version}.", version=VERSION)
        return Paragraph(joined(*self.content.methods, self._rows.method(), software))


def _section(title: str, blocks: list[Block]) -> list[Block]:
    return [Heading(title), *blocks] if blocks else []
