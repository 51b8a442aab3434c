"""A week of homework through Moodle, with only the two buttons, for Excel and Calc to share."""

from io import BytesIO

from tests.teaching.homework.classroom import Workbook, outcomes
from tests.teaching.homework.moodle import Assignment


def teach_a_week(lecturer, folder):
    moodle = Assignment(["Ann Sample", "Иван Пробен", "Bo Sample"], maximum=10)
    lecturer.open_worksheet(moodle.download_worksheet(folder / "roster.csv"))
    lecturer.hand_out(topic="kendall", folder=folder)
    homework = folder / "Homework 1 - kendall"
    assert moodle.upload_zip(homework / "handout.zip") == 3

    books = [Workbook(BytesIO(*moodle[place].feedback.values())) for place in range(3)]
    # The ID number has leading zeros, which opening the worksheet must not cost.
    assert books[1].sheet["A2"].value == "Иван Пробен (00002)"
    for place in (0, 1):
        books[place].solve("kendall").book.save(content := BytesIO())
        moodle[place].submitted["homework.xlsx"] = content.getvalue()
    submissions = moodle.download_submissions(folder / "submissions.zip")
    worksheet = moodle.download_worksheet(folder / "fresh.csv")

    lecturer.mark(homework / "key.json", submissions, worksheet)
    results = homework / "results"
    assert [status for _, status in outcomes(results)] == ["marked", "marked", "missing"]

    # The gradebook has opened, so it is the key's stand-in. What is typed need not be saved.
    lecturer.override("Ann Sample", 0)
    lecturer.mark(None, submissions, worksheet)
    moodle.upload_worksheet(results / "worksheet.csv")
    assert [moodle[place].grade for place in (0, 1)] == [0, 10]
    assert moodle.upload_zip(results / "feedback.zip") >= 3
