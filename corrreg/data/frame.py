"""From columns to a model frame: the names and levels that a model means, and the rows it uses."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corrreg.data.cells.columns import Column, as_category, as_clusters
from corrreg.data.cells.events import binary_outcome, event_status
from corrreg.data.cells.levels import find_level, has_leading_number
from corrreg.data.cells.names import matching_names, nearest_name
from corrreg.data.cells.ranges import MAX_ROWS
from corrreg.data.cells.sample import (
    Cases,
    complete_cases,
    require_complete_rows,
    require_numbers,
    require_readable,
)
from corrreg.errors import OutOfRange, Unreadable
from corrreg.i18n import shortened
from corrreg.stats.models.design import MAX_LEVELS, present_levels, too_many_levels
from corrreg.stats.models.families import fit_model
from corrreg.stats.models.fit import Fit
from corrreg.stats.models.frame import ModelFrame
from corrreg.stats.models.notation import Model, name_text
from corrreg.stats.models.terms import KINDS, Factor, Term, check_term_count, merged
from corrreg.stats.ranks import merge_near_ties
from corrreg.stats.variables import Variable, categorical

_NUMBERS = ("exposure", "frequency")
_MOST_NAMES = 8
_HOPELESS_LEVELS = 10_000


class ModelCases(NamedTuple):
    """A frame, the model with names and levels spelt as the frame has them, and their origin.

    `sources` has the position of each predictor among the columns of `x`.
    """

    model: Model
    frame: ModelFrame
    cases: Cases
    x: Sequence[Column]
    sources: list[int]

    def fit(self, errors: str = "classic") -> Fit:
        return fit_model(self.frame, self.model, errors)


def model_cases(model: Model, y: Column, x: Sequence[Column], strict: bool = True) -> ModelCases:
    """A row counts when it has y and every column that the model uses.

    A cell that cannot be read raises, or unless `strict`, leaves its row out.
    """
    model, columns, sources = model_columns(model, y, x)
    if strict:
        require_readable(columns)
    cases = complete_cases(columns)
    outcome, *others = cases.variables
    special = {}
    for i, field in enumerate(model.special_columns, 1 + len(sources)):
        special[field] = cases.variables[i]
        if field in _NUMBERS:
            require_numbers([columns[i]])
    if model.kind.response in ("numeric", "survival") or (
        model.kind.response == "count" and len(outcome.levels) > 2 and not model.event
    ):
        require_numbers(columns[:1])
    if outcome.values.size < 2 - bool(model.frequency):
        require_complete_rows(columns, 1 + model.kind.has_constant)
    subject = special.get("cluster") or special.get("random")
    predictors, status = others[: len(sources)], special.get("status")
    exposure = special.get("exposure")
    frame = ModelFrame(outcome, predictors, lambda: cases.rows, subject, status, exposure)
    if model.frequency:
        frame = _repeated(frame, special["frequency"])
    frame = _with_response(frame, model)
    if model.event:
        model = replace(model, event=(frame.status or frame.y).levels[1])
    return ModelCases(model, frame, cases, x, sources)


def model_columns(
    model: Model, y: Column, x: Sequence[Column]
) -> tuple[Model, list[Column], list[int]]:
    """The model as x spells it, its columns from y on, and each predictor's place in x."""
    model.validate()
    special = {field: _place(name, x) for field, name in model.special_columns.items()}
    if model.terms:
        places = {name: _place(name, x) for name in model.names}
        factors = (factor for term in model.terms for factor in term.factors)
        categories = {places[factor.name] for factor in factors if factor.is_category}
        used = {i: _as_levels(x[i], y) if i in categories else x[i] for i in places.values()}
        terms = (
            Term(tuple(_as_spelt(factor, used[places[factor.name]]) for factor in term.factors))
            for term in model.terms
        )
        model = replace(model, terms=merged(terms))
    else:
        used = {i: column for i, column in enumerate(x) if i not in special.values()}
        # A lone column that equals y is a predictor that separates it.
        if special or (model.kind.response != "numeric" and len(x) > 1):
            used = {i: column for i, column in used.items() if not _is_same(column, y)}
        if not used:
            raise Unreadable("x has no column left to be a predictor.")
        check_term_count(len(used))
    columns = [_response_column(y, model), *used.values()]
    for field, i in special.items():
        model = replace(model, **{field: x[i].name})  # type: ignore[arg-type]
        columns.append(_special_column(field, x[i], model))
    return model, columns, list(used)


def _response_column(y: Column, model: Model) -> Column:
    """y with words and numbers alike as its levels, if the model allows it words."""
    response = model.kind.response
    if response == "ordered":
        return _as_levels(y, y) if y.texts and (model.levels or y.levels or _are_grades(y)) else y
    is_yes_no = response == "binary" or (response == "count" and model.event)
    return _as_pair(y) if is_yes_no else y


def _special_column(field: str, column: Column, model: Model) -> Column:
    if field != "status":
        return column if field in _NUMBERS else as_clusters(column)
    # Once the event is named, any other word is a way of being censored.
    return _as_levels(column, column) if model.event and column.texts else _as_pair(column)


