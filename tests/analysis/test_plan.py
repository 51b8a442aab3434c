"""Roles: what is fitted for the columns that are named, and for none."""

import pytest

from corrreg.analysis.offers import offers, proposed_roles
from corrreg.analysis.released import released_setup
from corrreg.analysis.settling import plan_alone, settle
from corrreg.data.cells.area import Area
from corrreg.data.files import UNCALCULATED
from corrreg.data.table.table import read_table
from corrreg.errors import CellError, UserError
from tests.analysis.columns import AGE, RARE, N, Y, cycle, model_on, names, runs
from tests.support.tables import BODY, HEAD, NAMED, plan_on, roles_in, rows_of, selected

WIDE = rows_of(y=Y, arm=cycle("drug", "placebo"), age=AGE, later=Y[::-1], stage=cycle(1, 2, 3))


def test_only_the_named_columns_are_in_the_model():
    plan = plan_on(WIDE, "y", x=["arm"], adjust=["age"], describe=["stage"])

    assert str(plan.model) == "category(arm, placebo) + age"
    assert [names(plan.predictors), names(plan.adjusted_for)] == [["arm"], ["age"]]
    assert names(plan.columns) == ["y", "arm", "age", "stage"]


def test_a_described_columns_gaps_cost_no_row():
    rows = rows_of(y=Y, age=AGE, bmi=[None] * 8 + Y[8:])

    assert plan_on(rows, "y", x=["age"], describe=["bmi"]).fit.n == N


def test_with_no_predictor_each_column_is_fitted_on_its_own_rows():
    plan = plan_on(rows_of(y=Y, age=[None, *AGE[1:]], arm=cycle("a", "b"), ID=range(N)), "y")

    alone = [plan_alone(plan, column) for column in plan.predictors]

    assert plan.is_screening
    assert [(str(p.model), p.fit.n) for p in alone] == [("age", N - 1), ("category(arm, a)", N)]


def test_a_screened_column_is_adjusted_as_asked():
    screening = plan_on(WIDE, "y", adjust=["age"])

    assert names(screening.predictors) == ["arm", "later", "stage"]
    assert str(plan_alone(screening, screening.predictors[1]).model) == "later + age"


def test_a_lone_other_column_is_the_predictor():
    plan = plan_on(NAMED, "anxiety")

    assert (plan.is_screening, str(plan.model)) == (False, "study_minutes")


def test_columns_that_the_question_does_not_use_cannot_stop_it():
    odd = [[CellError("#REF!")] * N, [f"word {i}" for i in range(N)], [None] * N, [1] * N, Y]
    others = {f"c{i}": odd[i % len(odd)] for i in range(250)}

    assert str(plan_on(rows_of(y=Y, age=AGE, **others), "y", x=["age"]).model) == "age"
    assert len(plan_on(rows_of(y=Y, age=AGE, **others), "y").predictors) == 51


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"x": ["stage"]}, "category(stage, 1)"),
        ({"model": "stage"}, "stage"),
        ({"model": "poly2", "x": ["stage"]}, "poly2: stage"),
        ({"model": "origin", "x": ["stage"]}, "origin: stage"),
        ({"model": "category(STAGE, 3) + ln(age)"}, "category(stage, 3) + ln(age)"),
        ({"model": "age^2 * category(stage)"}, "age^2 * category(stage, 1)"),
        ({"model": "ln(age)", "x": ["stage", "age"]}, "category(stage, 1) + ln(age)"),
        ({"model": "age", "by": "stage"}, "age * category(stage, 1)"),
    ],
)
def test_named_terms_are_taken_literally(options, expected):
    assert model_on(options, stage=cycle(1, 2, 3)) == expected


def test_a_term_is_a_predictor_unless_its_column_is_adjusted_for():
    plan = plan_on(WIDE, "y", model="arm + age^2 + stage", adjust=["age", "stage"])

    assert (names(plan.predictors), names(plan.adjusted_for)) == (["arm"], ["age", "stage"])
    assert str(plan.model) == "category(arm, placebo) + age^2 + stage"


def test_subgroups_cross_the_predictors_but_not_what_is_adjusted_for():
    plan = plan_on(WIDE, "y", x=["arm"], adjust=["age"], by="stage")

    assert [t.name for t in plan.model.terms if t.is_interaction] == ["arm × stage"]


def test_only_selected_columns_are_screened_but_any_may_be_the_subject():
    rows = rows_of(y=Y, age=AGE, other=AGE[::-1], patient=runs(range(12)))
    selection = selected(rows, chosen=frozenset({1, 2}))

    assert offers(read_table(selection))["screened"] == ["y", "age"]
    assert roles_in(plan_on(selection, "y")) == {
        "y": "outcome",
        "age": "predictor",
        "patient": "subject",
        "other": "unused",
    }


def test_the_dialog_is_offered_columns_by_role_and_told_the_proposals():
    columns = {"OS": Y, "died": RARE, "age": AGE, "patient": runs(range(12)), "ward": ["A"] * N}
    table = read_table(selected(rows_of(**columns)))

    offered = offers(table)
    assert offered["outcome"] == offered["predictor"] == ["OS", "died", "age"]
    assert offered["event"] == ["died"]
    assert proposed_roles(table, "OS", ["age"]) == {"event": "died", "subject": "patient"}
    assert proposed_roles(table, "OS", ["OS"]) == {}


