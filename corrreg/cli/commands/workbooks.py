"""`corrreg workbooks`: write the student workbooks."""

from pathlib import Path
from typing import Annotated

import typer

from corrreg.cli.commands import Force, Language
from corrreg.output import refuse_to_replace, write_whole
from corrreg.teaching.lessons import LESSONS, find_lesson, make_workbook
from corrreg.teaching.progress import with_progress

commands = typer.Typer()


@commands.command()
def workbooks(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help=f"Any of {', '.join(LESSONS)}. All by default."),
    ] = None,
    language: Language = "en",
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Folder to write them in.")
    ] = Path(),
    force: Force = False,
) -> None:
    """Write workbooks that take a student through the textbook calculations, step by step."""
    paths = {name: folder / f"{name}.xlsx" for name in map(find_lesson, names or LESSONS)}
    if not force:
        refuse_to_replace(paths.values())
    for name in with_progress(list(paths), "Writing workbooks"):
        write_whole(paths[name], make_workbook(name, language))
    for path in paths.values():
        typer.echo(path)
