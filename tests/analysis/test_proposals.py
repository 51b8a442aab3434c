"""Each proposal, when it is made, and how it is overruled."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from corrreg.analysis.settling import plan_alone
from corrreg.errors import UserError
from corrreg.report.data_notes import data_notes
from corrreg.stats.models.families import fit_model
from corrreg.stats.models.inference import coefficients
from corrreg.stats.variables import Variable
from tests.analysis.columns import AGE, RARE, N, Y, cycle, model_on, runs
from tests.support.reports import Composed
from tests.support.tables import plan_on, roles_in, rows_of, warnings_on

VISITS = cycle(8, 10, 12, 14)


def pair(rare, common):
    return [rare if is_rare else common for is_rare in RARE]


def notes_on(plan):
    return " ".join(data_notes(plan))


@pytest.mark.parametrize(
    ("heading", "rare", "common", "event"),
    [
        ("y", 0, 1, "1"),
        ("y", False, True, "TRUE"),
        ("y", "не", "Да", "Да"),
        ("y", "0_no", "1_yes", "1_yes"),
        ("y (1=no, 2=yes)", 1, 2, "yes"),
        ("y (0=alive, 1=dead)", 0, 1, "dead"),
        ("y (0=dead, 1=alive)", 1, 0, "dead"),
        ("y", "alive", "dead", "dead"),
        ("y", 1, 2, "1"),
    ],
)
def test_an_outcome_with_two_values_is_logistic(heading, rare, common, event):
    plan = plan_on(rows_of(**{heading: pair(rare, common)}, age=AGE), "y")

    assert (str(plan.model), plan.fit.event) == (f"logistic({event}): age", event)
    assert ("do not show the event" in notes_on(plan)) == (heading == "y" and common == 2)


@pytest.mark.parametrize(
    ("model", "expected"),
    [("linear", "age"), ("age", "logistic(1): age"), ("logistic(0)", "logistic(0): age")],
)
def test_the_kind_and_the_event_can_be_named(model, expected):
    assert model_on({"model": model}, y=pair(1, 0)) == expected


@pytest.mark.parametrize(
    ("events", "options", "kind"),
    [
        (10, {}, "logistic"),
        (9, {}, "firth"),
        (39, {}, "firth"),
        (19, {"adjust": ["bmi"]}, "firth"),
        (20, {"adjust": ["bmi"]}, "logistic"),
        (9, {"model": "logistic"}, "logistic"),
        (9, {"subject": "bed"}, "logistic"),
    ],
)
def test_firth_is_proposed_under_ten_of_the_rarer_outcome_a_coefficient(events, options, kind):
    rows = rows_of(y=[int(i < events) for i in range(N)], age=AGE, bmi=Y, bed=cycle(*range(12)))

    plan = plan_on(rows, "y", x=["age"], **options)

    assert (plan.model.kind.name, "Firth" in notes_on(plan)) == (kind, kind == "firth")


def test_a_column_that_separates_gets_firth_and_is_never_dropped():
    plan = plan_on(rows_of(low=[float(y < 50) for y in Y], age=AGE, weight=Y), "low")

    models = [str(plan_alone(plan, column).model) for column in plan.predictors]

    assert models == ["logistic(1): age", "firth(1): weight"]


@pytest.mark.parametrize(
    ("levels", "model", "expected"),
    [
        (("severe", "none", "mild"), None, "ordinal(none, mild, severe): age"),
        (("10_best", "2_fair", "1_poor"), None, "ordinal(1_poor, 2_fair, 10_best): age"),
        (
            ("red", "green", "amber"),
            "ordinal(green, amber, red)",
            "ordinal(green, amber, red): age",
        ),
        (("b", "c", "a"), "ordinal(c, unseen, b, a)", "ordinal(c, b, a): age"),
        ((3, 1, 2), None, "age"),
        ((3, 1, 2), "ordinal", "ordinal(1, 2, 3): age"),
    ],
)
def test_words_in_a_known_order_are_ordinal(levels, model, expected):
    assert model_on({"model": model}, y=cycle(*levels)) == expected


@pytest.mark.parametrize(
    ("time", "statuses", "event"),
    [
        ("stime", ["status"], "status"),
        ("rfstime", ["status", "smoking status"], "status"),
        ("OS", ["died", "relapse"], "died"),
        ("OS_months", ["OS_status", "PFS_status", "status"], "OS_status"),
        ("PFS (days)", ["death", "progression"], "progression"),
        ("TimeToRecurrence", ["Censor", "Recurrence", "Died"], "Recurrence"),
        ("days to discharge", ["discharge", "died"], "discharge"),
        ("time", ["DEATH_EVENT", "smoking"], "DEATH_EVENT"),
        ("futime", ["fustat"], "fustat"),
        ("follow-up, years", ["censored", "dead"], "dead"),
        ("Преживяемост", ["починал"], "починал"),
        ("czas przeżycia", ["zgon"], "zgon"),
        ("TimeToRecurrence", ["died"], None),
        ("stime", ["smoking status"], None),
        ("smoking years", ["smoking status"], None),
        ("weight", ["status"], None),
    ],
)
def test_a_time_beside_its_status_is_cox(time, statuses, event):
    columns = {time: Y, "age": AGE} | {name: pair(1, 0) for name in statuses}

    plan = plan_on(rows_of(**columns), time, x=["age"])

    assert (plan.model.kind.name, plan.model.status) == ("cox" if event else "linear", event)
    assert ("fully observed" in notes_on(plan)) == (not event and "time" in time.lower())


@pytest.mark.parametrize(
    ("heading", "values", "event"),
    [
        ("status", ("1:DECEASED", "0:LIVING"), "1:DECEASED"),
        ("status", ("censored", "relapse"), "relapse"),
        ("status (1=censored, 2=dead)", (1, 2), "dead"),
        ("alive", ("dead", "alive"), "dead"),
        ("fate", ("censored", "arrested"), "arrested"),
        ("status", (1, 2), None),
        ("status", (0, 1, 2), None),
        ("status", ("censored", "dead", "transplant"), None),
        ("censor", (0, 1), None),
        ("alive", ("yes", "no"), None),
        ("survived", (True, False), None),
        ("survival", (0, 1), None),
    ],
)
def test_the_events_value_is_asked_for_when_it_is_in_doubt(heading, values, event):
    rows = rows_of(time=Y, age=AGE, **{heading: cycle(*values)})

    if event:
        assert plan_on(rows, "time").model.event == event
    else:
        with pytest.raises(UserError, match=f'--event "{heading}=VALUE"'):
            plan_on(rows, "time", is_command=True)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"event": "status=2"}, "cox: event(status, 2) + age"),
        ({"model": "event(status, 1)"}, "cox: event(status, 1) + age"),
        ({"event": "none"}, "age"),
        ({"model": "linear"}, "age"),
        ({"exposure": "years"}, "poisson: age + exposure(years)"),
    ],
)
def test_an_event_or_an_exposure_time_decides_the_kind(options, expected):
    rows = rows_of(time=Y, age=AGE, status=cycle(1, 2), years=AGE[::-1])

    assert str(plan_on(rows, "time", x=["age"], **options).model) == expected


@pytest.mark.parametrize(
    ("heading", "values", "term"),
    [
        ("race", (1, 2, 3), "category(race, 1)"),
        ("stage", (0, 1, 2, 3, 4, 5), "category(stage, 0)"),
        ("treat", (1, 0), "category(treat, 0)"),
        ("race (1=white, 2=black, 9=other)", (1, 2, 9), "category(race, white)"),
        ("arm (0=drug, 1=placebo)", ("0.0", "1.0"), "category(arm, placebo)"),
        ("arm: 1=drug, 2=placebo", (1, 2), "category(arm, placebo)"),
        ("smokes", ("current", "former", "Never smoked"), "category(smokes, Never smoked)"),
        ("група", ("доза", "контрола"), "category(група, контрола)"),
        ("arm", ("CBT", "Control", "FT"), "category(arm, Control)"),
        ("arm", ("1_indomethacin", "2_placebo"), "category(arm, 2_placebo)"),
        ("arm", ("Arm 1", "Arm 2 (placebo)"), "category(arm, [Arm 2 (placebo)])"),
        ("arm", ("drug + placebo", "placebo"), "category(arm, placebo)"),
        ("arm", ("intervention", "usual care"), "category(arm, usual care)"),
        ("arm", ("acupuncture", "sham acupuncture"), "category(arm, sham acupuncture)"),
        ("dose", ("high", "low", "medium"), "category(dose, low)"),
        ("box", ("Checked", "Unchecked"), "category(box, Unchecked)"),
        ("score", (1, 2, 3, 4, 5, 6, 7), "score"),
        ("score", (2, 3, 4), "score"),
        ("dose", (0, 50), "dose"),
        ("visits", (0, 1, 2), "visits"),
        ("NumChildren", (0, 1, 2), "NumChildren"),
        ("size (cm)", (1, 2, 3), "[size (cm)]"),
        ("pain (1=low, 5=high)", (1, 2, 3, 4, 5), "[pain (1=low, 5=high)]"),
    ],
)
def test_codes_become_a_category_with_a_level_to_compare_with(heading, values, term):
    assert model_on({"x": [heading]}, **{heading: cycle(*values)}) == term


def test_codes_stay_numbers_as_an_outcome_and_in_correlations():
    rows = rows_of(age=AGE, stage=cycle(1, 2, 3))

    assert not plan_on(rows, "stage").outcome.levels
    assert [column.levels for column in plan_on(rows).variables] == [(), ()]


def test_a_legend_names_the_levels_while_a_formula_keeps_the_codes():
    rows = rows_of(y=Y, **{"arm (1=low, 2=high, 3=none)": cycle(1, 2, 3)})

    assert str(plan_on(rows, "y").model) == "category(arm, none)"
    assert '"category([arm (1=low, 2=high, 3=none)], 3)"' in Composed(rows, "y").formula


def test_legends_stay_in_the_names_that_only_they_tell_apart():
    columns = {"arm (1=a, 2=b)": cycle(1, 2), "arm (1=c, 2=d)": cycle(1, 1, 2)}

    assert plan_on(rows_of(y=Y, **columns), "y", x=list(columns)).fit.model.names == list(columns)


@pytest.mark.parametrize("is_shuffled", [False, True])
@pytest.mark.parametrize(
    ("heading", "values", "is_subject"),
    [
        ("Study no", cycle(*range(101, 107)), True),
        ("Pt", runs(range(20, 32)), True),
        ("Rat", cycle(*"ABCDEF"), True),
        ("Пациент", runs(range(12)), True),
        ("Name", cycle(*"ABCDEF"), True),
        ("PatientNumber", cycle(*range(1000, 1006)), True),
        ("USUBJID", cycle(*(f"01-701-{i}" for i in range(6))), True),
        ("famID", cycle(*range(6)), True),
        ("patient no", runs([f"{361 + i}/26" for i in range(12)]), True),
        ("who", runs([f"M{i}" for i in range(12)]), True),
        ("who", runs(range(40, 52)), True),
        ("who", runs(range(6), 8), False),
        ("dose", runs(range(40, 52)), False),
        ("salt", runs(range(0, 60, 5)), False),
        ("salt", runs([i + 0.5 for i in range(12)]), False),
        ("lipid", cycle(*range(6)), False),
        ("bed", cycle(*range(1, 7)), False),
        ("patient", cycle(0, 1), False),
        ("ID", range(N), False),
    ],
)
def test_an_identifier_that_recurs_is_the_subject(heading, values, is_subject, is_shuffled):
    head, *body = rows_of(y=Y, visit=VISITS, **{heading: values})
    body = Random(1).sample(body, N) if is_shuffled else body

    assert plan_on([head, *body], "y", x=["visit"]).model.random == (
        heading if is_subject else None
    )


def test_a_measurement_whose_values_recur_by_chance_is_no_subject():
    random = Random(2)
    for _ in range(100):
        n = random.randint(20, 60)
        columns = {
            "y": [random.gauss(0, 1) for _ in range(n)],
            "pulse": [random.randint(60, 75) for _ in range(n)],
            "sex": random.choices("FM", k=n),
            "site": random.choices("ABCD", k=n),
        }
        assert plan_on(rows_of(**columns), "y").subject is None


@pytest.mark.parametrize(
    ("outcome", "options", "term"),
    [
        (Y, {}, " + random(patient)"),
        (Y, {"model": "age"}, " + random(patient)"),
        (Y, {"model": "cluster(patient)"}, " + cluster(patient)"),
        (Y, {"model": "poisson"}, " + cluster(patient)"),
        (RARE, {}, " + cluster(patient)"),
        (Y, {"subject": "none"}, ""),
        ([y if i % 4 == 0 else None for i, y in enumerate(Y)], {}, ""),
    ],
)
def test_a_measured_outcome_gets_random_and_any_other_cluster(outcome, options, term):
    model = model_on({"x": ["age"], **options}, y=outcome, patient=runs(range(12)))

    assert model.endswith(f"age{term}")


def test_firth_cannot_allow_for_repeats_and_says_so():
    rows = rows_of(y=RARE, age=AGE, patient=runs(range(12)))

    assert "patient repeats" in warnings_on(plan_on(rows, "y", model="firth"))[0]


def test_correlations_cannot_allow_for_repeats_and_say_so():
    plan = plan_on(rows_of(y=Y, age=AGE, patient=runs(range(12))))

    assert roles_in(plan)["patient"] == "unused"
    assert any("patient repeats" in text for text in warnings_on(plan))


@pytest.mark.parametrize(
    ("heading", "arms", "is_subject"),
    [
        ("ward", runs("ABABAB", 8), True),
        ("Litter no", runs("ABABAB", 8), True),
        ("ward", cycle("A", "B"), False),
        ("ward", runs("ABCDEF", 8), False),
        ("colour", runs("ABABAB", 8), False),
    ],
)
def test_a_unit_is_the_subject_if_the_predictor_never_varies_within_it(heading, arms, is_subject):
    plan = plan_on(rows_of(y=Y, arm=arms, **{heading: runs("uvwxyz", 8)}), "y", x=["arm"])

    assert bool(plan.subject) == ("never varies" in notes_on(plan)) == is_subject


def test_screening_allows_for_a_unit_only_with_the_columns_that_are_fixed_within_it():
    plan = plan_on(rows_of(y=Y, arm=runs("ABABAB", 8), age=AGE, ward=runs("uvwxyz", 8)), "y")

    assert [plan_alone(plan, column).model.random for column in plan.predictors] == ["ward", None]


def test_a_table_with_a_row_for_each_sex_and_score_has_no_subject():
    rows = rows_of(y=Y, sex=runs("FM", 24), education=cycle(*range(24)))

    assert plan_on(rows, "y").subject is None


@pytest.mark.parametrize(
    ("change", "options", "is_frequency"),
    [
        ({}, {}, True),
        ({}, {"frequency": "none"}, False),
        ({}, {"adjust": ["Count"]}, False),
        ({"Count": [3.5, 7, 1, 9]}, {}, False),
        ({"ill": ["yes", "yes", "no", "no"]}, {}, False),
        ({"ill": [1.2, 2.5, 2.7, 4.1], "smoker": [1, 2, 3, 4]}, {}, False),
    ],
)
def test_the_counts_of_a_cross_table_are_a_frequency(change, options, is_frequency):
    table = {"smoker": ["yes", "yes", "no", "no"], "ill": ["yes", "no"] * 2, "Count": [3, 7, 1, 9]}

    plan = plan_on(rows_of(**table | change), "ill", x=["smoker"], **options)

    assert plan.model.frequency == ("Count" if is_frequency else None)


TWO_BY_TWO = {"smoker": ["yes", "yes", "no", "no"], "ill": ["yes", "no"] * 2}
GRADED = {"smoker": ["yes"] * 5 + ["no"] * 5, "ill": [0, 1, 2, 3, 4] * 2}
BY_SEX = {"sex": [0] * 4 + [1] * 4, **{name: cells * 2 for name, cells in TWO_BY_TWO.items()}}


@pytest.mark.parametrize(
    ("table", "people", "options", "is_warned"),
    [
        (TWO_BY_TWO, [30, 70, 18, 132], {}, True),
        (TWO_BY_TWO, [30, 70, 0, 132], {"x": []}, True),
        (GRADED, [5, 9, 14, 8, 2, 20, 11, 6, 3, 0], {}, True),
        (BY_SEX, [30, 70, 18, 132, 5, 9, 14, 8], {}, True),
        (TWO_BY_TWO, [30, 70, 18, 132], {"frequency": "people"}, False),
        (TWO_BY_TWO, [30, 70, 18, 132], {"frequency": "none"}, False),
        (TWO_BY_TWO, [30, 70, 18.5, 132], {}, False),
        (TWO_BY_TWO, [30, 70, -18, 132], {}, False),
        (BY_SEX | {"sex": [0] * 8}, [30, 70, 18, 132, 5, 9, 14, 8], {}, False),
    ],
)
def test_counts_under_any_other_heading_get_the_first_warning(table, people, options, is_warned):
    plan = plan_on(rows_of(**table, people=people), "ill", **{"x": ["smoker"]} | options)

    assert ("give people the role “frequency”" in "".join(warnings_on(plan)[:1])) == is_warned


@pytest.mark.parametrize(
    ("missing", "n", "is_noted"),
    [([], 32, True), (["smoker="], 48, False), (["smoker=0"], 32, False), (["59.6"], 31, True)],
)
def test_a_missing_code_is_proposed_and_can_be_overruled(missing, n, is_noted):
    rows = rows_of(y=[59.6, *range(1, N)], smoker=cycle(0, 1, 9))

    plan = plan_on(rows, "y", missing=missing)

    assert (plan.fit.n, "9 is taken as missing" in notes_on(plan)) == (n, is_noted)


def test_a_value_that_is_missing_everywhere_spares_the_subject_and_can_make_a_column_usable():
    rows = rows_of(y=Y, crp=[*AGE[:24], *["nd"] * 24], patient=runs(range(95, 107)), z=[99] * N)

    plan = plan_on(rows, "y", missing=["99", "nd"])

    assert (str(plan.model), plan.fit.n) == ("crp + random(patient)", 24)


@pytest.mark.parametrize(("fills", "n"), [(True, 48), (False, 12)])
def test_a_baseline_value_counts_at_every_visit(fills, n):
    arms = [("drug", "placebo")[i % 8 // 4] if i % 4 == 0 else None for i in range(N)]

    plan = plan_on(rows_of(y=Y, arm=arms, patient=runs(range(12))), "y", x=["arm"], fills=fills)

    assert (plan.fit.n, "counts in all their rows" in notes_on(plan)) == (n, fills)


@pytest.mark.parametrize(
    ("x", "options", "errors"),
    [
        (AGE[:14], {}, "classic"),
        (AGE[:15], {}, "hc3"),
        (AGE[:14], {"errors": "robust"}, "hc3"),
        (AGE, {"errors": "Classic"}, "classic"),
        ([0, 50] * 4, {}, "hc3"),
        ([*"ababababc"], {}, "classic"),  # A group of one row leaves HC3 undefined.
    ],
)
def test_errors_are_robust_but_for_a_short_line(x, options, errors):
    assert plan_on(rows_of(y=Y[: len(x)], x=x), "y", x=["x"], **options).fit.errors == errors


def test_the_default_interval_holds_when_the_smaller_group_varies_more():
    random, covered = np.random.default_rng(1), 0
    plan = plan_on(rows_of(y=Y[:40], arm=["a"] * 30 + ["b"] * 10), "y", x=["arm"])
    for _ in range(2000):
        y = Variable("y", random.normal(0, [1] * 30 + [2] * 10))
        fit = fit_model(replace(plan.fit.frame, y=y), plan.model)
        difference = coefficients(fit.with_errors(plan.fit.errors))[1]
        covered += difference.ci_low < 0 < difference.ci_high

    assert covered / 2000 >= 0.93
