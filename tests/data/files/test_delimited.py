import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corrreg.data.cells.sample import read_sample
from corrreg.data.files import delimited, read_sheets
from corrreg.errors import UserError


@pytest.fixture
def read(tmp_path):
    def rows(text, encoding="utf-8"):
        path = tmp_path / "data.csv"
        path.write_bytes(text.encode(encoding))
        return next(read_sheets(path)).area.rows

    return rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b\n1.5,2\n", [["a", "b"], ["1.5", "2"]]),
        ("a;b\r\n1,5;2,5\r\n", [["a", "b"], ["1,5", "2,5"]]),
        ("1,5;2,5\n3,5;4,5\n", [["1,5", "2,5"], ["3,5", "4,5"]]),
        ("a\tb\r1,5\t2\r", [["a", "b"], ["1,5", "2"]]),
        ("sep=;\na;b\n1;2\n", [["a", "b"], ["1", "2"]]),
        ('a, b\n"1,5", "2" \n', [["a", "b"], ["1,5", "2"]]),
        ("mass, kg;height, cm\n1,5;2\n", [["mass, kg", "height, cm"], ["1,5", "2"]]),
        ("a,note\n1,x;y\n2,y;z\n", [["a", "note"], ["1", "x;y"], ["2", "y;z"]]),
        ("a,b\n1,2,\n3\n,\n\n", [["a", "b"], ["1", "2"], ["3", ""]]),
        ("name\nSample One\nSample Two\n", [["name"], ["Sample One"], ["Sample Two"]]),
    ],
)
def test_separators(read, text, expected):
    assert read(text) == expected


def test_titles_and_empty_lines_keep_their_rows(read):
    rows = read("Ward 3, spring\nSource: lab, ward\n\na;b\n1,5;2\n\n3,5;4\n")

    assert [row[0] for row in rows[2:]] == ["", "a", "1,5", "", "3,5"]


@pytest.mark.parametrize(
    ("headings", "encoding"),
    [
        ("Płeć;Ciśnienie", "cp1250"),
        ("ilość;wartość", "cp1250"),
        ("stężenie µg/l;temp °C", "cp1250"),
        ("Доза;Време", "cp1251"),
        ("възраст;BMI", "cp1251"),
        ("Größe;Gewicht", "cp1252"),
        ("Доза;Płeć", "utf-8-sig"),
        ("Доза;Płeć", "utf-16"),
        ("dose;time", "utf-16"),
        ("ИТМ;HbA1c", "cp1251"),
        ("м;ж", "cp1251"),
        ("м;ж", "utf-8"),
        ("BMI kg/m²;age", "cp1252"),
    ],
)
@pytest.mark.parametrize("length", [5, 3000])
def test_encodings(read, headings, encoding, length):
    numbers = "".join(f"{row},5;{row % 7}\r\n" for row in range(length))

    assert read(f"{headings}\r\n{numbers}", encoding)[0] == headings.split(";")


@pytest.mark.parametrize(("name", "encoding"), [("Próbka Łąka", "cp1250"), ("Проба", "cp1251")])
def test_a_lone_accent_deep_in_a_file(read, name, encoding):
    lines = [f"sample {row};{row}" for row in range(3000)]
    lines[1234] = f"{name};1"

    assert read("\n".join(["name;x", *lines]), encoding)[1235][0] == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,5,2,5\n3,5,4,5\n", "Row 2 of data.csv has 4 fields, but the table has 2"),
        ("a\tb\n1\t2\t5\n2\t4\t5\n", "3 fields, but the table has 2.*write.table"),
        ("a,b\n1,2\n3,5,4\n5,6\n", "Row 3 of data.csv has 3 fields"),
        ('a,b\n1,2\n"3,4\n5,6\n', "Row 3 of data.csv has a quotation mark"),
        ("", "data.csv is empty"),
        ("\n,,\n", "data.csv is empty"),
        ("1,2\n" * 1_048_577, "1,048,576 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


def test_an_oversized_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(delimited.MAX_BYTES + 1)

    with pytest.raises(UserError, match="the limit is 400 MB"):
        next(read_sheets(path))


@given(
    st.lists(st.tuples(st.floats(-1e6, 1e6), st.integers(0, 99), st.text('ab,;" ')), min_size=2),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", ","), ("\t", ".")]),
)
def test_what_a_spreadsheet_writes_comes_back(tmp_path_factory, records, marks):
    separator, decimal = marks
    rows = [["x", "y", "note"]]
    rows += [[f"{x:.2f}".replace(".", decimal), str(y), note.strip()] for x, y, note in records]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    path = tmp_path_factory.mktemp("csv") / "data.csv"
    path.write_bytes(text.getvalue().encode())

    assert next(read_sheets(path)).area.rows == rows


def test_among_semicolons_a_point_before_three_digits_needs_proof(tmp_path):
    def towns(last):
        (path := tmp_path / "towns.csv").write_text(f"people;doctors\n12.500;30\n950;{last}\n")
        return read_sample({"x": next(read_sheets(path)).area})[0]

    assert [fault.cell for last in ("3", "3.5") for fault in towns(last).faults] == ["12.500"] * 2
    assert towns("3,5").values[0] == 12500


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";"])
def test_the_row_names_of_r_get_an_empty_heading(separator, tmp_path):
    lines = ['"age"|"blood group"', '"1"|40|"A +"', '"2"|51.5|"0"', '"3"|NA|"B"']
    (path := tmp_path / "r.txt").write_text("\n".join(lines).replace("|", separator))

    (sheet,) = read_sheets(path)

    assert sheet.area.rows[:2] == [["", "age", "blood group"], ["1", "40", "A +"]]
