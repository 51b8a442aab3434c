"""Letting Calc start from a terminal in which corrreg's own environment is active.

A Linux distribution's LibreOffice embeds the system's Python, which then takes that environment
for its own, and finds no `uno` in it. It does read the environment's .pth files, so we add one that
points to the system's library. Other environments are handled by addin/calc/Guard.bas.
"""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from corrreg.errors import UserError
from corrreg.output import write_whole

_SYSTEM_PYTHON = "/usr/bin/python3"
# Asks the system's Python for its package folder inside an environment, and for its usual path.
_QUESTION = (
    "import json, site, sys, uno; "
    "print(json.dumps([site.getsitepackages(sys.argv[1:])[-1], sys.path]))"
)
_FILE_NAME = "corrreg_calc.pth"
# Only LibreOffice builds pyuno into Python, so the environment's own Python is not affected.
_PATH_FILE = """\
# From 'corrreg install calc': LibreOffice's Python is to use the system's library.
import sys; sys.path[:0] = {library!a} if 'pyuno' in sys.builtin_module_names else []
"""


def add_path_file(program_folder: Path) -> None:
    """Write the .pth file, unless this is the system's Python or LibreOffice has its own `uno`."""
    if sys.platform != "linux" or sys.prefix == "/usr" or (program_folder / "uno.py").exists():
        return
    # Without it the extension still works from the desktop's menu, as Guard.bas tells the user.
    with suppress(OSError, subprocess.CalledProcessError, UserError):
        answer = subprocess.run(
            [_SYSTEM_PYTHON, "-I", "-c", _QUESTION, sys.prefix], capture_output=True, check=True
        )
        folder, library = json.loads(answer.stdout.splitlines()[-1])
        write_whole(Path(folder, _FILE_NAME), _PATH_FILE.format(library=library).encode())


def remove_path_files() -> None:
    for file in Path(sys.prefix).glob(f"lib*/python*/*-packages/{_FILE_NAME}"):
        with suppress(OSError):
            file.unlink()
            file.parent.rmdir()  # The two folders are removed only if they are now empty.
            file.parents[1].rmdir()
