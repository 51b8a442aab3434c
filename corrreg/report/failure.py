"""The sheet for a question that cannot be answered: the reason, and a setup in which to mend it."""

from corrreg.analysis.plan import Plan
from corrreg.document.blocks import Block, Document, Paragraph
from corrreg.errors import UserError
from corrreg.i18n import translator
from corrreg.report.setup_block import setup_block


def failure_document(plan: Plan, error: UserError, language: str) -> Document:
    """The setup shows the plan as far as it was settled before the error."""
    _ = translator(language)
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
    return Document(_("No result yet"), plan.table.selection.place, blocks, _.language, form)
