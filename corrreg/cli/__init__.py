"""The command line: arguments, progress and messages."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from corrreg.cli.commands import homework, install, report, workbooks
from corrreg.errors import UserError
from corrreg.hosts.checkup import UNBLOCK
from corrreg.hosts.fault_log import described
from corrreg.version import VERSION

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in (install, report, workbooks, homework):
    app.add_typer(module.commands)


@app.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Correlation and regression for people who work in spreadsheets."""
    if version:
        typer.echo(f"corrreg {VERSION}")
        raise typer.Exit


def main() -> None:
    # Searching the imports for garbage, while running and at exit, takes a tenth of a command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # On Windows a pipe gets the ANSI code page, which lacks β and most alphabets.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="corrreg")
    except (UserError, OSError) as error:
        sys.exit(f"corrreg: {error}")
    except ImportError as error:
        sys.exit(f"corrreg: {described(error)}\n{UNBLOCK}")
    except MemoryError:
        sys.exit("corrreg: There is not enough memory for these data.")
