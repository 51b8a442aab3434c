"""The add-in's VBA: the modules in addin/excel, and a wrapper for each cell function."""

import unicodedata
from importlib.metadata import version
from importlib.resources import files
from string import Template

from corrreg.data.cells.ranges import MAX_CELLS
from corrreg.functions import FUNCTIONS
from corrreg.functions.declare import CellFunction

SOURCES = files("corrreg.addin") / "excel"

_WRAPPER = """
Public Function {name}({parameters}) As Variant
Attribute {name}.VB_Description = "{summary}"
    {name} = CellResult("{name}", {arguments})
End Function
"""


def modules() -> dict[str, str]:
    """Each module's source by its name, with the line ends that VBA needs."""
    facts = {"xlwings_version": version("xlwings"), "max_cells": MAX_CELLS}
    sources = {
        file.name.partition(".")[0]: Template(file.read_text("ascii")).safe_substitute(facts)
        for file in SOURCES.iterdir()
        if file.name.endswith((".bas", ".cls"))
    }
    sources["corrreg"] = "Option Explicit\n" + "".join(map(_wrapper, FUNCTIONS.values()))
    return {name: sources[name].replace("\n", "\r\n") for name in sorted(sources)}


def _wrapper(function: CellFunction) -> str:
    # VBA source is ANSI. The full and translated help replaces this once a workbook is open.
    summary = unicodedata.normalize("NFKD", function.summary.replace("β", "beta"))
    # Event is a keyword of VBA.
    names = ["event_" if a.name == "event" else a.name for a in function.arguments]
    return _WRAPPER.format(
        name=function.name,
        summary=summary.encode("ascii", "ignore").decode().replace('"', '""'),
        parameters=", ".join(
            f"{'Optional ' if argument.optional else ''}{name} As Variant"
            for name, argument in zip(names, function.arguments, strict=True)
        ),
        arguments=", ".join(names),
    )
