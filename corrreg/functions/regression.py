"""The cell functions for regression. y comes first, as in SLOPE and LINEST."""

from typing import Annotated, Literal

import numpy as np

from corrreg.analysis.effects import tabulate_effects
from corrreg.data.cells.arguments import (
    read_level,
    read_model,
    read_option,
    read_predictor,
    read_readings,
    read_regression,
)
from corrreg.data.cells.new_cases import read_new_cases
from corrreg.data.frame import ModelCases
from corrreg.errors import Mismatch
from corrreg.functions import regression_tables as tables
from corrreg.functions.answers import number, number_or_table, paragraph, read_language, row_namer
from corrreg.functions.declare import Cells, Example, Language, Level, Word, cell_function
from corrreg.functions.examples import AGE, NEW_AGES, NEW_PRESSURES, PRESSURE, SEX, beside
from corrreg.functions.table import REDUNDANT, Table, entries, table
from corrreg.i18n import N_, in_language
from corrreg.stats.models.calibration import inverse_prediction
from corrreg.stats.models.covariance import ERRORS
from corrreg.stats.models.diagnosis import diagnose
from corrreg.stats.models.inference import INTERVALS, predict
from corrreg.stats.models.line import quick_line
from corrreg.stats.models.means import marginal_means
from corrreg.stats.models.notation import Model
from corrreg.text.cautions import verdict
from corrreg.text.regression import explain_regression

Outcome = Annotated[
    Cells, N_("The variable to explain: a column or a row, with or without its heading.")
]
Predictors = Annotated[
    Cells, N_("The predictors, a column for each. A column of words is a category.")
]
ModelName = Annotated[
    Word,
    N_(
        "A kind: linear (default), logistic, firth, poisson, ordinal, cox, origin, exp, log, "
        "power or poly2 to poly10. Or terms, such as age + arm * week + random(id). Or kind: terms."
    ),
]
Errors = Annotated[Word, N_("classic (default), or hc3, which allows for unequal variance.")]

_PLAIN = Model()


@cell_function(
    summary=N_("The slope: the change in y for one more unit of x. Several terms give a row."),
    example=Example((PRESSURE, AGE), gives=0.759462),
)
def reg_beta(y: Outcome, x: Predictors, model: ModelName = "linear") -> float | Table:
    data = _read(y, x, model)
    if line := _quick_line(data):
        return line["slope"]
    return number_or_table(tables.slope_row(data.fit()))


@cell_function(
    summary=N_("The constant a: where the fitted line crosses x = 0."),
    example=Example((PRESSURE, AGE), gives=92.0578),
)
def reg_a(y: Outcome, x: Predictors, model: ModelName = "linear") -> float:
    return _figure("a", _read(y, x, model))


@cell_function(
    summary=N_("R²: the share of the variation in y that the model accounts for."),
    example=Example((PRESSURE, AGE), gives=0.840479),
)
def reg_r2(y: Outcome, x: Predictors, model: ModelName = "linear") -> float:
    return _figure("r2", _read(y, x, model))


@cell_function(
    summary=N_("S: the standard deviation of the residuals, the typical distance from the fit."),
    example=Example((PRESSURE, AGE), gives=5.01222),
)
def reg_s(y: Outcome, x: Predictors, model: ModelName = "linear") -> float:
    return _figure("s", _read(y, x, model))


@cell_function(
    summary=N_("The predicted y for each row of new_x, with an interval if you ask for one."),
    example=Example(
        (PRESSURE, AGE, NEW_AGES, "linear", "prediction"),
        gives=[[126.234, 112.014, 140.453], [137.625, 123.681, 151.57]],
    ),
)
def reg_predict(
    y: Outcome,
    x: Predictors,
    new_x: Annotated[
        Cells,
        N_("The values to predict for, with the same columns as x, or the predictors' headings."),
    ],
    model: ModelName = "linear",
    interval: Annotated[
        Word, N_("none (default), confidence (for the mean) or prediction (for one new case).")
    ] = "none",
    level: Level = 0.95,
) -> float | Table:
    interval, level = read_option("interval", interval, INTERVALS), read_level(level)
    data = _read(y, x, model)
    fit, new = data.fit(), read_new_cases(new_x, data, y=y)
    prediction = predict(fit, new.variables, interval, level)
    found = tables.prediction_table(prediction, new.used, with_interval=interval != "none")
    if found.rows == [[REDUNDANT]]:
        raise Mismatch("No complete row has that combination of values, so it has no prediction.")
    return number_or_table(found)


