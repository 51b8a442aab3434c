"""Full report, Refresh report and Word document, in the program in memory."""

from datetime import date

import numpy as np
import pytest

from tests.hosts import in_both
from tests.hosts.in_both import (
    AGE,
    BOTH,
    DOSE,
    FORMAT_2,
    PRESSURE,
    ROWS,
    ReportButtons,
    Ward,
    choose,
    setup_cell,
    shows,
    slope,
    text_in,
)

NEW_ROW = [25, 55, 109]
WITH_NEW_ROW = slope(np.r_[PRESSURE, 109], np.r_[DOSE, 25], np.r_[AGE, 55])


class TestInMemory(ReportButtons):
    pass


class TestReading(Ward):
    @pytest.mark.parametrize(
        ("change", "dose"),
        [
            (in_both.with_a_stray_date, DOSE),
            (in_both.with_a_row_and_a_column_hidden, DOSE),
            (in_both.with_percentages, DOSE),
            (in_both.with_merged_cells, np.repeat([1, 5, 10, 15], [3, 3, 2, 2])),
        ],
    )
    def test_every_row_is_read_as_the_user_sees_it(self, user, save, change, dose):
        user.open(save(change))
        user.report("B2", **BOTH)
        assert shows(user, slope(PRESSURE, dose, AGE))

    def test_dates_from_1904_are_read_and_written_as_the_user_sees_them(self, user, save):
        user.open(save(in_both.with_dates_from_1904))
        user.report("B2", predictor=["dose"])
        last_day = (date(2024, 3, 20) - date(1904, 1, 1)).days
        assert "2024-03-20" in str(user.cells())
        assert shows(user, last_day) and not shows(user, last_day + 1462)

    @pytest.mark.parametrize("cell", ["B2", "B12"])
    def test_one_cell_stands_for_a_table_that_has_empty_rows_in_it(self, user, cell):
        user.type("A1", [*ROWS[:4], [], *ROWS[4:8], [], *ROWS[8:], [], ["week", "cost"], [1, 20]])
        user.report(cell, **BOTH)
        assert shows(user, slope(PRESSURE, DOSE, AGE)) and "Data!A1:C13" in str(user.cells())

    @pytest.mark.parametrize("is_touched", [False, True])
    def test_a_comma_csv_in_column_a_is_split(self, user, tmp_path, is_touched):
        """Where the decimal mark is a comma, Excel also makes a number of a line such as 1,151."""
        lines = ["dose,pressure", *(f"{x:g},{y:g}" for x, y in zip(DOSE, PRESSURE, strict=True))]
        user.path = tmp_path / "ward.csv"
        user.path.write_text("\n".join(lines))
        user.type("A1", [lines[:1], *([float(line.replace(",", "."))] for line in lines[1:])])
        user.is_edited = is_touched

        user.press("report", "Dose", "pressure")

        assert "Type the headings" in user.questions[0]
        assert shows(user.opened[0], slope(DOSE, PRESSURE))

    @pytest.mark.parametrize("place", ["K20", "A1:A9", "A1:A9,B2:B9"])
    def test_a_bad_selection_gets_a_message_and_no_question(self, user, place):
        user.type("A1", ROWS)
        user.selection = place.split(",")
        user.press("report")
        assert "select" in user.messages[0].lower()
        assert (user.questions, user.sheets) == ([], ["Data"])


