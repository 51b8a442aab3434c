"""The buttons' labels and tooltips, before translation, in the order of the menu."""

from collections.abc import Mapping
from typing import NamedTuple

from corrreg.i18n import LANGUAGES, N_
from corrreg.teaching.homework.topics import TITLES
from corrreg.teaching.lessons import LESSONS


class Button(NamedTuple):
    """A button with `choices` opens a menu of their titles."""

    label: str
    tip: str
    choices: Mapping[str, str] = {}


BUTTONS = {
    "report": Button(
        N_("Full report"),
        N_(
            "Select a table, a cell inside one, or several columns. "
            "The findings, tables, charts and checks appear on a new sheet."
        ),
    ),
    "refresh": Button(
        N_("Refresh report"),
        N_(
            "Make the report on this sheet again, from its setup and today's data. "
            "If you have written notes on the old one, it stays."
        ),
    ),
    "word": Button(
        N_("Word document"),
        N_(
            "Save the methods, results, tables and figures of the report on this sheet as a Word "
            "document, for a paper."
        ),
    ),
    "handout": Button(
        N_("Hand out"),
        N_(
            "Write homework with different data for each student. "
            "First open the list of students, or Moodle's grading worksheet."
        ),
        TITLES,
    ),
    "mark": Button(
        N_("Mark"),
        N_(
            "Mark the workbooks that came back, and write grades and feedback. "
            "To apply your overrides, press it again with the gradebook open."
        ),
    ),
    "lesson": Button(
        N_("Student workbooks"),
        N_("Open a fresh copy of a workbook that works through a method step by step."),
        LESSONS,
    ),
    "language": Button(
        N_("Language"),
        N_("Choose the language of the buttons, the reports and the workbooks."),
        LANGUAGES,
    ),
    "help": Button(N_("Help"), N_("Open a guide to the buttons and the functions.")),
}
