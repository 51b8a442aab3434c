"""Checking Calc step by step, from LibreOffice's installation to an answer in a cell."""

import re
import tempfile
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from corrreg.hosts.calc import office
from corrreg.hosts.checkup import Checkup
from corrreg.hosts.exercise import exercise
from corrreg.version import VERSION

_INSTALL = "Run 'corrreg install calc'."
_TRIAL = """\
<document xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
    xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
    xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
    xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2"
    office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<body><spreadsheet><table:table table:name="Trial"><table:table-row>
<table:table-cell table:formula="of:=CORRREG.REG_BETA({7|14|21};{1|2|3})"/>
</table:table-row></table:table></spreadsheet></body></document>
"""


def check(checkup: Checkup) -> None:
    """Stop at the first fault, since each step depends on those before it."""
    office.require_python_support()
    checkup.ok(f"LibreOffice is in {office.required_folder()}")
    facts = re.search(r"Version: (\S+).*?(file:\S+)", office.listing() or "", re.DOTALL)
    if facts is None:
        checkup.fault("The extension is not installed.", _INSTALL)
    elif facts[1] != VERSION:
        checkup.fault(f"The extension is version {facts[1]}, and corrreg is {VERSION}.", _INSTALL)
    else:
        checkup.ok("The extension is installed.")
        python = Path(url2pathname(urlparse(facts[2]).path))
        exercise(checkup, python, "corrreg.hosts.calc.worker", "corrreg.hosts.calc.menu")
    if checkup.is_sound:
        _try_formula(checkup)


def _try_formula(checkup: Checkup) -> None:
    with tempfile.TemporaryDirectory() as folder:
        trial, result = Path(folder, "trial.fods"), Path(folder, "trial.csv")
        trial.write_text('<?xml version="1.0" encoding="UTF-8"?>\n' + _TRIAL, encoding="utf-8")
        office.run("soffice", "--headless", "--convert-to", "csv", "--outdir", folder, trial)
        shown = result.read_text(errors="replace").strip() if result.exists() else "nothing"
    if shown == "7":
        checkup.ok("A trial formula gives the right answer in Calc.")
    else:
        checkup.fault(
            f"A trial formula gives {shown} in Calc.",
            "Close every LibreOffice window and try again. "
            "Then see that corrreg is enabled in Tools > Extension Manager.",
        )
