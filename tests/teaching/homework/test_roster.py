import pytest
from openpyxl import Workbook

from corrreg.data.cells.area import Area
from corrreg.data.table.facts import Facts
from corrreg.data.table.selection import Selection
from corrreg.errors import UserError
from corrreg.teaching.homework.assign.roster import read_roster


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return [(student.id, student.name) for student in read_roster(path, "en")]


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name,ID number,Email address,Groups\nAnn,Sample,007,a@example.org,A",
        "Surname;First name;Email address;ID number\nSample;Ann;a@example.org;007",
        'Identifier,"Full name","ID number",Status,Grade\nParticipant 31,Ann Sample,007,None,',
        "Име,Фамилия,Идентификационен номер,Имейл адрес\nAnn,Sample,007,a@example.org",
        "№;Фак. №;Име, презиме и фамилия\n1;007;Ann Sample",
        "Идентификатор,Пълно име\n007,Ann Sample",
        "Imię,Nazwisko,Numer ID,E-mail\nAnn,Sample,007,a@example.org",
        "Lp.;Imię i nazwisko;Nr albumu\n1;Ann Sample;007",
        "nazwisko;imie;nr_albumu\nSample;Ann;007",
        "Students\n\nSTUDENT_ID,Name\n\n007,  Ann   Sample \n,\n",
        "student,name\n007,Ann Sample",
        'id,name\n"=""007""",Ann Sample',
        "id,name,group\n007,Ann Sample,A\nid,name,group\n007,Ann Sample,B",
        "1,007,Ann,Sample",
        "# Exported today\n007,Ann Sample\n---,---",
    ],
)
def test_exports_and_typed_lists(tmp_path, text):
    assert read(tmp_path, text) == [("007", "Ann Sample")]


def test_one_column_with_or_without_a_heading(tmp_path):
    names = [("1", "Иван Пробен"), ("2", "Иван Пробен")]

    assert read(tmp_path, "Иван Пробен\nИван Пробен\n", "cp1251") == names
    assert read(tmp_path, "Име\nИван Пробен\nИван Пробен\n") == names
    assert (
        read(tmp_path, "0012\n0013")
        == read(tmp_path, "ID\n0012\n0013")
        == [("0012", ""), ("0013", "")]
    )


def test_a_list_of_surname_comma_name(tmp_path):
    names = [("1", "Sample, Ann"), ("2", "Sample, Bob")]

    assert read(tmp_path, "Name\nSample, Ann\nSample, Bob") == names


def test_a_student_with_no_id_number_is_known_by_email(tmp_path):
    text = "Name,ID number,Email address\nAnn,1,a@example.org\nBob,,b@example.org\nCy,-,"

    assert read(tmp_path, text) == [("1", "Ann"), ("b@example.org", "Bob"), ("3", "Cy")]


def test_a_workbook_with_a_cover_sheet_numeric_ids_and_languages(tmp_path):
    book = Workbook()
    book.active.append(["Biostatistics, group 2"])
    sheet = book.create_sheet()
    for row in (
        ["ID", "Name", "Lang"],
        [20260001, "A", "pl"],
        [2.0, "B", "Български"],
        [3, "C", "de"],
    ):
        sheet.append(row)
    book.save(tmp_path / "roster.xlsx")

    students = read_roster(tmp_path / "roster.xlsx", "en")

    assert [(s.id, s.language) for s in students] == [("20260001", "pl"), ("2", "bg"), ("3", "en")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\n1,Ann\n1,Bob", "Row 3 .* Bob the id 1, which Ann"),
        ("First name,Surname\n", "no students"),
        ("Name,Group\n,A", "no students"),
        ("Vorname,Nachname\nAnn,Sample", "under a heading such as"),
        ("Statistics\n\nAnn Sample\nBob Sample", "'Statistics' .* may be a title"),
        ("", "is empty"),
        ("id\n" + "\n".join(map(str, range(10_001))), "limit of 10,000"),
    ],
    ids=range(7),
)
def test_a_roster_that_cannot_be_used_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize(
    "foot",
    [
        "Total,2",
        ",Общо: 2 студенти\n,Преподавател: доц. Пример",
        ",\n,Prowadzący: dr Przykład\nData:,1 marca",
    ],
)
def test_lines_under_the_list_are_not_students(tmp_path, foot):
    assert read(tmp_path, f"id,name\n7,Ann\n8,Bob\n{foot}") == [("7", "Ann"), ("8", "Bob")]


