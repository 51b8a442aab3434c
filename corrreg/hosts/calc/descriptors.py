"""The files that describe the functions, the menu and the toolbar to LibreOffice."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias
from xml.sax.saxutils import escape

from corrreg.functions import FUNCTIONS
from corrreg.functions.declare import Argument, CellFunction
from corrreg.hosts.labels import BUTTONS
from corrreg.i18n import _, in_each_language

Node: TypeAlias = dict[str, Any]
"""A node of the settings. Each member is a node, a text, or a list of (language, text)."""

# Users' files store a function under its service's name, as corrreg.PEARSON_R: never change it.
SERVICES = {
    "Functions": "corrreg",
    "Menu": "org.corrreg.Menu",
    "Rebinding": "org.corrreg.Rebinding",
}
_SPREADSHEETS = "com.sun.star.sheet.SpreadsheetDocument"
_TOOLBAR = "org.corrreg.toolbar"
_BUTTONS_ON_TOOLBAR = 3  # The first ones, which make reports.
_ROWS = "sequence< sequence< any > >"
# Calc turns a reference to one blank cell into 0, unless it is asked for the cell's text.
SENT_AS_TEXT = ("new_x", "new_y")


def type_library() -> str:
    methods = "".join(map(_method, FUNCTIONS.values()))
    return f"module org {{ module corrreg {{ interface XFunctions {{\n{methods}}}; }}; }};\n"


def components(script: str) -> str:
    """The services, none of which is registered as a com.sun.star.sheet.AddIn.

    Calc starts every such service to load any spreadsheet, and gives up on the file if one fails.
    Named only in the configuration, the functions are started when a formula needs them.
    """
    implementations = "".join(
        f'<implementation name="{name}"><service name="{name}"/></implementation>'
        for name in SERVICES.values()
    )
    return (
        '<components xmlns="http://openoffice.org/2010/uno-components">'
        f'<component loader="com.sun.star.loader.Python" uri="./{script}">{implementations}'
        "</component></components>"
    )


def configuration(start_macro: str | None) -> str:
    """Our additions to LibreOffice's settings: the help, the menu, the toolbar and two events."""
    functions = {name: _help(function) for name, function in FUNCTIONS.items()}
    entries = [_entry(key, button.label, button.choices) for key, button in BUTTONS.items()]
    menu = {"Title": "corrreg", "Context": _SPREADSHEETS, "Submenu": _in_order(entries)}
    job = SERVICES["Rebinding"]
    additions: dict[str, Node] = {
        "CalcAddIns/AddInInfo": {SERVICES["Functions"]: {"AddInFunctions": functions}},
        "Addons/AddonUI/OfficeMenuBar": {"org.corrreg.menu": menu},
        "Addons/AddonUI/OfficeToolBar": {_TOOLBAR: _in_order(entries[:_BUTTONS_ON_TOOLBAR])},
        "UI.CalcWindowState/UIElements/States": {
            f"private:resource/toolbar/addon_{_TOOLBAR}": {"UIName": "corrreg"}
        },
        "Jobs/Jobs": {job: {"Service": job, "Context": _SPREADSHEETS}},
        "Jobs/Events": {"OnLoadFinished": {"JobList": {job: {}}}},
    }
    if start_macro:
        additions["Events/ApplicationEvents/Bindings"] = {"OnStartApp": {"BindingURL": start_macro}}
    items = "".join(
        f'<item oor:path="/org.openoffice.Office.{path}">{_xml(node)}</item>\n'
        for path, node in additions.items()
    )
    return f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">\n{items}</oor:items>\n'


def _method(function: CellFunction) -> str:
    # In UNO's IDL, only a name in capitals may have an underscore.
    parameters = ", ".join(
        f"[in] {_type(function, argument)} {argument.name.upper()}"
        for argument in function.arguments
    )
    return f"  {_ROWS if function.spills else 'any'} {function.name}({parameters});\n"


def _type(function: CellFunction, argument: Argument) -> str:
    """The argument's type in Calc, where only `any` can be optional.

    A reference shows its place, its error cells and its logical values, but Calc then refuses an
    expression such as LN(A1:A9). So DATA_CHECK takes a reference, and the others take values.
    """
    if argument.optional:
        return "any"
    if argument.name in SENT_AS_TEXT:
        return "sequence< sequence< string > >"
    return "com::sun::star::table::XCellRange" if function.name == "DATA_CHECK" else _ROWS


def _help(function: CellFunction) -> Node:
    parameters = {
        argument.name.upper(): {"DisplayName": argument.name, "Description": _texts(argument.help)}
        for argument in function.arguments
    }
    return {
        "DisplayName": function.name,
        "Description": _texts(function.summary),
        "Category": "Statistical",
        "CompatibilityName": [("en-US", function.name)],
        "Parameters": parameters,
    }


def _entry(command: str, title: str, choices: Mapping[str, str]) -> Node:
    """An entry of the menu. It opens a submenu if it has choices, and else sends its command."""
    if choices:
        entries = (_entry(f"{command}/{choice}", text, {}) for choice, text in choices.items())
        return {"Title": _texts(title), "Submenu": _in_order(entries)}
    url = f"service:{SERVICES['Menu']}?{command}"
    return {"Title": _texts(title), "URL": url, "Context": _SPREADSHEETS}


def _in_order(entries: Iterable[Node]) -> Node:
    """LibreOffice sorts a menu's entries by name."""
    return {f"entry{number:02}": entry for number, entry in enumerate(entries)}


def _texts(message: str) -> list[tuple[str, str]]:
    texts = in_each_language(_, message)
    return [("en-US" if code == "en" else code, text) for code, text in texts.items()]


def _xml(node: Node) -> str:
    """Nodes are fused with any that exist, so other extensions keep their jobs for an event."""
    xml = ""
    for name, member in node.items():
        if isinstance(member, str):
            xml += f'<prop oor:name="{name}"><value>{escape(member)}</value></prop>'
        elif isinstance(member, list):
            values = (f'<value xml:lang="{tag}">{escape(text)}</value>' for tag, text in member)
            xml += f'<prop oor:name="{name}">{"".join(values)}</prop>'
        else:
            xml += f'<node oor:name="{name}" oor:op="fuse">{_xml(member)}</node>\n'
    return xml
