import re
import statistics
from random import Random
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from corrreg.errors import UserError
from corrreg.teaching.homework.assign import own_data
from corrreg.teaching.homework.assign.own_data import read_own_data
from corrreg.teaching.homework.key import Student
from tests.support.data import TEXTBOOK, textbook_rows
from tests.support.ooxml import assert_valid, own_faults
from tests.teaching.homework.classroom import (
    BY_HAND,
    Workbook,
    by_hand,
    hand_out,
    outcomes,
    ranks,
    read_variants,
    run_command,
    sample_class,
    take_in,
    three_digits,
)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("topic", BY_HAND)
def test_each_student_has_different_data_of_one_difficulty(tmp_path, topic):
    books = [Workbook(path) for path in hand_out(tmp_path, sample_class(16), topic)]

    assert len({frozenset(zip(book.x, book.y, strict=True)) for book in books}) == 16
    for book, variant in zip(books, read_variants(tmp_path), strict=True):
        assert (variant["x"], variant["y"]) == (book.x, book.y)
        right = by_hand(topic, book.x, book.y, new_x=book.new_x)
        assert variant["answers"] == pytest.approx(right)
        assert book.new_x is None or min(book.x) < book.new_x < max(book.x)
        assert len(set(book.x)) == len(set(book.y)) == len(books[0].x)
        assert all(value in range(10, 100) for value in book.x + book.y)
        assert 0.55 <= abs(statistics.correlation(book.x, book.y)) <= 0.93
        sizes = [abs(right[step]) for step in ("r", "rs", "tau") if step in right]
        assert all(abs(size - edge) > 0.0099 for size in sizes for edge in (0.1, 0.4, 0.7, 0.9))


@pytest.mark.parametrize("topic", BY_HAND)
def test_each_workbook_plots_its_own_data_and_holds_nobody_elses(tmp_path, topic):
    # With nine students, two share a story, and the second's file is made from the first's.
    for path in hand_out(tmp_path, sample_class(9), topic):
        book = Workbook(path)
        (series,) = book.sheet._charts[0].series
        stored = [
            [float(pt.v) for pt in axis.numRef.numCache.pt] for axis in (series.xVal, series.yVal)
        ]

        assert stored == [book.x, book.y]
        assert series.xVal.numRef.f == book.book.defined_names["data_x"].attr_text
        if topic == "fit":
            cells = [
                cell for row in load_workbook(path, data_only=True)["Task"].values for cell in row
            ]
            assert all(
                pytest.approx(c) in cells for c in statistics.linear_regression(book.x, book.y)
            )


@pytest.mark.parametrize("language", ["en", "bg", "pl"])
def test_the_drop_down_lists_are_ones_that_excel_can_hold_and_marking_reads(tmp_path, language):
    paths = hand_out(tmp_path, sample_class(12, language))
    books = [Workbook(path).solve() for path in paths]
    for book, path in zip(books, paths, strict=True):
        book.save(tmp_path / "in" / path.name)
    take_in(tmp_path / "in", tmp_path / "key.json", tmp_path / "out")

    lists = [books[0].offered(question) for question in ("direction", "strength", "meaning")]
    assert [*map(len, lists)] == [2, 5, 6] and all(len(",".join(one)) <= 255 for one in lists)
    assert outcomes(tmp_path / "out") == [("19", "marked")] * 12
    for question in ("direction", "strength", "meaning"):
        assert len({book.at(f"answer_{question}").value for book in books}) > 1


@pytest.mark.parametrize("topic", BY_HAND)
@pytest.mark.parametrize("practice", [False, True])
def test_every_answer_shares_a_screen_with_the_data_and_their_row_of_sums(
    tmp_path, topic, practice
):
    book = Workbook(*hand_out(tmp_path, sample_class(1, "bg"), topic, practice=practice))
    data = [row[0].row for row in book.at("data_x")]
    rows = [*data, *(book.at(f"answer_{step}").row for step in book.worked(topic))]

    assert book.sheet.cell(data[-1] + 1, 1).value == "Σ"
    assert max(rows) - min(rows) < 24  # what Calc shows at 1366 × 768


def test_a_small_class_shares_no_rank_coefficient(tmp_path):
    hand_out(tmp_path, sample_class(12), "spearman")

    assert len({variant["answers"]["rs"] for variant in read_variants(tmp_path)}) == 12


def test_a_graded_file_holds_its_data_and_nothing_else(tmp_path):
    path = hand_out(tmp_path, sample_class(12), seed=987654321)[-1]
    book = Workbook(path)
    with ZipFile(path) as archive:
        xml = b"".join(map(archive.read, archive.namelist())).decode()
    numbers = [cell for row in book.sheet.values for cell in row if isinstance(cell, int | float)]

    assert book.book.sheetnames == ["Task"]
    assert sorted(numbers) == sorted([*range(1, 11), *book.x, *book.y, book.new_x])
    assert not re.search('</f><v|formula>|987654321|hidden="[1t]|custom.xml', xml)
    assert re.findall(r"Student\d+", xml) == ["Student12"]
    assert set(book.book.defined_names) == {"data_x", "data_y", "new_x"} | {
        f"answer_{step}" for step in book.worked()
    }
    assert_valid(path)


