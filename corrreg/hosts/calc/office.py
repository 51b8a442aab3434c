"""Finding LibreOffice, and running its programs."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from corrreg.errors import UserError

EXTENSION = "org.corrreg"
SECONDS_TO_ANSWER = 180


def program_folder() -> Path | None:
    return next((folder for folder in _candidates() if _program(folder, "unopkg").exists()), None)


def listing() -> str | None:
    """What the extension manager says of our extension, if it is installed."""
    outcome = _unopkg("list", EXTENSION)
    return None if outcome.returncode else outcome.stdout


def manage(action: str, *args: str | Path) -> None:
    outcome = _unopkg(action, *args)
    if outcome.returncode:
        raise UserError(
            "LibreOffice's extension manager refused. Close LibreOffice, and try again. "
            "It said: {reason}",
            reason=(outcome.stderr or outcome.stdout).strip(),
        )


def _unopkg(action: str, *args: str | Path) -> subprocess.CompletedProcess[str]:
    """Run the extension manager. For root it keeps only extensions that all users share."""
    scope = ["--shared"] if sys.platform != "win32" and os.geteuid() == 0 else []
    return run("unopkg", action, *scope, *args)


def run(name: str, *args: str | Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            [_program(required_folder(), name), *args],
            env=os.environ | {"PATH": desktop_path()},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=SECONDS_TO_ANSWER,
        )
    except subprocess.TimeoutExpired as error:
        raise UserError("LibreOffice does not answer. Close it, and try again.") from error


def desktop_path() -> str:
    """PATH with the system's programs first, as Calc has it when started from the desktop."""
    path = os.environ.get("PATH", "")
    return f"/usr/bin:/bin:{path}" if sys.platform == "linux" else path


def require_python_support() -> None:
    """Linux distributions pack LibreOffice's support for Python separately."""
    if sys.platform == "linux" and not (required_folder() / "pythonloader.py").exists():
        raise UserError(
            "This LibreOffice cannot run Python extensions. Install python3-uno (Debian, Ubuntu) "
            "or libreoffice-pyuno (Fedora, openSUSE), and try again."
        )


def required_folder() -> Path:
    folder = program_folder()
    if folder is None:
        raise UserError(
            "LibreOffice was not found. Install it, or add the folder that holds soffice to PATH. "
            "Its Flatpak and Snap editions cannot run corrreg."
        )
    return folder


def _program(folder: Path, name: str) -> Path:
    """On Windows the .com programs wait and print, and the .exe programs do neither."""
    return folder / (f"{name}.com" if sys.platform == "win32" else name)


def _candidates() -> Iterator[Path]:
    if on_path := shutil.which("soffice"):
        yield Path(on_path).resolve().parent
    if sys.platform == "win32":
        import winreg

        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with suppress(OSError):
                yield Path(winreg.QueryValue(hive, r"SOFTWARE\LibreOffice\UNO\InstallPath"))
        for variable in ("PROGRAMW6432", "PROGRAMFILES", "PROGRAMFILES(X86)"):
            if variable in os.environ:
                yield Path(os.environ[variable], "LibreOffice", "program")
    elif sys.platform == "darwin":
        for root in (Path("/"), Path.home()):
            yield root / "Applications/LibreOffice.app/Contents/MacOS"
    else:
        yield from sorted(
            Path("/opt").glob("libreoffice*/program"), key=os.path.getmtime, reverse=True
        )
