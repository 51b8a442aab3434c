"""Each entry of a matrix is what that pair alone would give."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.multitest import multipletests

import corrreg
from corrreg.stats.correlation import matrix
from tests.support.cases import DIV0
from tests.support.data import shared_json, textbook_rows

METHODS = ["pearson", "spearman", "kendall"]
AWKWARD = [None, 0, 1, 2, 3, 36.8 - 36.5, 37.4 - 37.1, 1e13, 1e13 + 1, 1e13 + 50, 1e200, -1e-200]


def assert_pairs_agree(rows, method):
    columns = [list(column) for column in zip(*rows, strict=True)]
    shows = {"r": "estimate", "p": "p", "ci_low": "ci_low", "ci_high": "ci_high"}
    matrices = {show: corrreg.corr_matrix(rows, method, show).rows for show in shows}
    for i, j in combinations(range(len(columns)), 2):
        try:
            pair = dict(corrreg.corr_test(columns[i], columns[j], method).rows)
        except corrreg.DataError:
            pair = dict.fromkeys(shows.values(), DIV0)
        for show, label in shows.items():
            expected = pair[label]
            if expected != DIV0:
                is_perfect = method == "pearson" and abs(pair["estimate"]) > 1 - 1e-9
                expected = pytest.approx(expected, rel=1e-8, abs=1e-6 if is_perfect else 1e-13)
            assert matrices[show][i][j] == matrices[show][j][i] == expected, (show, i, j)


def mixed_table(n, seed=0):
    random = np.random.default_rng(seed)
    values = random.normal(size=(n, 8)) + random.normal(size=(n, 1))
    values[:, 2:4] = values[:, 2:4].round(1)
    values[:, 4:6] = values[:, 4:6].round()
    values[:, 6:] = values[:, 6:] > 2
    values[random.random(values.shape) < 0.1] = np.nan
    return values


@pytest.mark.parametrize("method", METHODS)
@given(st.lists(st.tuples(*[st.sampled_from(AWKWARD)] * 3), min_size=2, max_size=7))
def test_awkward_entries_equal_their_pairs(method, rows):
    assert_pairs_agree(rows, method)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [16, 30, 60, 400])
def test_entries_with_ties_and_gaps_equal_their_pairs(method, n):
    assert_pairs_agree(mixed_table(n, seed=n).tolist(), method)


@pytest.mark.parametrize("method", METHODS)
def test_work_in_batches_agrees_with_pandas(method, monkeypatch):
    monkeypatch.setattr(matrix, "CELLS_AT_ONCE", 9 * 5000)
    frame = pd.DataFrame(mixed_table(5000))

    np.testing.assert_allclose(corrreg.corr_matrix(frame, method).rows, frame.corr(method))
    listwise = corrreg.corr_matrix(frame, method, missing="listwise").rows
    np.testing.assert_allclose(listwise, frame.dropna().corr(method))


def test_holm_counts_each_defined_pair_once():
    data = np.c_[mixed_table(25)[:, :6], np.ones(25)]
    p, holm = (corrreg.corr_matrix(data, show=show).rows for show in ("p", "p_holm"))
    pairs = list(combinations(range(6), 2))
    expected = multipletests([p[i][j] for i, j in pairs], method="holm")[1]

    assert [holm[j][i] for i, j in pairs] == pytest.approx(expected)
    assert (holm[0][0], holm[0][6]) == (None, DIV0)


def test_a_constant_column_spoils_only_its_own_entries():
    rows = corrreg.corr_matrix([["a", "b", "c"], [1, 5, 2], [2, 5, 4], [3, 5, 6]]).rows

    assert rows[0] == [None, "a", "b", "c"]
    assert rows[1:3] == [["a", 1, DIV0, pytest.approx(1)], ["b", DIV0, DIV0, DIV0]]


@pytest.mark.parametrize("name", ["mammals", "storks"])
def test_the_slides_matrices_are_reproduced(name):
    (_, *names), *rows = corrreg.corr_matrix(textbook_rows(name)).rows
    found = {f"pl.{name}.{a}.{b}": r for a, *row in rows for b, r in zip(names, row, strict=True)}
    printed = [e for e in shared_json("textbook/printed.json") if e["id"] in found]

    assert len(printed) >= 10
    for entry in printed:
        decimals = len(entry["printed"].partition(".")[2])
        assert round(found[entry["id"]], decimals) == float(entry["printed"]), entry["id"]


@pytest.mark.parametrize("method", ["spearman", "kendall"])
def test_a_row_outside_the_pair_cannot_tie_its_values(method):
    rows = [[0, None], *([1e13 + i, i] for i in range(40))]

    assert corrreg.corr_matrix(rows, method).rows[0][1] == 1