@pytest.mark.parametrize("topic", BY_HAND)
def test_a_practice_file_checks_its_own_data_and_hints_before_it_tells(tmp_path, calc, topic):
    # With nine students, two share a story, and the second's file is made from the first's.
    paths = hand_out(tmp_path, sample_class(9), topic, practice=True)
    for path in paths:
        data = Workbook(path)
        *_, (step, right) = by_hand(topic, data.x, data.y).items()
        stored = load_workbook(path, data_only=True)["Solution"]
        assert pytest.approx(right) in [cell for row in stored.values for cell in row]
    verdict = data.at("answer_n").offset(-2, -2).coordinate
    tick = data.at(f"answer_{step}").offset(0, 1).coordinate

    with calc.open(path) as book:
        said = []
        for typed in (right + 1, "?", "!"):
            book.type(f"answer_{step}", typed)
            said.append(book.value(verdict))
        for name, answer in data.worked(topic, three_digits).items():
            book.type(f"answer_{name}", answer)
        rows = (data.at(f"answer_{name}").row for name in data.worked(topic))
        assert {book.value(re.sub(r"\d+", str(row), tick)) for row in rows} == {"✓"}
        if topic != "fit":
            book.type("answer_strength", "negligible")
            assert "on the scale" in book.value(verdict)

    assert said[0].startswith("✗") and said[0].endswith(said[1])
    assert said[2].startswith(f"The answer is {round(right, 4)}.".replace("-", "−"))
    assert own_faults(path.read_bytes()) == []


def test_a_seed_repeats_a_run_but_only_with_the_whole_roster(tmp_path):
    runs = {"a": {}, "b": {}, "c": {"seed": 2}, "d": {"seed": None}, "e": {"seed": None}}
    for name, options in (runs | {"f": {"practice": True}}).items():
        hand_out(tmp_path / name, sample_class(3), **options)
    hand_out(tmp_path / "g", sample_class(1))

    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert len({tuple(read_variants(tmp_path / name)[0]["x"]) for name in "acdefg"}) == 6


def test_any_name_gives_a_file_of_its_own_and_stays_text(tmp_path):
    people = [
        ("1", "Иван Пробен"),
        ("2", "Иван Пробен"),
        ("a", "../A/B:*?"),
        ("A", "A\\B"),
        ("con", ""),
    ]
    people += [("5", "=1+1 & <b>"), ("6", "Ж" * 200), ("?", "")]
    students = [Student(id_, name, "en") for id_, name in people]

    paths = hand_out(tmp_path, students)

    assert [path.stem for path in paths] == [
        *("Иван_Пробен_1", "Иван_Пробен_2", "A_B_a", "A_B_A_2", "student_con"),
        *("1_1_b_5", "Ж" * 40 + "_6", "student"),
    ]
    for student, path in zip(students, paths, strict=True):
        cell = Workbook(path).sheet["A2"]
        assert (cell.value, cell.data_type) == (str(student), "s")


def test_an_earlier_key_is_never_lost(tmp_path):
    hand_out(tmp_path, sample_class(3))
    before = contents(tmp_path)

    with pytest.raises(UserError, match=r"key\.json already exists"):
        hand_out(tmp_path, [Student("9", "Late", "en")])
    assert contents(tmp_path) == before

    hand_out(tmp_path, sample_class(2), force=True)
    assert contents(tmp_path / "replaced-1") == before
    assert len(list((tmp_path / "students").iterdir())) == 2


def test_an_edited_workbook_outlasts_the_same_seed_and_a_missing_key(tmp_path):
    for number in (1, 2):
        (path,) = hand_out(tmp_path, sample_class(1), force=number > 1)
        edited = Workbook(path).fill({"n": number}).save(path).read_bytes()
        if number == 2:
            (tmp_path / "key.json").unlink()
        hand_out(tmp_path, sample_class(1), force=True)

        assert (tmp_path / f"replaced-{2 * number - 1}/students" / path.name).read_bytes() == edited


def own(tmp_path, rows):
    (path := tmp_path / "data.csv").write_text("\n".join(";".join(map(str, row)) for row in rows))
    return path


