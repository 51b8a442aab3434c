"""Mark what a class handed in, and write the grades, the gradebook and the feedback."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from corrreg.i18n import N_, Translator, shortened, translator
from corrreg.output import refuse_to_replace, write_whole
from corrreg.teaching.homework import backup_folder
from corrreg.teaching.homework.collect.overrides import overrides_to_follow
from corrreg.teaching.homework.collect.record import RECORD, read_record, record_bytes
from corrreg.teaching.homework.collect.senders import Senders
from corrreg.teaching.homework.collect.submissions import collect, unpack
from corrreg.teaching.homework.collect.workbooks import HandedFile, WorkbookReader
from corrreg.teaching.homework.key import Key, Student, read_key
from corrreg.teaching.homework.mark.results import STATUSES, Note, StudentResult, judge, mark_files
from corrreg.teaching.homework.publish.feedback import feedback_page
from corrreg.teaching.homework.publish.gradebook import gradebook, grades_csv
from corrreg.teaching.homework.publish.moodle import Worksheet, feedback_zip, read_worksheet
from corrreg.teaching.progress import with_progress

_GRADEBOOK, _WORKSHEET = "gradebook.xlsx", "worksheet.csv"


def mark(
    submissions: Path,
    key_path: Path,
    folder: Path,
    _: Translator,
    *,
    worksheet: Path | None = None,
    overrides: Path | None = None,
    language: str | None = None,
    force: bool = False,
) -> list[str]:
    """Add the submissions to the folder's results, and return the sentences to show the user.

    The gradebook is in `language`. `force` is needed only if the folder holds other results.
    """
    key = read_key(key_path)
    lecturer = translator(language or key.language)
    pages = [f"feedback/{Path(variant.file).stem}.html" for variant in key.variants]
    names = [_GRADEBOOK, "grades.csv", "feedback.zip", *pages, _WORKSHEET, RECORD]
    record = read_record(folder, key)
    if not record and not force:
        refuse_to_replace(folder / name for name in names if worksheet or name != _WORKSHEET)
    sheet = read_worksheet(worksheet) if worksheet else None
    key = key.with_students(sheet.with_numbers(key.students)) if sheet else key
    decided, drops_some = overrides_to_follow(overrides, folder / _GRADEBOOK, key)

    ours = [key_path, worksheet, overrides, folder / "feedback", *folder.glob("replaced-*")]
    ignored = {path.resolve() for path in (*ours, *(folder / name for name in names)) if path}
    new = [*_read_files(submissions, key, ignored, lecturer)]
    files = mark_files(key, new, record.files if record else [])
    key = key if sheet else key.with_students(_numbered_by_folders(key, files))
    results = judge(key, files, decided, lecturer)
    for result in results:
        if sheet and result.file and (status := sheet.lateness(result.variant.student)):
            text = lecturer(N_("Moodle says: {status}"), status=status)
            result.notes.append(Note(text, result.file.name, needs_review=False))

    # The gradebook comes first: it is the file most likely to be open, which stops the writing.
    written = {
        _GRADEBOOK: gradebook(key, results, files, lecturer),
        "grades.csv": grades_csv(key, results),
    }
    for page, result in zip(pages, results, strict=True):
        written[page] = feedback_page(key, result).encode()
    written["feedback.zip"] = feedback_zip(
        (result.variant.student, Path(page).name, written[page])
        for page, result in zip(pages, results, strict=True)
    )
    kept: list[Student] = []
    if sheet:
        written[_WORKSHEET], kept = sheet.filled(results, len(key.steps))
    # An earlier worksheet.csv must go, or it could be uploaded with grades that no longer hold.
    is_stale = not sheet and (folder / _GRADEBOOK).exists()
    outdated = [_GRADEBOOK] * drops_some + [_WORKSHEET] * is_stale
    at_risk = [
        name
        for name in dict.fromkeys([*written, *outdated, *([] if record else [RECORD])])
        if (folder / name).exists()
        and (not record or name in outdated or not record.is_unedited(folder, name))
    ]
    # They are copied, not moved, so that a failure below leaves the overrides where they were.
    backup = backup_folder(folder)
    for name in at_risk:
        write_whole(backup / name, (folder / name).read_bytes())
    for name, content in (written | {RECORD: record_bytes(key, files, written)}).items():
        write_whole(folder / name, content)
    if is_stale:
        (folder / _WORKSHEET).unlink(missing_ok=True)

    said = [*_about_scores(results, new, _)]
    if earlier := len({id(r.file) for r in results} & {*map(id, files[len(new) :])}):
        said.append(_("Students whose work was kept from an earlier marking: {n}.", n=earlier))
    if at_risk:
        text = _(
            "Files that were edited or no longer apply are kept in {folder}: {files}. Of your "
            "edits, only those on the gradebook's sheet Overrides reach the new results."
        )
        said.append(text.format(folder=backup, files=shortened(at_risk, 4, 80)))
    said.append(_("grades.csv, gradebook.xlsx and the feedback are in {folder}.", folder=folder))
    return [*said, *_about_moodle(key.students, sheet, kept, _)]


def _read_files(source: Path, key: Key, ignored: set[Path], _: Translator) -> Iterator[HandedFile]:
    with ExitStack() as stack:
        submissions = collect(source, ignored, stack)
        senders = Senders(key.variants, (submission.name for submission in submissions))
        reader = WorkbookReader(key, Path(stack.enter_context(TemporaryDirectory())), _)
        for submission in with_progress(submissions, "Marking"):
            for name, content in unpack(submission):
                yield reader.read(HandedFile(name, senders.of(name)), content)


def _numbered_by_folders(key: Key, files: Sequence[HandedFile]) -> Iterator[Student]:
    """Yield the students with the numbers in Moodle's folders, above all their workbook's."""
    numbers = {
        file.senders[0]: file.sender.participant
        for file in sorted(files, key=lambda file: file.is_from_owner)
        if file.sender and file.sender.participant and len(file.senders) == 1
    }
    for student in key.students:
        yield replace(student, participant=numbers.get(student.id, student.participant))


def _about_scores(
    results: Sequence[StudentResult], files: Sequence[HandedFile], _: Translator
) -> Iterator[str]:
    final = sum(result.grade is not None for result in results)
    yield _("Students with a final score: {n} of {all}.", n=final, all=len(results))
    counts = Counter(result.status for result in results if result.status != "marked")
    yield from (f"  {_(STATUSES[s])}: {counts[s]}" for s in STATUSES if counts[s])
    if unmarked := sum(not file.owner for file in files):
        yield _("Files that were not marked: {n}.", n=unmarked)
    if unmarked or any(result.notes for result in results):
        yield _("See the gradebook's sheet To review.")


def _about_moodle(
    students: Sequence[Student], sheet: Worksheet | None, kept: Sequence[Student], _: Translator
) -> Iterator[str]:
    absent = [str(student) for student in students if not student.participant]
    if not sheet:
        if len(absent) < len(students):
            yield _("For Moodle's grades, mark again with a freshly downloaded grading worksheet.")
        return
    if absent:
        yield _(
            "Not in the worksheet, so not for Moodle: {students}.", students=shortened(absent, 5)
        )
    if extra := len(sheet.rows) - len(students) + len(absent):
        yield _(
            "Rows of the worksheet that are not in the key, and stay as they were: {n}.", n=extra
        )
    if kept:
        yield _(
            "These students already have a different grade in Moodle, which only an override "
            "replaces: {students}.",
            students=shortened([*map(str, kept)], 5),
        )
    yield _("In Moodle, upload worksheet.csv first, and feedback.zip after it.")
