"""The COM server that answers the add-in's VBA: a formula's result, or a button's next step."""

import gc
import os
import sys
from pathlib import Path

_FOLDER_VARIABLES = ("TEMP", "TMP", "APPDATA", "LOCALAPPDATA", "USERPROFILE")
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def serve(class_id: str) -> None:
    _restore_folder_variables()
    from xlwings import com_server

    # Imported now, so that a broken installation fails at the start, where the user is told.
    from corrreg.hosts.excel.values import formula

    class Server(com_server.XLPython):
        def _value_(self, call: tuple[str, str, tuple[object, ...]]) -> object:
            """COM's default member. Unlike CallUDF, it loses neither error values nor types."""
            entry_point, request, arguments = call
            answer = formula if entry_point == "formula" else _button
            return answer(request, arguments)

    com_server.XLPython = Server  # type: ignore[misc]
    # pywin32 makes a tuple of each row, which the garbage collector would scan again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    com_server.serve(class_id)  # type: ignore[no-untyped-call]


def _button(event: str, arguments: tuple[object, ...]) -> object:
    try:
        # Formulas should not wait for the libraries that only reports need.
        from corrreg.hosts.excel.ribbon import reply_to
    except ImportError as error:
        return [f"{error}. Run 'corrreg doctor' in a terminal."]
    return reply_to(event, arguments)


def _restore_folder_variables() -> None:
    """xlwings's DLL passes the environment on as ANSI, which can turn a user's name into ????.

    xlwings cannot even be imported without a temporary folder, so ask Windows for the true names.
    """
    if sys.platform == "win32":
        import win32api
        import win32profile
        import win32security

        lost = [name for name in _FOLDER_VARIABLES if not Path(os.getenv(name, "?")).is_dir()]
        if lost:
            access = win32security.TOKEN_QUERY | win32security.TOKEN_DUPLICATE
            user = win32security.OpenProcessToken(win32api.GetCurrentProcess(), access)
            true_values = win32profile.CreateEnvironmentBlock(user, False)
            os.environ.update({name: true_values[name] for name in lost if name in true_values})
