"""The lecturer's files: grades.csv, and a gradebook with every mark and its reason."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence

from openpyxl.styles import Alignment
from openpyxl.worksheet.datavalidation import DataValidation

from corrreg.i18n import N_, Translator, clipped
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.book import Book
from corrreg.render.xlsx.charts import Axis, Series, bars
from corrreg.render.xlsx.panel import Panel, add_page
from corrreg.render.xlsx.sheet import Styled
from corrreg.teaching.homework.collect import overrides
from corrreg.teaching.homework.collect.workbooks import HandedFile
from corrreg.teaching.homework.key import Key
from corrreg.teaching.homework.mark.results import STATUSES, StudentResult
from corrreg.teaching.homework.mark.rule import REASONS, UNJUDGED, Mark
from corrreg.teaching.homework.mistakes import MISTAKES
from corrreg.teaching.homework.publish.csv_output import as_text, csv_bytes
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
_NEW_SCORE = theme.INPUT.but(align="center")
_COMMENT = theme.INPUT.but(align="left", number_format="@")  # "-2 for lateness" is no formula.
_LONGEST_NOTE = 1_000


def grades_csv(key: Key, results: Sequence[StudentResult]) -> bytes:
    """Return grades.csv. It has the columns of emails and comments only if there are any."""
    students = [result.variant.student for result in results]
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


def gradebook(
    key: Key, results: Sequence[StudentResult], files: Sequence[HandedFile], _: Translator
) -> bytes:
    """Return the gradebook as an xlsx file."""
    book = Book(title(key.topic, _))
    labels = {step: _(asked(key.topic, step).label) for step in key.steps}
    _write_summary(add_page(book, _("Class"), [62, 14, 14]), key, results, labels, _)
    _write_review(add_page(book, _("To review"), [30, 24, 58, 46]), results, files, _)
    _write_overrides(
        add_page(book, _(overrides.SHEET), [16, 26, 48, 11, 10, 34, 13]), key, results, _
    )
    who = [(_.sense("student", "ID"), 16), (_("Student"), 28)]
    steps = [(heading, 5) for heading in (_("Score"), *labels.values())]
    marks = _add_list(book, _("Marks"), [*who, *steps, (_("Status"), 26)])
    # These headings are rotated, so that all the steps fit on a screen.
    for cell in marks.sheet.worksheet[1][2:-1]:
        cell.alignment = Alignment("center", "top", text_rotation=90, wrap_text=True)
    figures = [(_("Answer"), 16), (_("Right answer"), 16), (_("Marks earned"), 11)]
    reasons = _add_list(book, _("Reasons"), [*who, (_("Step"), 38), *figures, (_("Reason"), 80)])
    marks.sheet.set_height(1, 125)
    for result in results:
        student = [result.variant.student.id, result.variant.student.name]
        points = [*map(_points, result.marks.values())] or [Styled(None, _MARK)] * len(labels)
        score = Styled(result.score, _MARK.but(bold=True))
        marks.line([*student, score, *points, _(STATUSES[result.status])], _TEXT)
        for step, mark in result.marks.items():
            answers = [mark.answer, mark.right_answer(step, result.variant)]
            if step in QUESTIONS:
                answers = [QUESTIONS[step].words(option, _) or None for option in answers]
            outcome = _points(mark), mark.explain(_)
            reasons.line([*student, labels[step], *map(_figure, answers), *outcome], _TEXT)
    for sheet in (marks.sheet, reasons.sheet):
        sheet.worksheet.auto_filter.ref = sheet.worksheet.dimensions
    for sheet in book.sheets[1:]:
        sheet.orientation = "landscape"
    return book.to_bytes()


def _write_summary(
    page: Panel,
    key: Key,
    results: Sequence[StudentResult],
    labels: Mapping[str, str],
    _: Translator,
) -> None:
    page.text(title(key.topic, _), theme.TITLE)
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
    _write_mistakes(page, marked, _)
    share = theme.TABLE_CELL.but(number_format="0%")
    right = {step: sum(marks[step].reason == "right" for marks in marked) for step in labels}
    with page.together():
        page.heading(_("Right answers, step by step"))
        page.line([Styled(_("Step"), _FIRST_HEAD), _("Students"), _("Share")], theme.TABLE_HEAD)
        for step, n in right.items():
            page.line([labels[step], n, Styled(n / len(marked), share)])
        page.note(_("Among the students whose work was marked. Carried answers are not counted."))


def _write_mistakes(page: Panel, marked: Sequence[Mapping[str, Mark]], _: Translator) -> None:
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
    page: Panel, results: Sequence[StudentResult], files: Sequence[HandedFile], _: Translator
) -> None:
    """List the notes on students, with the open cases first, and then the unmarked files."""
    rows = [
        [str(result.variant.student), _(STATUSES[result.status]), note.text, note.file]
        for result in sorted(results, key=lambda result: result.status != "review")
        for note in result.notes
    ]
    listed = {row[-1] for row in rows}
    for file in files:
        if file.fault and file.name not in listed:
            rows.append([file.sender.name if file.sender else "?", "", file.fault, file.name])
    page.line([_("Student"), _("Status"), _("Details"), _("File")], _HEAD)
    for row in rows:
        page.line([clipped(text, _LONGEST_NOTE) for text in row], _WRAPPED)
    if not rows:
        page.text(_("There is nothing to review."))


def _write_overrides(
    page: Panel, key: Key, results: Sequence[StudentResult], _: Translator
) -> None:
    """Write a row for each student, the open cases first. The next marking reads it back."""
    page.text(
        _(
            "Type a score from 0 to {most}, a comment for the student, or both. Save and close "
            "this file, and mark again. A student in orange has no grade until you give a score.",
            most=len(key.steps),
        )
    )
    headings = [_.sense("student", "ID"), _("Student"), _("Status"), _("Marked score")]
    top = page.row
    page.line([*headings, *map(_, (overrides.SCORE, overrides.COMMENT, overrides.CODE))], _HEAD)
    for result in sorted(results, key=lambda r: (r.grade is not None, not r.notes)):
        student, (score, comment) = result.variant.student, result.override
        status = ". ".join(
            [_(STATUSES[result.status]), *(n.text.rstrip(".") for n in result.notes)]
        )
        row = [student.id, student.name, clipped(status, _LONGEST_NOTE)]
        typed = Styled(score, _NEW_SCORE), Styled(comment or None, _COMMENT)
        code = Styled(result.variant.code, _TEXT.but(colour=theme.GREY, size=9))
        style = _WRAPPED.but(fill=theme.PALE_ORANGE) if result.grade is None else _WRAPPED
        page.line([*row, Styled(result.earned, _MARK), *typed, code], style)
    rule = DataValidation("decimal", formula1="0", formula2=str(len(key.steps)), operator="between")
    rule.allow_blank = rule.showErrorMessage = True
    rule.add(f"E{top + 1}:E{page.row - 1}")
    page.sheet.worksheet.add_data_validation(rule)
    page.sheet.worksheet.freeze_panes = f"A{top + 1}"
    page.sheet.worksheet.print_title_rows = f"{top}:{top}"


def _add_list(book: Book, name: str, columns: Sequence[tuple[str, float]]) -> Panel:
    """Add a sheet whose first row, of these headings and widths, stays in view."""
    page = add_page(book, name, [width for _heading, width in columns])
    page.line([heading for heading, _width in columns], _HEAD.but(size=9, wrap=False))
    page.sheet.worksheet.freeze_panes = "C2"
    page.sheet.worksheet.print_title_rows = "1:1"
    return page


def _points(mark: Mark) -> Styled:
    """Return a mark's cell. An answer that the lecturer must judge shows "?" in place of 0."""
    style = _MARKS.get(mark.reason, _PART_MARK if mark.points else _LOST_MARK)
    return Styled("?" if mark.reason in UNJUDGED else mark.points, style)


def _figure(value: float | str | None) -> Styled:
    if isinstance(value, str):
        return Styled(value, _NUMBER.but(size=9, wrap=True))
    is_long = value is not None and 0.01 < abs(value) < 1e6 and round(value, 4) != round(value, 8)
    return Styled(value, _FIGURE if is_long else _NUMBER)
