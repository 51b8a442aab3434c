"""Packing the extension: the code in addin/calc, its descriptors and its settings."""

import json
import sys
from importlib.resources import files
from pathlib import Path

from corrreg.data.cells.ranges import MAX_CELLS
from corrreg.functions import FUNCTIONS
from corrreg.hosts.calc import descriptors, guard, office, worker
from corrreg.i18n import N_, _, in_each_language
from corrreg.render.xlsx.book import zipped
from corrreg.version import VERSION

# LibreOffice puts the folder `pythonpath` on its Python's path, which all extensions share.
_PACKAGE = "pythonpath/corrreg_calc"
# The extension stores this message, since it is needed when Python does not start.
_NO_PYTHON = N_(
    "corrreg could not start Python. Run 'corrreg doctor' in a terminal to see why, "
    "then restart this program."
)
_DESCRIPTION = f"""\
<description xmlns="http://openoffice.org/extensions/description/2006"
    xmlns:xlink="http://www.w3.org/1999/xlink">
  <identifier value="{office.EXTENSION}"/>
  <version value="{VERSION}"/>
  <display-name><name lang="en">corrreg</name></display-name>
  <extension-description><src lang="en" xlink:href="about.txt"/></extension-description>
</description>
"""


def addin_bytes(python: Path) -> bytes:
    registered = {
        "corrreg.idl": "uno-typelibrary;type=RDB",
        "corrreg.components": "uno-components",
        "corrreg.xcu": "configuration-data",
    }
    contents, start_macro = {}, None
    if sys.platform == "linux":
        contents, start_macro = guard.library(), guard.MACRO
        registered[f"{guard.LIBRARY}/"] = "basic-library"
    contents |= {
        "META-INF/manifest.xml": _manifest(registered),
        "corrreg.idl": descriptors.type_library(),
        "corrreg.components": descriptors.components("corrreg.py"),
        "corrreg.xcu": descriptors.configuration(start_macro),
        "description.xml": _DESCRIPTION,
        "about.txt": f"Correlation and regression, computed by {python.as_uri()}",
        "corrreg.py": "from corrreg_calc.services import g_ImplementationHelper\n",
        f"{_PACKAGE}/settings.json": _settings(python),
    }
    for source in files("corrreg.addin").joinpath("calc").iterdir():
        if source.name.endswith(".py"):
            contents[f"{_PACKAGE}/{source.name}"] = source.read_text(encoding="utf-8")
    return zipped({name: text.encode() for name, text in contents.items()})


def _manifest(media_types: dict[str, str]) -> str:
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{name}" '
        f'manifest:media-type="application/vnd.sun.star.{media_type}"/>\n'
        for name, media_type in media_types.items()
    )
    namespace = 'xmlns:manifest="http://openoffice.org/2001/manifest"'
    return f"<manifest:manifest {namespace}>\n{entries}</manifest:manifest>\n"


def _settings(python: Path) -> str:
    settings = {
        "command": worker.command(python),
        "greeting": worker.GREETING,
        "services": descriptors.SERVICES,
        "spills": {name: function.spills for name, function in FUNCTIONS.items()},
        "sent_as_text": {
            name: position
            for name, function in FUNCTIONS.items()
            for position, argument in enumerate(function.arguments)
            if argument.name in descriptors.SENT_AS_TEXT
        },
        "max_cells": MAX_CELLS,
        "no_python": in_each_language(_, _NO_PYTHON),
    }
    return json.dumps(settings, indent=2)
