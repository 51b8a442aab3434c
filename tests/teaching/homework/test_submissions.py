"""What students do to their files, and how they hand them in."""

import json
import re
import shutil
from datetime import date
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import load_workbook

from corrreg.errors import UserError
from corrreg.i18n import _, in_each_language
from corrreg.teaching.homework.collect.senders import Senders
from corrreg.teaching.homework.key import Student, read_key
from corrreg.teaching.homework.mistakes import MISTAKES
from tests.teaching.homework.classroom import (
    BY_HAND,
    Workbook,
    by_hand,
    dot,
    hand_out,
    issue_once,
    outcomes,
    ranks,
    read_grades,
    sample_class,
    take_in,
    to_review,
)

FULL = ("19", "marked")
MISSING = ("", "missing")
ISSUED = sorted(Path(__file__).with_name("issued").glob("*/*"))


class Course:
    """Two students. `book` is the first one's workbook, with every answer right."""

    def __init__(self, root, students=None, **options):
        students = students or sample_class(2)
        issue = partial(hand_out, root / "hw", students, **options)
        self.issued = issue_once(root / "hw", repr((students, options)), issue)
        self.key, self.inbox, self.out = root / "hw" / "key.json", root / "in", root / "out"
        self.inbox.mkdir()
        self.book = Workbook(self.issued[0]).solve()

    def hand_in(self, name="work.xlsx"):
        return self.book.save(self.inbox / name)

    def mark(self, source=None):
        self.said = take_in(source or self.inbox, self.key, self.out)
        return outcomes(self.out)


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(content := BytesIO(), "w", compression) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def unmerged(book):
    for cells in list(book.sheet.merged_cells):
        book.sheet.unmerge_cells(str(cells))
    return book.sheet


def move_cells_from_under_their_names(book):
    sheet = unmerged(book)
    sheet.insert_rows(book.at("answer_slope").row, 3)
    sheet.insert_rows(1, 2)
    sheet.insert_cols(1)
    sheet.insert_cols(4)


def sort_the_data(book):
    rows = zip(
        book.at("data_x"), book.at("data_y"), sorted(zip(book.x, book.y, strict=True)), strict=True
    )
    for (x,), (y,), pair in rows:
        x.value, y.value = pair


def add_totals_and_notes(book):
    sheet, below = unmerged(book), book.at("data_x")[-1][0].row + 1
    book.at("answer_r").offset(column=1).value = 4
    for row, entries in enumerate([("Σ", sum(book.x), sum(book.y)), ("n =", 9)], below):
        for column, entry in enumerate(entries, 1):
            sheet.cell(row, column, entry)


def write_the_sums_only_in_the_table(book):
    under_x = book.at("data_x")[-1][0].offset(row=1)
    for column, step in enumerate(["sum_x", "sum_y", "sum_xy", "sum_x2", "sum_y2"]):
        under_x.offset(column=column).value = book.at(f"answer_{step}").value
        book.fill({step: None})


def delete_the_name_and_code(book):
    unmerged(book).delete_rows(1, 2)


def type_over_a_label(book):
    book.at("answer_slope").offset(column=-1).value = "my slope"


def work_on_a_copy_of_the_sheet(book):
    book.book.copy_worksheet(book.sheet)
    book.fill({"slope": None})


@pytest.mark.parametrize(
    "edit",
    [
        move_cells_from_under_their_names,
        sort_the_data,
        add_totals_and_notes,
        write_the_sums_only_in_the_table,
        delete_the_name_and_code,
        type_over_a_label,
        work_on_a_copy_of_the_sheet,
    ],
)
def test_harmless_edits_cost_nothing(course, edit):
    edit(course.book)
    course.hand_in()

    assert course.mark() == [FULL, MISSING]


def test_deleted_answer_rows_are_reported(course):
    unmerged(course.book).delete_rows(course.book.at("answer_strength").row, 9)
    course.hand_in()

    assert course.mark()[0] == ("17", "review")


def test_sorting_one_column_changes_the_data(course):
    for (cell,), value in zip(course.book.at("data_x"), sorted(course.book.x), strict=True):
        cell.value = value
    course.hand_in()

    assert course.mark()[0] == ("19", "marked")


