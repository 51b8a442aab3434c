"""What is special to Calc in the buttons: its cell values, its number formats and its dialogs."""

from corrreg.analysis.setup import Role
from corrreg.data.cells.area import Area
from corrreg.data.table.facts import Block
from corrreg.hosts.buttons.program import Asking, Format, Program
from corrreg.hosts.buttons.questionnaire import PROMPTS, TAKES_SEVERAL, Questionnaire
from corrreg.hosts.calc.values import decode
from corrreg.i18n import _, shortened

# The bits of com.sun.star.util.NumberFormat. A format's code cannot tell, as it is localised.
_DATE, _TIME, _PERCENT, _LOGICAL = 2, 4, 128, 1024


class Calc(Program):
    asks_before_replacing = True

    def values(self, sheet: str, block: Block) -> Asking[Area]:
        rows = yield "values", sheet, block
        return Area(rows, decode=decode, top=block.top, left=block.left)

    def format(self, described: tuple[int, str]) -> Format | None:
        kind, code = described
        if kind & (_DATE | _TIME):
            return "date" if kind & _DATE else "time"
        if kind & _LOGICAL or code == '"TRUE";"TRUE";"FALSE"':  # As Calc saves it for Excel.
            return "logical"
        if kind & _PERCENT:
            return "percent"
        return len(code) if len(code) > 1 and not code.strip("0") else None

    def ask(self, question: Questionnaire) -> Asking[bool]:
        """One dialog. It replies with each change, stays open, and is sent the new answers."""
        while True:
            reply = yield "ask", [_field(question, role) for role in PROMPTS]
            if isinstance(reply, bool):
                return reply
            role, places = reply
            columns = question.offered[role]
            entries = columns if role in TAKES_SEVERAL else ["", *columns]
            question.choose(role, [entries[place] for place in places if entries[place]])


def _field(question: Questionnaire, role: Role) -> dict[str, object]:
    """One list of the dialog. Where only one column can be chosen, the first entry is "none"."""
    columns, answer = question.offered[role], question.answers[role]
    is_multiple = role in TAKES_SEVERAL
    places = [place + (not is_multiple) for place, name in enumerate(columns) if name in answer]
    return {
        "role": role,
        "title": _(PROMPTS[role][0]),
        "explanation": _(PROMPTS[role][1]),
        "entries": columns if is_multiple else [f"({_('none')})", *columns],
        "is_multiple": is_multiple,
        "is_enabled": question.applies(role),
        "selected": places if places or is_multiple else [0],
        "summary": shortened(answer, 6) or f"({_('none')})",
    }
