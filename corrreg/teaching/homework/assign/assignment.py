"""Give each student on a roster a workbook of their own, and the lecturer a key."""

import hashlib
import re
import secrets
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from corrreg.errors import UserError
from corrreg.i18n import _, in_language
from corrreg.output import refuse_to_replace, write_whole
from corrreg.teaching.homework import backup_folder
from corrreg.teaching.homework.assign.handout import Handout
from corrreg.teaching.homework.assign.own_data import OwnData
from corrreg.teaching.homework.assign.samples import Sample, Story, x_to_predict_at
from corrreg.teaching.homework.assign.stories import invent
from corrreg.teaching.homework.key import CODE_LETTERS, Key, Student, Variant
from corrreg.teaching.homework.publish.moodle import feedback_zip
from corrreg.teaching.homework.topics import COEFFICIENTS, right_options
from corrreg.teaching.progress import with_progress

_UNFIT_FOR_A_FILE = re.compile(r"[^\w@.\-']+")
_NAME_BYTES, _ID_BYTES = 80, 50


def hand_out(
    students: Sequence[Student],
    topic: str,
    language: str,
    folder: Path,
    *,
    practice: bool = False,
    data: OwnData | None = None,
    seed: int | None = None,
    force: bool = False,
) -> list[str]:
    """Write the workbooks, the key and any zip for Moodle. Return the sentences to show."""
    books, zip_path, key_path = folder / "students", folder / "handout.zip", folder / "key.json"
    files = list(_file_names(students))
    if not force:
        refuse_to_replace([key_path, zip_path, *(books / file for file in files)])
    seed = secrets.randbits(53) if seed is None else seed
    random = _generator(seed, topic, students, practice=practice)
    samples = data.draw(topic, len(students), random) if data else invent(topic, random)
    variants, stories = [], {}
    for student, file, code, sample in zip(students, files, _codes(random), samples, strict=False):
        variants.append(_variant(topic, student, code, file, sample, random))
        stories[code] = sample.story
    key = Key.of(topic, practice, language, seed, variants)
    said = data.describe(len(variants[0].x)) if data else []

    # Workbooks already handed out need the old key, and any of them may have been edited since.
    if force and (earlier := [path for path in (books, zip_path, key_path) if path.exists()]):
        _move(earlier, backup := backup_folder(folder))
        said.append(_("The earlier key and workbooks are now in {folder}.", folder=backup))
    write_whole(key_path, key.to_bytes())

    @cache
    def handout(story: Story, students_language: str) -> Handout:
        with in_language(students_language):
            return Handout(key, story)

    for_moodle = []
    for variant in with_progress(variants, "Writing workbooks"):
        workbook = handout(stories[variant.code], variant.student.language).for_student(variant)
        write_whole(books / variant.file, workbook)
        if variant.student.participant:
            for_moodle.append((variant.student, variant.file, workbook))

    ends = {"first": students[0], "last": students[-1]}
    said.append(_("Students: {n}, from {first} to {last}.", n=len(students), **ends))
    if not any(student.name for student in students):
        said.append(_("No column of names was found. Head it Name, or choose it with --name."))
    if for_moodle:
        write_whole(zip_path, feedback_zip(for_moodle))
        text = _("In Moodle, choose Upload multiple feedback files in a zip, and give it {file}.")
        said.append(text.format(file=zip_path))
    else:
        said.append(_("Hand out the workbooks in {folder}.", folder=books))
    text = _("Keep {file} to yourself: it holds the answers, and marking needs it.", file=key_path)
    return [*said, text]


def _variant(
    topic: str, student: Student, code: str, file: str, sample: Sample, random: Random
) -> Variant:
    answers = sample.answers(topic)
    options = right_options(topic, answers[COEFFICIENTS[topic]]) if topic in COEFFICIENTS else {}
    choices = {question: right[0] for question, right in options.items()}
    variant = Variant(student, code, file, sample.x, sample.y, answers, choices=choices)
    if topic == "regression":
        return variant.predicting_at(x_to_predict_at(sample.x, random))
    return variant


def _move(paths: Sequence[Path], folder: Path) -> None:
    try:
        folder.mkdir()
        for path in paths:
            path.rename(folder / path.name)
    except OSError as error:
        raise UserError(
            "{path} cannot be changed. It is read-only, or a program has one of its files open.",
            path=folder.parent,
        ) from error


def _generator(seed: int, topic: str, students: Sequence[Student], *, practice: bool) -> Random:
    """Return a random generator that a student cannot reproduce by guessing a seed such as 1.

    It is salted with the whole roster, which no workbook holds. It is also salted with `practice`,
    since a practice workbook's solution would otherwise give the graded answers away.
    """
    salt = repr((topic, practice, [(student.id, student.name) for student in students]))
    return Random(hashlib.scrypt(str(seed).encode(), salt=salt.encode(), n=2**14, r=8, p=1))


def _codes(random: Random) -> Iterator[str]:
    used = set()
    while True:
        code = "-".join("".join(random.choices(CODE_LETTERS, k=4)) for _half in range(2))
        if code not in used:
            used.add(code)
            yield code


def _file_names(students: Sequence[Student]) -> Iterator[str]:
    """Yield file names that any system accepts, and that differ even if case is ignored."""
    used = set()
    for student in students:
        name, id_ = _safe_name(student.name, _NAME_BYTES), _safe_name(student.id, _ID_BYTES)
        stem = f"{name}_{id_}".strip("_") or "student"
        if re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", stem, re.IGNORECASE):
            stem = f"student_{stem}"  # Windows keeps these for devices.
        files = (f"{stem}{f'_{n}' if n > 1 else ''}.xlsx" for n in count(1))
        file = next(file for file in files if file.casefold() not in used)
        used.add(file.casefold())
        yield file


def _safe_name(text: str, size: int) -> str:
    """Return the text's letters and digits that the file system can hold, within `size` bytes."""
    encoding = sys.getfilesystemencoding()
    encoded = _UNFIT_FOR_A_FILE.sub("_", text).encode(encoding, "ignore")
    return encoded[:size].decode(encoding, "ignore").strip("_.-'")
