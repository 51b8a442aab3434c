"""A class from Moodle's grading worksheet, and back to it."""

import csv
from functools import partial
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from corrreg.data.cells.area import Area
from corrreg.data.table.selection import Selection, split_lines
from corrreg.errors import UserError
from corrreg.teaching.homework import marking
from corrreg.teaching.homework.assign.assignment import hand_out
from corrreg.teaching.homework.assign.roster import read_roster
from tests.teaching.homework.classroom import (
    Workbook,
    dot,
    issue_once,
    outcomes,
    read_grades,
    run_command,
    to_review,
)
from tests.teaching.homework.moodle import Assignment

NAMES = ["Ann Sample", "Иван Пробен", "Иван Пробен", "Zoe O'Test_Case", "Bo Sample", "Cy Sample"]
ISSUED = Path(__file__).with_name("issued")


class Week:
    def __init__(self, root, moodle=None, topic="regression", roster=None):
        self.root, self.moodle = root, moodle or Assignment(NAMES)
        self.key, self.out = root / "hw" / "key.json", root / "out"
        roster = roster or self.moodle.download_worksheet(root / "roster.csv")
        students = read_roster(roster, "en")
        issue = partial(hand_out, students, topic, "en", root / "hw", seed=3)
        listed = roster.read_bytes() if isinstance(roster, Path) else root
        self.files = issue_once(root / "hw", (listed, topic), issue)

    def book(self, place):
        return Workbook(self.files[place])

    def hand_in(self, place, book, name="homework.xlsx"):
        book.book.save(content := BytesIO())
        self.moodle[place].submitted[name] = content.getvalue()

    def mark(self, *, with_worksheet=True, in_folders=True, **options):
        download = self.moodle.download_submissions(self.root / "all.zip", in_folders=in_folders)
        if with_worksheet:
            options["worksheet"] = self.moodle.download_worksheet(self.root / "fresh.csv")
        said = marking.mark(download, self.key, self.out, force=True, **options)
        self.said = " ".join(said)
        return outcomes(self.out)

    def upload(self):
        self.moodle.upload_worksheet(self.out / "worksheet.csv", ignore_modified=True)
        self.moodle.upload_zip(self.out / "feedback.zip")
        return [one.grade for one in self.moodle.participants.values()]

    def page(self, place):
        (page,) = (c for n, c in self.moodle[place].feedback.items() if n.endswith(".html"))
        return page.decode()

    def overrides(self, text):
        (path := self.root / "overrides.csv").write_text(text, encoding="utf-8")
        return path


@pytest.fixture
def week(tmp_path):
    return Week(tmp_path)


@pytest.mark.parametrize(("language", "maximum"), [("en", 100), ("bg", 6), ("pl", 10)])
def test_a_class_goes_from_worksheet_to_worksheet(tmp_path, language, maximum):
    moodle = Assignment(NAMES, language, maximum)
    week = Week(tmp_path, moodle)
    assert moodle.upload_zip(tmp_path / "hw" / "handout.zip", parts=5) == 6
    books = [Workbook(BytesIO(*moodle[i].feedback.values())) for i in range(6)]
    assert [b.sheet["A2"].value for b in books] == [
        f"{name} ({i:05})" for i, name in enumerate(NAMES, 1)
    ]
    week.hand_in(0, books[0].solve())
    week.hand_in(1, books[1].solve(sum_xy=lambda v: dot(v.x, v.y) + 10))
    week.hand_in(2, books[2].solve(data=(books[2].y, books[2].x)))
    week.hand_in(3, books[3].solve(data=([1, 2, 3], [2, 5, 4])))
    week.hand_in(4, books[4].solve().fill({"r": "see my photo"}))

    scores = week.mark(in_folders=language != "pl")

    assert scores[:3] == [("19", "marked"), ("18", "marked"), ("18", "marked")]
    assert int(scores[3][0]) <= 2 and scores[4:] == [("18", "review"), ("", "missing")]
    nearly = pytest.approx(maximum * 18 / 19, abs=0.005)
    invented = pytest.approx(maximum * int(scores[3][0]) / 19, abs=0.005)
    assert week.upload() == [maximum, nearly, nearly, invented, None, None]
    assert "x and y swapped" in week.page(2) and "yet to confirm" in week.page(4)
    assert "No workbook of yours" in week.page(5) and "Right answer" not in week.page(5)
    assert [row["email"] for row in read_grades(week.out)] == [moodle[i].email for i in range(6)]


