"""Hand out and Mark, from the ribbon's VBA through Python under Wine."""

import csv
import json

import pytest

from tests.hosts.lecturer import teach_a_week
from tests.teaching.homework.classroom import Workbook, outcomes


class Lecturer:
    def __init__(self, excel):
        self.excel = excel

    def open_worksheet(self, file):
        """Excel reads what looks like a number as one."""
        with file.open(encoding="utf-8-sig", newline="") as text:
            rows = [[float(c) if c.isdigit() else c or None for c in r] for r in csv.reader(text)]
        self.excel.put("A1", rows)
        self.excel.books[0].windows_name = self.excel.windows.name(file)
        self.excel.do("ActiveWorkbook.Saved = True")

    def hand_out(self, topic, folder):
        self.excel.press(f"handout_{topic}", folder)
        assert self.excel.windows.name(folder) in self.excel.messages.pop()

    def mark(self, *files):
        self.excel.press("mark", *filter(None, files))
        assert self.excel.answers == []
        assert "upload worksheet.csv" in self.excel.messages.pop()
        assert self.excel.values("ActiveWorkbook.Name") == "gradebook.xlsx"

    def override(self, student, score):
        names = self.excel.values('Sheets("Overrides").Range("B1:B20").Value2')
        self.excel.do(f'Sheets("Overrides").Cells({names.index([student]) + 1}, 5).Value = {score}')


@pytest.fixture
def roster(excel):
    excel.put("B2", [["id", "name"], [7, "Ann Sample"], [12, "Bo Sample"]])
    excel.do('Range("B3:B4").NumberFormat = "0000"')


def test_a_week_goes_from_moodle_and_back(excel, tmp_path):
    teach_a_week(Lecturer(excel), tmp_path)


def test_a_class_without_moodle_is_marked_from_a_folder(excel, roster, tmp_path):
    excel.press("handout_regression", tmp_path)
    excel.press("handout_regression", tmp_path)
    first, second = (tmp_path / f"Homework {number} - regression" for number in (1, 2))
    assert json.loads((first / "key.json").read_bytes()) != json.loads(
        (second / "key.json").read_bytes()
    )
    files = sorted((first / "students").iterdir())
    assert "0007" in files[0].name
    handed_in = [Workbook(file).solve().save(tmp_path / "in" / file.name) for file in files]

    excel.press("mark", first / "key.json", handed_in[1])

    assert [status for _, status in outcomes(first / "results")] == ["marked", "marked"]
    assert excel.windows.name(first / "results") in excel.messages[-1]


def test_cancel_in_a_picker_does_nothing(excel, roster):
    excel.press("handout_regression", False)
    excel.press("mark", False)
    assert (excel.messages, len(excel.prompts)) == ([], 2)
