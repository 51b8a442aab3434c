import re
import shlex
from random import Random

import pytest

from corrreg.analysis.settling import complete, draft, settle
from corrreg.analysis.setup import setup_for
from corrreg.data.cells.area import Area
from corrreg.data.table.layout import RowChoices
from corrreg.errors import UserError
from corrreg.i18n import LANGUAGES, in_language
from corrreg.report.advice import try_model
from corrreg.report.outline import failure_document
from corrreg.report.setup_block import setup_block
from corrreg.report.setup_reading import read_block
from corrreg.stats.models.notation import parse_model
from tests.support.tables import roles_in, rows_of, selected

RANDOM = Random(5)
COLUMNS = {
    "patient": [7100 + i // 2 for i in range(40)],
    "age": [round(RANDOM.gauss(50, 10), 1) for _ in range(40)],
    "arm": ["drug", "drug", "placebo", "placebo"] * 10,
    "stage": [1, 2, 3, 3, 2] * 8,
    "dead": RANDOM.choices(["yes", "no"], k=40),
    "sbp": [round(RANDOM.gauss(0, 10), 1) for _ in range(40)],
    "OS": [round(RANDOM.uniform(1, 90), 1) for _ in range(40)],
    "HIV": ["seropositive", "seronegative"] * 20,
    "note": [f"Kowalski {i}" for i in range(40)],
}
ROWS = rows_of(**COLUMNS)
QUESTION = {"y": "sbp", "x": ["arm"], "adjust": ["age", "stage"]}
MODEL = "category(arm, placebo) + age + category(stage, 1) + random(patient)"


def plan_on(cells=ROWS, **options):
    return settle(selected(cells), setup_for(**options or QUESTION))


def cells_of(form):
    """The form as a host sends it back, with empty cells as None."""
    rows = [
        [cell for field in row for cell in [field.value or None, *[None] * (field.span - 1)]]
        for row in form
    ]
    return [row + [None] * (6 - len(row)) for row in rows]


def edited(form, changes):
    """`changes` has new cells by the label of their row: one, or several with ... for no change."""
    cells = cells_of(form)
    for label, change in changes.items():
        row = next(row for row in cells if row[0] and row[1] == label)
        for place, value in enumerate(change if isinstance(change, tuple) else (change,), 2):
            row[place] = row[place] if value is ... else value
    return Area(cells, left=10)


def refreshed(changes, plan=None, rows=ROWS, language="en", **placement):
    with in_language(language):
        form = setup_block(plan or plan_on())
    return settle(selected(rows, **placement), read_block(edited(form, changes)))


def failure_on(selection, setup):
    """The error that the question meets, and the document that explains it."""
    plan = draft(selection, setup)
    with pytest.raises(UserError) as refusal:
        complete(plan)
    return refusal.value, failure_document(plan, refusal.value, "en")


def text_of(form):
    return " ".join(f"{field.value} {' '.join(field.choices)}" for row in form for field in row)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "options",
    [
        QUESTION,
        {"y": "sbp"},
        {"y": "dead", "subject": "none"},
        {"y": "dead", "x": ["arm", "age", "stage"], "subject": "none", "describe": ["HIV"]},
        {"y": "dead", "model": "logistic(no): age^2 * arm + stage", "method": "kendall"},
        {"y": "sbp", "model": "age + ln(age)", "by": "arm", "errors": "classic", "subject": "none"},
        {"y": "OS", "x": ["arm"], "missing": ["stage=3"], "adjust": ["stage"]},
        {"y": "stage", "x": ["arm"], "model": "ordinal(3, 2, 1)"},
        {"y": "sbp", "x": ["age"], "is_agreement": True},
        {"by": "arm", "rows": RowChoices(1, (9,), (3, 4, 5, 8), is_visible_only=True)},
    ],
)
def test_an_untouched_setup_comes_back_the_same(options, language):
    plan = plan_on(**options)

    again = refreshed({}, plan, language=language)

    assert again.model == plan.model
    with in_language(language):
        assert cells_of(setup_block(again)) == cells_of(setup_block(plan))


