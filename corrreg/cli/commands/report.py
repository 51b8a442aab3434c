"""`corrreg report`: the full report on a file."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from corrreg.cli.commands import Force, Language
from corrreg.errors import UserError
from corrreg.i18n import _, in_language
from corrreg.output import refuse_to_replace, write_whole

if TYPE_CHECKING:
    from corrreg.report.outline import Report

commands = typer.Typer()


def _column(option: str, help_: str) -> object:
    return typer.Option(option, metavar="COLUMN", help=help_)


@commands.command()
def report(
    file: Annotated[Path, typer.Argument(help="An xlsx, xlsm, xls, ods, csv or tsv file.")],
    y: Annotated[str | None, _column("--y", "The outcome. Without it, correlations only.")] = None,
    x: Annotated[
        list[str] | None,
        _column("--x", "A predictor; repeat for more. Default: each column on its own."),
    ] = None,
    adjust: Annotated[
        list[str] | None, _column("--adjust", "A column to adjust for; repeat for more.")
    ] = None,
    describe: Annotated[
        list[str] | None,
        _column("--describe", "A column for the table of characteristics only; repeat for more."),
    ] = None,
    event: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN[=VALUE]",
            help="The outcome is a time, and this says whether it ended in the event. Or none.",
        ),
    ] = None,
    subject: Annotated[
        str | None, _column("--subject", "Says whose each row is, if rows repeat. Or none.")
    ] = None,
    exposure: Annotated[
        str | None, _column("--exposure", "The time at risk, when the outcome is a count.")
    ] = None,
    frequency: Annotated[
        str | None, _column("--frequency", "How many cases each row stands for. Or none.")
    ] = None,
    missing: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[COLUMN=]VALUE",
            help="A value that means missing; repeat for more. COLUMN= alone says that none does.",
        ),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: the first sheet with such a table.")
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            "--model",
            metavar="MODEL",
            help="A kind (linear, logistic, firth, poisson, ordinal, cox, origin, exp, log, power, "
            'poly2 to poly10), terms, or both: "logistic: age + sex". Default: proposed.',
        ),
    ] = None,
    errors: Annotated[
        str | None,
        typer.Option(metavar="KIND", help="robust or classic standard errors, for least squares."),
    ] = None,
    method: Annotated[
        str | None,
        typer.Option("--method", metavar="METHOD", help="pearson (default), spearman or kendall."),
    ] = None,
    by: Annotated[
        str | None,
        _column("--by", "Subgroups: does the effect or correlation differ between them?"),
    ] = None,
    agreement: Annotated[
        bool, typer.Option("--agreement", help="Judge two methods that measure one thing.")
    ] = False,
    heading_row: Annotated[
        int | None,
        typer.Option(metavar="N", help="The sheet's row that holds the headings, or 0 for none."),
    ] = None,
    keep_row: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="Count this row of the sheet as a case; repeat for more."),
    ] = None,
    drop_row: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="Leave this row of the sheet out; repeat for more."),
    ] = None,
    visible: Annotated[
        bool, typer.Option("--visible", help="Use only the rows that the sheet's filter shows.")
    ] = False,
    as_stored: Annotated[
        bool, typer.Option("--as-stored", help="Times are durations, and never cross midnight.")
    ] = False,
    no_fill: Annotated[
        bool,
        typer.Option("--no-fill", help="Never copy a subject's only value to their other rows."),
    ] = False,
    language: Language = "en",
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            help="A sheet (.xlsx) or a Word document (.docx). Default: FILE-report.xlsx.",
        ),
    ] = None,
    force: Force = False,
) -> None:
    """Print the findings on a table, and write the full report as a sheet or a Word document."""
    from rich.console import Console

    from corrreg.analysis.settling import plan_for_file
    from corrreg.analysis.setup import setup_for
    from corrreg.data.table.layout import RowChoices
    from corrreg.report import make_report

    output = output or Path(f"{file.stem}-report.xlsx")
    rows = RowChoices(heading_row, tuple(keep_row or ()), tuple(drop_row or ()), visible)
    setup = setup_for(
        y,
        x or (),
        adjust=adjust or (),
        describe=describe or (),
        event=event,
        subject=subject,
        exposure=exposure,
        frequency=frequency,
        model=model,
        errors=errors,
        missing=missing or (),
        method=method,
        by=by,
        is_agreement=agreement,
        rows=rows,
        has_durations=as_stored,
        fills=not no_fill,
        is_command=True,
    )
    with in_language(language):
        try:
            _check_output(output, file, force)
            with Console(stderr=True).status(_("Making the report…")):
                plan = plan_for_file(file, sheet, setup)
                made, place = make_report(plan, language), plan.table.selection.place
                write_whole(output, _rendered(made, output))
        except UserError as error:
            raise SystemExit(f"corrreg: {_.error(error)}") from error
        typer.echo("\n\n".join(made.findings))
        where = _("The report on {place} is in {path}.", place=place, path=output)
        typer.echo(f"\n{where}", err=True)


def _rendered(report: "Report", output: Path) -> bytes:
    """The file's content. Only the renderer that is needed is loaded."""
    if output.suffix.lower() == ".docx":
        from corrreg.render.docx import render_docx

        return render_docx(report.paper)
    from corrreg.render.xlsx.report_sheet import render_sheet

    return render_sheet(report.sheet, _("Report"))


def _check_output(output: Path, source: Path, force: bool) -> None:
    if output.suffix.lower() not in (".xlsx", ".docx") or output.is_dir():
        raise UserError("Give -o a name that ends in .xlsx for a sheet, or .docx for Word.")
    if output.exists() and source.exists() and output.samefile(source):
        raise UserError("The report would replace the data. Give -o another name.")
    if not force:
        refuse_to_replace([output])
