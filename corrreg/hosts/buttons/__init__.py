"""What the buttons do, in any spreadsheet program."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from corrreg.data.table.facts import Block
from corrreg.errors import UserError
from corrreg.hosts.buttons import homework, reports
from corrreg.hosts.buttons.program import Asking, Program, ProgramError, address
from corrreg.hosts.help_sheet import help_workbook
from corrreg.hosts.language import remember_language, remembered_language
from corrreg.i18n import N_, _, in_language
from corrreg.teaching.lessons import make_workbook

_FAILED = N_("corrreg could not finish. Your data are unchanged. The cause: {cause}")
# The buttons that are waiting for a reply, by their tickets. Calc can have one in each window.
_waiting: dict[str, Asking[str | None]] = {}


def reply_to(program: Program, event: str, arguments: Sequence[Any]) -> list[object]:
    """Run a button until its next request.

    The events are `press` (button, choice), `reply` (ticket, reply) and `failure` (ticket, cause).
    The result is "", a ticket and the next request. At the end it is only a message, or "".
    """
    with in_language(remembered_language()):
        return _step(program, event, arguments)


def _step(program: Program, event: str, arguments: Sequence[Any]) -> list[object]:
    try:
        subject, detail = arguments
        if event == "press":
            flow, detail = _pressed(program, subject, detail), None
        elif subject in _waiting:
            flow = _waiting.pop(subject)
        else:
            raise UserError("Python stopped before corrreg had finished. Press the button again.")
        request = flow.throw(ProgramError(detail)) if event == "failure" else flow.send(detail)
    except StopIteration as end:
        return [end.value or ""]
    except UserError as error:
        return [_.error(error)]
    except ProgramError as error:
        return [_(_FAILED, cause=error)]
    except Exception as error:
        return [_(_FAILED, cause=f"{type(error).__name__}: {error}")]
    ticket = secrets.token_hex(8)
    _waiting[ticket] = flow
    parts = [request] if isinstance(request, str) else request
    return ["", ticket, *map(_plain, parts)]


def _plain(argument: object) -> object:
    """A request's argument as the program takes it: a block as an address, and a path as text."""
    if isinstance(argument, Block):
        return address(argument)
    return str(argument or "") if isinstance(argument, Path | None) else argument


def _pressed(program: Program, button: str, choice: str) -> Asking[str | None]:
    """The flow of one button. It returns a message for the user, if there is one."""
    match button:
        case "report":
            return (yield from reports.new_report(program))
        case "refresh":
            return (yield from reports.refresh_report(program))
        case "word":
            return (yield from reports.word_document(program))
        case "handout":
            return (yield from homework.hand_out(program, choice))
        case "mark":
            return (yield from homework.mark(program))
        case "lesson":
            yield from program.send("open_copy", choice, make_workbook(choice, _.language))
        case "help":
            yield from program.send("open_copy", "corrreg", help_workbook())
        case "language":
            remember_language(choice)
    return None
