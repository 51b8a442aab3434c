"""`corrreg assign` and `corrreg mark`: hand homework out, and mark what comes back."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from corrreg.cli.commands import Force, Language
from corrreg.errors import UserError
from corrreg.i18n import language_code

commands = typer.Typer()

Folder = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Folder to write in.")]
_column = partial(typer.Option, metavar="COLUMN")


@commands.command()
def assign(
    roster: Annotated[Path, typer.Argument(help="Moodle's grading worksheet, or any class list.")],
    topic: Annotated[str, typer.Option(help="regression, pearson, spearman, kendall or fit.")],
    folder: Folder,
    id_column: Annotated[str | None, _column("--id", help="The roster's column of ids.")] = None,
    name_column: Annotated[
        str | None, _column("--name", help="The roster's column of names.")
    ] = None,
    practice: Annotated[
        bool, typer.Option("--practice", help="Check each step at once, and give hints.")
    ] = False,
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the samples from your own table.")
    ] = None,
    x: Annotated[str | None, _column("--x", help="The column of --data to take as x.")] = None,
    y: Annotated[str | None, _column("--y", help="The column of --data to take as y.")] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed and roster give the same files.")
    ] = None,
    language: Language = "en",
    force: Force = False,
) -> None:
    """Write a workbook with different data for each student, and a key for marking them."""
    from corrreg.data.cells.arguments import read_option
    from corrreg.teaching.homework.assign.assignment import hand_out
    from corrreg.teaching.homework.assign.own_data import read_own_data
    from corrreg.teaching.homework.assign.roster import read_roster
    from corrreg.teaching.homework.topics import TITLES

    topic, language = read_option("topic", topic, TITLES), language_code(language)
    if (x or y) and not data:
        raise UserError("--x and --y name columns of your own table. Give it with --data.")
    students = read_roster(roster, language, id_column, name_column)
    own = read_own_data(data, x, y) if data else None
    said = hand_out(
        students, topic, language, folder, practice=practice, data=own, seed=seed, force=force
    )
    typer.echo("\n".join(said))


@commands.command()
def mark(
    submissions: Annotated[Path, typer.Argument(help="A folder, or the zip that Moodle gives.")],
    key: Annotated[Path, typer.Option("--key", metavar="KEY", help="The key.json from assign.")],
    folder: Folder,
    worksheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A fresh grading worksheet from Moodle, to fill in."),
    ] = None,
    overrides: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A table of id, score and comment. Default: what you typed in the gradebook.",
        ),
    ] = None,
    language: Annotated[
        str | None, typer.Option("--lang", help="Language of the gradebook. Default: the key's.")
    ] = None,
    force: Force = False,
) -> None:
    """Mark the workbooks that came back, and add them to the grades, gradebook and feedback."""
    from corrreg.teaching.homework.marking import mark

    said = mark(
        submissions,
        key,
        folder,
        worksheet=worksheet,
        overrides=overrides,
        language=language,
        force=force,
    )
    typer.echo("\n".join(said))