def test_a_practice_file_is_marked_by_its_answers_not_by_its_solution(tmp_path):
    course = Course(tmp_path, practice=True)
    course.hand_in()
    shutil.copy(course.issued[1], course.inbox)

    assert course.mark() == [FULL, ("", "blank")]


def test_a_workbook_under_a_classmates_name_scores_for_neither(course):
    course.hand_in(course.issued[1].name)

    assert course.mark() == [("", "review"), ("", "review")]


def test_an_answer_that_became_a_date_waits_but_a_figure_in_a_dates_format_counts(course):
    course.book.fill({"mean_x": date(2027, 5, 12)}).at("answer_sum_xy").number_format = "d-mmm"
    course.hand_in()

    assert course.mark()[0] == ("18", "review")


def test_a_workbook_of_another_assignment_is_foreign(course, tmp_path):
    shutil.copy(hand_out(tmp_path / "other", sample_class(2), seed=2)[0], course.inbox)

    assert course.mark() == [("", "review"), MISSING]
    assert "another assignment" in to_review(course.out)[0][2]


def test_a_damaged_file_that_names_nobody_is_listed(course):
    (course.inbox / "homework (2).xlsx").write_text("not a workbook")

    assert course.mark() == [MISSING, MISSING]
    assert "homework (2).xlsx" in {
        cell.value for cell in load_workbook(course.out / "gradebook.xlsx")["To review"]["D"]
    }


def test_the_sender_is_told_from_namesakes_and_longer_names(tmp_path):
    people = [
        ("Participant 7001", "Ann Test"),
        ("Participant 7002", "Ann Test"),
        ("3", "Ann Test Sample"),
    ]
    hand_out(tmp_path, students := [Student(id_, name, "en") for id_, name in people])
    key = json.loads((tmp_path / "key.json").read_bytes())
    for variant in key["variants"]:
        del variant["student"]["participant"]  # as in format 1
    (tmp_path / "key.json").write_text(json.dumps(key))
    sender = Senders(read_key(tmp_path / "key.json").variants).of

    assert sender("Ann Test_7002_assignsubmission_file/a.xlsx").ids == [students[1].id]
    assert sender("Sample Ann Test_7003_assignsubmission_file_a.xlsx").ids == [students[2].id]
    assert sender("Ann Test/Ann_Test_Participant_7001.xlsx").ids == [students[0].id]
    assert sender("Ann Test/3.xlsx") is None


def test_names_in_a_zip_are_never_paths(course, tmp_path):
    work = course.hand_in().read_bytes()
    nested = zipped({"../../up.xlsx": work, f"{tmp_path}/absolute.txt": b"x"})
    (tmp_path / "all.zip").write_bytes(zipped({"../Student/work.zip": nested}))
    before = set(tmp_path.rglob("*"))

    assert course.mark(tmp_path / "all.zip") == [FULL, MISSING]
    assert all(course.out in (path, *path.parents) for path in set(tmp_path.rglob("*")) - before)


def test_files_past_a_limit_are_reported_and_the_rest_are_marked(course):
    work = course.hand_in().read_bytes()
    deep = work
    for _level in range(6):
        deep = zipped({"deeper.zip": deep})
    files = {
        "deep.zip": deep,
        "huge.zip": zipped({"huge.xlsx": bytes(50_000_001)}),
        "swollen.xlsx": zipped({"[Content_Types].xml": bytes(50_000_001)}),
        "many.zip": zipped({f"{i}.txt": b"" for i in range(10_001)}),
        "unbounded.zip": zipped({"work.xlsx": work}, ZIP_BZIP2),
    }
    for name, content in files.items():
        (course.inbox / name).write_bytes(content)
    far = Workbook(course.issued[1])
    far.sheet["XFD1048576"] = 1
    far.save(course.inbox / "Sample Student2.xlsx")

    assert course.mark() == [FULL, ("", "review")]
    assert {row[3].split("/")[0] for row in to_review(course.out)} == {
        *files,
        "Sample Student2.xlsx",
    }