@pytest.mark.parametrize("is_split", [True, False], ids=["in columns", "each line in one cell"])
def test_a_worksheet_that_is_open_in_a_spreadsheet_program_is_a_roster(tmp_path, is_split):
    moodle = Assignment(NAMES, "bg")
    lines = moodle.download_worksheet(tmp_path / "a.csv").read_text("utf-8-sig").splitlines()
    rows = list(csv.reader(lines)) if is_split else [[line] for line in lines]

    week = Week(tmp_path, moodle, roster=split_lines(Selection((Area(rows),), "Sheet1")))

    assert moodle.upload_zip(tmp_path / "hw" / "handout.zip") == 6
    assert week.book(0).sheet["A2"].value == "Ann Sample (00001)"


def test_only_the_grades_of_the_worksheet_change_and_moodle_needs_no_override(week):
    week.moodle.upload_zip(week.root / "hw" / "handout.zip")
    week.moodle[1].comment = 'Seen, "in class"\n-1'
    week.hand_in(0, week.book(0).solve())
    week.mark()

    fresh, filled = (
        list(csv.reader(path.open(encoding="utf-8-sig", newline="")))
        for path in (week.root / "fresh.csv", week.out / "worksheet.csv")
    )
    fresh[1][5] = "100.00"
    assert filled == fresh
    assert week.moodle.upload_worksheet(week.out / "worksheet.csv") == 1


@pytest.mark.parametrize(("owner", "sender"), [(0, 4), (1, 2)], ids=["classmates", "namesakes"])
@pytest.mark.parametrize("with_worksheet", [True, False])
def test_a_workbook_handed_in_by_another_scores_for_neither(week, owner, sender, with_worksheet):
    week.hand_in(sender, week.book(owner).solve(), week.files[owner].name)

    found = week.mark(with_worksheet=with_worksheet)

    assert (found[owner], found[sender]) == (("", "review"), ("", "review"))
    week.moodle.upload_zip(week.out / "feedback.zip")
    assert "Right answer" not in week.page(owner) + week.page(sender)
    notes = str(list(load_workbook(week.out / "gradebook.xlsx")["To review"].values))
    assert "It would score 19" in notes


def test_nor_does_it_count_beside_the_owners_blank_or_from_a_latecomer(week):
    week.hand_in(0, week.book(0))
    week.hand_in(4, week.book(0).solve())
    week.moodle.participants[9999] = Assignment(["Cy Sample"])[0]
    week.hand_in(6, week.book(5).solve())

    found = week.mark()

    assert (found[0], found[5]) == (("", "review"), ("", "review"))
    assert "not in the key, and stay as they were: 1" in week.said
    week.upload()
    assert "not clear who" in week.page(0) and "Right answer" not in week.page(0)


def test_a_copy_handed_in_by_another_costs_its_owner_nothing(week):
    week.hand_in(0, week.book(0).solve())
    week.hand_in(4, week.book(0).solve())
    week.mark()

    assert week.upload()[:5:4] == [100, None]


def test_namesakes_from_a_plain_roster_wait_until_the_worksheet_tells_them_apart(tmp_path):
    rows = [f"{name},{i:05}" for i, name in enumerate(NAMES, 1)]
    (roster := tmp_path / "list.csv").write_text("\n".join(["Name,ID number", *rows]), "utf-8")
    week = Week(tmp_path, roster=roster)
    week.hand_in(0, week.book(0).solve())
    week.hand_in(1, week.book(1).solve())

    assert not (tmp_path / "hw" / "handout.zip").exists()
    assert week.mark(with_worksheet=False)[:2] == [("19", "marked"), ("", "review")]
    assert week.moodle.upload_zip(week.out / "feedback.zip") == 1
    assert week.mark()[:3] == [("19", "marked"), ("19", "marked"), ("", "missing")]
    assert week.upload()[:3] == [100, 100, None]
    assert read_grades(week.out)[1]["email"] == "s2@example.org"  # The roster had none.


