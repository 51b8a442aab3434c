import numpy as np
import pytest

from corrreg.data.cells.area import Area
from corrreg.data.cells.columns import as_category, merged_spellings
from corrreg.data.cells.events import default_event
from corrreg.data.cells.levels import known_order
from corrreg.data.table.missing import fill_within_subjects, propose_missing, with_missing
from corrreg.data.table.selection import Selection
from corrreg.data.table.table import read_table


def table_of(heading, cells, **others):
    others = others or {"y": [100.0 + 7 * i % 11 for i in range(len(cells))]}
    rows = [(heading, *others), *zip(cells, *others.values(), strict=True)]
    return read_table(Selection((Area(rows),), "test"))


def column_of(cells, heading="answer"):
    return table_of(heading, cells).columns[0]


def shown(column):
    return [None if np.isnan(v) else column.text(i) for i, v in enumerate(column.values)]


@pytest.mark.parametrize(
    ("cells", "values", "left"),
    [
        ([22, 0, 25, "0", 28.5], ["0"], ["22", None, "25", None, "28.5"]),
        (["1,5", "-9", "2,5", "−9,0"], ["-9"], ["1.5", None, "2.5", None]),
        (["a", "Refused", "b", "refused", "a"], ["REFUSED"], ["a", None, "b", None, "a"]),
        ([1.5, "nd", 2.5, 3.5, "#N/A"], ["ND", "#N/A"], ["1.5", None, "2.5", "3.5", None]),
        ([1.5, "nd", "nd", "nd", 2.5], ["nd"], ["1.5", None, None, None, "2.5"]),
        (["a", 9, "b", "a", "b"], ["9"], ["a", None, "b", "a", "b"]),
        (["2024-01-01", "1900-01-01", "2024-01-02"], ["1.1.1900"], ["45292", None, "45293"]),
    ],
)
def test_a_value_marked_as_missing_is_read_as_an_empty_cell(cells, values, left):
    table = table_of("answer", cells)
    column = with_missing(table, table.columns[0], values)
    assert (shown(column), column.faults) == (left, [])
    assert len(as_category(column).levels) == len(set(left)) - 1


@pytest.mark.parametrize(
    ("heading", "cells", "proposed"),
    [
        ("smoker", [0, 1, 0, 9], ("9",)),
        ("grade", [1, 2, 3, 9, 99], ("9", "99")),
        ("pain", [2, 3, 4, 5, 99], ("99",)),
        ("pain", [1, 2, 3, 4, 5, 6, 9], ()),
        ("dose", [1, 3, 9, 1], ()),
        ("children", [1, 2, 3, 9, 99], ("99",)),
        ("race (1=white, 2=black, 9=other)", [1, 2, 9, 1], ()),
        ("race (1=white, 2=black, 9=unknown)", [1, 2, 9, 1], ("9",)),
        ("pain", ["yes", "no", "unknown", "yes", "no", "no"], ()),
    ],
)
def test_nine_beside_a_few_codes_is_proposed_as_missing(heading, cells, proposed):
    assert propose_missing(column_of(cells, heading)) == proposed


@pytest.mark.parametrize("answers", [("Yes", "No"), (0, 1), ("mild", "none", "severe")])
@pytest.mark.parametrize("word", ["Unknown", "don't know", "неизвестно", "brak danych"])
def test_an_outcomes_unknown_is_proposed_as_missing(answers, word):
    assert propose_missing(column_of([*answers, word, *answers]), is_outcome=True) == (word,)


def test_a_value_given_once_for_each_subject_fills_their_rows_in_any_order():
    arms = ["drug", None, None, "placebo", None, "drug"]
    arm, subject = table_of("arm", arms, id=[1, 2, 1, 2, 3, 3]).columns
    filled = fill_within_subjects(arm, subject)
    assert shown(filled) == shown(as_category(filled)) == ["drug", "placebo"] * 2 + ["drug"] * 2


@pytest.mark.parametrize("cells", [[5, 6, 7, None, 8, None], [5, None, None, None, None, None]])
def test_a_column_with_ordinary_gaps_is_not_filled(cells):
    assert fill_within_subjects(*table_of("crp", cells, id=[1, 1, 2, 2, 3, 3]).columns) is None


@pytest.mark.parametrize(
    ("cells", "levels", "merged"),
    [
        ("AA Aa aa unknown", "AA Aa aa unknown", {}),
        ("AA aa unknown Unknown", "AA aa Unknown", {"Unknown": ["Unknown", "unknown"]}),
        ("АА Аа аа няма", "АА Аа аа няма", {}),
        ("CC cc CT TT", "CC CT TT", {"CC": ["CC", "cc"]}),
        ("F M Female male", "F M", {"F": ["F", "Female"], "M": ["M", "male"]}),
        ("Y yes yes N", "N yes", {"yes": ["Y", "yes"]}),
        ("ж жена M мъж", "M ж", {"ж": ["ж", "жена"], "M": ["M", "мъж"]}),
        ("K kobieta M", "K M", {"K": ["K", "kobieta"]}),
        ("S M L medium", "L M medium S", {}),
    ],
)
def test_spellings_of_one_level_are_merged_and_listed(cells, levels, merged):
    column = column_of(cells.split() * 2)
    assert (column.levels, merged_spellings(column)) == (tuple(levels.split()), merged)


@pytest.mark.parametrize(
    "pair",
    [
        "Y/N",
        "yes/N",
        "positive/negative",
        "Pos./neg",
        "Checked/Unchecked",
        "case/control",
        "Dead/Alive",
        "1_yes/0_no",
        "1/0",
        "TRUE/FALSE",
        "да/не",
        "положителен/отрицателен",
        "починал/жив",
        "случай/контрола",
        "T/N",
        "dodatni/ujemny",
        "zmarł/żyje",
        "zaznaczone/niezaznaczone",
        "+/-",
    ],
)
def test_common_pairs_show_their_event(pair):
    event, other = pair.split("/")
    assert default_event(column_of([other, event, other, event])) == event.replace("TRUE", "1")


@pytest.mark.parametrize("pair", ["M/F", "2/1", "1-9/0-4", "10 mg/0 mg", "dead/no", "1.5/0"])
def test_other_pairs_show_no_event(pair):
    assert default_event(column_of(pair.split("/") * 2)) is None


@pytest.mark.parametrize(
    "order",
    [
        "none, some, marked",
        "no pain, mild pain, Severe pain",
        "poor, fair, average, good, very good, excellent",
        "лека, умерена, тежка",
        "niski, średni, wysoki",
        "<5, 5-9, 10+",
        "1:20, 1:40, 1:160",
        "grade 2, grade 9, grade 10",
        "stage I, stage II, stage IV",
        "-, trace, +, ++",
    ],
)
def test_ordinal_words_are_put_in_order(order):
    assert known_order(sorted(order.split(", "))) == tuple(order.split(", "))


@pytest.mark.parametrize("levels", ["red, green, blue", "mild, slight, severe", "low, good, 3"])
def test_other_words_have_no_known_order(levels):
    assert known_order(levels.split(", ")) is None


def test_numbers_in_different_units_have_no_known_order():
    assert known_order(["1 month", "2 days", "3 weeks"]) is None
    assert known_order(["2 weeks", "1 week", "10 weeks"]) == ("1 week", "2 weeks", "10 weeks")
