"""The lecturer's files: grades.csv, and a gradebook with every mark and its reason."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence

from openpyxl.worksheet.datavalidation import DataValidation

from corrreg.i18n import N_, _, clipped
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.book import Book
from corrreg.render.xlsx.charts import Axis, Series, bars
from corrreg.render.xlsx.panel import Panel, add_page
from corrreg.render.xlsx.sheet import Styled
from corrreg.teaching.homework.collect.overrides import SHEET, own_headings
from corrreg.teaching.homework.collect.workbooks import HandedFile
from corrreg.teaching.homework.key import Key
from corrreg.teaching.homework.lists import as_text, csv_bytes
from corrreg.teaching.homework.mark.results import STATUSES, StudentResult
from corrreg.teaching.homework.mark.rule import REASONS, UNJUDGED, Mark
from corrreg.teaching.homework.mistakes import MISTAKES
from corrreg.teaching.homework.topics import QUESTIONS, asked, title

_WRAPPED = theme.TABLE_CELL.but(align="left", indent=1)
_TEXT = _WRAPPED.but(wrap=False)
_NUMBER = theme.TABLE_CELL.but(align="right", wrap=False)
_FIGURE = _NUMBER.decimals(4)
_MARK = _NUMBER.but(align="center")
_PART_MARK = _MARK.but(fill=theme.PALE_YELLOW)
_LOST_MARK = _MARK.but(fill=theme.PALE_ORANGE, colour=theme.ORANGE)
_MARKS = {"right": _MARK, "blank": _MARK.but(colour=theme.GREY)}
_HEAD = theme.TABLE_HEAD.but(align="left", indent=1)
_FIRST_HEAD = _HEAD.but(indent=0)
_ROTATED_HEAD = theme.TABLE_HEAD.but(size=9, align="center", vertical="top", rotation=90)
_NEW_SCORE = theme.INPUT.but(align="center")
_COMMENT = theme.INPUT.but(align="left", number_format="@")  # "-2 for lateness" is no formula.
_LONGEST_NOTE = 1_000


def grades_csv(key: Key, results: Sequence[StudentResult]) -> bytes:
    """Return grades.csv. It has the columns of emails and comments only if there are any."""
    students = [result.student for result in results]
    columns = {
        "id": [student.id for student in students],
        "name": [student.name for student in students],
        "score": ["" if result.score is None else f"{result.score:g}" for result in results],
        "max_score": [str(len(key.steps))] * len(results),
        "status": [result.status for result in results],
    }
    optional = {
        "email": [student.email for student in students],
        "comment": [result.override.comment for result in results],
    }
    columns |= {heading: texts for heading, texts in optional.items() if any(texts)}
    return csv_bytes([columns, *(map(as_text, row) for row in zip(*columns.values(), strict=True))])


def gradebook(key: Key, results: Sequence[StudentResult], files: Sequence[HandedFile]) -> bytes:
    """Return the gradebook as an xlsx file."""
    book = Book(title(key.topic))
    _write_summary(book, key, results)
    _write_review(book, results, files)
    _write_overrides(book, len(key.steps), results)
    _write_marks(book, key, results)
    return book.to_bytes()


def _write_summary(book: Book, key: Key, results: Sequence[StudentResult]) -> None:
    page = add_page(book, _("Class"), [62, 14, 14])
    page.text(title(key.topic), theme.TITLE)
    page.gap()
    page.line([_("Students on the roster"), len(results)], spans=[2])
    statuses = Counter(result.status for result in results)
    for status in filter(statuses.get, STATUSES):
        page.line([Styled(_(STATUSES[status]), _WRAPPED), statuses[status]], spans=[2])
    if scores := [result.grade for result in results if result.grade is not None]:
        mean = Styled(statistics.mean(scores), theme.TABLE_CELL.decimals(1))
        page.line([_("Mean score, out of {most}", most=len(key.steps)), mean], spans=[2])
    if not (marked := [result.marks for result in results if result.marks]):
        return
    _write_mistakes(page, marked)
    with page.together():
        page.heading(_("Right answers, step by step"))
        page.line([Styled(_("Step"), _FIRST_HEAD), _("Students"), _("Share")], theme.TABLE_HEAD)
        for step in key.steps:
            right = sum(marks[step].reason == "right" for marks in marked)
            share = Styled(right / len(marked), theme.TABLE_CELL.but(number_format="0%"))
            page.line([_(asked(key.topic, step).label), right, share])
        page.note(_("Among the students whose work was marked. Carried answers are not counted."))


def _write_mistakes(page: Panel, marked: Sequence[Mapping[str, Mark]]) -> None:
    other = N_("Other wrong answers")
    names = MISTAKES | {"impossible": REASONS["impossible"], "wrong": other, "unranked": other}
    counts = Counter(
        name
        for marks in marked
        for name in dict.fromkeys(names[m.reason] for m in marks.values() if m.reason in names)
    )
    if not counts:
        return
    heading, rows = _("Commonest mistakes"), sorted(counts, key=lambda m: (m == other, -counts[m]))
    with page.together():
        page.heading(heading)
        page.line([Styled(_("Mistake"), _FIRST_HEAD), _("Students")], theme.TABLE_HEAD, spans=[2])
        top = page.row
        for mistake in rows:
            page.line([_(mistake), counts[mistake]], spans=[2])
        page.gap()
        whole = Axis(_("Students"), low=0, step=1 if max(counts.values()) < 8 else None)
        labels, values = (page.sheet.reference(top, column, len(rows)) for column in (1, 3))
        series = Series(labels, values)
        page.chart(bars(Axis(_("Mistake")), whole, [series]), heading, 5 + len(rows))


def _write_review(
    book: Book, results: Sequence[StudentResult], files: Sequence[HandedFile]
) -> None:
    """List the notes on students, with the open cases first, and then the unmarked files."""
    rows = [
        [str(result.student), _(STATUSES[result.status]), note.text, note.file]
        for result in sorted(results, key=lambda result: result.status != "review")
        for note in result.notes
    ]
    listed = {row[-1] for row in rows}
    for file in files:
        if file.fault and file.name not in listed:
            rows.append([file.sender.name if file.sender else "?", "", file.fault, file.name])
    page = add_page(book, _("To review"), [30, 24, 58, 46])
    _write_headings(page, [_("Student"), _("Status"), _("Details"), _("File")])
    for row in rows:
        page.line([clipped(text, _LONGEST_NOTE) for text in row], _WRAPPED)
    if not rows:
        page.text(_("There is nothing to review."))


def _write_overrides(book: Book, most: int, results: Sequence[StudentResult]) -> None:
    """Write a row for each student, the open cases first. The next marking reads it back."""
    page = add_page(book, _(SHEET), [16, 26, 48, 11, 10, 34, 13])
    instructions = _(
        "Type a score from 0 to {most}, a comment for the student, or both. Save and close "
        "this file, and mark again. A student in orange has no grade until you give a score."
    )
    page.text(instructions.format(most=most))
    id_, *others = own_headings()
    _write_headings(page, [id_, _("Student"), _("Status"), _("Marked score"), *others])
    rule = DataValidation("decimal", formula1="0", formula2=str(most), operator="between")
    rule.allow_blank = rule.showErrorMessage = True
    rule.add(f"E{page.row}:E{page.row + len(results) - 1}")
    page.sheet.worksheet.add_data_validation(rule)
    for result in sorted(results, key=lambda r: (r.grade is not None, not r.notes)):
        sentences = [_(STATUSES[result.status]), *(note.text.rstrip(".") for note in result.notes)]
        row = [result.student.id, result.student.name, clipped(". ".join(sentences), _LONGEST_NOTE)]
        score, comment = result.override
        typed = Styled(score, _NEW_SCORE), Styled(comment or None, _COMMENT)
        code = Styled(result.variant.code, _TEXT.but(colour=theme.GREY, size=9))
        style = _WRAPPED.but(fill=theme.PALE_ORANGE) if result.grade is None else _WRAPPED
        page.line([*row, Styled(result.earned, _MARK), *typed, code], style)


def _write_marks(book: Book, key: Key, results: Sequence[StudentResult]) -> None:
    """Write a sheet with a row for each student, and another with a row for each answer."""
    labels = {step: _(asked(key.topic, step).label) for step in key.steps}
    marks = add_page(book, _("Marks"), [16, 28, 5, *[5] * len(labels), 26])
    reasons = add_page(book, _("Reasons"), [16, 28, 38, 16, 16, 11, 80])
    who, details = [_.sense("student", "ID"), _("Student")], [_("Marks earned"), _("Reason")]
    # These headings are rotated, so that all the steps fit on a screen.
    steps = (Styled(text, _ROTATED_HEAD) for text in (_("Score"), *labels.values()))
    _write_headings(marks, [*who, *steps, _("Status")], frozen="C")
    marks.sheet.set_height(1, 125)
    answered = [_("Step"), _("Answer"), _("Right answer")]
    _write_headings(reasons, [*who, *answered, *details], frozen="C")
    for result in results:
        student = [result.student.id, result.student.name]
        points = [*map(_points, result.marks.values())] or [Styled(None, _MARK)] * len(labels)
        score = Styled(result.score, _MARK.but(bold=True))
        marks.line([*student, score, *points, _(STATUSES[result.status])], _TEXT)
        for step, mark in result.marks.items():
            answers = [mark.answer, mark.right_answer(step, result.variant)]
            if step in QUESTIONS:
                answers = [QUESTIONS[step].words(option) or None for option in answers]
            outcome = _points(mark), mark.explain()
            reasons.line([*student, labels[step], *map(_figure, answers), *outcome], _TEXT)
    for sheet in (marks.sheet.worksheet, reasons.sheet.worksheet):
        sheet.auto_filter.ref = sheet.dimensions


def _write_headings(page: Panel, headings: Sequence[str | Styled], frozen: str = "A") -> None:
    """Begin a list. Its headings stay in view, and so do the columns to the left of `frozen`."""
    page.sheet.orientation = "landscape"
    page.sheet.worksheet.print_title_rows = f"{page.row}:{page.row}"
    page.line(headings, _HEAD.but(size=9))
    page.sheet.worksheet.freeze_panes = f"{frozen}{page.row}"


def _points(mark: Mark) -> Styled:
    """Return a mark's cell. An answer that the lecturer must judge shows "?" in place of 0."""
    style = _MARKS.get(mark.reason, _PART_MARK if mark.points else _LOST_MARK)
    return Styled("?" if mark.reason in UNJUDGED else mark.points, style)


def _figure(value: float | str | None) -> Styled:
    if isinstance(value, str):
        return Styled(value, _NUMBER.but(size=9, wrap=True))
    is_long = value is not None and 0.01 < abs(value) < 1e6 and round(value, 4) != round(value, 8)
    return Styled(value, _FIGURE if is_long else _NUMBER)