def _as_pair(y: Column) -> Column:
    """y with its two values as levels, however they mix numbers and words."""
    if y.texts and (y.faults or not y.levels) and len((groups := as_category(y)).levels) == 2:
        return groups
    return y


def _are_grades(y: Column) -> bool:
    """Whether the texts among its numbers are grades, such as `1+` beside 0."""
    return bool(y.faults) and all(has_leading_number(str(fault.cell)) for fault in y.faults)


def _repeated(frame: ModelFrame, frequency: Variable) -> ModelFrame:
    counts = frequency.values
    rule = OutOfRange("A frequency must be a whole number, 0 or more.")
    frame.refuse(frequency, (counts < 0) | (np.abs(counts - counts.round()) > 1e-9), rule)
    if not 0 < (total := counts.round().sum()) <= MAX_ROWS:
        raise OutOfRange(
            "The frequencies in {name} add up to {total}, but must be from 1 to 1,048,576 in all.",
            name=frequency.name,
            total=f"{total:.15g}",
        )
    return frame.take(np.arange(frame.n).repeat(counts.round().astype(np.intp)))


def _with_response(frame: ModelFrame, model: Model) -> ModelFrame:
    """The frame with its event or its order of levels settled."""
    y, response = frame.y, model.kind.response
    if frame.status:
        status, censored = event_status(frame.status, model.event)
        return replace(frame, status=status, censored=censored)
    if response == "ordered":
        return replace(frame, y=_ordered(frame, model))
    if response == "binary" or y.levels or model.event:
        return replace(frame, y=binary_outcome(y, model.event, model.kind))
    return frame


def _ordered(frame: ModelFrame, model: Model) -> Variable:
    """y with its levels in the model's order, or else in that of the numbers they begin with."""
    y = frame.y
    if not y.levels:
        y = Variable(y.name, merge_near_ties(y.values))
        if (count := np.unique(y.values).size) > MAX_LEVELS:
            raise too_many_levels(y, count)
    y = categorical(y)
    present = present_levels(y)
    texts = [y.levels[level] for level in present]
    if not model.levels and not all(map(has_leading_number, texts)):
        raise Unreadable(
            "{name} holds words, and nothing shows their order. List them from the lowest to the "
            "highest, as in ordinal(low, mid, high). They are: {levels}.",
            name=y.name,
            levels=shortened(texts, _MOST_NAMES, 20),
        )
    levels, codes = list(model.levels or texts), np.full(len(y.levels), -1.0)
    for position, text in enumerate(levels):
        if (level := find_level(y.levels, text)) is not None:
            if codes[level] >= 0:
                raise Unreadable("The model lists the level '{text}' twice.", text=text[:40])
            codes[level], levels[position] = position, y.levels[level]
    values = codes[y.values.astype(np.intp)]
    if values[case := int(values.argmin())] < 0:
        raise Unreadable(
            "row {row} of {name} holds '{text}', which is not among the levels that the model "
            "lists.",
            row=frame.rows[case],
            name=y.name,
            text=y.text(case)[:40],
        )
    return Variable(y.name, values, tuple(levels))


def _place(wanted: str, x: Sequence[Column]) -> int:
    names = [column.name for column in x]
    places = matching_names(wanted, names)
    if len(places) == 1:
        return places[0]
    facts = {
        "name": wanted[:40],
        "names": shortened([names[i] for i in places] or names, _MOST_NAMES, 30),
    }
    if places:
        raise Unreadable(
            "'{name}' could be any of these columns: {names}. Give them different headings.",
            **facts,
        )
    heading = nearest_name(wanted, names)
    if near := name_text(heading) if heading else nearest_name(wanted, list(KINDS)):
        raise Unreadable(
            "The model names '{name}', which is neither a column of x nor a kind of model. "
            "Did you mean {near}?",
            name=facts["name"],
            near=near,
        )
    raise Unreadable(
        "The model names '{name}', which is neither a column of x nor a kind of model. "
        "The columns are: {names}.",
        **facts,
    )


def _as_levels(column: Column, y: Column) -> Column:
    """The column as a category. Measurements are refused before each is made a level."""
    if column.values.size > _HOPELESS_LEVELS:
        count = np.unique(column.values[~np.isnan(column.values) & ~np.isnan(y.values)]).size
        if count > _HOPELESS_LEVELS:
            raise too_many_levels(column, count)
    return column if column.levels and not column.faults else as_category(column)


def _as_spelt(factor: Factor, column: Column) -> Factor:
    """The factor as the column spells it. An unknown level is left for the design to refuse."""
    level = None if factor.reference is None else find_level(column.levels, factor.reference)
    reference = factor.reference if level is None else column.levels[level]
    return factor._replace(name=column.name, reference=reference)


def _is_same(column: Column, y: Column) -> bool:
    return (
        (column.heading == y.heading or not (column.heading and y.heading))
        and column.levels == y.levels
        and (column.extremes == y.extremes or not y.is_finite)
        and np.array_equal(column.values, y.values, equal_nan=True)
    )