def test_another_assignments_numbers_are_matched_by_email(week):
    week.moodle = Assignment(NAMES, first=8101)
    week.hand_in(2, week.book(2).solve())
    week.mark()

    assert week.upload() == [None, None, 100, None, None, None]


@pytest.mark.parametrize("at_own_x", [True, False])
def test_own_data_in_a_classmates_file_are_marked_and_noted(week, at_own_x):
    own, lent = week.book(0), week.book(4)
    for name, values in (("data_x", own.x), ("data_y", own.y)):
        for (cell,), value in zip(lent.at(name), values, strict=True):
            cell.value = value
    own.new_x = own.new_x if at_own_x else lent.new_x
    week.hand_in(0, lent.fill(own.worked()), week.files[4].name)

    assert week.mark()[:5:4] == [("19", "marked"), ("", "missing")]
    assert week.upload()[0] == 100


def test_feedback_goes_to_its_student_and_not_to_a_namesake_who_is_not_on_the_roster(tmp_path):
    (roster := tmp_path / "names.csv").write_text("Name\nAnn Sample")
    week = Week(tmp_path, Assignment(["Ann Sample", "Ann Sample"]), roster=roster)
    week.hand_in(0, week.book(0).solve())
    week.moodle[1].submitted["scan.pdf"] = b"%PDF-1.4"

    week.mark(with_worksheet=False)
    week.moodle.upload_zip(week.out / "feedback.zip")

    assert "19 out of 19" in week.page(0) and not week.moodle[1].feedback


def test_a_name_that_looks_like_a_formula_stays_text_in_the_worksheet(tmp_path):
    week = Week(tmp_path, Assignment(["=1+1", "Bo;@Sample"]))
    week.mark()

    rows = list(csv.reader((week.out / "worksheet.csv").read_text("utf-8-sig").splitlines()))
    assert [row[1] for row in rows[1:]] == ["'=1+1", "Bo;'@Sample"]


def test_changed_data_wait_for_the_lecturer_only_where_they_may_have_cost_a_mark(week):
    for place, answers in enumerate([{}, {"r": 0.123}]):
        book = week.book(place).solve().fill(answers)
        book.at("data_y")[3][0].value += 1
        week.hand_in(place, book)

    assert [status for _score, status in week.mark()[:2]] == ["marked", "review"]
    assert week.upload()[:2] == [100, None]


def test_overrides_reach_the_grades_the_worksheet_and_the_feedback(week):
    week.hand_in(0, week.book(0).solve())
    week.hand_in(1, week.book(1).solve())
    table = "ID;Score;Comment\n1;9,5;-50% for <late> work\ns2@example.org;;Well done\n00006;0;"

    found = week.mark(overrides=week.overrides(table))

    assert found[:2] == [("9.5", "overridden"), ("19", "marked")]
    assert found[5] == ("0", "overridden")
    assert week.upload() == [50, 100, None, None, None, 0]
    assert week.moodle[0].comment == "&#45;50% for &lt;late&gt; work"
    assert "9.5 out of 19" in week.page(0) and "-50% for &lt;late&gt; work" in week.page(0)
    assert "Well done" in week.page(1) and "Right answer" not in week.page(5)


@pytest.mark.parametrize(
    "table",
    [
        "Email,Mark,Feedback\n S1@example.org , 9.5 ,==1+1",
        'Name,Фак. номер,Точки,Коментар\nAnn,1,"9,5",==1+1',
        "Nr albumu;Punkty;Komentarz\n\n00001;9,5;==1+1;",
    ],
)
def test_overrides_are_read_under_the_headings_that_people_type(week, table):
    assert week.mark(overrides=week.overrides(table))[0] == ("9.5", "overridden")
    assert week.upload()[0] == 50 and week.moodle[0].comment == "&#61;&#61;1+1"


