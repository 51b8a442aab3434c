"""Mark what a class handed in, and write the grades, the gradebook and the feedback."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from corrreg.i18n import _, in_language, language_code, shortened
from corrreg.output import refuse_to_replace, write_whole
from corrreg.teaching.homework import backup_folder
from corrreg.teaching.homework.collect.overrides import read_overrides, typed_overrides
from corrreg.teaching.homework.collect.record import RECORD, Record
from corrreg.teaching.homework.collect.senders import Senders
from corrreg.teaching.homework.collect.submissions import collect, unpack
from corrreg.teaching.homework.collect.workbooks import HandedFile, WorkbookReader
from corrreg.teaching.homework.key import Key, Student, read_key
from corrreg.teaching.homework.mark.results import (
    STATUSES,
    Note,
    StudentResult,
    judge,
    mark_files,
    not_replaced,
)
from corrreg.teaching.homework.publish.feedback import feedback_page
from corrreg.teaching.homework.publish.gradebook import gradebook, grades_csv
from corrreg.teaching.homework.publish.moodle import Worksheet, feedback_zip
from corrreg.teaching.progress import with_progress

_GRADEBOOK, _WORKSHEET = "gradebook.xlsx", "worksheet.csv"
_RESULTS = (_GRADEBOOK, "grades.csv", "feedback", "feedback.zip", _WORKSHEET, RECORD, "replaced-*")


def mark(
    submissions: Path,
    key_path: Path,
    folder: Path,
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
    language, record = language_code(language or key.language), Record(folder, key)
    sheet = Worksheet(worksheet) if worksheet else None
    key = key.with_students(sheet.with_numbers(key.students)) if sheet else key
    if overrides:
        decided = read_overrides(overrides, key)
    else:
        decided = typed_overrides(folder / _GRADEBOOK, key)

    ours = [path for name in _RESULTS for path in folder.glob(name)]
    ignored = {path.resolve() for path in (*ours, key_path, worksheet, overrides) if path}
    with in_language(language):
        new = list(_read_files(submissions, key, ignored))
        mark_files(key, [*new, *record.files])
        earlier = list(not_replaced(record.files, new))
        files = [*new, *earlier]
        key = key if sheet else key.with_students(_numbered_by_folders(key, files))
        results = judge(key, files, decided)
        for result in results:
            if sheet and result.file and (status := sheet.lateness(result.student)):
                text = _("Moodle says: {status}", status=status)
                result.notes.append(Note(text, result.file.name, needs_review=False))
        written = _published(key, results, files)

    about_moodle: list[str] = []
    if sheet:
        written[_WORKSHEET], about_moodle = sheet.filled(results, len(key.steps))
    elif any(student.participant for student in key.students):
        text = _("For Moodle's grades, mark again with a freshly downloaded grading worksheet.")
        about_moodle.append(text)
    written[RECORD] = record.updated(files, written)

    edited = list(filter(record.is_edited, written))
    if not record.checksums and not force:
        refuse_to_replace(folder / name for name in edited)
    # A file of overrides takes the place of any others that the gradebook holds.
    if overrides and _GRADEBOOK not in edited:
        dropped = typed_overrides(folder / _GRADEBOOK, key).items() - decided.items()
        edited += [_GRADEBOOK] if dropped else []

    said = list(_about_scores(results, new))
    if kept := len({result.file for result in results}.intersection(earlier)):
        said.append(_("Students whose work was kept from an earlier marking: {n}.", n=kept))
    said += _write(folder, written, edited)
    return [*said, *about_moodle]


def _read_files(source: Path, key: Key, ignored: set[Path]) -> Iterator[HandedFile]:
    with ExitStack() as stack:
        submissions = collect(source, ignored, stack)
        senders = Senders(key.variants, (submission.name for submission in submissions))
        reader = WorkbookReader(key)
        for submission in with_progress(submissions, "Marking"):
            for name, content in unpack(submission):
                yield reader.read(HandedFile(name, senders.of(name)), content)


def _numbered_by_folders(key: Key, files: Sequence[HandedFile]) -> list[Student]:
    """Return the students with the numbers in Moodle's folders, preferring their workbook's."""
    numbers = {}
    for file in sorted(files, key=lambda file: file.is_from_owner):
        if file.sender and file.sender.participant and len(file.senders) == 1:
            numbers[file.senders[0]] = file.sender.participant
    return [replace(s, participant=numbers.get(s.id, s.participant)) for s in key.students]


def _published(
    key: Key, results: Sequence[StudentResult], files: Sequence[HandedFile]
) -> dict[str, bytes]:
    """Return the gradebook, the grades and the feedback, by their paths in the folder."""
    pages = []
    for result in results:
        name = f"{Path(result.variant.file).stem}.html"
        with in_language(result.student.language):
            pages.append((result.student, name, feedback_page(key, result)))
    # The gradebook comes first: it is the file most likely to be open, which stops the writing.
    return {
        _GRADEBOOK: gradebook(key, results, files),
        "grades.csv": grades_csv(key, results),
        **{f"feedback/{name}": page for _student, name, page in pages},
        "feedback.zip": feedback_zip(pages),
    }


def _write(folder: Path, written: dict[str, bytes], kept: list[str]) -> list[str]:
    """Copy the `kept` files to a backup folder, write the new ones, and return what to say."""
    # An earlier worksheet.csv must go, or it could be uploaded with grades that no longer hold.
    has_worksheet = (folder / _GRADEBOOK).exists() and (folder / _WORKSHEET).exists()
    stale = [_WORKSHEET] if has_worksheet and _WORKSHEET not in written else []
    # They are copied, not moved, so that a failure below leaves the overrides where they were.
    backup, kept = backup_folder(folder), [*kept, *stale]
    for name in kept:
        write_whole(backup / name, (folder / name).read_bytes())
    for name, content in written.items():
        write_whole(folder / name, content)
    for name in stale:
        (folder / name).unlink()
    about_backup = _(
        "Files that were edited or no longer apply are kept in {folder}: {files}. Of your "
        "edits, only those on the gradebook's sheet Overrides reach the new results."
    )
    said = [about_backup.format(folder=backup, files=shortened(kept, 4, 80))] if kept else []
    return [*said, _("grades.csv, gradebook.xlsx and the feedback are in {folder}.", folder=folder)]


def _about_scores(results: Sequence[StudentResult], files: Sequence[HandedFile]) -> Iterator[str]:
    final = sum(result.grade is not None for result in results)
    yield _("Students with a final score: {n} of {all}.", n=final, all=len(results))
    counts = Counter(result.status for result in results if result.status != "marked")
    yield from (f"  {_(STATUSES[s])}: {counts[s]}" for s in STATUSES if counts[s])
    if unmarked := sum(not file.owner for file in files):
        yield _("Files that were not marked: {n}.", n=unmarked)
    if unmarked or any(result.notes for result in results):
        yield _("See the gradebook's sheet To review.")
