"""The cell function that explains the others' errors."""

from typing import Annotated

from corrreg.data.cells.arguments import read_model, read_outcome_and_predictors
from corrreg.data.cells.sample import read_sample
from corrreg.data.frame import model_cases, model_columns
from corrreg.errors import DataError, Unreadable
from corrreg.functions.answers import is_omitted, read_language
from corrreg.functions.declare import Cells, Example, Language, Word, cell_function
from corrreg.functions.examples import CRP, PRESSURE
from corrreg.functions.table import Table, table
from corrreg.i18n import N_, _, in_language
from corrreg.stats.models.notation import Model
from corrreg.text.data_check import data_findings, fit_findings


@cell_function(
    summary=N_("Why a formula on these ranges gives an error or uses fewer rows, cell by cell."),
    example=Example(
        (CRP, PRESSURE),
        gives=[
            ["row 4 of crp holds '<0.5', which is not a number. Enter a number…"],
            ["row 5 of pressure is missing, so the row is left out."],
            ["Complete rows: 6 of 8…"],
        ],
    ),
)
def data_check(
    data: Annotated[Cells, N_("A range that the formula reads.")],
    more: Annotated[Cells, N_("The formula's other range, if it has one.")] = None,
    language: Language = "en",
    model: Annotated[
        Word, N_("A REG_ function's model, to learn why it fails. data is then y, and more is x.")
    ] = None,
) -> Table:
    code = "en"  # An unknown language is itself something to explain.
    try:
        code = read_language(language)
        with in_language(code):
            if not is_omitted(model):
                lines = _model_findings(data, more, read_model(model))
            else:
                ranges = {"data": data} if is_omitted(more) else {"data": data, "more": more}
                lines = data_findings(read_sample(ranges))
    except DataError as error:
        with in_language(code):
            lines = [_.error(error)]
    return table([line] for line in lines)


def _model_findings(y: Cells, x: Cells, model: Model) -> list[str]:
    """The findings on the columns that the model uses, with what comes of fitting it."""
    if is_omitted(x):
        raise Unreadable("With a model, give y as data and x as more.")
    outcome, *predictors = read_outcome_and_predictors(y, x, model)
    _model, columns, _sources = model_columns(model, outcome, predictors)
    try:
        fit = model_cases(model, outcome, predictors, strict=False).fit()
    except DataError as error:
        return data_findings(columns, [_.error(error)])
    # Without an R², so many functions are errors that the reason is worth a line.
    lacking = [] if fit.defines("r2") else [_(fit.limitation)]
    return data_findings(columns, fit_findings(fit)) + lacking
