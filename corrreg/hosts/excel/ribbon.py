"""What is special to Excel in the buttons: its cell values, its paths and its input boxes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from openpyxl.utils import get_column_letter as letters
from xlwings.utils import get_url_to_mount

from corrreg.analysis.setup import Role
from corrreg.data.cells.area import Area
from corrreg.data.files.limits import MAX_COLUMNS
from corrreg.data.files.number_formats import shown_as
from corrreg.data.table.facts import Block
from corrreg.errors import UserError
from corrreg.hosts import buttons
from corrreg.hosts.buttons.program import Asking, Format, Program, address, block_at
from corrreg.hosts.buttons.questionnaire import PROMPTS, TAKES_SEVERAL, Questionnaire
from corrreg.hosts.excel import onedrive
from corrreg.hosts.excel.values import area_from
from corrreg.i18n import _, clipped, shortened

# Application.InputBox takes no longer prompt or address.
LONGEST_INPUT = 255
_LONGEST_MESSAGE = 2000


def reply_to(event: str, arguments: Sequence[Any]) -> list[object]:
    message, *request = buttons.reply_to(Excel(), event, arguments)
    return [clipped(str(message), _LONGEST_MESSAGE), *request]


class Excel(Program):
    asks_before_replacing = False

    def values(self, sheet: str, block: Block) -> Asking[Area]:
        return area_from([(yield "values", sheet, block), None, block.top, block.left])

    def format(self, described: str) -> Format | None:
        return shown_as(0, described)

    def local_path(self, name: str) -> Path | None:
        if "://" not in name:
            return super().local_path(name)
        return onedrive.local_path(name, get_url_to_mount() or {})  # type: ignore[no-untyped-call]

    def ask(self, question: Questionnaire) -> Asking[bool]:
        """One input box for each role. The event and the subject appear only where proposed."""
        get = self._clicked if (yield from self._has_its_own_cells(question)) else self._typed
        for role, (title, explanation) in PROMPTS.items():
            is_needed = role == "outcome" or question.answers[role] or question.has_spare(role)
            while is_needed and question.applies(role):
                try:
                    names = yield from get(question, role, f"{_(title)}. {_(explanation)}")
                    if names is None:
                        return False
                    question.choose(role, names)
                    break
                except UserError as error:
                    yield "tell", _.error(error)
        return True

    def _has_its_own_cells(self, question: Questionnaire) -> Asking[bool]:
        """False if Excel has put a csv file's whole lines in one column, with nothing to click."""
        last, row = question.table.columns[-1].index, question.table.layout.headings.row or 1
        area = yield from self.values(question.sheet, Block(row, 1, row, last))
        return not question.table.selection.is_file or any(area.rows[0][1:])

    def _clicked(
        self, question: Questionnaire, role: Role, prompt: str
    ) -> Asking[list[str] | None]:
        """The columns that the user clicks. OK needs an address, so an empty cell means none."""
        names = {column.index: column.name for column in question.table.columns}
        shown = question.answers[role]
        columns = [index for index, name in names.items() if name in shown]
        firsts = (letters(index) for index in columns if index - 1 not in columns)
        lasts = (letters(index) for index in columns if index + 1 not in columns)
        offered = ",".join(f"${first}:${last}" for first, last in zip(firsts, lasts, strict=True))
        if not offered or len(offered) > LONGEST_INPUT:
            used = yield from self.used(question.sheet)
            corner = used.top, min(used.right + 1, MAX_COLUMNS)
            offered, shown = address(Block(*corner, *corner)), []
        how = (
            _("Click the headings with Ctrl held down, or an empty cell for none.")
            if role in TAKES_SEVERAL
            else _("Click its heading, or an empty cell for none.")
        )
        now = _("Filled in: {columns}", columns=shortened(shown, 3, 25) or _("none"))
        text = clipped(f"{prompt}\n{how}\n{now}", LONGEST_INPUT)
        if not (reply := (yield "pick_cells", question.sheet, offered, text)):
            return None
        sheet, first, *others = reply
        blocks = list(map(block_at, [first, *others]))
        is_one_cell = not others and blocks[0][:2] == blocks[0][2:]
        if is_one_cell and (yield from self.values(sheet, blocks[0])).rows[0][0] in (None, ""):
            return []
        found = [names[i] for i in names if any(b.left <= i <= b.right for b in blocks)]
        if sheet != question.sheet or not found:
            raise UserError("Click a column of the table that you selected.")
        return found

    def _typed(self, question: Questionnaire, role: Role, prompt: str) -> Asking[list[str] | None]:
        how = _("Type the headings, separated by semicolons, or nothing for none.")
        offered = clipped("; ".join(question.answers[role]), LONGEST_INPUT)
        answer = yield "input", clipped(f"{prompt}\n{how}", LONGEST_INPUT), offered
        if answer is False:
            return None
        return [question.table.find(name).name for name in answer.split(";") if name.strip()]