def test_no_damage_stops_the_run(course, calc):
    with calc.open(course.hand_in()) as book:
        files = [book.save(course.key.with_name(f"a{kind}")) for kind in (".xlsx", ".xls", ".ods")]
    # This one makes the library that reads it panic.
    shutil.copy(Path(__file__).with_name("damaged.xls"), course.inbox)
    random = Random(1)
    for number in range(300):
        file = files[number % 3]
        content = bytearray(file.read_bytes())
        for _byte in range(random.choice([1, 5, 50])):
            content[random.randrange(len(content))] = random.randrange(256)
        (course.inbox / f"{number}{file.suffix}").write_bytes(content)

    assert course.mark()[0][0] == "19"
    assert len(to_review(course.out)) > 100


def test_a_students_text_stays_text(tmp_path):
    course = Course(tmp_path, [Student("@1", '=HYPERLINK("x");+1', "en")])
    course.book.fill({"n": "=1+1<script>"}).at("answer_n").data_type = "s"
    course.hand_in("=cmd.xlsx")
    (course.inbox / "=1+1.xlsx").touch()
    course.mark()

    (row,) = read_grades(course.out)
    assert (row["id"], row["name"]) == ("'@1", "'=HYPERLINK(\"x\");'+1")
    cells = [
        c for sheet in load_workbook(course.out / "gradebook.xlsx") for row in sheet for c in row
    ]
    assert {"=1+1<script>", "=1+1.xlsx"} <= {cell.value for cell in cells}
    assert all(cell.data_type != "f" for cell in cells)
    assert "=1+1&lt;script&gt;" in next((course.out / "feedback").iterdir()).read_text("utf-8")


def test_results_are_not_taken_for_submissions(course):
    course.hand_in()
    for _marking in range(3):
        said = take_in(course.inbox, course.key, course.inbox)
        (course.inbox / "grades.csv").write_text("edited")

    assert "not marked" not in said and to_review(course.inbox) == []


@pytest.mark.parametrize("suffix", [".pdf", ".csv", ".docx", ".jpg"])
def test_another_kind_of_file_is_answered_with_send_the_xlsx(course, suffix):
    rows = "\n".join(",".join(str(cell or "") for cell in row) for row in course.book.sheet.values)
    content = zipped({"[Content_Types].xml": b""}) if suffix == ".docx" else rows.encode()
    (course.inbox / f"Sample Student1{suffix}").write_bytes(content)

    assert course.mark() == [("", "review"), MISSING]
    assert "Send the xlsx" in to_review(course.out)[0][2]
    assert "Send the xlsx" in min((course.out / "feedback").iterdir()).read_text("utf-8")


def test_feedback_opens_with_the_slip_and_ticks_only_right_figures(course):
    course.book.solve(sum_x2=lambda v: dot(v.x, v.x) + 4321)
    course.hand_in()

    assert course.mark()[0] == ("18", "marked")
    page = min((course.out / "feedback").iterdir()).read_text("utf-8")
    signs = re.findall(r"<p>([✓✗→]) ([^:]*)", page)
    assert signs[0] == ("✗", "Sum of the squares of x")
    assert ("→", "Denominator of β") in signs and ("✓", "Sum of x") in signs
    right = {row[0]: row[1] for row in load_workbook(course.out / "gradebook.xlsx")["Class"].values}
    assert (right["Denominator of β"], right["Sum of x"]) == (0, 1)


def test_feedback_is_in_each_students_language_and_the_gradebook_in_the_lecturers(tmp_path):
    course = Course(tmp_path, [Student("1", "A", "pl"), Student("2", "B", "en")], language="bg")
    course.hand_in()

    assert course.mark() == [FULL, MISSING]
    assert "Wynik: 19 z 19" in (course.out / "feedback" / "A_1.html").read_text("utf-8")
    assert "Точки" in load_workbook(course.out / "gradebook.xlsx").sheetnames


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 4}, "later release"),
        ({"variants": []}, "damaged"),
        ({"topic": "anova"}, "damaged"),
        ({"captions": {}}, "damaged"),
    ],
)
def test_a_key_that_cannot_be_used_is_refused(course, change, cause):
    course.key.write_text(json.dumps(json.loads(course.key.read_bytes()) | change))

    with pytest.raises(UserError, match=cause):
        course.mark()
    assert not course.out.exists()


def test_a_broken_download_is_refused(course, tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped({"a.xlsx": course.hand_in().read_bytes()})[:-99])

    with pytest.raises(UserError, match="Download it again"):
        course.mark(tmp_path / "all.zip")


