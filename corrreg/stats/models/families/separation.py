"""Whether a likelihood rises without end, so that some estimate is infinite.

Each family states *margins*: linear functions of its parameters that must not fall if the fit is to
improve for ever. For a yes/no outcome they are each case's log odds of the outcome that it had
(Albert and Anderson, 1984). Finding a direction that raises some margins and lowers none is a
linear program (Konis, 2007).
"""

from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np

from corrreg.errors import Undefined, UserError
from corrreg.i18n import shortened
from corrreg.stats.models.basis import Basis
from corrreg.stats.models.design import CONSTANT, Design
from corrreg.stats.variables import Matrix, Variable, Vector, categorical, is_constant

_ROUNDING = 1e-9
_CLEAR_MARGIN = 1e-6
_CASES_AT_ONCE = 200
_MOST_SEARCHED = 40  # With more columns, finding which of them are to blame takes seconds.
_MOST_NAMED = 5


class Separation(Undefined):
    """An estimate is infinite. `names` are the predictors that cause it."""

    names: Sequence[str] = ()

    def by(self, *predictors: Variable) -> "Separation":
        self.names = [x.name for x in predictors]
        return self


def no_events(outcome: Variable) -> Undefined:
    return Undefined(
        "There are no events at all: {name} is {value} in every complete row.",
        name=outcome.name,
        value=outcome.text(0),
    )


def require_finite(
    basis: Basis, y: Variable, ends: Sequence[int], margins: Callable[[Matrix], Matrix]
) -> None:
    """Raise `Separation`, naming its simplest cause, if an estimate is infinite.

    A group whose y is always one of the `ends` is such a cause. `margins` takes a row for each
    column of the design, and gives a row for each parameter, of which the slopes are the last.
    """
    design = basis.design
    remedy = UserError("Merge rare levels, or leave the term out.")
    if design.kind.response == "binary":
        remedy = UserError("Use the firth model, or merge rare levels, or leave the term out.")
    _require_mixed_groups(design, y, ends, remedy)
    kept = basis.solution.kept
    signed = margins(_standardized(basis.solution.centre(basis.matrix)[kept]))
    # Each margin is scaled too, so that no far case makes the others look tied.
    signed /= np.abs(signed).max(axis=0, initial=1e-300)
    if (direction := _endless_direction(signed)) is None:
        return
    # Predictors are taken away, the last first, for as long as the rest still separate.
    columns = [CONSTANT] * (len(signed) - len(kept) + 1) + [design.columns[i] for i in kept[1:]]
    for predictor in reversed(range(len(design.predictors))) if len(kept) <= _MOST_SEARCHED else ():
        others = [all(c.predictor != predictor for c in column.codings) for column in columns]
        if (simpler := _endless_direction(signed[others])) is not None:
            signed, columns, direction = signed[others], list(compress(columns, others)), simpler
    moving = [column for column in compress(columns, abs(direction) > _ROUNDING) if column.codings]
    used = {coding.predictor for column in moving for coding in column.codings}
    names = [column.name for column in moving]
    culprits = [design.predictors[i] for i in sorted(used)]
    facts = {"names": shortened(names, _MOST_NAMED), "y": y.name, "remedy": remedy}
    if len(names) == 1:
        raise Separation(
            "{names} separates the values of {y}, so its effect has no finite estimate. {remedy}",
            **facts,
        ).by(*culprits)
    raise Separation(
        "The terms in {names} together separate the values of {y}, so their effect has no finite "
        "estimate. {remedy}",
        **facts,
    ).by(*culprits)


def _require_mixed_groups(
    design: Design, y: Variable, ends: Sequence[int], remedy: UserError
) -> None:
    """Raise for a level, or a cell of an interaction, in which y is always at one end."""
    for positions in design.positions:
        xs = [design.predictors[c.predictor] for c in design.columns[positions[0]].codings]
        if not all(x.has_groups and not is_constant(*x.extremes) for x in xs):
            continue
        cells = np.zeros(y.values.size, np.intp)
        for x in map(categorical, xs):
            cells = cells * len(x.levels) + x.values.astype(np.intp)
        is_pure = np.any([np.bincount(cells, y.values != end) == 0 for end in ends], axis=0)[cells]
        if is_pure[case := int(is_pure.argmax())]:
            raise Separation(
                "{y} is {value} in every row with {groups}. That is separation: the effect "
                "has no finite estimate. {remedy}",
                y=y.name,
                value=y.text(case),
                groups=", ".join(f"{x.name} = {x.text(case)}" for x in xs),
                remedy=remedy,
            ).by(*xs)


def _standardized(matrix: Matrix) -> Matrix:
    """The rows after the constant, centred and scaled by their medians."""
    rows: Matrix = matrix - np.median(matrix, axis=1, keepdims=True)
    rows[0] = 1
    for row in rows:
        if (sizes := np.abs(row[row != 0])).size:
            row /= max(np.quantile(sizes, 0.5, method="lower"), 1e-300)
    return rows


def _endless_direction(signed: Matrix) -> Vector | None:
    """The parameters that maximize the sum of the margins with none negative, if any is positive.

    The program starts with a few margins, and adds others as they turn out to be negative.
    """
    from scipy.optimize import linprog

    cases = np.arange(0, signed.shape[1], 1 + signed.shape[1] // _CASES_AT_ONCE)
    while signed.size:
        found = linprog(
            -signed.sum(axis=1),
            -signed[:, cases].T,
            np.zeros(cases.size),
            bounds=(-1, 1),
            options={"primal_feasibility_tolerance": _ROUNDING / 10},
        )
        if found.x is None:
            break
        margins = found.x @ signed
        negative = np.setdiff1d((margins < -_ROUNDING).nonzero()[0], cases)
        if not negative.size:
            return found.x if margins.max() > _CLEAR_MARGIN else None
        cases = np.append(cases, negative[margins[negative].argsort()[:_CASES_AT_ONCE]])
    return None
