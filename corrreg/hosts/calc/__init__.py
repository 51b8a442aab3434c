"""LibreOffice Calc: an extension that passes its work to a process running this Python."""

import tempfile
from pathlib import Path

from corrreg.hosts.calc import office, terminal

NAME, FILE_NAME = "LibreOffice Calc", "corrreg.oxt"


def is_present() -> bool:
    return office.program_folder() is not None


def install(extension: bytes) -> Path:
    office.require_python_support()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, FILE_NAME).write_bytes(extension)
        office.manage("add", "--force", Path(folder, FILE_NAME))
    terminal.add_path_file(office.required_folder())
    return office.required_folder()


def uninstall() -> bool:
    terminal.remove_path_files()
    if not is_present() or office.listing() is None:
        return False
    office.manage("remove", office.EXTENSION)
    return True
