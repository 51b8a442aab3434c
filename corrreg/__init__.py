"""Correlation and regression for people who work in spreadsheets.

Every cell function is here in lower case, with the same arguments.
"""

from typing import TYPE_CHECKING

from corrreg.errors import CellError, DataError
from corrreg.version import VERSION as __version__

if TYPE_CHECKING:
    from corrreg.functions.agreement import agreement
    from corrreg.functions.correlation import (
        corr_compare,
        corr_explain,
        corr_matrix,
        corr_n,
        corr_p,
        corr_partial,
        corr_test,
        kendall_tau,
        pearson_r,
        spearman_rs,
    )
    from corrreg.functions.data import data_check
    from corrreg.functions.regression import (
        reg_a,
        reg_beta,
        reg_checks,
        reg_explain,
        reg_fit,
        reg_inverse,
        reg_means,
        reg_predict,
        reg_r2,
        reg_residuals,
        reg_s,
        reg_table,
        reg_terms,
    )
    from corrreg.functions.survival import kaplan_meier
    from corrreg.functions.table import Table
else:

    def __getattr__(name):
        """Load numpy on first need, so that the commands can explain a numpy that does not load."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from corrreg.functions import FUNCTIONS
        from corrreg.functions.table import Table

        globals().update({key.lower(): each.call for key, each in FUNCTIONS.items()}, Table=Table)
        return globals()[name]

    def __dir__():
        return __all__


__all__ = [
    "CellError",
    "DataError",
    "Table",
    "__version__",
    "agreement",
    "corr_compare",
    "corr_explain",
    "corr_matrix",
    "corr_n",
    "corr_p",
    "corr_partial",
    "corr_test",
    "data_check",
    "kaplan_meier",
    "kendall_tau",
    "pearson_r",
    "reg_a",
    "reg_beta",
    "reg_checks",
    "reg_explain",
    "reg_fit",
    "reg_inverse",
    "reg_means",
    "reg_predict",
    "reg_r2",
    "reg_residuals",
    "reg_s",
    "reg_table",
    "reg_terms",
    "spearman_rs",
]
