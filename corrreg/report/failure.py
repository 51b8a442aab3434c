"""The sheet for a question that cannot be answered: the reason, and a setup in which to mend it."""

from contextlib import suppress

from corrreg.analysis.settling import complete, draft
from corrreg.analysis.setup import Setup
from corrreg.data.table.selection import Selection
from corrreg.document.blocks import Block, Document, Paragraph
from corrreg.errors import UserError
from corrreg.i18n import translator
from corrreg.report.setup_block import setup_block


def failure_document(
    selection: Selection, setup: Setup, error: UserError, language: str
) -> Document:
    """Raises if the cells hold no table, since there is then nothing to set up."""
    _ = translator(language)
    plan = draft(selection, setup)
    with suppress(UserError):
        complete(plan)
    form = setup_block(plan, _, error.facts.get("mistake", ""))
    reason = _.error(error)
    # Some messages begin in the middle of a sentence, and others with a column's name.
    if not error.template.startswith("{"):
        reason = reason[:1].upper() + reason[1:]
    blocks: list[Block] = [
        Paragraph(_("Why there is no result"), "section"),
        Paragraph(reason, "warning"),
        Paragraph(_("Change the setup on the right, or mend the data. Then press Refresh.")),
    ]
    return Document(_("No result yet"), selection.place, blocks, _.language, form)
