"""The question that Full report asks, and how Excel and Calc each put it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrreg.hosts.buttons.questionnaire import PROMPTS, TAKES_SEVERAL, Questionnaire
from corrreg.hosts.calc.menu import Calc
from corrreg.i18n import LANGUAGES
from tests.hosts.in_both import AGE, DOSE, PRESSURE, ROWS, setup_cell, shows, slope
from tests.support.tables import rows_of, selected

_rng = np.random.default_rng(5)
TRIAL = rows_of(
    patient=[f"P{number // 2}" for number in range(40)],
    arm=["new", "new", "old", "old"] * 10,
    age=_rng.integers(30, 80, 40).tolist(),
    status=_rng.integers(0, 2, 40).tolist(),
    stime=_rng.exponential(20, 40).round(1).tolist(),
)


def questionnaire(rows, chosen=None):
    return Questionnaire("Data", selected(rows, chosen and frozenset(chosen)))


def filled(question):
    return {role: names for role, names in question.answers.items() if names}


def roles_on_sheet(user):
    return {name: user.cells()[setup_cell(user, name)] for name in TRIAL[0]}


def test_a_whole_table_has_no_predictor_filled_in_but_a_lone_one():
    assert filled(questionnaire(ROWS)) == {"outcome": ["pressure"]}
    pair = [row[1:] for row in ROWS]
    assert filled(questionnaire(pair)) == {"outcome": ["pressure"], "predictor": ["age"]}


def test_selected_columns_are_filled_in_and_follow_the_outcome():
    question = questionnaire(TRIAL, chosen={2, 4, 5})
    assert filled(question) == {
        "outcome": ["stime"],
        "predictor": ["arm"],
        "event": ["status"],
        "subject": ["patient"],
    }
    question.choose("outcome", ["status"])
    assert (question.answers["predictor"], question.answers["event"]) == (["arm", "stime"], [])
    question.choose("adjust", ["stime"])
    assert question.answers["predictor"] == ["arm"]


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from(list(PROMPTS)), st.sets(st.integers(0, 3))), max_size=6))
def test_no_column_ever_has_two_roles(changes):
    question = questionnaire(TRIAL, chosen={2, 3, 4, 5})
    for role, places in changes:
        names = [name for place, name in enumerate(question.offered[role]) if place in places]
        question.choose(role, names if role in TAKES_SEVERAL else names[:1])
        everything = [name for names in question.answers.values() for name in names]
        assert len(set(everything)) == len(everything)


def test_calcs_dialog_is_sent_new_proposals_after_each_change():
    def selections(request):
        return [[field["entries"][at] for at in field["selected"]] for field in request[1]]

    asking = Calc().ask(questionnaire(TRIAL))
    assert selections(next(asking)) == [["stime"], [], [], ["status"], ["patient"]]
    assert selections(asking.send(("subject", [0])))[3:] == [["status"], ["(none)"]]
    assert selections(asking.send(("outcome", [2])))[::3] == [["age"], ["(none)"]]
    fields = asking.send(("outcome", [0]))[1]
    assert [field["is_enabled"] for field in fields] == [True, True, False, False, False]


def test_for_two_columns_enter_is_enough(user):
    user.type("A1", [row[1:] for row in ROWS])
    user.press("report")
    assert shows(user, slope(PRESSURE, AGE)) and len(user.questions) == 2


def test_only_what_is_named_is_adjusted_for(user):
    user.type("A1", ROWS)
    user.report("A1", predictor=["dose"])
    assert shows(user, slope(PRESSURE, DOSE)) and not shows(user, slope(PRESSURE, DOSE, AGE))
    user.show("Data")
    user.report("A1", predictor=["dose"], adjust=["age"])
    assert shows(user, slope(PRESSURE, DOSE, AGE))


def test_an_empty_cell_for_the_outcome_gives_correlations_only(user):
    user.type("A1", ROWS)
    user.report("A1", outcome=[])
    assert shows(user, np.corrcoef(DOSE, AGE)[0, 1]) and not shows(user, slope(PRESSURE, DOSE))


def test_the_proposed_event_and_subject_are_shown_and_can_be_declined(user):
    user.type("A1", TRIAL)
    user.press("report", "", "B1")
    assert user.questions[3].endswith("status") and user.questions[4].endswith("patient")
    roles = ["subject", "predictor", "not used", "event", "outcome"]
    assert list(roles_on_sheet(user).values()) == roles

    user.show("Data")
    user.press("report", "", "B1", "C7", "H1", "H1")
    user.refresh()
    roles = ["not used", "predictor", "adjust for", "not used", "outcome"]
    assert list(roles_on_sheet(user).values()) == roles


@pytest.mark.parametrize("answers", [[False], ["", False], ["", "A1", False]])
def test_cancel_at_any_point_does_nothing(user, answers):
    user.type("A1", ROWS)
    user.press("report", *answers)
    assert (user.messages, user.sheets, len(user.questions)) == ([], ["Data"], len(answers))


@pytest.mark.parametrize("click", ["A1:B1", "F1", "Other!A1", "F1:G2"])
def test_a_wrong_click_is_explained_and_the_question_comes_again(user, click):
    user.type("A1", [[*ROWS[0], None, None, "a note"], *ROWS[1:]])
    user.tabs.append(type(user.active)("Other", {(1, 1): "dose"}))
    user.press("report", click, "B1", "A1")
    assert len(user.messages) == 1 and user.questions[0] == user.questions[1]
    assert shows(user, slope(AGE, DOSE))


@pytest.mark.parametrize("language", LANGUAGES)
def test_excels_prompts_are_whole_for_171_columns(user, language):
    """The program in memory asserts Excel's limit on prompts and addresses."""
    names = [f"a rather long heading, number {number}" for number in range(171)]
    user.type("A1", [names, *_rng.normal(size=(12, 171)).tolist()])
    user.press("language", choice=language)
    user.selection = ["A1:FM13"]

    user.press("report", "FO1", "", False)

    assert (user.messages, len(user.questions)) == ([], 3)
    assert all(len(question.splitlines()) == 3 for question in user.questions)
    assert names[0][:10] in user.questions[1].splitlines()[2]
