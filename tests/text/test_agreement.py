"""Two methods in words. The figures are scipy's, for the ward's weights and reported weights."""

import numpy as np
import pytest

import corrreg
from corrreg.i18n import in_language
from corrreg.text.units import quantity, split_unit
from tests.support.cases import textbook_columns
from tests.support.reports import Composed

WEIGHED, TOLD = [61, 80, 68, 75, 84, 72, 90, 77], [60, 77, 68, 73, 80, 71, 85, 76]


def in_words(x, y):
    rows = [["Weighed (kg)", "Told (kg)"], *map(list, zip(x, y, strict=True))]
    return Composed(rows, is_agreement=True).findings[0]


@pytest.mark.parametrize("method", ["pearson", "kendall"])
def test_a_correlation_of_one_thing_measured_twice_gives_the_mean_difference(method):
    text = corrreg.corr_explain(["Weighed (kg)", *WEIGHED], ["Told", *TOLD], method)

    assert "Told is 2.1 kg lower than Weighed (95% CI 0.7 to 3.6)" in text
    assert "AGREEMENT" in text


def test_different_things_are_not_sent_to_agreement():
    assert "AGREEMENT" not in corrreg.corr_explain(["a (kg)", *WEIGHED], ["b (cm)", *TOLD])
    assert "AGREEMENT" not in corrreg.corr_explain(*textbook_columns("anxiety"))
    assert "AGREEMENT" not in corrreg.corr_explain(*textbook_columns("mammals")[1:3])


def test_agreement_is_told_by_its_limits_and_their_trend():
    text = in_words(WEIGHED, TOLD)

    assert "between −5.5 and 1.3 kg" in text
    assert "There is a proportional bias" in text
    assert "−0.17, 95% CI −0.28 to −0.06, p = 0.008" in text


@pytest.mark.parametrize(
    ("y", "phrase"),
    [
        (WEIGHED, "the same in every row"),
        ([62, 79, 69, 74, 85, 71, 91, 76], "minus Weighed, is 0.00 kg"),
        ([62, 79, 69, 74, 85, 71, 91, 76], "no clear evidence of a proportional bias"),
        ([kg + 0.1 for kg in WEIGHED], "0 kg. The difference is the same in every row."),
    ],
)
def test_the_edges_of_agreement(y, phrase):
    assert phrase in in_words(WEIGHED, y)


@pytest.mark.parametrize(
    ("heading", "parts"),
    [
        ("Weight (kg)", ("Weight", "kg")),
        ("CRP (day 1) [mg/L]", ("CRP (day 1)", "mg/L")),
        ("Age, years", ("Age", "years")),
        ("Weight (baseline)", ("Weight (baseline)", "")),
        ("Smoker (yes/no)", ("Smoker (yes/no)", "")),
        ("Stage (1/2/3)", ("Stage (1/2/3)", "")),
    ],
)
def test_only_a_unit_is_split_from_a_heading(heading, parts):
    assert split_unit(heading) == parts


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        *{
            "weight_kg": "kg",
            "time_s": "s",
            "SBP_mmHg": "mmHg",
            "age_in_years": "years",
            "height_in": "in",
            "hb_g_dl": "g/dl",
            "dose_mg_per_kg": "mg/kg",
            "тегло_кг": "кг",
            **dict.fromkeys(["vit_d", "vit_d_ng_ml", "bp_min", "max_hr", "serum_mg", "sex_m"], ""),
            **dict.fromkeys(["bp_2_weeks", "log_weight_kg", "cost_per_kg", "kg"], ""),
        }.items()
    ],
)
def test_an_ending_after_an_underscore_is_a_unit_only_where_that_is_plain(heading, unit):
    assert split_unit(heading) == (heading, unit)


def test_units_agree_with_their_numbers():
    assert quantity("Age (years)").with_unit("1") == "1 year"
    assert quantity("HbA1c (%)").as_change("0.5") == "0.5 percentage points"
    with in_language("bg"):
        assert quantity("Възраст (години)").name == "„Възраст (години)“"


def test_columns_of_very_unlike_size_are_different_things():
    assert "AGREEMENT" not in corrreg.corr_explain(np.multiply(WEIGHED, 1e200), TOLD)
