"""The language of the buttons, remembered for every spreadsheet program at once."""

from configparser import ConfigParser, Error
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from corrreg.i18n import LANGUAGES, language_code
from corrreg.output import write_whole


def settings_file() -> Path:
    """It is an INI file, because Excel's add-in can read one without starting Python."""
    return user_config_path("corrreg", appauthor=False, roaming=True) / "settings.ini"


def remembered_language() -> str:
    settings = ConfigParser(interpolation=None)
    with suppress(Error, UnicodeError):
        settings.read(settings_file(), encoding="ascii")
    language = settings.get("corrreg", "language", fallback="")
    return language if language in LANGUAGES else "en"


def remember_language(language: str) -> None:
    code = language_code(language)
    write_whole(settings_file(), f"[corrreg]\r\nlanguage={code}\r\n".encode("ascii"))
