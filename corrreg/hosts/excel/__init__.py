"""Excel for Windows, through xlwings's DLL and COM server."""

import os
from pathlib import Path

from corrreg.errors import UserError
from corrreg.hosts.excel import windows
from corrreg.output import write_whole

NAME, FILE_NAME = "Excel", "corrreg.xlam"


def is_present() -> bool:
    return windows.IS_WINDOWS and (
        windows.excel_is_registered() or windows.excel_is_from_store() or installed_addin().exists()
    )


def installed_addin() -> Path:
    """Excel opens and trusts whatever is in its start-up folder."""
    return Path(os.environ["APPDATA"], "Microsoft", "Excel", "XLSTART", FILE_NAME)


def install(addin: bytes) -> Path:
    """Install the add-in for this user, replacing an earlier one, and say where it went."""
    if not windows.IS_WINDOWS:
        raise UserError(
            "This add-in is for Excel on Windows. On a Mac and on the web, "
            "corrreg's functions run in xlwings Lite."
        )
    if obstacle := next(windows.obstacles(), None):
        raise obstacle
    uninstall()
    write_whole(installed_addin(), addin)
    return installed_addin()


def uninstall() -> bool:
    """Remove only what `install` added, and say whether there was anything."""
    if not windows.IS_WINDOWS or not installed_addin().exists():
        return False
    try:
        installed_addin().unlink()
    except PermissionError as error:
        raise UserError(
            "{path} is locked, and was left as it is. Close every Excel window and try again. "
            "If you see none, end EXCEL.EXE in the Task Manager (Ctrl+Shift+Esc, then Details).",
            path=installed_addin(),
        ) from error
    windows.forget_start_failure()
    return True
