"""The sentences. Their figures are the textbooks' worked answers."""

import re

import numpy as np
import pytest

import corrreg
from corrreg.data.cells.area import Area
from corrreg.text.figures import p_text, percent, r_text
from corrreg.text.strength import strength
from tests.support.cases import NA, beside, textbook_columns


def test_a_line_is_explained_in_the_users_own_words():
    minutes, anxiety = textbook_columns("anxiety")
    text = corrreg.reg_explain(anxiety, minutes)

    for phrase in (
        "anxiety = −12.29 + 0.9318·study_minutes",
        "each additional minute of study_minutes, anxiety was on average 0.93 higher",
        "positive and very strong (r = 0.97)",
        "outside the data, where study_minutes runs from 15 to 120",
        "93% of the variation in anxiety",
    ):
        assert phrase in text


@pytest.mark.parametrize("language", ["bg", "pl"])
@pytest.mark.parametrize("explain", [corrreg.reg_explain, corrreg.corr_explain])
def test_other_languages_have_decimal_commas_and_no_english(explain, language):
    text = explain(*textbook_columns("dose"), language=language)

    assert "p = 0,142" in text
    assert not re.search(r"\d\.\d|\b(the|is|of|with)\b", text)


def test_what_is_not_significant_gets_an_interval_and_no_strength():
    weight, cholesterol = textbook_columns("cholesterol")
    text = corrreg.reg_explain(cholesterol, weight)

    assert "no clear evidence" in text
    assert "95% CI −4.1 to 1.3, p = 0.276" in text
    assert "weak" not in text
    assert corrreg.corr_explain(weight, cholesterol).startswith("There is no clear evidence")


def test_a_negative_association_is_told_as_one():
    *_, sleep, _, gestation = textbook_columns("mammals")
    text = corrreg.corr_explain(sleep, gestation)

    assert "moderate negative association" in text
    assert "gestation_days tends to be lower" in text
    assert "8 rows with a missing value" in text
    assert (
        "gestation_days was on average 19.2 days lower (slope −19.2, 95% CI"
        in corrreg.reg_explain(gestation, sleep)
    )


def test_a_row_is_named_as_its_sheet_numbers_it():
    dose, time = textbook_columns("dose")

    text = corrreg.reg_explain(Area(time, top=11), Area(dose, top=11))
    assert "Row 13 " in text
    assert "−1.28 with it and −9.01 without it" in text
    assert "Row 3 of the range" in corrreg.reg_explain(Area(time, is_placed=False), dose)


def test_logarithmic_models_speak_of_doublings_and_geometric_means():
    x = np.array([1.0, 2, 4, 8, 16, 32])
    wobble = np.array([1, -1, 0, 0, -1, 1]) / 100  # Uncorrelated with ln x.

    assert "each doubling of x, y was on average 5.00" in corrreg.reg_explain(
        5 * np.log2(x) + wobble, x, "log"
    )
    assert "geometric means of y was 8.00 (" in corrreg.reg_explain(
        x**3 * np.exp(wobble), x, "power"
    )


def test_a_category_is_compared_with_its_reference():
    text = corrreg.reg_explain(["kg", 60, 62, 80, 82], ["sex", "F", "F", "M", "M"])

    assert "sex = M compared with sex = F, the mean difference in kg was 20.0 (" in text
    assert "The constant, 61," in text


@pytest.mark.parametrize(
    ("r", "word"),
    [
        (0.094, "negligible"),
        (0.096, "weak"),
        (-0.396, "moderate"),
        (0.7, "strong"),
        (0.896, "very strong"),
    ],
)
def test_strength_is_judged_as_displayed(r, word):
    assert strength(r) == word


def test_rounding_never_changes_what_a_figure_says():
    assert p_text(0.04996) == "p = 0.04996"
    assert p_text(0.0) == "p < 0.001"
    assert (r_text(0.9991), r_text(-0.001)) == ("0.999", "0.00")
    assert percent(0.9991) == "99.9%"


def test_data_check_names_each_cell_and_its_reason():
    weight = ["weight", 70, 71, None, 72, 73, "<0.5", NA, None]
    height = ["height", 1, 1, 1, 1, 1, 1, "1,234", None]

    lines = [line for (line,) in corrreg.data_check(weight, height).rows]

    assert lines[0].startswith("row 7 of weight holds '<0.5'")
    assert "row 8 of weight holds the error #N/A." in lines
    assert any("decimals or thousands" in line for line in lines)
    assert "height has the same value in every complete row." in lines
    assert lines[-2:] == [
        "row 4 of weight is missing, so the row is left out.",
        "Complete rows: 4 of 7.",
    ]