@cell_function(
    summary=N_(
        "Each coefficient with its standard error, t, p, interval, standardized value and VIF."
    ),
    example=Example(
        (PRESSURE, beside(AGE, SEX)),
        gives=[
            ["term", "estimate", "se", "t", "p", "ci_low", "ci_high", "standardized", "vif"],
            ["constant", 94.6922, 4.63437, 20.4326, 3.38808e-05, 81.8251, 107.559, None, None],
            ["age", 0.624468, 0.090586, 6.89365, 0.00232145, 0.372961, 0.875975, 0.75382, 1.22067],
            [
                "sex: M vs F",
                8.21418,
                2.34359,
                3.50495,
                0.0247848,
                1.70732,
                14.721,
                0.383266,
                1.22067,
            ],
        ],
    ),
)
def reg_table(
    y: Outcome,
    x: Predictors,
    model: ModelName = "linear",
    level: Level = 0.95,
    errors: Errors = "classic",
) -> Table:
    level, errors = read_level(level), read_option("errors", errors, ERRORS)
    return tables.coefficient_table(_read(y, x, model).fit(errors), level)


@cell_function(
    summary=N_("One test for each whole term, such as all of a category's levels together."),
    example=Example(
        (PRESSURE, beside(AGE, SEX)),
        gives=[
            ["term", "df", "statistic", "p"],
            ["age", 1, 47.5224, 0.00232145],
            ["sex", 1, 12.2847, 0.0247848],
        ],
    ),
)
def reg_terms(
    y: Outcome, x: Predictors, model: ModelName = "linear", errors: Errors = "classic"
) -> Table:
    errors = read_option("errors", errors, ERRORS)
    return tables.term_table(_read(y, x, model).fit(errors))


@cell_function(
    summary=N_("Each group's adjusted mean, risk or rate, with its difference and ratio."),
    example=Example(
        (PRESSURE, beside(AGE, SEX), "sex"),
        gives=[
            [
                "level",
                "n",
                "mean",
                "ci_low",
                "ci_high",
                "difference",
                "diff_low",
                "diff_high",
                "ratio",
                "ratio_low",
                "ratio_high",
            ],
            ["F", 3, 128.592, 123.868, 133.316, None, None, None, None, None, None],
            ["M", 4, 136.806, 132.772, 140.84, 8.21418, 1.70732, 14.721, None, None, None],
        ],
    ),
)
def reg_means(
    y: Outcome,
    x: Predictors,
    group: Annotated[Word, N_("The heading of the predictor whose groups are compared.")],
    model: ModelName = "linear",
    level: Level = 0.95,
    errors: Errors = "classic",
) -> Table:
    level, errors = read_level(level), read_option("errors", errors, ERRORS)
    fit = _read(y, x, model).fit(errors)
    position = read_predictor("group", group, [predictor.name for predictor in fit.predictors])
    return tables.means_table(marginal_means(fit, position, level))


@cell_function(
    summary=N_("How well the model fits: n, R², S, the F test, the sums of squares and AIC."),
    example=Example(
        (PRESSURE, AGE),
        gives=[
            ["n", 7],
            ["r2", 0.840479],
            ["adj_r2", 0.808575],
            ["s", 5.01222],
            ["f", 26.3438],
            ["p", 0.00366799],
            ["df_model", 1],
            ["df_resid", 5],
            ["ssr", 661.817],
            ["sse", 125.612],
            ["sst", 787.429],
            ["aic", 46.0761],
        ],
    ),
)
def reg_fit(y: Outcome, x: Predictors, model: ModelName = "linear") -> Table:
    return table(_read(y, x, model).fit().summary().items())


