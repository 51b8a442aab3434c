"""Packing addin/calc/Guard.bas as a library of macros. That file says why Linux needs it."""

from importlib.resources import files
from string import Template
from xml.sax.saxutils import escape

from corrreg.hosts.calc.descriptors import SERVICES
from corrreg.i18n import N_, _, in_each_language

LIBRARY = "corrreg_guard"
# With this form of URL a missing macro raises no error. It is missing once after uninstalling.
MACRO = f"macro:///{LIBRARY}.Guard.OnStart()"

_SWITCHED_OFF = N_(
    "corrreg is switched off, because LibreOffice was started from a terminal in which another "
    "Python is active. Close LibreOffice, and start it from the desktop's menu."
)


def library() -> dict[str, str]:
    source = files("corrreg.addin").joinpath("calc", "Guard.bas").read_text(encoding="utf-8")
    texts = in_each_language(_, _SWITCHED_OFF)
    messages = [f"language = {_quoted(code, text)}" for code, text in texts.items()]
    code = Template(source).substitute(
        services=_quoted(*SERVICES.values()),
        message_by_language=", ".join([*messages, "True", _quoted(_SWITCHED_OFF)]),
    )
    module = (
        '<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Guard" '
        f'script:language="StarBasic">{escape(code)}</script:module>'
    )
    return {
        f"{LIBRARY}/Guard.xba": module,
        f"{LIBRARY}/script.xlb": _index('<library:element library:name="Guard"/>'),
        f"{LIBRARY}/dialog.xlb": _index(""),  # Without it, LibreOffice starts with an error.
    }


def _index(elements: str) -> str:
    return (
        '<library:library xmlns:library="http://openoffice.org/2000/library" '
        f'library:name="{LIBRARY}" library:readonly="true" library:passwordprotected="false">'
        f"{elements}</library:library>"
    )


def _quoted(*texts: str) -> str:
    return ", ".join('"' + text.replace('"', '""') + '"' for text in texts)
