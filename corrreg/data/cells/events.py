"""A yes/no outcome, and which of its two values is the event."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from corrreg.data.cells.levels import find_level
from corrreg.data.cells.vocabulary import VOCABULARY, spells
from corrreg.errors import Unreadable
from corrreg.i18n import shortened
from corrreg.stats.models.design import unknown_level
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import Kind
from corrreg.stats.variables import Variable, is_binary, varying_extremes


def default_event(y: Variable) -> str | None:
    """The event of a pair that shows it, such as 1 and 0 or dead and alive. Otherwise None."""
    values = np.unique(y.values[~np.isnan(y.values)])[:3]
    return _usual_event(y.levels or tuple(f"{value:z.15g}" for value in values))


def binary_outcome(y: Variable, event: str | None, kind: Kind) -> Variable:
    """A complete y as 0 and 1, with the event as its second level."""
    varying_extremes(y)
    if not is_binary(y):
        _, cases = np.unique(y.values, return_index=True)
        raise Unreadable(
            "A {model} model needs a y with two values, but {name} has {count}, such as {values}.",
            model=kind.name,
            name=y.name,
            count=cases.size,
            values=", ".join(y.text(case)[:20] for case in cases[:4].tolist()),
        )
    return event_status(y, event, kind)[0]


def event_status(
    status: Variable, event: str | None, kind: Kind | None = None
) -> tuple[Variable, tuple[str, ...]]:
    """A complete status as 0 and 1, with 1 for the event, and the values that count as censored.

    It may have only one value, or once the event is named, several. `kind` is given if the
    status is a model's outcome.
    """
    distinct = replace(status, values=np.unique(status.values))
    texts = tuple(map(distinct.text, range(distinct.values.size)))
    if not event and len(texts) == 1:
        if any(spells(pattern, texts[0]) for pattern, _ in VOCABULARY["events"]):
            event = texts[0]
        elif any(spells(pattern, texts[0]) for _, pattern in VOCABULARY["events"]):
            return Variable(status.name, np.zeros(status.values.size), texts * 2), texts
    if (event := event or _usual_event(texts)) is None:
        example = Model(kind) if kind else Model(status=status.name)
        raise Unreadable(
            "{name} holds {values}, and nothing shows which is the event. "
            "Name it in the model, as in {example}.",
            name=status.name,
            values=shortened(texts, 6),
            example=replace(example, event=texts[-1]),
        )
    place = find_level(texts, event)
    if place is None and len(texts) > 1:
        raise unknown_level(status.name, event, texts)
    event = event if place is None else texts[place]
    censored = tuple(text for text in texts if text != event)
    is_event = status.values == (math.nan if place is None else distinct.values[place])
    other = censored[0] if len(censored) == 1 else shortened(censored, 6)
    return Variable(status.name, 1.0 * is_event, (other, event)), censored


@lru_cache(maxsize=64)
def _usual_event(levels: tuple[str, ...]) -> str | None:
    if len(levels) == 2:
        for event, other in VOCABULARY["events"]:
            for first, second in (levels, levels[::-1]):
                if spells(event, first) and spells(other, second):
                    return first
    return None