class TestRefresh(Ward):
    @pytest.mark.parametrize("row", [12, 13])
    def test_it_takes_in_a_row_added_below_or_after_an_empty_row(self, user, reported, row):
        user.type(f"A{row}", [NEW_ROW], sheet="Data")
        user.refresh()
        assert shows(user, WITH_NEW_ROW)

    @pytest.mark.parametrize("gap", [0, 1])
    def test_it_takes_in_rows_inserted_above_means_that_were_not_selected(self, user, gap):
        user.type("A1", [*ROWS, *[[]] * gap, [8, 55, 135]])
        user.report("A1:C11", **BOTH)
        user.refresh()
        assert shows(user, slope(PRESSURE, DOSE, AGE))

        user.insert_rows("Data", 12, 1)
        user.type("A12", [NEW_ROW], sheet="Data")
        user.refresh()
        assert shows(user, WITH_NEW_ROW)

    def test_it_grows_again_once_the_means_are_deleted(self, user):
        user.type("A1", [*ROWS, [8, 55, 135]])
        user.report("A1:C11", **BOTH)
        user.delete_row("Data", 12)
        user.type("A12", [NEW_ROW], sheet="Data")
        user.refresh()
        assert shows(user, WITH_NEW_ROW)

    def test_it_keeps_to_a_selection_that_stopped_short_of_the_last_row(self, user, save):
        user.open(save())
        user.report("A1:C9", **BOTH)
        user.refresh()
        assert shows(user, slope(PRESSURE[:8], DOSE[:8], AGE[:8]))

    @pytest.mark.parametrize(("means", "row"), [([], 14), ([[8, 55, 135]], 13)])
    def test_it_says_once_that_it_has_not_taken_in_new_rows(self, user, means, row):
        user.type("A1", [*ROWS, *means])
        user.report("A1:C11", **BOTH)
        user.type(f"A{row}", [NEW_ROW], sheet="Data")

        user.press("refresh")

        assert "end at row 11" in user.messages[0] and shows(user, slope(PRESSURE, DOSE, AGE))
        user.refresh()

    @pytest.mark.parametrize(("row", "messages"), [(12, 0), (13, 1)])
    def test_a_second_format_report_takes_in_only_rows_directly_below(self, user, row, messages):
        """It did not record whether a row after a gap had been left out on purpose."""
        user.open(FORMAT_2)
        user.show("Raport")
        user.type(f"A{row}", [NEW_ROW], sheet="Data")
        user.press("refresh")
        assert len(user.messages) == messages
        assert f"Data!A1:C{12 - messages}" in str(user.cells())

    def test_a_column_that_was_not_selected_can_be_brought_in(self, user, save):
        user.open(save())
        user.report("B:C")
        assert shows(user, slope(PRESSURE, AGE)) and not shows(user, slope(PRESSURE, DOSE, AGE))
        choose(user, "dose", "predictor")
        user.refresh()
        assert shows(user, slope(PRESSURE, DOSE, AGE))

    def test_an_impossible_choice_changes_nothing(self, user, reported):
        choose(user, "Extra terms", "weight^2")
        before = user.cells()
        user.refresh(refused_at=setup_cell(user, "Extra terms"))
        assert (user.sheets, user.cells()) == (["Data", "Report"], before)

    @pytest.mark.parametrize("place", ["A1", "Z3"])
    def test_a_sheet_that_was_written_on_is_never_overwritten(self, user, reported, place):
        user.type(place, "ask Maria")
        user.refresh()
        assert user.sheets == ["Data", "Report", "Report 2"]
        assert user.cells("Report")[place] == "ask Maria"

    @pytest.mark.parametrize("request_", ["extras", "is_referred_to", "replace_sheet"])
    def test_the_old_sheet_stays_if_the_program_cannot_tell_that_it_may_go(
        self, user, reported, request_
    ):
        user.failing = {request_}
        user.refresh()
        assert user.sheets == ["Data", "Report", "Report 2"]

    def test_a_row_left_out_is_the_same_row_when_the_data_move(self, user, reported):
        others = np.arange(10) != 3
        choose(user, "Rows to leave out", "5")
        user.refresh()

        user.insert_rows("Data", 1, 2)
        user.refresh()
        assert shows(user, slope(PRESSURE[others], DOSE[others], AGE[others]))
        assert user.cells()[setup_cell(user, "Rows to leave out")] == "7"

        user.delete_row("Data", 7)
        user.refresh(refused_at=setup_cell(user, "Rows to leave out"))

    @pytest.mark.parametrize("button", ["refresh", "word"])
    @pytest.mark.parametrize(
        ("change", "said"),
        [
            (lambda user: user.show("Data"), "report's sheet"),
            (lambda user: user.tabs.pop(0), "deleted"),
            (lambda user: user.type("C1", "renamed", sheet="Data"), "'pressure'"),
        ],
    )
    def test_it_says_why_it_cannot(self, user, reported, button, change, said):
        change(user)
        user.press(button)
        assert said in user.messages[0] and "Report 2" not in user.sheets and not user.questions

    def test_a_question_with_no_answer_gets_a_sheet_whose_setup_mends_it(self, user):
        gaps = ["crp", 4, 9, *[None] * 8]
        user.type("A1", [[crp, *row] for crp, row in zip(gaps, ROWS, strict=True)])
        user.report("B2", predictor=["dose"], adjust=["crp"])
        assert "Too few" in str(user.cells())

        choose(user, "crp", "not used")
        user.refresh()

        assert shows(user, slope(PRESSURE, DOSE)) and user.sheets == ["Data", "Report"]

    def test_a_change_that_needs_a_cell_that_the_setup_lacks_gets_a_sheet_with_it(self, user):
        lights = ["light", *["red", "amber", "green"] * 3, "red"]
        user.type("A1", [[light, *row] for light, row in zip(lights, ROWS, strict=True)])
        user.report("B2", predictor=["dose"])
        choose(user, "pressure", "not used")
        choose(user, "light", "outcome")
        user.refresh()
        assert user.sheets == ["Data", "Report", "Report 2"]

        choose(user, "Order of levels", "green; amber; red")
        user.refresh()

        assert "odds ratio" in str(user.cells("Report 2"))

    def test_where_it_cannot_work_a_question_with_no_answer_gets_only_a_message(
        self, user, tmp_path
    ):
        user.path = tmp_path / "ward.csv"
        user.type("A1", [["status", "time"], *([1 + i % 2, x] for i, x in enumerate(AGE))])
        user.type("C1", [["dose"], *([x] for x in DOSE)])

        user.press("report", "B1", "C1")

        (message,) = user.messages
        assert "which of its values means the event" in message and ".xlsx workbook" in message
        assert (user.opened, user.sheets) == ([], ["Data"])


