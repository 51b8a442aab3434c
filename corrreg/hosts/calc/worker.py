"""The process that answers Calc, over standard input and output, until Calc closes them."""

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

from corrreg.hosts.calc.values import evaluate
from corrreg.hosts.interpreter import PYTHON_OPTIONS

GREETING = "corrreg is ready\n"


def command(python: Path) -> list[str]:
    return [str(python), *PYTHON_OPTIONS, f"from {__name__} import serve; serve()"]


def serve() -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not be mistaken for a reply.
    replies.write(GREETING.encode())
    replies.flush()
    with suppress(EOFError):
        while True:
            pickle.dump(answer(*pickle.load(requests)), replies, protocol=4)
            replies.flush()


def answer(asker: str, name: str, args: list[object]) -> object:
    if asker == "cell":
        return evaluate(name, args)
    from corrreg.hosts.buttons import reply_to  # Reports are slow to import.
    from corrreg.hosts.calc.menu import Calc

    return reply_to(Calc(), name, args)