@pytest.mark.parametrize(
    ("changes", "model"),
    [
        ({}, MODEL),
        ({"arm": (..., ..., "drug")}, MODEL.replace("placebo", "drug")),
        ({"stage": (..., ..., 3.0)}, MODEL.replace("stage, 1", "stage, 3")),
        ({"stage": (..., ..., ..., 1.0)}, MODEL.replace("stage, 1", "stage, 2")),
        ({"stage": (..., "Number")}, MODEL.replace("category(stage, 1)", "stage")),
        ({"stage": "describe only"}, MODEL.replace(" + category(stage, 1)", "")),
        ({"patient": "not used"}, MODEL.removesuffix(" + random(patient)")),
        ({"A subject's rows": "clustered errors"}, MODEL.replace("random", "cluster")),
        ({"Extra terms": "ln(age)"}, MODEL.replace(" age", " ln(age)")),
        ({"Model": "Counts or rates (Poisson)"}, "poisson: " + MODEL.replace("random", "cluster")),
        (
            {"sbp": "not used", "dead": "outcome"},
            "logistic(yes): " + MODEL.replace("random", "cluster"),
        ),
        (
            {"sbp": None, "OS": "outcome"},
            "cox: event(dead, yes) + " + MODEL.replace("random", "cluster"),
        ),
    ],
)
def test_a_changed_cell_changes_the_model(changes, model):
    assert str(refreshed(changes).model) == model


def test_naming_a_predictor_ends_the_screening_and_removing_it_begins_it_again():
    screening = plan_on(y="sbp")
    named = refreshed({"arm": "predictor", "age": "adjust for"}, screening)
    again = refreshed({"arm": "on its own", "age": "not used"}, named)

    assert str(named.model) == "category(arm, placebo) + age + random(patient)"
    assert [column.name for column in again.predictors] == ["arm", "stage", "dead", "OS", "HIV"]


def test_an_outcome_chosen_among_correlations_is_adjusted_for_nothing():
    assert refreshed({"sbp": "outcome"}, plan_on(y=None)).is_screening


def test_a_choice_outlasts_other_changes_but_a_proposal_does_not():
    plan = refreshed({"patient": "not used", "stage": (..., ..., "2")})
    plan = refreshed({"sbp": "not used", "dead": "outcome"}, plan)
    assert str(plan.model) == "firth(yes): category(arm, placebo) + age + category(stage, 2)"

    plan = refreshed({"age": "not used", "stage": "not used"}, plan)
    assert str(plan.model) == "logistic(yes): category(arm, placebo)"


def test_another_outcome_drops_even_a_chosen_kind_and_event():
    plan = plan_on(y="OS", x=["arm"], event="dead=no", model="cox", subject="none")

    assert (
        str(refreshed({"OS": "not used", "sbp": "outcome"}, plan).model) == "category(arm, placebo)"
    )


def test_a_reference_level_does_not_become_the_event():
    plan = plan_on(y="sbp", model="category(dead, no) + age", subject="none")

    assert refreshed({"sbp": "not used", "dead": "outcome"}, plan).model.event == "yes"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_choice_in_a_list_can_be_read_back(language):
    with in_language(language):
        form = setup_block(plan_on())
    for place, row in enumerate(form):
        for index, field in enumerate(row):
            setups = set()
            for choice in field.choices:
                cells = cells_of(form)
                cells[place][index] = choice
                setups.add(repr(read_block(Area(cells))))
            assert len(setups) == len(field.choices)