class TestWordDocument(Ward):
    def test_it_follows_the_setup_and_offers_a_new_name_beside_the_workbook(self, user, reported):
        choose(user, "age", "not used")
        for name in ("ward.docx", "ward 2.docx"):
            user.press("word")
            assert user.documents[-1] == user.path.with_name(name)
        assert f"{-slope(PRESSURE, DOSE):.2f}" in text_in(user.documents[-1])
        assert user.sheets == ["Data", "Report"]

    @pytest.mark.parametrize("typed", ["paper.docx", "paper"])
    def test_a_file_is_replaced_only_on_the_users_word(self, user, reported, tmp_path, typed):
        (file := tmp_path / "paper.docx").write_text("a year's work")
        user.press("word", tmp_path / typed, False, False)
        assert "Replace it?" in user.questions[1] and len(user.questions) == 3
        assert (file.read_text(), user.documents, user.messages) == ("a year's work", [], [])

        user.press("word", tmp_path / typed, True)
        assert "pressure" in text_in(file)

    def test_it_never_takes_the_place_of_the_workbook(self, user, reported):
        before = user.path.read_bytes()
        user.press("word", user.path)
        assert user.path.read_bytes() == before and user.documents[0].name == "ward.xlsx.docx"

    def test_if_it_cannot_be_opened_the_message_says_where_it_is(self, user, reported, tmp_path):
        user.failing = {"open_document"}
        user.press("word", tmp_path / "paper.docx")
        assert str(tmp_path / "paper.docx") in user.messages[0]
