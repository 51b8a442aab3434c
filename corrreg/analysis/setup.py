"""What to analyse, and how. The command line, both buttons and Refresh each build one `Setup`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from corrreg.data.table.layout import Reason, RowChoices
from corrreg.errors import UserError

FittedRole: TypeAlias = Literal[
    "outcome", "event", "predictor", "adjust", "subject", "exposure", "frequency"
]
Role: TypeAlias = Literal[FittedRole, "describe", "screened", "unused"]
"""A screened column is fitted on its own, or with no outcome is correlated with the others."""

FITTED: tuple[Role, ...] = get_args(FittedRole)
"""The roles whose columns are in the model, so that a gap in any of them costs a row."""
VARIABLES: tuple[Role, ...] = ("predictor", "adjust", "screened", "describe")
"""The roles that several columns can have, each as a number or a category."""

NO_REASON = Reason("")
"""Marks an entry as proposed, where there is nothing to explain."""
NONE = "none"
"""In place of a column's name: no column has that role, so none is to be proposed for it."""

# A heading's legend, such as `(0=alive, 1=dead)`, has equals signs of its own.
_WITH_VALUE = re.compile(r"(.+)=([^=()\[\]]*)")


@dataclass(eq=False)
class Entries:
    """Fields that the user can set: those of the column `name`, or else of the whole analysis.

    An entry that is None is still to be proposed. `reasons` has the entries that were only
    proposed, and `cells` has the address of each entry that was read from a report's sheet.
    """

    name: str = ""
    reasons: dict[str, Reason] = field(default_factory=dict, kw_only=True)
    cells: dict[str, str] = field(default_factory=dict, kw_only=True)

    def propose(self, entry: str, value: object, why: Reason = NO_REASON) -> None:
        """Fill in the entry, unless the user or an earlier proposal has given it a value."""
        current = getattr(self, entry)
        if current is None or (entry in self.reasons and current == value):
            setattr(self, entry, value)
            self.reasons[entry] = why

    @contextmanager
    def blame(self, entry: str) -> Iterator[None]:
        """Make an error name that entry's cell. With no cell, its fact `mistake` has the entry."""
        try:
            yield
        except UserError as error:
            if cell := self.cells.get(entry):
                raise UserError(
                    "Cell {cell} of the setup: {problem}", cell=cell, problem=error
                ) from error
            error.facts["mistake"] = self.name, entry
            raise


@dataclass(eq=False)
class ColumnSetup(Entries):
    """The entries of one column. `level` is its reference level, or its event.

    A duration is a time that is used as it is stored, and never counted on past midnight.
    """

    role: Role | None = None
    type: Literal["number", "category", "duration"] | None = None
    level: str | None = None
    missing: tuple[str, ...] | None = None


class Anchor(NamedTuple):
    """How to recognise a row: by some of its texts, and by a checksum of its other cells."""

    texts: Sequence[str]
    checksum: int | None = None


@dataclass(eq=False, kw_only=True)
class Setup(Entries):
    """The entries of the whole analysis, and of the columns that the user has named.

    `terms` is in the model notation, and a column that it mentions enters only as it says.
    `order` lists an ordinal outcome's levels, lowest first. `repeats` is the term that allows for
    the subject. `missing` has the values that mean missing in every column. `fills` allows a value
    that was recorded once for a subject to count in all of that subject's rows.

    No column is proposed for a `declined` role, or for any role if the setup `is_settled`.
    """

    columns: list[ColumnSetup] = field(default_factory=list)
    kind: str | None = None
    terms: str = ""
    order: tuple[str, ...] | None = None
    repeats: str | None = None
    errors: str | None = None
    method: str | None = None
    by: str | None = None
    is_agreement: bool = False
    rows: RowChoices = field(default_factory=RowChoices)
    missing: tuple[str, ...] = ()
    fills: bool = True
    has_durations: bool = False
    declined: frozenset[Role] = frozenset()
    is_settled: bool = False
    is_command: bool = False
    anchors: dict[int, Anchor] = field(default_factory=dict)

    def hint(self, in_setup: str, by_option: str, **facts: object) -> UserError:
        """The sentence of an error that says what to do, in the setup or on the command line."""
        return UserError(by_option if self.is_command else in_setup, **facts)


def setup_for(
    y: str | None = None,
    x: Sequence[str] = (),
    *,
    adjust: Sequence[str] = (),
    describe: Sequence[str] = (),
    event: str | None = None,
    subject: str | None = None,
    exposure: str | None = None,
    frequency: str | None = None,
    model: str | None = None,
    missing: Sequence[str] = (),
    **entries: Any,
) -> Setup:
    """The setup that the command's options, or the button's dialog, ask for.

    `event` is `COLUMN` or `COLUMN=VALUE`. Each of `missing` is `VALUE` or `COLUMN=VALUE`, and
    `COLUMN=` says that no value of that column means missing. Other `entries` are the setup's own.
    """
    setup = Setup(terms=model or "", **entries)
    several: dict[Role, Sequence[str]] = {"predictor": x, "adjust": adjust, "describe": describe}
    optional: dict[Role, str | None] = {"subject": subject, "frequency": frequency, "event": event}
    setup.columns += [] if y is None else [ColumnSetup(y, "outcome")]
    setup.columns += [ColumnSetup(name, role) for role, names in several.items() for name in names]
    setup.columns += [] if exposure is None else [ColumnSetup(exposure, "exposure")]
    for role, name in optional.items():
        if name == NONE:
            setup.declined |= {role}
        elif role == "event" and (match := _WITH_VALUE.fullmatch(name or "")):
            setup.columns.append(ColumnSetup(match[1], role, level=match[2]))
        elif name is not None:
            setup.columns.append(ColumnSetup(name, role))
    for value in missing:
        if match := _WITH_VALUE.fullmatch(value):
            setup.columns.append(ColumnSetup(match[1], missing=(match[2],) if match[2] else ()))
        else:
            setup.missing += (value,)
    return setup
