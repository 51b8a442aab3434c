"""Cells that count as data, but that DATA_CHECK must not pass in silence."""

import numpy as np
import pytest

import corrreg
from corrreg.data.cells.area import Area
from corrreg.data.cells.clumps import two_clumps

AGES = [34, 41, 47, 52, 58, 63, 45, 39]
SBP = [118, 127, 131, 140, 135, 150, 128, 122]


def said(*ranges):
    return " ".join(line for (line,) in corrreg.data_check(*ranges).rows)


@pytest.mark.parametrize(
    ("ranges", "phrase"),
    [
        ([AGES, SBP], "No problem found"),
        ([[120, 122, 124, 134, 136, 138]], "No problem found"),
        ([[36.6, 37.1, 98.6, 36.9, 38.2, 99.1]], "two clumps"),
        ([[2011, 2012, 2013, 2015], SBP[:4]], "No problem found"),
        ([["age", *AGES, 888]], "888 (n = 1) and 34 … 63 (n = 8)"),
        ([[0.7, 71, 0.9, 88, 1.1, 1.2]], "71 … 88 (n = 2) and 0.7 … 1.2 (n = 4)"),
        ([[1, 2, 3] * 4 + [-9]], "−9 (n = 1) and 1 … 3 (n = 12)"),
        ([[2019, 3, 5, 4], [2020, 4, 4, 6]], "row 1 of more holds 2020"),
        ([[2019, 1850, 2400, 3100, 2950]], "row 1 of data holds 2019"),
        ([[*AGES, sum(AGES)], [*SBP, sum(SBP)]], "row 9 looks like a total"),
        ([[3, 1, 2, 6]], "row 4 looks like a total"),
        ([[*AGES, 47.4], [*SBP, sum(SBP)]], "row 9 looks like a total"),
        ([[*zip("ABCDE", AGES, strict=False), ("Total", 99)]], "row 6 looks like a total"),
        (
            [[0, 5, -2, 9], [1, 0, 1, 1]],
            "row 3 of data holds −2. That matters only if it is a surv",
        ),
        ([[170, 0, 165, 0, 181]], "row 2 of data holds 0"),
        ([Area([[1.0], [0.0], [9.5], [4.0]], has_false_as_zero=True)], "a FALSE that Calc"),
        ([Area([[1.0], [False], [9.5]], has_false_as_zero=True)], "other formulas as 0"),
    ],
)
def test_what_data_check_says_of_doubtful_numbers(ranges, phrase):
    assert phrase in said(*ranges)


def test_two_clumps_are_rarely_found_in_ordinary_data():
    random = np.random.default_rng(25)
    makers = [
        lambda n: random.normal(random.choice([0, 5, 100]), 1, n),
        lambda n: random.lognormal(0, random.uniform(0.2, 1.5), n),
        lambda n: random.poisson(random.choice([0.5, 2, 5, 20]), n),
        lambda n: random.integers(1, 6, n),
    ]
    columns = [make(n) * 1.0 for make in makers for n in (20, 50, 200, 2000) for _ in range(100)]

    assert np.mean([two_clumps(column) is not None for column in columns]) < 0.01


def test_glucose_in_two_units_is_nearly_always_two_clumps():
    samples = np.random.default_rng(1).lognormal(np.log(6.5), 0.2, (40, 80))
    samples[:, 25:] *= 18

    assert sum(two_clumps(sample.round(1)) is not None for sample in samples) >= 36