def test_half_a_hundredth_of_a_grade_is_rounded_up(week):
    week.moodle.maximum = 19
    week.mark(overrides=week.overrides("id,name,score\n1,Ann,2.625"))

    assert week.upload()[0] == 2.63


def type_in_the_gradebook(week, id_, score, comment):
    book = load_workbook(week.out / "gradebook.xlsx")
    (row,) = (row for row in book.worksheets[2] if row[0].value == id_)
    row[4].value, row[5].value = score, comment
    book.save(week.out / "gradebook.xlsx")


@pytest.mark.parametrize("language", ["en", "bg", "pl"])
def test_what_is_typed_in_the_gradebook_counts_and_outlasts_marking_again(week, language):
    week.mark(language=language)
    type_in_the_gradebook(week, "00002", 12.5, "Handed in on paper")

    for options in ({"overrides": week.out / "gradebook.xlsx"}, {}, {}):
        assert week.mark(**options)[1] == ("12.5", "overridden")
    assert read_grades(week.out)[1]["comment"] == "Handed in on paper"
    assert not (week.out / "replaced-2").exists()


def test_overrides_typed_and_saved_in_calc_count(week, calc):
    week.mark()
    with calc.open(week.out / "gradebook.xlsx") as book:
        sheet = book.document.Sheets.getByIndex(2)
        for address, typed in (("E3", "7.5"), ("F3", "-2 for lateness")):
            sheet.getCellRangeByName(address).FormulaLocal = typed
        saved = book.save(week.root / "saved.xlsx")
    saved.replace(week.out / "gradebook.xlsx")

    assert week.mark()[0] == ("7.5", "overridden")
    assert read_grades(week.out)[0]["comment"] == "'-2 for lateness"


def test_typed_overrides_that_no_longer_apply_are_kept_aside(week, tmp_path):
    week.mark()
    type_in_the_gradebook(week, "00002", 12, None)
    typed = (week.out / "gradebook.xlsx").read_bytes()

    for _again in range(2):
        assert week.mark(overrides=week.overrides("id,score\n1,3"))[1] == ("", "missing")
    assert (week.out / "replaced-1" / "gradebook.xlsx").read_bytes() == typed

    (tmp_path / "next").mkdir()
    week.key = Week(tmp_path / "next", topic="pearson").key
    assert week.mark()[0] == ("", "missing") and "replaced-2" in week.said
    with pytest.raises(UserError, match="another assignment"):
        week.mark(overrides=week.out / "replaced-2" / "gradebook.xlsx")


def test_a_row_of_the_gradebook_under_a_classmates_code_stops_the_marking(week):
    week.mark()
    type_in_the_gradebook(week, "00001", 12, None)
    book = load_workbook(week.out / "gradebook.xlsx")
    book["Overrides"]["G3"] = book["Overrides"]["G4"].value  # as when one column is sorted alone
    book.save(week.out / "gradebook.xlsx")

    with pytest.raises(UserError, match=r"Row 3 of gradebook\.xlsx"):
        week.mark()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("id,score\n00099,3", "Row 2 .* '00099'"),
        ("id,score\n00001,20", "from 0 to 19"),
        ("id,score\n00001,80%", "from 0 to 19"),
        ("id,score\n00001,good", "'good'"),
        ("id,score\n00001,3\n1,4", "second override"),
        ("00001,3\n00002,4", "needs the headings"),
        ("id,result,comment\n00001,3,Good", "needs the headings"),
        ("id,score,remark\n00001,3,Good", "needs the headings"),
        ("id,score,comment\n00001,12,5", "row 2 .* '5'"),
        ("id,score\n00001,12,5\n00002,4", "row 2 .* '5'"),
        ("id,score,comment\n00002,4,Fine\n00001,12,Good, but late", "[Rr]ow 3"),
    ],
)
def test_an_override_that_cannot_be_followed_stops_the_marking(week, table, cause):
    with pytest.raises(UserError, match=cause):
        week.mark(overrides=week.overrides(table))
    assert not week.out.exists()


