"""The table on the add-in's own sheet: how to start Python, and every text that the VBA shows."""

from pathlib import Path

from corrreg.functions import FUNCTIONS
from corrreg.hosts.excel.windows import xlwings_dll
from corrreg.hosts.interpreter import PYTHON_OPTIONS
from corrreg.hosts.labels import BUTTONS
from corrreg.hosts.language import settings_file
from corrreg.i18n import LANGUAGES, _, in_each_language
from corrreg.version import VERSION

_SERVE = "from corrreg.hosts.excel.server import serve; serve('$(CLSID)')"


def table(python: Path) -> list[list[str]]:
    """A row for each key. Wording has a column for each language, which the first row names."""
    wordings = list(in_each_language(_wording).values())
    return [
        ["code", *LANGUAGES],
        *([key, value] for key, value in _settings(python).items()),
        *([key, *(wording[key] for wording in wordings)] for key in wordings[0]),
    ]


def _settings(python: Path) -> dict[str, str]:
    return {
        "version": VERSION,
        "python": str(python),
        "folder": str(python.parent),
        # Python is started without cmd.exe, so the DLL sees at once if it fails to start.
        "command": " ".join([f".\\{python.name}", *PYTHON_OPTIONS, f'"{_SERVE}"']),
        "dll32": str(xlwings_dll(32)),
        "dll64": str(xlwings_dll(64)),
        "settings": str(settings_file()),
        "functions": " ".join(FUNCTIONS),
    }


def _wording() -> dict[str, str]:
    wording = {
        "no_start": _(
            "corrreg could not start Python, for the reason below. To learn how to mend it, "
            "choose Check corrreg in the Start menu, or run 'corrreg doctor'. Then restart Excel."
        ),
        "protected_view": _(
            "This workbook is in Protected View. Choose Enable Editing in the yellow bar above "
            "the sheet, and press the button again."
        ),
        "analysis": _("Analysis"),
        "homework": _("Homework"),
        "learning": _("Learning and help"),
    }
    for key, button in BUTTONS.items():
        wording |= {key: _(button.label), f"{key}.tip": _(button.tip)}
        wording |= {f"{key}_{choice}": _(title) for choice, title in button.choices.items()}
    for name, function in FUNCTIONS.items():
        hint = " " + _("Excel 2016 and 2019: Ctrl+Shift+Enter.") if function.spills else ""
        helps = (_(argument.help) for argument in function.arguments)
        wording |= {name: _(function.summary) + hint, f"{name}.arguments": "\t".join(helps)}
    return wording
