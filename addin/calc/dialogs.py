"""Message boxes, file pickers, and the parts from which dialogs are built."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XWindowListener
from com.sun.star.awt.MessageBoxButtons import BUTTONS_OK, BUTTONS_YES_NO, DEFAULT_BUTTON_NO
from com.sun.star.awt.MessageBoxResults import YES
from com.sun.star.awt.MessageBoxType import INFOBOX, QUERYBOX
from com.sun.star.awt.PosSize import POS
from com.sun.star.ui.dialogs.TemplateDescription import FILEOPEN_SIMPLE, FILESAVE_SIMPLE

from .notices import service

TITLE = "corrreg"
OK, CANCEL = 1, 2


def tell(context: Any, message: str) -> None:
    """Calc leaves too little room for a message with paths in it, so a long one is padded."""
    _message_box(context, INFOBOX, BUTTONS_OK, message + "\n\n" * ("\n" in message))


def confirm(context: Any, question: str) -> bool:
    return bool(
        _message_box(context, QUERYBOX, BUTTONS_YES_NO | DEFAULT_BUTTON_NO, question) == YES
    )


def pick_file(context: Any, title: str, patterns: str, start: str) -> str | None:
    picker = _file_picker(context, FILEOPEN_SIMPLE, patterns)
    return uno.fileUrlToSystemPath(picker.SelectedFiles[0]) if _run(picker, title, start) else None


def pick_new_file(context: Any, title: str, patterns: str, offered: str) -> str | None:
    picker = _file_picker(context, FILESAVE_SIMPLE, patterns)
    picker.setDefaultName(Path(offered).name)
    start = str(Path(offered).parent)
    return uno.fileUrlToSystemPath(picker.SelectedFiles[0]) if _run(picker, title, start) else None


def pick_folder(context: Any, title: str, start: str) -> str | None:
    picker = service(context, "com.sun.star.ui.dialogs.FolderPicker")
    return uno.fileUrlToSystemPath(picker.Directory) if _run(picker, title, start) else None


def select(list_box: Any, places: list[int]) -> None:
    selected = uno.Any("[]short", tuple(places))
    uno.invoke(list_box.Model, "setPropertyValue", ("SelectedItems", selected))


class Dialog(unohelper.Base, XWindowListener):  # type: ignore[misc]
    """A dialog with OK and Cancel, for use in a `with`.

    Sizes are in Calc's dialog units, which follow the size of the font.
    """

    def __init__(self, context: Any, width: int, height: int) -> None:
        self._parent, self._was_shown = _window(context), False
        self._model = service(context, "com.sun.star.awt.UnoControlDialogModel")
        self._model.Title, self._model.Width, self._model.Height = TITLE, width, height
        self._dialog = service(context, "com.sun.star.awt.UnoControlDialog")
        self._dialog.setModel(self._model)

    def __enter__(self) -> Dialog:
        return self

    def __exit__(self, *_: object) -> None:
        self._dialog.dispose()

    def add(self, kind: str, box: tuple[int, int, int, int], **properties: object) -> Any:
        """Add a control at (left, top, width, height). The Tab key visits them in this order."""
        model = self._model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
        model.PositionX, model.PositionY, model.Width, model.Height = box
        for name, value in properties.items():
            setattr(model, name, value)
        name = f"control{len(self._model.ElementNames)}"
        self._model.insertByName(name, model)
        return self._dialog.getControl(name)

    def run(self) -> bool:
        """Show it, and say whether it ended with OK. A Calc with no screen takes it as it is."""
        right, top = self._model.Width - 8, self._model.Height - 22
        self.add("Button", (right - 104, top, 50, 14), PushButtonType=OK, DefaultButton=True)
        self.add("Button", (right - 50, top, 50, 14), PushButtonType=CANCEL)
        self._dialog.setVisible(False)  # Otherwise it would appear before we listen for that.
        self._dialog.createPeer(self._parent.Toolkit, self._parent)
        outer, inner = self._parent.PosSize, self._dialog.PosSize
        corner = (outer.Width - inner.Width) // 2, (outer.Height - inner.Height) // 3
        self._dialog.setPosSize(*corner, 0, 0, POS)
        self._dialog.addWindowListener(self)
        return bool(self._dialog.execute() == OK or not self._was_shown)

    def close(self) -> None:
        self._dialog.endDialog(OK)

    def windowShown(self, _: object) -> None:
        self._was_shown = True

    def _ignore(self, _: object) -> None:
        pass

    windowHidden = windowMoved = windowResized = disposing = _ignore


def _window(context: Any) -> Any:
    """The window in front now, since a button may have closed the one that it was pressed in."""
    frame = service(context, "com.sun.star.frame.Desktop").CurrentFrame
    return frame and frame.ContainerWindow


def _message_box(context: Any, kind: Any, buttons: int, text: str) -> Any:
    toolkit = service(context, "com.sun.star.awt.Toolkit")
    return toolkit.createMessageBox(_window(context), kind, buttons, TITLE, text).execute()


def _file_picker(context: Any, kind: int, patterns: str) -> Any:
    picker = context.ServiceManager.createInstanceWithArgumentsAndContext(
        "com.sun.star.ui.dialogs.FilePicker", (kind,), context
    )
    picker.appendFilter(patterns, patterns.replace(" ", ""))
    return picker


def _run(picker: Any, title: str, start: str) -> bool:
    picker.setTitle(title)
    if start:
        picker.setDisplayDirectory(uno.systemPathToFileUrl(start))
    return bool(picker.execute() == OK)
