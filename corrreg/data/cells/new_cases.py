"""The values to predict for, read as the predictors that the model was fitted on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from corrreg.data.cells.area import Area
from corrreg.data.cells.columns import Column, as_category, as_numbers, read_column
from corrreg.data.cells.headings import top_rows, with_unit
from corrreg.data.cells.levels import find_level
from corrreg.data.cells.names import matching_names
from corrreg.data.cells.ranges import as_area, check_size
from corrreg.data.cells.raw_columns import RawColumn, read_area
from corrreg.data.cells.sample import Cases, complete_cases, require_readable
from corrreg.data.frame import ModelCases
from corrreg.errors import Mismatch, Unreadable
from corrreg.stats.variables import Variable


def read_new_cases(new_x: Any, fitted: ModelCases, *, y: object) -> Cases:
    """A variable for each predictor. Columns match by heading, or else stand as they do in x."""
    if len(fitted.sources) > 1 and hasattr(new_x, "to_frame"):
        new_x = new_x.to_frame().T  # One case from pandas, whose index names the predictors.
    area = as_area(new_x)
    check_size([area])
    if _runs_across(area, fitted, y):
        area = area.transposed()
    raw_columns = read_area(area)
    rows = {} if area.headings else top_rows(raw_columns)
    top = next((row for row, texts in rows.items() if _name_all(texts.values(), fitted)), 0)
    headings, units = rows.get(top, {}), rows.get(top + 1, {})
    places = _places(area.headings or [headings.get(i, "") for i in range(area.width or 1)], fitted)
    columns = dict(zip(places, fitted.cases.columns[1:], strict=False))
    is_headed = _are_headings(headings, columns)
    length = max(1, *(raw_columns[i].used_length for i in places)) if area.is_cut else area.length
    new = []
    for i, column in columns.items():
        cases = np.arange(length)
        if is_headed:  # The answers stay beside their cases, so the headings become gaps.
            has_unit = with_unit(headings[i], units.get(i, "")) == column.name != headings[i]
            cases[: top + 1 + has_unit] = -1
        new.append(_read_like(raw_columns[i].take(cases), column, area))
    require_readable(new)
    return complete_cases(list(map(_coded_like, new, fitted.frame.predictors)))


def _runs_across(area: Area, fitted: ModelCases, y: object) -> bool:
    count, width = len(fitted.sources), len(fitted.x)
    if area.headings:
        return False
    if count == 1 and area.is_one_row:
        return area.width != width or as_area(y).is_one_row
    is_one_case = area.width == 1 and count > 1
    return area.length in {count, width} - {1} and (is_one_case or as_area(y).is_one_row)


def _name_all(texts: Iterable[str], fitted: ModelCases) -> bool:
    names = [column.name for column in fitted.x]
    return {i for text in texts for i in matching_names(text, names)} >= set(fitted.sources)


def _places(headings: Sequence[str], fitted: ModelCases) -> list[int]:
    """Where each predictor stands among the new columns."""
    sources, names = fitted.sources, [column.name for column in fitted.x]
    meant = [matching_names(heading, names) for heading in headings]
    is_every_column = not fitted.model.terms and len(sources) == len(names)
    if len(headings) == len(names) or not is_every_column:
        if all(meant.count([source]) == 1 for source in sources):
            return [meant.index([source]) for source in sources]
        # The predictors alone could be in the model's order or in that of x, unless those agree.
        order = sources if len(headings) != len(names) else list(range(len(names)))
        is_misnamed = any(found and i not in found for i, found in zip(order, meant, strict=False))
        if len(headings) == len(order) and order == sorted(order) and not is_misnamed:
            return list(map(order.index, sources))
    raise Mismatch(
        "new_x must have the same columns as x, or else these headings: {names}.",
        names=", ".join(names[source] for source in sources),
    )


def _are_headings(texts: dict[int, str], columns: dict[int, Column]) -> bool:
    pairs = [(texts.get(i, ""), column) for i, column in columns.items()]
    # A column headed "smoker" may well hold that word too.
    are_levels = all(find_level(column.levels, text) is not None for text, column in pairs)
    return not are_levels and all(matching_names(text, [column.name]) for text, column in pairs)


def _read_like(raw: RawColumn, fitted: Column, area: Area) -> Column:
    """Read above the fitted column's texts and a number, which settle `1,234`, `-` or FALSE."""
    rows, context = raw.numbers.size, list(dict.fromkeys(fitted.texts)) if raw.others else []
    gaps, number = np.full(len(context), np.nan), np.fmin.reduce(fitted.raw.numbers)
    places = np.append(raw.places, rows + np.arange(len(context)))
    joined = RawColumn(np.hstack([raw.numbers, gaps, number]), places, [*raw.others, *context])
    column = read_column(joined, area, 0, f"{fitted.name} (new_x)", fitted.name)
    column = (as_category if fitted.levels else as_numbers)(column)
    faults = [fault for fault in column.faults if fault.place < rows]
    return replace(column, values=column.values[:rows], faults=faults)


def _coded_like(column: Column, predictor: Variable) -> Column:
    """The column with its levels coded as the model's own category has them."""
    if not predictor.levels:
        return column
    values, known = column.values.copy(), np.unique(predictor.values)
    for code in np.unique(column.values[~np.isnan(column.values)]).tolist():
        text = column.levels[int(code)]
        if (level := find_level(predictor.levels, text)) is None or level not in known:
            raise Unreadable(
                "new_x holds '{text}', which is not a level of {name} in the complete rows.",
                text=text[:40],
                name=predictor.name,
            )
        values[column.values == code] = level
    return replace(column, values=values, levels=predictor.levels)
