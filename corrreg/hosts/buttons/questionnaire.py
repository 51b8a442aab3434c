"""The question that Full report asks: which column has which role. Each program displays it."""

from collections.abc import Sequence

from corrreg.analysis.offers import offers, proposed_roles
from corrreg.analysis.setup import NONE, Role, Setup, setup_for
from corrreg.data.table.layout import RowChoices
from corrreg.data.table.selection import Selection
from corrreg.data.table.table import read_table
from corrreg.errors import UserError
from corrreg.i18n import N_

# Each role's title and explanation, in the order of asking.
PROMPTS: dict[Role, tuple[str, str]] = {
    "outcome": (
        N_("Outcome"),
        N_("The column that you want to explain. With none, you get correlations only."),
    ),
    "predictor": (
        N_("Predictors"),
        N_("What the question is about, such as a treatment. With none, each column is tried."),
    ),
    "adjust": (N_("Adjust for"), N_("What the model should allow for, such as age or sex.")),
    "event": (
        N_("Event"),
        N_("If the outcome is a time: the column that says whether it ended in the event."),
    ),
    "subject": (
        N_("Subject"),
        N_("If a patient or a ward has several rows: the column that says whose row it is."),
    ),
}
TAKES_SEVERAL = ("predictor", "adjust")
_ROWS = RowChoices(is_visible_only=True)


class Questionnaire:
    """`answers` has each role's columns: those that the user chose, or else the proposed ones."""

    def __init__(self, sheet: str, selection: Selection) -> None:
        self.sheet, self.table = sheet, read_table(selection, _ROWS)
        self.offered = offers(self.table)
        self._selected = self.offered["screened"]
        self._chosen: dict[Role, list[str]] = {"outcome": []}
        self.answers: dict[Role, list[str]] = {}
        # A table most often ends with its outcome.
        self.choose("outcome", [n for n in self.offered["outcome"] if n in self._selected][-1:])

    def applies(self, role: Role) -> bool:
        """Without an outcome only the predictors apply: they are the columns to correlate."""
        return role in ("outcome", "predictor") or bool(self._chosen["outcome"])

    def has_spare(self, role: Role) -> bool:
        """Whether the role takes several columns, and some that it could take have no role yet."""
        taken = {name for names in self.answers.values() for name in names}
        return role in TAKES_SEVERAL and not taken.issuperset(self.offered[role])

    def choose(self, role: Role, names: Sequence[str]) -> None:
        """Give these columns the role. They leave any other role, except that of the outcome."""
        names = [n for n in names if role == "outcome" or n not in self._chosen["outcome"]]
        if len(names) > 1 and role not in TAKES_SEVERAL:
            raise UserError("Choose only one column here.")
        if role in ("event", "subject") and names == self.answers[role]:
            return
        if role != "outcome":
            self._chosen = {
                r: [n for n in old if n not in names] for r, old in self._chosen.items()
            }
        self._chosen[role] = names
        # The outcome only hides a column's other role, since the user may be browsing the list.
        outcome = self._chosen["outcome"]
        for each in PROMPTS:
            chosen = self._chosen.get(each, []) if self.applies(each) else []
            self.answers[each] = [n for n in chosen if each == "outcome" or n not in outcome]
        if outcome:
            self._propose()

    def setup(self) -> Setup:
        """An event or a subject that the user left alone stays a proposal, with its reason."""
        event, subject = (
            next(iter(self.answers[role]), NONE) if role in self._chosen else None
            for role in ("event", "subject")
        )
        y = next(iter(self.answers["outcome"]), None)
        x, adjust = self.answers["predictor"], self.answers["adjust"]
        return setup_for(y, x, adjust=adjust, event=event, subject=subject, rows=_ROWS)

    def _propose(self) -> None:
        (y,), x, adjust = (self.answers[role] for role in ("outcome", "predictor", "adjust"))
        if "predictor" not in self._chosen:
            special = proposed_roles(self.table, y, x, adjust).values()
            taken = set(special).union(*self.answers.values())
            free = [name for name in self._selected if name not in taken]
            # A user who selects a whole table does not mean a model of all its columns.
            if self.table.selection.chosen is not None or len(free) == 1:
                x = self.answers["predictor"] = free
        for role, name in proposed_roles(self.table, y, x, adjust).items():
            if role in PROMPTS and role not in self._chosen and [name] not in self.answers.values():
                self.answers[role] = [name]
