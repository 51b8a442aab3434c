"""Hand out and Mark: the few questions that a lecturer must answer, and the way to the results."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_downloads_path

from corrreg.errors import UserError
from corrreg.hosts.buttons.program import Asking, Program, ProgramError, SheetBlocks
from corrreg.hosts.buttons.source import read_cells
from corrreg.i18n import _
from corrreg.teaching.homework import marking
from corrreg.teaching.homework.assign import assignment
from corrreg.teaching.homework.assign.roster import read_roster
from corrreg.teaching.homework.key import read_key

_KEY, _RESULTS, _GRADEBOOK = "key.json", "results", "gradebook.xlsx"


def hand_out(program: Program, topic: str) -> Asking[str | None]:
    """Each homework gets a new folder inside the one that is picked, so none is ever replaced."""
    sheet = yield "active_sheet"
    if not sheet:
        raise UserError("First open the list of students, or Moodle's grading worksheet.")
    roster = yield from read_cells(program, SheetBlocks(sheet, [(yield from program.used(sheet))]))
    students = read_roster(roster, _.language)
    here = yield from program.file()
    parent = yield from program.pick(
        "pick_folder", _("Where should the homework's folder go?"), here and here.parent
    )
    if parent is None:
        return None
    folders = (parent / f"{_('Homework')} {number} - {topic}" for number in count(1))
    folder = next(folder for folder in folders if not folder.exists())
    return "\n".join(assignment.hand_out(students, topic, _.language, folder))


def mark(program: Program) -> Asking[str | None]:
    """The results go beside the key, where the next marking finds the lecturer's overrides."""
    key = yield from _key(program)
    if key is None:
        return None
    picked = yield from program.pick(
        "pick_file",
        _("Submissions: choose their zip, or any workbook in their folder"),
        "*.zip; *.xlsx; *.xls; *.ods",
        _downloads(),
    )
    if picked is None:
        return None
    worksheet = None
    if any(student.participant for student in read_key(key).students):
        title = _("Choose a freshly downloaded grading worksheet, or Cancel to mark without one")
        worksheet = yield from program.pick("pick_file", title, "*.csv", picked.parent)
    folder = key.with_name(_RESULTS)
    was_open = yield "save_and_close", folder / _GRADEBOOK
    try:
        said = marking.mark(_submissions(picked), key, folder, worksheet=worksheet, force=True)
    except Exception:
        if was_open:
            yield "open", folder / _GRADEBOOK
        raise
    # Excel refuses while another class's gradebook is open. The message says where this one is.
    with suppress(ProgramError):
        yield "open", folder / _GRADEBOOK
    return "\n".join(said)


def _key(program: Program) -> Asking[Path | None]:
    """With a gradebook in view, there is no need to ask."""
    here = yield from program.file()
    is_gradebook = here and here.parts[-2:] == (_RESULTS, _GRADEBOOK)
    if here and is_gradebook and (key := here.parent.with_name(_KEY)).is_file():
        return key
    title = _("Choose key.json, in the homework's folder")
    return (yield from program.pick("pick_file", title, "*.json", here and here.parent))


def _submissions(picked: Path) -> Path:
    """Moodle's zip, once unpacked, has a folder for each student."""
    if picked.suffix.lower() == ".zip":
        return picked
    return picked.parents[1] if "_assignsubmission_" in picked.parent.name else picked.parent


def _downloads() -> Path | None:
    """Excel complains of a folder that is not there."""
    return folder if (folder := user_downloads_path()).is_dir() else None