@pytest.mark.parametrize("y", ["y", None])
def test_agreement_takes_the_two_columns_of_numbers_and_the_subject(y):
    rows = rows_of(y=Y, age=AGE, sex=cycle("F", "M"), patient=runs(range(12)))

    assert names(plan_on(rows, y, is_agreement=True).columns) == ["y", "age", "patient"]


@pytest.mark.parametrize("listed", [["The data", "y", "age", "stage", "arm"], None])
def test_a_report_of_the_first_release_keeps_its_model(listed):
    columns = {"stage": cycle(1, 2, 3, 9), "arm": cycle("drug", "placebo"), "ID": runs(range(12))}
    columns |= {"added": Y} if listed else {}
    selection = selected(rows_of(y=list(map(float, RARE)), age=AGE, **columns))
    old_sheet = listed and Area([[text] for text in listed])

    plan = settle(selection, released_setup(selection, "y", old_sheet))

    assert (str(plan.model), plan.fit.n) == ("age + stage + category(arm, drug)", N)


TIMES = rows_of(stime=Y, age=AGE, status=cycle(1, 2), censor=RARE[::-1], died=RARE)
COLOURS = rows_of(y=cycle("red", "green", "blue"), age=AGE)
REFUSALS = [
    (NAMED, {"y": "anxeity"}, "Did you mean 'anxiety'"),
    (NAMED, {"y": "anxiety", "x": ["Anxiety"]}, "two roles"),
    (NAMED, {"y": "anxiety", "model": "anxiety"}, "two roles"),
    (NAMED, {"y": "anxiety", "by": "anxiety"}, "two roles"),
    (WIDE, {"y": "y", "x": ["age"], "adjust": ["age"]}, "two roles"),
    (WIDE, {"y": "y", "by": "arm"}, "make arm the predictor"),
    (WIDE, {"adjust": ["age"]}, "needs an outcome"),
    (WIDE, {"y": "y", "model": "cox"}, "ended in the event"),
    (WIDE, {"y": "y", "model": "linear", "exposure": "age"}, r"cannot have exposure"),
    (WIDE, {"y": "y", "errors": "hc0"}, "robust, classic"),
    (NAMED, {"model": "exp"}, "needs an outcome"),
    (NAMED, {"y": "anxiety", "model": "cubic"}, "no column 'cubic'"),
    (NAMED, {"y": "anxiety", "model": "logistic"}, "two values, and anxiety has 9"),
    (NAMED, {"method": "biserial"}, "method must be one of"),
    (NAMED, {"y": "name"}, "holds words"),
    (TIMES, {"y": "stime"}, "any of these may say whether the event came: status, died"),
    (TIMES, {"y": "stime", "event": "status"}, "which of its values means the event: 1, 2"),
    (TIMES, {"y": "stime", "event": "censor"}, "which of its values means the event"),
    (TIMES, {"y": "stime", "event": "status=3"}, "Its levels are: 1, 2"),
    (COLOURS, {"y": "y"}, "They are: blue, green, red"),
    (COLOURS, {"y": "y", "model": "ordinal(red, blue)"}, "listed once each"),
    ([[1.0]], {}, "Select at least two columns"),
    ([row[:2] for row in NAMED], {}, "two columns of measurements"),
    ([HEAD, *BODY[:2]], {}, "Too few complete rows"),
    ([HEAD, *([5.0, y] for _, y in BODY)], {"y": "anxiety"}, "minutes is left out. The same"),
    ([HEAD, *([f"1,{i}00", i] for i in range(9))], {}, "decimals or thousands"),
    (rows_of(a=[850, 920, "1.200", 780, 990], b=[3, 4, 9, 2, 5]), {}, "decimals or thousands"),
    (rows_of(a=[850, 920, "1.200", 780, 990], b=[3, 4, 9, 2, 5]), {"y": "a"}, "or thousands"),
    (rows_of(a=["1:05:10", "9:30", "1:08:05", "1:11:00"], b=[3, 4, 9, 2]), {}, "hours or minutes"),
    (
        rows_of(a=["2024-01-05", "03/04/2024", "2024-02-11", "2024-06-01"], b=[3, 4, 9, 2]),
        {"y": "b", "x": ["a"]},
        "which part is the day",
    ),
    ([HEAD, *([x, UNCALCULATED] for x, _ in BODY)], {"y": "anxiety"}, "never calculated"),
    ([HEAD, *([x, CellError("#REF!")] for x, _ in BODY)], {}, "#REF!"),
    (rows_of(a=Y, b=AGE, c=Y), {"is_agreement": True}, "two columns of numbers"),
    (rows_of(a=Y, b=AGE, c=Y), {"y": "a", "x": ["b", "c"], "model": "log"}, "takes one predictor"),
]


@pytest.mark.parametrize(("rows", "options", "message"), REFUSALS)
def test_what_cannot_be_analysed_says_why_and_a_button_is_told_of_no_option(rows, options, message):
    with pytest.raises(UserError, match=message) as refusal:
        plan_on(rows, **options)

    assert "--" not in str(refusal.value)
