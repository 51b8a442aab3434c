"""An outcome that is a time to an event, and the column that says whether the event came."""

import re
from collections.abc import Sequence

import numpy as np

from corrreg.analysis.proposals.subjects import split_words
from corrreg.data.cells.events import default_event
from corrreg.data.cells.vocabulary import mentions, one_of, spells
from corrreg.data.table.legends import read_legend
from corrreg.data.table.table import TableColumn

_MOST_STATES = 5
_FEWEST_TIMES = 4
_NEARLY_ALL = 0.9


def is_follow_up(column: TableColumn) -> bool:
    """Whether it holds times, under a heading such as `stime`, `OS`, `days` or `death time`."""
    if not column.is_numeric or column.is_date or column.distinct.size < _FEWEST_TIMES:
        return False
    is_plain = _mentions(column, "plain_time") and _share_event(_topic(column))
    return bool(column.distinct[0] >= 0) and (is_plain or _mentions(column, "time"))


def may_be_status(column: TableColumn) -> bool:
    return 1 < column.distinct.size <= _MOST_STATES


def status_columns(time: TableColumn, candidates: Sequence[TableColumn]) -> list[TableColumn]:
    """The columns that are equally likely to say whether that time ended in the event.

    A column that names the time's own event comes first. Then comes a bare `status`, or a word
    such as `died` that does not contradict the time's heading. After `censor`, the last resort
    is a column under any heading whose values say who died.
    """
    topic, ranks = _topic(time), {}
    for column in filter(may_be_status, candidates):
        own, has_status_word = _topic(column), _mentions(column, "status", "absence")
        names_event = _share_event(own | topic) if own else has_status_word
        if own and own == topic:
            ranks[column] = (0, _mentions(column, "absence"))
        elif names_event or _has_value(column, "censored"):
            ranks[column] = (1, _mentions(column, "absence"))
        elif _has_value(column, "death") and _share_event(topic | {"death"}):
            ranks[column] = (2, False)
    return [column for column in ranks if ranks[column] == min(ranks.values())]


def event_value(status: TableColumn) -> str | None:
    """The level of a status column that means the event, or None if that is in doubt."""
    events = [v for v in status.levels if spells(one_of("survival", "event_value"), v)]
    uncensored = [
        v for v in status.levels if not spells(one_of("survival", "censored", "event_free"), v)
    ]
    if len(uncensored) == 1 or (len(events) == 1 and len(status.levels) == 2):
        return (events or uncensored)[0]
    return None if _mentions(status, "absence") else default_event(status)


def entry_times(time: TableColumn, candidates: Sequence[TableColumn]) -> TableColumn | None:
    """The column that holds when each row's follow-up began, if that is not always time 0.

    Either its heading pairs with the time's, as `entry` does with `exit`, or each row begins
    where the row above ended.
    """
    ends = one_of("survival", "entry", "exit")
    subject = {word for word in _topic(time) if not spells(ends, word)}
    for column in candidates:
        is_late = column.values > 0
        if not column.is_numeric or not is_late.any() or (column.values > time.values).any():
            continue
        own = {word for word in _topic(column) if not spells(ends, word)}
        if _mentions(column, "entry") and own <= subject:
            return column
        follows_on = (column.values == np.roll(time.values, 1))[is_late]
        is_varied = np.unique(column.values[is_late]).size >= _FEWEST_TIMES
        if is_varied and follows_on.mean() > _NEARLY_ALL:
            return column
    return None


def _has_value(column: TableColumn, key: str) -> bool:
    """Whether one of its levels is a word from that list of the vocabulary."""
    return any(spells(one_of("survival", key), level) for level in column.levels)


def _mentions(column: TableColumn, *keys: str) -> bool:
    return mentions(_heading(column), *keys, section="survival")


def _heading(column: TableColumn) -> str:
    """The heading's words, without its unit or legend."""
    return split_words(re.split(r"[(\[,:]", read_legend(column.name).name)[0])


def _topic(column: TableColumn) -> set[str]:
    """The words of the heading that say which event it is about."""
    general = one_of("survival", "plain_time", "filler", "status", "absence")
    return set(re.sub(rf"\b{general}\b", "", _heading(column)).split())


def _share_event(words: set[str]) -> bool:
    """Whether all the words are about death, or all about a relapse."""
    kinds = (one_of("survival", kind) for kind in ("death", "relapse"))
    return any(all(spells(kind, word) for word in words) for kind in kinds)
