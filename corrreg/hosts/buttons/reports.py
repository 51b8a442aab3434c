"""The buttons Full report, Refresh report and Word document."""

from platformdirs import user_documents_path

from corrreg.analysis.settling import complete, draft, settle
from corrreg.errors import UserError
from corrreg.hosts.buttons.extent import filled_below, read_selection, selected_cells
from corrreg.hosts.buttons.program import Asking, Program, ProgramError
from corrreg.hosts.buttons.questionnaire import Questionnaire
from corrreg.hosts.buttons.report_sheet import (
    add_report,
    read_report,
    replace_unless_edited,
    unused_name,
)
from corrreg.i18n import N_, _
from corrreg.output import write_whole
from corrreg.report import make_report
from corrreg.report.outline import failure_document
from corrreg.report.setup_reading import drops_text

_OPENED_APART = N_(
    "The report has opened as a new workbook, because this one is protected or shared, or is in a "
    "format that cannot hold it. To use Refresh report or Word document, "
    "save the data as a plain .xlsx workbook, and make the report again."
)
_NO_SETUP = N_(
    "The setup cannot be added, because this workbook is protected or shared, or is in a format "
    "that cannot hold it. Save the data as a plain .xlsx workbook, and press Full report again."
)


def new_report(program: Program) -> Asking[str | None]:
    """A question with no answer gets a sheet with the reason and the setup, if Refresh can work."""
    cells = yield from selected_cells(program)
    selection = yield from read_selection(program, cells)
    question = Questionnaire(cells.sheet, selection)
    if not (yield from program.ask(question)):
        return None
    plan = draft(selection, question.setup())
    try:
        document = make_report(complete(plan), _.language).sheet
    except UserError as error:
        if not (yield "can_hold_report"):
            return f"{_.error(error)}\n\n{_(_NO_SETUP)}"
        document = failure_document(plan, error, _.language)
    return None if (yield from add_report(program, document, cells)) else _(_OPENED_APART)


def refresh_report(program: Program) -> Asking[str | None]:
    """The old sheet is deleted last of all, so that a failure on the way leaves it whole."""
    old = yield from read_report(program)
    plan, language = draft(old.selection, old.setup), old.recipe.language
    try:
        document = make_report(complete(plan), language).sheet
    except UserError as error:
        if "mistake" not in error.facts or not (yield "can_hold_report"):
            raise
        # The old setup has no cell for what is needed, such as the order of a new outcome's levels.
        yield from add_report(program, failure_document(plan, error, language), old.cells)
        return None
    sheet = yield from add_report(program, document, old.cells)
    if not sheet:
        return _(_OPENED_APART)
    if not drops_text(old.setup, plan):
        yield from replace_unless_edited(program, old, sheet)
    below = yield from filled_below(program, old.cells)
    if below and (not old.below or below.bottom > old.below.bottom):
        return _(
            "The report's data end at row {row}. If the rows below that are data too, select the "
            "whole table and make a new report.",
            row=old.cells.blocks[0].bottom,
        )
    return None


def word_document(program: Program) -> Asking[str | None]:
    """Save and open the paper for the report in view, from its setup and today's data."""
    from corrreg.render.docx import render_docx  # The other buttons need not wait for python-docx.

    report = yield from read_report(program)
    plan = settle(report.selection, report.setup)
    content = render_docx(make_report(plan, report.recipe.language).paper)
    workbook = yield from program.file()
    folder = workbook.parent if workbook else user_documents_path()
    taken = (file.stem for file in folder.glob("*.docx"))
    stem = unused_name(workbook.stem if workbook else _("Report"), taken)
    file = yield from program.pick_new_file(_("Save the Word document"), folder / f"{stem}.docx")
    if file is None:
        return None
    write_whole(file, content)
    try:
        yield "open_document", file
    except ProgramError:
        return _("The document is saved as {path}, but could not be opened.", path=file)
    return None