@cell_function(
    summary=N_("Each row's fitted value, residual, leverage, studentized residual and Cook's D."),
    example=Example(
        (PRESSURE, AGE),
        gives=[
            ["fitted", "residual", "leverage", "studentized", "cooks_d"],
            [117.879, 0.120518, 0.501494, 0.0304637, 0.000583363],
            [123.196, 3.80428, 0.296688, 0.885247, 0.172767],
            [127.752, -5.75249, 0.189119, -1.3874, 0.189427],
            [None, None, None, None, None],
            [136.107, 2.89343, 0.15488, 0.585203, 0.0361323],
            [139.904, -5.90388, 0.209039, -1.47026, 0.231794],
            [142.182, 5.81773, 0.26245, 1.5174, 0.324999],
            [145.98, -0.979582, 0.38633, -0.224548, 0.019592],
        ],
    ),
)
def reg_residuals(y: Outcome, x: Predictors, model: ModelName = "linear") -> Table:
    data = _read(y, x, model)
    return tables.residual_table(data.fit(), data.cases.columns[0])


@cell_function(
    summary=N_("Checks of the model's assumptions, each with a verdict in words."),
    example=Example(
        (PRESSURE, AGE),
        gives=[
            ["check", "statistic", "p", "verdict"],
            ["linearity", 0.0480922, 0.953766, "No sign that the model misses a curve."],
            ["normality", 0.919366, 0.464486, "No sign that the residuals depart from…"],
            ["equal_variance", 0.405095, 0.52447, "No sign that the scatter changes…"],
            [
                "independence",
                3.50801,
                None,
                "Not judged: this matters only for rows in time order…",
            ],
            ["collinearity", 1, None, "Does not apply: there is only one predictor."],
            ["influence", 0.324999, None, "No row is an outlier or sways the fit by itself."],
        ],
    ),
)
def reg_checks(
    y: Outcome, x: Predictors, model: ModelName = "linear", language: Language = "en"
) -> Table:
    with in_language(read_language(language)):
        data = _read(y, x, model)
        diagnosis, row_name = diagnose(data.fit()), row_namer(data.cases, data.frame.rows)
        rows = (
            [name, check.statistic, check.p, verdict(diagnosis, name, row_name)]
            for name, check in diagnosis.checks.items()
        )
        return table([["check", "statistic", "p", "verdict"], *rows])


@cell_function(
    summary=N_("The fitted equation and what it means, in plain sentences."),
    example=Example(
        (PRESSURE, AGE),
        gives="The fitted equation is pressure = 92.06 + 0.7595·age (n = 7). …",
    ),
)
def reg_explain(
    y: Outcome, x: Predictors, model: ModelName = "linear", language: Language = "en"
) -> str:
    with in_language(read_language(language)):
        data = _read(y, x, model)
        fit, row_name = data.fit(), row_namer(data.cases, data.frame.rows)
        sentences = explain_regression(diagnose(fit), tabulate_effects(fit), row_name)
        return paragraph(list(sentences), data.cases)


@cell_function(
    summary=N_("Reads x from y on a standard curve: x and its interval for each row of new_y."),
    example=Example(
        (PRESSURE, AGE, NEW_PRESSURES),
        gives=[[49.9593, 27.3584, 69.6632], [63.1266, 44.3153, 87.8579]],
    ),
)
def reg_inverse(
    y: Annotated[Cells, N_("The standards' readings: a column or a row.")],
    x: Annotated[Cells, N_("The standards' known values, such as concentrations.")],
    new_y: Annotated[Cells, N_("The samples' readings: a row for each, with replicates across.")],
    model: Annotated[Word, N_("linear (default), origin, log, exp or power.")] = "linear",
    level: Level = 0.95,
) -> Table:
    level = read_level(level)
    fit, readings = read_regression(y, x, read_model(model)).fit(), read_readings(new_y)
    is_read = np.asarray(np.isfinite(readings).any(axis=1))
    found = inverse_prediction(fit, readings[is_read], level)
    return Table(tables.beside_input(entries(found), is_read, 3))


def _figure(name: Literal["a", "r2", "s"], data: ModelCases) -> float:
    if name in (line := _quick_line(data)):
        return number(line[name])
    fit = data.fit()
    fit.require("constant" if name == "a" else name)
    return number(getattr(fit, name))


def _quick_line(data: ModelCases) -> dict[str, float]:
    return quick_line(data.frame.y, data.frame.predictors) if data.model == _PLAIN else {}


def _read(y: Cells, x: Cells, model: Word) -> ModelCases:
    return read_regression(y, x, read_model(model))