def test_data_check_says_that_a_matrix_keeps_more_rows():
    rows = corrreg.data_check([[1, 2, 3], [2, None, 1], [4, 5, 9]]).rows

    assert "Complete rows: 2 of 3. A pairwise matrix" in rows[-1][0]


def test_data_check_never_fails():
    clean = beside(*textbook_columns("anxiety"))

    assert corrreg.data_check(clean).rows == [["No problem found. Complete rows: 10 of 10."]]
    assert "differ in length" in corrreg.data_check([1, 2, 3], [1, 2]).rows[0][0]
    assert "language must be" in corrreg.data_check(clean, None, "de").rows[0][0]
    assert ["… and 100 more such cells."] in corrreg.data_check([1] + ["<1"] * 600).rows


def test_one_typing_error_is_not_called_a_curve():
    text = corrreg.corr_explain(
        [1, 2, 3, 4, 5, 6, 7, 8.1, 9, 100], [1, 2, 3, 4, 5, 6.1, 7, 8, 9, 10]
    )

    assert "Row 10 " in text
    assert "curve" not in text
    assert "curve" in corrreg.corr_explain(*textbook_columns("anscombe")[2:4])


def test_a_model_with_no_constant_claims_no_share_of_the_variation():
    assert "variation" not in corrreg.reg_explain([5] * 4, [1, 2, 3, 4], "origin")


def test_data_check_names_a_limit_on_columns():
    assert "200 terms" in corrreg.data_check(np.arange(606).reshape(3, 202)).rows[0][0]


def test_the_constant_is_said_to_lie_within_the_data_when_it_does():
    assert "within the range of the data" in corrreg.reg_explain([1, 3, 2, 5], [-1, 0, 1, 2])


def test_no_one_row_is_claimed_where_only_each_predictor_reaches_zero():
    doses = [[10, 0], [20, 0], [30, 0], [0, 10], [0, 20], [0, 30]]

    assert "within the range" not in corrreg.reg_explain([1, 2, 4, 3, 5, 6], doses)


def test_only_true_contrasts_are_told_when_wards_lie_within_hospitals():
    wards = [["hospital", "ward"], *([*place] for place in ("Aa", "Ab", "Bc", "Bd") for _ in "12")]
    text = corrreg.reg_explain(["y", 0, 1, 10, 11, 20, 21, 30, 31], wards)

    assert "ward = a, the mean difference in y was 10.0 (95% CI 8.0 to 12.0) with ward = b." in text
    assert "ward = c" not in text
    assert "cannot be read alone: hospital: B vs A and ward: c vs a." in text


def test_a_category_that_only_repeats_another_leaves_its_contrast_true():
    text = corrreg.reg_explain([60, 62, 80, 82], [["F", "f"], ["F", "f"], ["M", "m"], ["M", "m"]])

    assert "mean difference in y was 20.0 (" in text


def test_the_collinearity_verdict_names_a_redundant_predictor():
    x = [["kg", "lb"], *([kg, 2.2 * kg] for kg in range(6))]

    assert corrreg.reg_checks(["y", 3, 1, 4, 1, 5, 9], x).rows[5][3].endswith("before: lb.")


def test_several_predictors_are_not_sent_to_a_model_that_takes_one():
    x = [[a, b] for a in (0, 1) for b in (0, 1) for _ in "12"] * 5
    verdict = corrreg.reg_checks([0, 1, 0, 1, 0, 1, 9, 10] * 5, x).rows[1][3]

    assert verdict.startswith("Warning: The model misses a curve or an interaction.")
    assert "Try" not in verdict


@pytest.mark.parametrize(("rows", "ones"), [(20, 1), (40, 2), (60, 3), (100, 5)])
def test_a_p_of_exactly_one_in_twenty_is_no_clear_evidence(rows, ones):
    x, y = np.arange(rows) < 1, np.arange(rows) < ones

    assert corrreg.corr_explain(x, y, "spearman").startswith("There is no clear evidence")


def test_data_check_finds_the_cell_that_has_no_logarithm():
    lines = corrreg.data_check(["y", 1, 2, 3], ["dose", 5, 0, 2]).rows

    assert lines[0][0].startswith("row 3 of dose holds 0. That matters only")


def test_the_only_row_of_a_level_is_not_called_far_out():
    text = corrreg.reg_explain([1, 4, 2, 6, 3, 8, 5, 9], list("AABBABAC"))

    assert "Row 8 is the only one of its kind" in text