@pytest.mark.parametrize(
    "kept",
    ISSUED,
    ids=lambda path: f"{path.parent.name} {path.name}",
)
def test_what_earlier_releases_issued_is_still_marked(tmp_path, kept):
    """Never write these keys or workbooks again: lecturers hold ones just like them."""
    take_in(kept / "returned", kept / "key.json", tmp_path)

    assert read_grades(tmp_path) == read_grades(kept)


@pytest.mark.parametrize("kept", ISSUED, ids=lambda path: f"{path.parent.name} {path.name}")
def test_a_workbook_of_any_format_is_marked_by_todays_rule(tmp_path, kept):
    topic, book = kept.name, Workbook(kept / "returned" / "two.xlsx")
    sums = [step for step in BY_HAND[topic] if step.startswith("sum_") or step.endswith("cordant")]
    is_ranked = topic in ("spearman", "kendall")

    def lost(**slips):
        """The marks lost, as a number and as a share, and the feedback."""
        has_lists = "answer_direction" in book.book.defined_names
        answers = (
            book.worked(topic, **slips) if has_lists else by_hand(topic, book.x, book.y, **slips)
        )
        book.fill(answers).save(tmp_path / "in" / "two.xlsx")
        take_in(tmp_path / "in", kept / "key.json", tmp_path)
        marks = len(answers) - float(read_grades(tmp_path)[1]["score"])
        return (
            marks,
            marks / len(answers),
            max((tmp_path / "feedback").iterdir()).read_text("utf-8"),
        )

    def changed(steps, times, plus):
        return {s: lambda v, s=s: times * BY_HAND[topic][s](v) + plus for s in steps}

    assert lost()[0] == 0
    assert (
        lost(**(changed(sums[-1:], 1, 2) if is_ranked else changed(sums[-3:], 1, 777)))[1] >= 1 / 2
    )
    _marks, share, feedback = lost(**changed(sums, 2, 0))
    assert share <= 1 / 2
    assert any(text in feedback for text in in_each_language(_, MISTAKES["total_row"]).values())
    for (cell,), a, b in zip(book.at("data_y"), ranks(book.x), ranks(book.y), strict=True):
        if is_ranked:
            cell.offset(column=1).value, cell.offset(column=2).value = a, b
    assert lost(**changed(sums[-1:], 1, 2 if is_ranked else 33))[0] == 1


def test_marking_goes_by_the_words_that_were_issued_not_by_todays(course):
    def reworded(text):
        return f"Formerly {text[::-1]}"

    key = json.loads(course.key.read_bytes())
    issued = {text for caption in key["captions"]["en"].values() for text in caption[:2]}
    key["captions"]["en"] = {
        step: [*map(reworded, caption[:2]), 0] for step, caption in key["captions"]["en"].items()
    }
    course.key.write_text(json.dumps(key))
    for cell in (cell for row in course.book.sheet for cell in row):
        if cell.value in issued:
            cell.value = reworded(cell.value)
    course.hand_in()

    assert course.mark()[0] == FULL


@pytest.mark.parametrize(
    ("form", "outcome"),
    [
        *((form, FULL) for form in ["R² = {}", "R2={}", "≈{}", "~ {}", "{}.", "5/7 = {}"]),
        ("R2 = 0.1 or R2 = {}", ("18", "review")),
    ],
)
def test_a_figure_is_read_through_its_symbol_or_a_full_stop(course, form, outcome):
    course.book.fill({"r2": form.format(f"{course.book.at('answer_r2').value:.3f}")})
    course.hand_in()

    assert course.mark()[0] == outcome


def test_decimal_commas_count_on_a_device_that_takes_them_for_thousands(course, calc):
    answers = by_hand("regression", course.book.x, course.book.y, r=lambda v: v.r2)
    with calc.open(course.issued[0]) as book:
        for step, figure in answers.items():
            book.range(f"answer_{step}").FormulaLocal = f"{figure:.3f}".removesuffix(
                ".000"
            ).replace(".", ",")
        assert book.value("answer_slope") == round(1000 * answers["slope"])
        book.save(course.inbox / "work.xlsx")

    assert course.mark()[0] == ("14", "marked")
    assert "r and R² mixed up" in str(
        list(load_workbook(course.out / "gradebook.xlsx")["Class"].values)
    )
