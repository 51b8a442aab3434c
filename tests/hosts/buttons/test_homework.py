import pytest
from openpyxl import load_workbook

from tests.teaching.homework.classroom import Workbook, hand_out, outcomes, sample_class
from tests.teaching.homework.moodle import Assignment


def test_mark_keeps_earlier_scores_and_an_edited_gradebook_when_a_latecomer_is_marked(
    user, tmp_path
):
    first, late = (
        Workbook(path).solve("fit").save(tmp_path / folder / "homework.xlsx")
        for path, folder in zip(hand_out(tmp_path, sample_class(2), "fit"), "ab", strict=True)
    )
    results = tmp_path / "results"
    user.press("mark", str(tmp_path / "key.json"), str(first))
    assert outcomes(results) == [("8", "marked"), ("", "missing")]
    book = load_workbook(results / "gradebook.xlsx")
    book.create_sheet("Oral exam")["A1"] = "Monday"
    book.save(results / "gradebook.xlsx")

    user.press("mark", str(tmp_path / "key.json"), str(late))

    assert outcomes(results) == [("8", "marked"), ("8", "marked")]
    assert "replaced-1" in user.messages[0]
    assert load_workbook(results / "replaced-1/gradebook.xlsx")["Oral exam"]["A1"].value == "Monday"


@pytest.mark.parametrize(("button", "choice"), [("handout", "fit"), ("mark", "")])
def test_cancel_does_nothing(user, button, choice):
    user.type("B2", [["id", "name"], [7, "Ann Sample"], [12, "Bo Sample"]])
    user.press(button, False, choice=choice)
    assert (user.messages, len(user.questions)) == ([], 1)


def test_a_sheet_that_is_no_roster_is_refused_before_any_question(user):
    user.press("handout", choice="fit")
    assert (len(user.messages), user.questions) == (1, [])


def test_a_worksheet_that_excel_put_whole_into_column_a_is_handed_out(user, tmp_path):
    user.path = Assignment(["Ann Sample", "Bo Sample"]).download_worksheet(tmp_path / "class.csv")
    user.type("A1", [[line] for line in user.path.read_text("utf-8-sig").splitlines()])

    user.press("handout", str(tmp_path), choice="kendall")

    assert (tmp_path / "Homework 1 - kendall" / "handout.zip").exists(), user.messages
