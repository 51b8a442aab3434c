"""The files that were handed in, from folders and zip archives. None of them is trusted.

A name inside an archive is only ever shown, never used as a path.
"""

import os
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from corrreg.errors import UserError
from corrreg.i18n import N_
from corrreg.render.xlsx.text import printable

DAMAGED = N_("The file is damaged, or is protected by a password.")
_LARGEST_FILE = 50_000_000
# The limits for one file, with all the archives inside it.
_MOST_BYTES, _MOST_FILES, _DEEPEST = 200_000_000, 10_000, 3
_CLUTTER = ("~$", ".~lock.", "._", ".DS_Store", "Thumbs.db", "desktop.ini")
_PARTS_OF_A_DOCUMENT = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class Submission(NamedTuple):
    """A file, and its path among the submissions."""

    name: str
    open: Callable[[], IO[bytes]]


def collect(source: Path, ignored: Collection[Path], stack: ExitStack) -> list[Submission]:
    """Return every file in a folder or a zip. The zip stays open until the `stack` closes."""
    if source.is_dir():
        paths = {path: path.relative_to(source).as_posix() for path in _walk(source, ignored)}
    elif source.is_file():
        paths = {source: source.name}
    else:
        raise UserError("There is no file or folder {path}.", path=source)
    if len(paths) == 1 and (only := next(iter(paths))).suffix.lower() == ".zip":
        if archive := _as_archive(stack.enter_context(only.open("rb"))):
            return _members(archive, "" if only == source else f"{paths[only]}/")
        if only == source:
            raise UserError("{path} is damaged. Download it again.", path=source)
    return [Submission(printable(name), partial(_open_file, path)) for path, name in paths.items()]


def unpack(submission: Submission) -> Iterator[tuple[str, bytes | UserError]]:
    """Yield a file's name with its content or an error, or the same for each file in a zip."""
    waiting, files, size = [(submission, 0)], 1, 0
    while waiting:
        file, depth = waiting.pop()
        try:
            with file.open() as stream:
                content = stream.read(_LARGEST_FILE + 1)
            _refuse_too_large(len(content))
            size += len(content)
            if archive := _as_archive(BytesIO(content)):
                members = _members(archive, f"{file.name}/")
                waiting += [(member, depth + 1) for member in reversed(members)]
                files += len(members)
            else:
                _check_document(content)
                yield file.name, content
        except _DAMAGE:
            yield file.name, UserError(DAMAGED)
        except UserError as error:
            yield file.name, error
        if files > _MOST_FILES or size > _MOST_BYTES or depth > _DEEPEST:
            limits = UserError("The archive passes a limit: 10,000 files, 200 MB or 3 levels.")
            yield submission.name, limits
            return


def _walk(folder: Path, ignored: Collection[Path]) -> Iterator[Path]:
    folder_itself = folder.resolve()
    for parent, folders, files in os.walk(folder):
        resolved = folder_itself / Path(parent).relative_to(folder)
        folders[:] = sorted(name for name in folders if resolved / name not in ignored)
        for name in sorted(files):
            path = Path(parent, name)
            if path.is_file() and resolved / name not in ignored and not _is_clutter(str(path)):
                yield path


def _is_clutter(name: str) -> bool:
    parts = name.replace("\\", "/").split("/")
    return "__MACOSX" in parts or parts[-1].startswith(_CLUTTER) or not parts[-1]


def _as_archive(file: IO[bytes]) -> ZipFile | None:
    """Open the file as a zip archive. Return None for a zipped document, such as an xlsx."""
    if file.read(2) != b"PK":
        return None
    try:
        archive = ZipFile(file)
    except _DAMAGE:
        return None
    return None if _PARTS_OF_A_DOCUMENT.intersection(archive.namelist()) else archive


def _members(archive: ZipFile, prefix: str) -> list[Submission]:
    return [
        Submission(printable(prefix + entry.filename), partial(_open_member, archive, entry))
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename)
        if not _is_clutter(entry.filename)
    ]


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    # With other kinds of compression, zipfile puts no bound on what one read may unpack.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    return archive.open(entry)


def _check_document(content: bytes) -> None:
    """Refuse a zipped document that unpacks to more than the limit, or than it declares."""
    if content.startswith(b"PK"):
        document = ZipFile(BytesIO(content))
        _refuse_too_large(sum(entry.file_size for entry in document.infolist()))
        for entry in document.infolist():
            _open_member(document, entry).read(_LARGEST_FILE)


def _refuse_too_large(size: int) -> None:
    if size > _LARGEST_FILE:
        raise UserError("The file passes the limit of 50 MB, packed or unpacked.")
