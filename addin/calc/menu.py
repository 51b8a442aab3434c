"""The menu and the toolbar. The worker runs each button, and makes requests of Calc.

corrreg/hosts/buttons/program.py says what each request means.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import unohelper
from com.sun.star.task import XJobExecutor

from . import dialogs, documents, question, ranges, report_sheet, selection, transfer
from .link import WORKER, NoWorker
from .notices import no_python, service


class Menu(unohelper.Base, XJobExecutor):  # type: ignore[misc]
    def __init__(self, context: Any, *_: object) -> None:
        self._context = context

    def trigger(self, command: str) -> None:
        button, _, choice = command.partition("/")
        try:
            message = self._press(button, choice)
        except NoWorker:
            message = no_python(self._context)
        if message:
            dialogs.tell(self._context, message)

    def _press(self, button: str, choice: str) -> str:
        document = service(self._context, "com.sun.star.frame.Desktop").CurrentComponent
        documents.finish_typing(self._context, document)
        press = _Press(button, choice)
        replies = _replies(self._context, document)
        replies["ask"] = partial(question.ask, self._context, partial(press.answer, "reply"))
        while press.request:
            _ticket, name, *arguments = press.request
            try:
                outcome, reply = "reply", replies[name](*arguments)
            except Exception as error:
                outcome, reply = "failure", str(error)
            press.answer(outcome, reply)
        return str(press.message)


class _Press:
    """A button that is running in the worker. When it has ended, `request` is empty."""

    def __init__(self, button: str, choice: str) -> None:
        self.message, *self.request = WORKER.ask("menu", "press", (button, choice))

    def answer(self, outcome: str, reply: object) -> list[Any]:
        """Answer the current request, and return the arguments of the next one."""
        if self.request:
            self.message, *self.request = WORKER.ask("menu", outcome, (self.request[0], reply))
        return list(self.request[2:])


def _replies(context: Any, document: Any) -> dict[str, Callable[..., object]]:
    def on_sheet(reply: Callable[..., object]) -> Callable[..., object]:
        return lambda sheet, *more: reply(document, document.Sheets.getByName(sheet), *more)

    def on_cells(reply: Callable[[Any], object]) -> Callable[..., object]:
        return on_sheet(lambda _, sheet, address: reply(sheet.getCellRangeByName(address)))

    return {
        "pick_file": partial(dialogs.pick_file, context),
        "pick_folder": partial(dialogs.pick_folder, context),
        "pick_new_file": partial(dialogs.pick_new_file, context),
        "confirm": partial(dialogs.confirm, context),
        "active_sheet": lambda: document.CurrentController.ActiveSheet.Name,
        "selected": partial(selection.selected, document),
        "table_around": on_cells(selection.table_around),
        "used": on_sheet(lambda _, sheet: selection.used(sheet)),
        "values": on_cells(ranges.rows_of),
        "formats": on_cells(partial(selection.formats, document)),
        "merged": on_cells(selection.merged),
        "hidden_rows": on_cells(selection.hidden_rows),
        "filters": on_cells(selection.filtered_rows),
        "day_zero": partial(documents.day_zero, document),
        "sheets": lambda: document.Sheets.ElementNames,
        "can_hold_report": partial(documents.can_hold_report, document),
        "add_sheet": partial(transfer.append_sheet, context, document),
        "replace_sheet": on_sheet(transfer.replace_sheet),
        "names": on_sheet(lambda _, sheet: report_sheet.names(sheet)),
        "name_text": on_sheet(report_sheet.name_text),
        "name_cells": on_sheet(report_sheet.name_cells),
        "extras": on_sheet(lambda _, sheet: report_sheet.extras(sheet)),
        "is_referred_to": on_sheet(report_sheet.is_referred_to),
        "open_copy": partial(documents.show, context, as_copy=True),
        "open": partial(documents.show, context, as_copy=False),
        "open_document": partial(documents.show, context, as_copy=False),
        "file": partial(documents.path_of, document),
        "is_saved": lambda: not document.isModified(),
        "save_and_close": partial(documents.save_and_close, context),
    }