@pytest.mark.parametrize(
    ("changes", "label", "place", "cause"),
    [
        ({"Model": "cubic"}, "Model", 0, "not in the list"),
        ({"Model": "yes/no (logistic)"}, "Model", 0, "two values"),
        ({"Model": "log of the outcome"}, "Model", 0, "logarithm of sbp"),
        ({"Model": "poly2"}, "Model", 0, "one predictor"),
        ({"Extra terms": "agee^2"}, "Extra terms", 0, "Did you mean 'age'"),
        ({"Extra terms": "age +"}, "Extra terms", 0, "ends too early"),
        ({"Extra terms": "arm^2"}, "Extra terms", 0, "needs numbers"),
        ({"Subgroups": "sbp"}, "Subgroups", 0, "two roles"),
        ({"age": "outcome"}, "age", 0, "age and sbp cannot both"),
        ({"age": "confounder"}, "age", 0, "not in the list"),
        ({"arm": (..., "number")}, "arm", 1, "holds words"),
        ({"arm": (..., ..., "sham")}, "arm", 2, "levels are: drug, placebo"),
        ({"Heading row": "99"}, "Heading row", 0, "Row 99"),
        ({"Rows to keep": "3, four"}, "Rows to keep", 0, "'four'"),
        ({"Rows to leave out": "1"}, "Rows to leave out", 0, "from 2 to 41"),
        ({"Rows to leave out": "2-9999999"}, "Rows to leave out", 0, "not a row"),
    ],
)
def test_an_impossible_choice_names_its_cell(changes, label, place, cause):
    labels = [row[1] for row in cells_of(setup_block(plan_on()))]
    cell = f"{'LMN'[place]}{labels.index(label) + 1}"

    with pytest.raises(UserError, match=f"^Cell {cell} of the setup: .*{cause}"):
        refreshed(changes)


def test_the_question_comes_first_however_wide_the_table():
    wide = rows_of(**{f"c{i}": COLUMNS["age"] for i in range(170)}, **COLUMNS)

    labels = [row[1] for row in cells_of(setup_block(plan_on(wide)))]

    assert {"sbp", "arm", "age", "stage", "patient", "Model"} <= set(labels[:20])


def test_it_shows_what_was_read():
    columns = {"y": [3.5, None, "lost", 12, 7, 9, 8], "sex": ["M", "male", "F", "F", "F", "M", "M"]}

    text = text_of(setup_block(plan_on(rows_of(**columns), y="y")))

    assert "n = 5, missing 1. Unreadable: 1. From 3.5 to 12." in text
    assert "n = 7, missing 0. Levels: F (3), M (4). Read as one: M = male." in text


def test_it_holds_no_value_from_a_column_that_is_not_used_and_no_subjects_code():
    plan = plan_on(**QUESTION, rows=RowChoices(1, (9,), (3,)))

    text = text_of(setup_block(plan))

    assert "placebo" in text
    assert not any(value in text for value in ("sero", "Kowalski", "710", str(COLUMNS["OS"][1])))


def test_the_model_stays_when_rows_are_added_and_columns_move_or_come():
    first = plan_on()
    columns = {"bmi": COLUMNS["age"][::-1]} | dict(reversed(COLUMNS.items()))
    added = [22.0, "Nowak", None, 5.0, 1.0, "no", 17, "another", 33.0, 77]

    plan = refreshed({}, first, [["Trial", *[None] * 9], *rows_of(**columns), added])

    assert (plan.model, plan.table.is_case.sum()) == (first.model, 41)
    assert roles_in(plan)["bmi"] == "unused"


def test_a_used_column_that_is_gone_names_its_cell_and_can_be_given_up():
    rows = [row[:1] + row[2:] for row in ROWS]

    with pytest.raises(UserError, match="no column 'age'"):
        refreshed({}, rows=rows)
    assert "age" not in roles_in(refreshed({"age": "not used"}, rows=rows))


def test_a_chosen_row_is_followed_when_it_moves_even_among_rows_with_the_same_answers():
    plan = refreshed({"Rows to leave out": "3 – 4; 9"}, plan_on(y="dead", x=["arm"]))
    head, *body = ROWS
    widened = [["new", *head[::-1]], *([i, *row[::-1]] for i, row in enumerate(body[::-1]))]

    assert refreshed({}, plan, top=3).setup.rows.drop == (5, 6, 11)
    assert set(refreshed({}, plan, widened).table.layout.left_out) == {40, 39, 34}
    with pytest.raises(UserError, match="Row 9 no longer"):
        refreshed({}, plan, [*ROWS[:8], *ROWS[9:]])