def test_a_last_student_with_no_id_or_an_odd_name_stays(tmp_path):
    assert len(read(tmp_path, "id,name\n7,Ann\n,\n,Bob\n9,Cy: Sample")) == 3


def test_lists_side_by_side_are_refused_rather_than_half_read(tmp_path):
    with pytest.raises(UserError, match="'ID' over two columns"):
        read(tmp_path, "ID,Name,,ID,Name\n1,Ann,,3,Cy\n2,Bob,,4,Di")
    assert read(tmp_path, "ID,Name,Tutor,Name\n1,Ann,T1,Cy") == [("1", "Ann")]


def test_leading_zeros_that_a_format_shows_are_kept(tmp_path):
    book = Workbook()
    for address, value in {"B3": "ID", "C3": "Name", "B4": 123, "C4": "Ann", "B5": 45}.items():
        book.active[address] = value
    book.active["B4"].number_format = "000000"
    book.save(tmp_path / "roster.xlsx")

    assert [s.id for s in read_roster(tmp_path / "roster.xlsx", "en")] == ["000123", "45"]


def test_each_group_may_have_a_sheet_of_its_own(tmp_path):
    book = Workbook()
    for rows in (
        [("Name", "ID"), ("Ann", 1), ("Bob", 2), ("Total: 2",)],
        [("Group B",), ("ID", "Name"), (3, "Cy"), (1, "Ann")],
        [("Name", "Email"), ("Dr Staff", "staff@example.org")],
    ):
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "groups.xlsx")

    assert list(map(str, read_roster(path, "en"))) == ["Ann (1)", "Bob (2)", "Cy (3)"]


@pytest.mark.parametrize("label", ["Group 1", "GROUP B:", "Група 12", "2-ра група", "Grupa III"])
@pytest.mark.parametrize(
    "text",
    [
        "id,name\n,{0}\n7,Ann Sample\n,{0}\n8,Rok Sample",
        "id,name\n{0},\n7,Ann Sample\n8,Rok Sample",
        "name\n{0}\nAnn Sample\n{0}\nRok Sample",
        "{0}\n\nAnn Sample\nRok Sample",
        "{0},\n7,Ann Sample\n{0},\n8,Rok Sample",
    ],
)
def test_a_groups_subheading_is_no_student(tmp_path, text, label):
    assert [name for _id, name in read(tmp_path, text.format(label))] == [
        "Ann Sample",
        "Rok Sample",
    ]


def test_a_list_of_groups_alone_is_work_for_groups(tmp_path):
    assert read(tmp_path, "name\nGroup 1\nGroup 2") == [("1", "Group 1"), ("2", "Group 2")]


@pytest.mark.parametrize(
    ("text", "id_column", "name_column"),
    [
        ("Kurs\n\nMatrikel,Person\n007,Ann", "matrikel", "Person"),
        ("Matrikel,Person\n007,Ann", "A", "B"),
        ("Dr Tutor,Ann,007", "C", "B"),
        ("ID,First name,Last name,Card,Known as\n1,Anna,Sample,007,Ann", "Card", "Known as"),
        ("Name,ID number,Username\nAnn,1,007", "Username", None),
        ("ID,Name,Pupil\n007,Dr Tutor,Ann", None, "Pupil"),
    ],
)
def test_the_columns_can_be_named(tmp_path, text, id_column, name_column):
    (path := tmp_path / "roster.csv").write_text(text)

    assert list(map(str, read_roster(path, "en", id_column, name_column))) == ["Ann (007)"]


def test_a_column_that_is_not_there_is_refused_with_those_that_are(tmp_path):
    (path := tmp_path / "roster.csv").write_text("ID,Name\n7,Ann")

    with pytest.raises(UserError, match=r"under 'Card'\. Its columns are: ID, Name"):
        read_roster(path, "en", "Card")


def test_the_open_sheet_is_read_as_a_file_is():
    area = Area([["ID", "Name"], [7.0, "Ann"]], top=3, left=2)
    selection = Selection((area,), "Class", Facts({(3, 2): [range(4, 5)]}))

    assert list(map(str, read_roster(selection, "en", name_column="C"))) == ["Ann (007)"]
