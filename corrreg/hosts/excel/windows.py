"""What Windows knows about Excel and about this Python."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import files, version
from pathlib import Path

from corrreg.errors import UserError

IS_WINDOWS = sys.platform == "win32"
_STORE_OFFICE = "Microsoft.Office.Desktop_8wekyb3d8bbwe"
# Where VBA's SaveSetting keeps what CorrregPython.bas gives it.
_START_KEY = r"Software\VB and VBA Program Settings\corrreg\start"


def obstacles() -> Iterator[UserError]:
    """Each reason why Excel cannot use this Python. Install refuses it, and doctor lists them."""
    if "windowsapps" in sys.base_prefix.casefold():
        yield UserError(
            "This Python is from the Microsoft Store, and Excel cannot see the files it installs. "
            "Install Python from python.org, and corrreg into that."
        )
    # Python finds the user's own packages by APPDATA, which xlwings's DLL passes on as ANSI.
    packages = site.getusersitepackages()
    as_passed = packages.encode("mbcs", "replace").decode("mbcs")
    if as_passed != packages and Path(__file__).is_relative_to(packages):
        yield UserError(
            "Excel cannot reach packages that were installed with 'pip install --user' under this "
            "user's name. Install corrreg with 'uv tool install', with 'pipx install' or into a "
            "virtual environment, in any folder."
        )
    # The interpreter is asked and not the machine, since Windows on ARM also runs x64 Python.
    if sysconfig.get_platform() == "win-arm64":
        yield UserError(
            "This Python is for ARM64, for which xlwings has no DLL. Use corrreg-setup.exe, or "
            "install corrreg into an x64 Python, which Windows on ARM runs too."
        )
    for dll in map(xlwings_dll, (32, 64)):
        if not dll.exists():
            yield UserError(
                "xlwings's DLL is missing: {path}. Use corrreg-setup.exe, or install corrreg "
                "again, into an x64 Python. If it goes missing again, look in your antivirus "
                "program's quarantine.",
                path=dll,
            )


def xlwings_dll(bits: int) -> Path:
    """The DLL must have Excel's number of bits. Only xlwings's Windows wheel has the DLLs."""
    name = f"xlwings{bits}-{version('xlwings')}.dll"
    recorded = (file.locate() for file in files("xlwings") or [] if file.name == name)
    return Path(next(recorded, Path(sys.prefix, name))).resolve()


def excel_is_registered() -> bool:
    return bool(_registry_value("HKEY_CLASSES_ROOT", r"Excel.Application\CLSID"))


def excel_is_from_store() -> bool:
    """Look for the Store program's alias, since its settings remain after it is removed."""
    aliases = Path(os.environ["LOCALAPPDATA"], "Microsoft", "WindowsApps")
    return os.path.lexists(aliases / _STORE_OFFICE / "excel.exe")


def start_failure() -> str:
    """Why Excel's last start of Python failed, on one line, or "" if it did not."""
    return " ".join(_registry_value("HKEY_CURRENT_USER", _START_KEY, "failure").split())


def forget_start_failure() -> None:
    if sys.platform == "win32":
        import winreg

        with suppress(OSError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _START_KEY)
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _START_KEY.rpartition("\\")[0])


def _registry_value(hive: str, key: str, name: str = "") -> str:
    """The value, or "" if there is none."""
    if sys.platform == "win32":
        import winreg

        with suppress(OSError), winreg.OpenKey(getattr(winreg, hive), key) as opened:
            return str(winreg.QueryValueEx(opened, name)[0])
    return ""