@pytest.mark.parametrize("column", [1, 8])
def test_a_chosen_row_is_still_known_when_one_of_its_cells_is_edited(column):
    plan, rows = refreshed({"Rows to leave out": "3"}), [list(row) for row in ROWS]
    rows[2][column] = 61.5

    assert refreshed({}, plan, rows).setup.rows.drop == (3,)


def test_a_column_may_be_headed_like_a_label_of_the_setup():
    rows = [["Model", "The rows", "kind"], *([r[1], r[5], r[3]] for r in ROWS[1:])]
    plan = plan_on(rows, y="The rows", x=["Model", "kind"])

    assert refreshed({}, plan, rows).model == plan.model


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda cells: cells[1:], "deleted or overwritten"),
        (lambda cells: cells[:3] + cells[4:], "deleted or overwritten"),
        (lambda cells: [*cells[:3], ["7", *cells[3][1:]], *cells[4:]], "deleted or overwritten"),
        (lambda cells: [*cells[:3], ['{"columns":["",null]}', "y"], *cells[4:]], "overwritten"),
        (lambda cells: [[cells[0][0].replace(":3", ":4", 1), *cells[0][1:]], *cells[1:]], "Update"),
    ],
)
def test_a_damaged_or_later_setup_is_refused(damage, message):
    with pytest.raises(UserError, match=message):
        read_block(Area(damage(cells_of(setup_block(plan_on())))))


def test_a_stored_setup_of_format_2_is_read_whatever_its_words():
    record = (
        'corrreg setup {"format":2,"labels":{"kind":"K","terms":"T","method":"M","by":"B",'
        '"is_agreement":"A","columns":"C","rows":"R","heading_row":"H","keep":"In","drop":"Out",'
        '"is_visible_only":"F"},"lists":{"role":["y","n","c","s","-"],"times":["raw"],'
        '"is_agreement":["0","1"],"heading_row":["none"],"is_visible_only":["all","seen"]},'
        '"outcome":"OS","kind":"linear","proposed_heading_row":1,"levels":[],"anchors":{}}'
    )
    lines = "K linear,T age^2,M kendall,B —,A 0,C,OS y,age n,arm c drug,patient s,stage n,dead -,R,"
    cells = [
        [*line.split(), None, None, None][:4] for line in f"{lines}H 1,In,Out 3-4,F seen".split(",")
    ]

    plan = settle(selected(ROWS), read_block(Area([["Setup", None, None, record], *cells])))

    assert str(plan.model) == "age^2 + category(arm, drug) + stage + cluster(patient)"
    assert (plan.method, plan.setup.rows) == ("kendall", RowChoices(None, (), (3, 4), True))
    assert refreshed({"HIV": "describe only"}, plan).model == plan.model


def test_times_can_be_taken_as_durations():
    rows = rows_of(wait=["22:00", "23:30", "0:30", "1:00"], y=[1, 2, 4, 3])

    plan = refreshed({"wait": (..., "duration")}, plan_on(rows, y="y"), rows)

    for each in (plan, refreshed({}, plan, rows)):
        assert each.variables[0].values * 24 == pytest.approx([22, 23.5, 0.5, 1])


@pytest.mark.parametrize(
    ("columns", "y", "changes", "model"),
    [
        (
            {"status": [1, 2] * 20},
            "time",
            {"status": (..., ..., 2.0)},
            "cox: event(status, 2) + age",
        ),
        (
            {"status": [1, 0] * 20, "died": [0, 1] * 20},
            "time",
            {"died": "event"},
            "cox: event(died, 1) + age",
        ),
        (
            {"light": ["red", "amber", "green", "red"] * 10},
            "light",
            {"Order of levels": "green, amber,red"},
            "ordinal(green, amber, red): age",
        ),
        ({"empty": [None] * 40}, "empty", {"empty": "not used", "time": "outcome"}, "age"),
    ],
)
def test_a_failure_comes_with_a_setup_in_which_to_mend_it(columns, y, changes, model):
    selection = selected(rows_of(time=COLUMNS["OS"], age=COLUMNS["age"], **columns))

    error, document = failure_on(selection, setup_for(y, ["age"]))

    assert document.blocks[1].text == str(error)
    assert str(settle(selection, read_block(edited(document.form, changes))).model) == model


