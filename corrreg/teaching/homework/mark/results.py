"""Each student's result: the file that counts, its marks, and what the lecturer should know."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from corrreg.i18n import N_, _, shortened
from corrreg.teaching.homework.collect.overrides import Override
from corrreg.teaching.homework.collect.workbooks import HandedFile
from corrreg.teaching.homework.key import Key, Student, Variant
from corrreg.teaching.homework.mark.copying import Classmates
from corrreg.teaching.homework.mark.rule import Mark, mark_answers, total_points

STATUSES = {
    "marked": N_("Marked"),
    "overridden": N_("Score set by the lecturer"),
    "review": N_("To review"),
    "blank": N_("No answers"),
    "missing": N_("Nothing handed in"),
}
_UNREAD = {
    "uncalculated": N_("Some formulas were never calculated. Open the file and save it again."),
    "text": N_("Some answers are text or dates, and have no mark yet."),
    "lost": N_("Some answer cells were deleted or moved, and have no mark yet."),
}
_CHANGED = N_("The data in the file were changed. The marks are for the original data.")
_NOT_THEIRS = N_("The file that was handed in is not the workbook that you were given.")
_DISPUTED = N_("It is not clear who handed your workbook in. Ask your lecturer.")


class Note(NamedTuple):
    """A sentence for the lecturer about a file. `for_student` is untranslated, and may be empty."""

    text: str
    file: str = ""
    for_student: str = ""
    needs_review: bool = True


@dataclass(frozen=True)
class StudentResult:
    """One student's result. `file` is the one that counts, and `earned` is its score."""

    variant: Variant
    file: HandedFile | None
    earned: float | None
    notes: list[Note]
    override: Override

    @property
    def student(self) -> Student:
        return self.variant.student

    @property
    def marks(self) -> dict[str, Mark]:
        return self.file.marks if self.file and self.earned is not None else {}

    @property
    def score(self) -> float | None:
        return self.earned if self.override.score is None else self.override.score

    @property
    def status(self) -> str:
        if self.override.score is not None:
            return "overridden"
        if any(note.needs_review for note in self.notes):
            return "review"
        return "missing" if not self.file else "blank" if self.earned is None else "marked"

    @property
    def grade(self) -> float | None:
        """The score, once it is final."""
        return None if self.status == "review" else self.score


def mark_files(key: Key, files: Sequence[HandedFile]) -> None:
    """Give each workbook its marks, against its owner's data."""
    variants = {variant.student.id: variant for variant in key.variants}
    for file in files:
        tasks = [variants[file.owner]] if file.owner else []
        # A borrowed workbook asks for a prediction at its lender's x, so that is accepted too.
        if file.issued_to != file.owner and (new_x := variants[file.issued_to].new_x) is not None:
            tasks.append(tasks[0].predicting_at(new_x))
        marks = (mark_answers(key.topic, task, file.cells, file.ranks) for task in tasks)
        file.marks = max(marks, key=total_points, default={})


def not_replaced(earlier: list[HandedFile], new: list[HandedFile]) -> Iterator[HandedFile]:
    """Yield the files of an earlier marking that still stand beside the new ones."""
    scored: defaultdict[str, list[HandedFile]] = defaultdict(list)
    for file in new:
        scored[file.owner] += [file] if file.score is not None else []
    heard_from = {"", *(id_ for file in new for id_ in file.senders or [file.owner])}
    for old in earlier:
        if old.score is None:
            if heard_from.isdisjoint(old.senders or [old.owner]):
                yield old
        elif not any(
            file.name == old.name or (file.cells == old.cells and file.is_from_owner)
            for file in scored[old.owner]
        ):
            yield old


def judge(
    key: Key, files: Sequence[HandedFile], overrides: Mapping[str, Override]
) -> list[StudentResult]:
    """Return a result for each student on the roster, with notes in the lecturer's language."""
    students = {student.id: student for student in key.students}
    owners, classmates = {file.owner for file in files}, Classmates(key)
    theirs: defaultdict[str, list[HandedFile]] = defaultdict(list)
    sent_instead: defaultdict[str, list[HandedFile]] = defaultdict(list)
    for file in files:
        theirs[file.owner].append(file)
        if file.owner not in file.senders:
            for id_ in file.senders:
                sent_instead[id_].append(file)
    results = []
    for variant in key.variants:
        id_, notes = variant.student.id, list[Note]()
        # A folder that fits two namesakes counts as the owner's only if both handed in.
        own = [f for f in theirs[id_] if f.is_from_owner and owners.issuperset(f.senders)]
        best = max(own, key=lambda file: -1 if file.score is None else file.score, default=None)
        earned = best.score if best else None
        is_perfect = earned == len(key.steps)
        if best:
            notes += _notes_on_workbook(best, theirs[id_], is_perfect)
            if best.issued_to != id_:
                text = _("Worked in the workbook of {student}.", student=students[best.issued_to])
                notes.append(Note(text, best.name, needs_review=False))
            if sources := classmates.matching(variant, best.marks, best.ranks):
                text = _(
                    "Wrong answers here are right for {students}. With only a few figures, that "
                    "can be chance.",
                    students=shortened([*map(str, sources)], 3, 80),
                )
                notes.append(Note(text, best.name))
        if earned is None:
            notes += [_dispute(file) for file in theirs[id_] if file not in own]
        for file in sent_instead[id_]:
            # A photo beside a marked workbook needs no note. A damaged file may be a later version.
            if earned is None or file.is_damaged:
                text = file.fault or _(
                    "This is the workbook of {student}.", student=students[file.owner]
                )
                notes.append(Note(text, file.name, file.advice or _NOT_THEIRS, not is_perfect))
        results.append(StudentResult(variant, best, earned, notes, overrides.get(id_, Override())))
    return results


def _notes_on_workbook(
    file: HandedFile, copies: Sequence[HandedFile], is_perfect: bool
) -> Iterator[Note]:
    reasons = {mark.reason for mark in file.marks.values()}
    yield from (Note(_(text), file.name, text) for key, text in _UNREAD.items() if key in reasons)
    if file.is_changed:
        yield Note(_(_CHANGED), file.name, _CHANGED, not is_perfect)
    if others := [f"{copy.name} ({_score(copy)})" for copy in copies if copy is not file]:
        text = _("Other copies, with their scores: {files}.", files=_.join(others))
        yield Note(text, file.name, needs_review=False)


def _dispute(file: HandedFile) -> Note:
    text = N_("{sender} handed this student's workbook in. It would score {score}.")
    if file.owner in file.senders:
        text = N_(
            "{sender} handed it in, who may be a namesake. Mark with the grading worksheet to "
            "tell them apart. It would score {score}."
        )
    sender = file.sender.name if file.sender else "?"
    return Note(_(text, sender=sender, score=_score(file)), file.name, _DISPUTED)


def _score(file: HandedFile) -> str:
    return "–" if file.score is None else _.number(file.score)
