"""Installing, removing and checking the add-ins."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Annotated, Literal, get_args

import typer

from corrreg.cli.commands import Force
from corrreg.errors import UserError
from corrreg.hosts import fault_log
from corrreg.hosts.checkup import UNBLOCK, Checkup, say
from corrreg.hosts.interpreter import is_throwaway, lasting_interpreter
from corrreg.output import refuse_to_replace, write_whole
from corrreg.version import VERSION

commands = typer.Typer()

_LOG_ENTRIES_SHOWN = 10

NOTHING_FOUND = """\
Neither Excel for Windows nor LibreOffice Calc was found on this computer.
Without them you can still use 'corrreg report', 'corrreg workbooks', 'corrreg assign' and
'corrreg mark', and every function from Python.
If one of them is here after all, run 'corrreg install excel' or 'corrreg install calc'."""

HostName = Literal["excel", "calc"]
Chosen = Annotated[
    HostName | None,
    typer.Argument(help="Leave it out for whichever are on this computer.", case_sensitive=False),
]


@commands.command()
def install(
    program: Chosen = None,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Only build the add-in, into this folder.")
    ] = None,
    force: Force = False,
) -> None:
    """Add the functions and buttons to Excel and LibreOffice Calc."""
    if to is not None:
        _build(_hosts(program), to, force=force)
    else:
        _for_each(_hosts(program) if program else _present_hosts(), _install)


@commands.command()
def uninstall(program: Chosen = None) -> None:
    """Remove the add-ins. Your workbooks are not touched."""
    _for_each(_hosts(program), _uninstall)
    fault_log.log_file().unlink(missing_ok=True)


@commands.command()
def doctor() -> None:
    """Check the installation, and say how to mend each fault."""
    import platform
    from importlib.metadata import version

    say(f"corrreg {VERSION} on Python {platform.python_version()}, {sys.executable}")
    libraries = (f"{name} {version(name)}" for name in ("numpy", "scipy", "xlwings"))
    say(", ".join([platform.platform(), *libraries]))
    if (log := fault_log.log_file()).exists():
        say(f"\nFormulas that failed unexpectedly, from {log}")
        for entry in log.read_text("utf-8", "replace").splitlines()[-_LOG_ENTRIES_SHOWN:]:
            say(f"  {entry}")
        say("Unless a fault below explains these, please report them, with this output.")
    _for_each(_present_hosts(), _diagnose)


def _hosts(program: HostName | None) -> list[ModuleType]:
    """The program's package in `corrreg.hosts`, or those of all programs."""
    names = [program] if program else get_args(HostName)
    return [import_module(f"corrreg.hosts.{name}") for name in names]


def _present_hosts() -> list[ModuleType]:
    hosts = [host for host in _hosts(None) if host.is_present()]
    if not hosts:
        print(NOTHING_FOUND)
    return hosts


def _for_each(hosts: list[ModuleType], action: Callable[[ModuleType], None]) -> None:
    """A fault with one program does not keep the other from being served."""
    faults = []
    for host in hosts:
        try:
            action(host)
        except UserError as error:
            faults.append(f"corrreg: {error}")
    if faults:
        sys.exit("\n".join(faults))


def _packed(host: ModuleType, python: Path) -> bytes:
    """An add-in that runs this interpreter. It can be built on any system."""
    return bytes(import_module(f"{host.__name__}.packing").addin_bytes(python))


def _build(hosts: list[ModuleType], folder: Path, *, force: bool) -> None:
    if not force:
        refuse_to_replace(folder / host.FILE_NAME for host in hosts)
    for host in hosts:
        write_whole(folder / host.FILE_NAME, _packed(host, Path(sys.executable)))
        print(f"Built {folder / host.FILE_NAME}, which runs {sys.executable}")
    if is_throwaway(Path(sys.prefix)):
        print("That Python is temporary. Build again from a lasting one before you install this.")


def _install(host: ModuleType) -> None:
    place = host.install(_packed(host, lasting_interpreter()))
    fault_log.log_file().unlink(missing_ok=True)
    print(f"Installed for {host.NAME}: {place}")
    print(f"Restart {host.NAME} to use it. 'corrreg doctor' checks that it works.")


def _uninstall(host: ModuleType) -> None:
    print(f"Removed from {host.NAME}." if host.uninstall() else f"Not installed for {host.NAME}.")


def _diagnose(host: ModuleType) -> None:
    print(f"\n{host.NAME}")
    checkup = Checkup()
    try:
        import_module(f"{host.__name__}.doctor").check(checkup)
    except UserError as error:
        checkup.fault(str(error))
    except ImportError as error:  # Doctor needs some of the very libraries that it checks.
        checkup.fault(fault_log.described(error), UNBLOCK)
    if not checkup.is_sound:
        raise UserError("The add-in for {program} needs mending, as said above.", program=host.NAME)