@pytest.mark.parametrize("topic", BY_HAND)
def test_samples_from_an_untidy_table_hold_only_its_complete_rows(tmp_path, topic):
    random = Random(3)
    pairs = [
        (dose := random.randint(1, 30) / 2, round(random.gauss(9 * dose, 30))) for _ in range(40)
    ]
    rows = [(100 + i, f"Case {i}", str(x).replace(".", ","), y) for i, (x, y) in enumerate(pairs)]
    rows += [(140, "A", "", 5), (141, "B", "<0,5", 6), ("", "Total", 99, 9999)]
    data = own(tmp_path, [("Ward 3",), ("Patient ID", "Name", "Dose", "Time"), *rows])

    books = [Workbook(p) for p in hand_out(tmp_path / "hw", sample_class(20), topic, data=data)]

    data = read_own_data(data, None, None)
    assert (data.story.x_name, data.story.y_name, data.pairs, data.left_out) == (
        "Dose",
        "Time",
        pairs,
        2,
    )
    assert len({tuple(sorted(zip(book.x, book.y, strict=True))) for book in books}) == 20
    for book in books:
        assert set(zip(book.x, book.y, strict=True)) <= set(pairs)
        if topic in ("spearman", "kendall"):
            assert len(set(book.x)) == len(set(book.y)) == len(book.x)


@pytest.mark.parametrize("topic", BY_HAND)
def test_a_weak_trend_in_tied_scores_gives_samples_of_its_direction_that_can_be_marked(
    tmp_path, topic
):
    random = Random(8)
    x = [random.randint(1, 5) for _row in range(200)]
    y = [min(5, max(1, round(random.gauss(4 - 0.3 * score, 1.2)))) for score in x]
    data = own(tmp_path, [("Pain", "Sleep"), *zip(x, y, strict=True)])
    paths = hand_out(tmp_path, sample_class(15), topic, data=data, x="Pain", y="Sleep")
    for path in paths:
        book = Workbook(path).solve(topic, rounding=three_digits)
        book.save(tmp_path / "in" / path.name)
        columns = [ranks(v) if topic in ("spearman", "kendall") else v for v in (book.x, book.y)]
        assert len(book.x) >= 8 and statistics.correlation(*columns) < 0
    take_in(tmp_path / "in", tmp_path / "key.json", tmp_path / "out")

    assert -0.5 < statistics.correlation(x, y) < 0
    assert set(outcomes(tmp_path / "out")) == {(str(len(book.worked(topic))), "marked")}
    assert ("average of their ranks" in str([*book.sheet.values])) == (
        topic in ("spearman", "kendall")
    )


def test_a_small_table_gives_smaller_samples(tmp_path):
    data = own(tmp_path, textbook_rows("anxiety"))
    hand_out(tmp_path / "hw", sample_class(20), data=data)

    assert {len(variant["x"]) for variant in read_variants(tmp_path / "hw")} == {8}


def test_columns_are_chosen_by_option_or_by_the_headings_x_and_y(tmp_path):
    rows = [("Y", "z", "X"), (5, 2, 9), (3, 8, 4), (6, 1, 7)]

    assert read_own_data(own(tmp_path, rows), None, None).pairs[0] == (9, 5)
    assert read_own_data(own(tmp_path, rows), None, "Z").pairs[0] == (9, 2)


@pytest.mark.parametrize(
    ("topic", "pairs", "cause"),
    [
        ("regression", [(1, 4), (5, 2), (3, 9), (8, "")], "too few complete rows to give"),
        ("regression", [(i * i, i * 7 % 11) for i in range(6)], "too few complete rows to give"),
        ("pearson", [(i * i, 3 * i * i + i % 2) for i in range(40)], "typical mistake would pass"),
    ],
)
def test_a_table_that_will_not_do_is_refused_with_the_cause(
    tmp_path, monkeypatch, topic, pairs, cause
):
    monkeypatch.setattr(own_data, "_PATIENCE", 30)
    with pytest.raises(UserError, match=cause):
        hand_out(tmp_path / "hw", sample_class(20), topic, data=own(tmp_path, [("a", "b"), *pairs]))
    assert not (tmp_path / "hw").exists()


def test_the_command_says_which_columns_it_took_and_speaks_the_language(tmp_path):
    (roster := tmp_path / "class.csv").write_text("Ann Sample\nBob Sample")
    options = ["--topic", "Pearson", "--data", TEXTBOOK / "cholesterol.csv", "--lang", "BG"]

    said = run_command("assign", roster, *options, "-o", tmp_path)

    assert re.search(r"x is weight\w* and y is cholesterol", said)
    book = Workbook(tmp_path / "students/Bob_Sample_2.xlsx")
    assert book.sheet["A1"].value.endswith("домашна работа")


def test_the_command_says_when_it_found_no_names_and_takes_the_columns_by_name(tmp_path):
    (roster := tmp_path / "class.csv").write_text("ID,Badge,Who\n1,B-7,Ann Sample")
    command = ["assign", roster, "--topic", "kendall", "-o", tmp_path, "--force"]

    assert "choose it with --name" in run_command(*command)
    said = run_command(*command, "--id", "badge", "--name", "Who")
    assert "from Ann Sample (B-7) to" in said and "--name" not in said


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--topic", "anova"], "kendall"), (["--lang", "de"], "bg"), (["--x", "age"], "--data")],
)
def test_a_mistaken_option_is_named(tmp_path, options, cause):
    with pytest.raises(UserError, match=cause):
        run_command("assign", "class.csv", "--topic", "pearson", *options, "-o", tmp_path)