def test_a_grade_already_in_moodle_gives_way_only_to_an_override(week):
    for place in (0, 1):
        week.hand_in(place, week.book(place).solve())
        week.moodle[place].grade = 40
    week.mark(overrides=week.overrides("id,score\n00002,19"))

    assert week.upload()[:2] == [40, 100] and "replaces: Ann Sample (00001)." in week.said


def test_a_worksheet_from_an_earlier_marking_is_not_left_to_be_uploaded(week):
    week.mark()
    week.mark(with_worksheet=False)

    assert not (week.out / "worksheet.csv").exists()
    assert (week.out / "replaced-1" / "worksheet.csv").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Email\nAnn Sample,s1@example.org", "not a grading worksheet"),
        ("Identifier,Full name,Grade,Scale\nParticipant 7101,Ann Sample,,Pass", "no maximum grade"),
        ("Identifier,Full name,Grade,Maximum\nParticipant 5,Di Other,,10", "none of the key's"),
    ],
)
def test_a_worksheet_that_will_not_do_is_refused(week, text, cause):
    with pytest.raises(UserError, match=cause):
        week.mark(with_worksheet=False, worksheet=week.overrides(text))


@pytest.mark.parametrize(
    "text",
    [
        # German, with Moodle's order of columns.
        "ID,Name,Bewertung,Bestwertung,Geändert (Bewertung),Feedback\n"
        'Teilnehmer/in7101,Ann Sample,,"20,00",-,',
        # Saved again, with a title and a column of the lecturer's own.
        "Week 3;;;;;;\nIdentifier;Full name;Grade;Maximum Grade;Last modified (grade);"
        "Feedback comments;Group\nParticipant 7101;Ann Sample;;20;-;;1",
    ],
)
def test_a_worksheet_in_another_language_or_saved_again_is_filled_in(week, text):
    (fresh := week.root / "saved.csv").write_text(text, encoding="utf-8")
    table = week.overrides("id,score,comment\n00001,9.5,Late")

    week.mark(with_worksheet=False, worksheet=fresh, overrides=table)

    _headings, row = csv.reader((week.out / "worksheet.csv").read_text("utf-8-sig").splitlines())
    assert (row[2].replace(",", "."), row[5]) == ("10.00", "Late")


def test_work_issued_with_a_format_1_key_goes_to_moodle_out_of_its_own_maximum(tmp_path):
    kept, moodle = ISSUED / "format-1" / "regression", Assignment(["Sample One", "Sample Two"])
    moodle[0].submitted["a.xlsx"] = (kept / "returned" / "one.xlsx").read_bytes()
    download = moodle.download_submissions(tmp_path / "all.zip")
    options = ["--worksheet", moodle.download_worksheet(tmp_path / "fresh.csv"), "-o", tmp_path]

    said = run_command("mark", download, "--key", kept / "key.json", *options)

    assert "upload worksheet.csv first" in said
    moodle.upload_worksheet(tmp_path / "worksheet.csv")
    assert (moodle[0].grade, moodle[1].grade) == (93.33, None)
    assert moodle.upload_zip(tmp_path / "feedback.zip") == 2
    assert len(ZipFile(tmp_path / "feedback.zip").namelist()) == 2


def test_moodles_note_of_lateness_is_shown_and_changes_no_grade(week):
    for place in (0, 4):
        week.hand_in(place, week.book(place).solve())
    week.moodle[4].status = "Submitted for grading - 2 days 3 hours late"
    week.mark()

    assert [(row[0], row[2]) for row in to_review(week.out)] == [
        ("Bo Sample (00005)", "Moodle says: Submitted for grading - 2 days 3 hours late")
    ]
    assert week.upload()[:5:4] == [100, 100]


def test_a_latecomers_download_leaves_the_others_their_grades_and_feedback(week):
    week.hand_in(0, week.book(0).solve())
    week.mark()
    week.moodle[0].submitted.clear()  # as in Download selected submissions
    week.hand_in(4, week.book(4).solve())
    week.mark()

    assert week.upload() == [100, None, None, None, 100, None]
    assert "19 out of 19" in week.page(0)