def test_after_a_failure_mending_the_data_is_enough():
    selection = selected(rows_of(y=COLUMNS["OS"], mass=[f"{age} kg" for age in COLUMNS["age"]]))
    form = failure_on(selection, setup_for("y"))[1].form

    mended = selected(rows_of(y=COLUMNS["OS"], mass=COLUMNS["age"]))

    assert str(settle(mended, read_block(edited(form, {}))).model) == "mass"


@pytest.mark.parametrize("is_command", [False, True])
@pytest.mark.parametrize(
    "better",
    [
        "exp: category(stage, 1) + age",
        "category(stage, 1) + ln(age)",
        "exp: category(stage, 1) + ln(age)",
        "category(stage, 1) + age^2",
        "category(stage, 1) * age",
    ],
)
def test_following_the_advice_to_try_a_model_gives_that_model(better, is_command):
    options = {"y": "OS", "x": ["stage", "age"], "event": "none", "subject": "none"}
    plan = plan_on(**options, is_command=is_command)

    advice = try_model(plan, parse_model(better))

    if is_command:
        followed = plan_on(**options, model=shlex.split(advice.removesuffix("."))[-1])
    else:
        followed = refreshed(dict(re.findall("“(.+?)” to “(.+?)”", advice)), plan)
    assert str(followed.model) == better


def test_ordered_words_are_correlated_once_the_setup_asks_for_ranks():
    rows = rows_of(age=COLUMNS["age"], pain=["mild", "none", "severe", "mild"] * 10)
    error, document = failure_on(selected(rows), setup_for(None, ["age", "pain"]))

    plan = settle(selected(rows), read_block(edited(document.form, {"Correlation": "Spearman"})))

    assert "“Correlation” to “Spearman”" in str(error)
    for each in (plan, refreshed({}, plan, rows)):
        assert each.variables[1].levels == ("none", "mild", "severe")


PAIR = {"y": "sbp", "x": ["age"], "subject": "none"}
CHOICES = ("Model", "Extra terms", "Subgroups", "Correlation", "Agreement")


def labels_in(plan):
    return [row[1] for row in cells_of(setup_block(plan))]


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        (PAIR, CHOICES),
        (PAIR | {"by": "arm"}, CHOICES[:4]),
        (PAIR | {"x": ["stage"]}, CHOICES[:3]),
        (QUESTION, CHOICES[:3]),
        (PAIR | {"subject": "patient"}, (*CHOICES[:3], "Agreement")),
        (PAIR | {"is_agreement": True}, ("Agreement",)),
        ({"y": None}, CHOICES[2:]),
    ],
)
def test_only_the_choices_that_apply_are_shown(options, shown):
    assert tuple(label for label in labels_in(plan_on(**options)) if label in CHOICES) == shown


def test_the_setup_leads_from_each_kind_of_report_to_the_next():
    matrix = plan_on(y=None)
    line = refreshed({"sbp": "outcome", "age": "predictor"}, matrix)
    agreement = refreshed({"Agreement": "yes"}, line)
    curve = refreshed({"Extra terms": "age^2"}, refreshed({"Agreement": "no"}, agreement))

    assert agreement.setup.is_agreement and str(curve.model).startswith("age^2")
    assert refreshed({"Agreement": "no", "sbp": "predictor"}, agreement).outcome is None
    with pytest.raises(UserError, match="two columns"):
        refreshed({"Agreement": "yes"}, matrix)


def test_correlated_columns_stand_apart_from_the_others():
    labels = labels_in(plan_on(y=None))

    order = [labels.index(label) for label in ("Correlated", "sbp", "Other columns", "note")]
    assert order == sorted(order)
