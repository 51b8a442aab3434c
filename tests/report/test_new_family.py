"""The architecture page's steps for a new family, tried on a model that corrreg does not have."""

from functools import cached_property

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

import corrreg
from corrreg.render.docx import render_docx
from corrreg.stats.kernels.newton import weighted_gram
from corrreg.stats.models import families
from corrreg.stats.models.families.likelihood import WALD, GeneralizedLinear
from corrreg.stats.models.fit import Link
from corrreg.stats.models.terms import KINDS, Kind
from corrreg.text import wording
from tests.report.studies import trial
from tests.support.reports import report_on, rows_of, xlsx_of


class Gamma(GeneralizedLinear):
    """A positive measurement with a log link and robust errors."""

    link = Link(np.log, np.exp, np.asarray)
    measure, ratio_headings = "mean ratio", ("mean_ratio", "mr_low", "mr_high")
    event = limiting_events = None
    lacks, limitation = ("r2", "s", "prediction intervals"), "A gamma model has no R² or S."
    pure_outcomes = ()

    def read_outcome(self):
        return None

    def null_parameters(self):
        return self._constant_only(self.y.values.mean())

    def derivatives(self, rows, predictor, thresholds):
        ratios = self.y.values * np.exp(-predictor)
        return -(ratios + predictor).sum(), rows @ (ratios - 1), weighted_gram(rows, ratios)

    def margins(self, rows):
        return rows

    def weighted(self, rows):
        return rows * np.sqrt(self.y.values * np.exp(-self.maximum.weighted_at))

    def deviances(self):
        ratios = self.y.values / self.fitted
        return 2 * (ratios - 1 - np.log(ratios))

    @cached_property
    def weighted_residuals(self):
        ratios = self.y.values / self.fitted
        return (ratios - 1) / np.sqrt(ratios)

    @property
    def covariance(self):
        return self._covariance(WALD, "hc3")

    def checks(self):
        return {"linearity": self.link_test()}

    def summary(self):
        return self._summary(deviance=self.deviances().sum())


@pytest.fixture
def gamma_kind(monkeypatch):
    monkeypatch.setitem(KINDS, "gammalog", Kind("gammalog", "numeric", ()))


@pytest.fixture
def gamma_family(gamma_kind, monkeypatch):
    name, clause = "ratio of means", "the ratio of means of {y} was {values}"
    measure = wording.MeasureWording(name, f"adjusted {name}", "Ratio", clause, "ln E({y}) =")
    monkeypatch.setitem(families._BY_KIND, "gammalog", Gamma)
    monkeypatch.setitem(wording.MEASURES, "mean ratio", measure)
    monkeypatch.setitem(wording.FAMILIES, Gamma, wording.FamilyWording("Gamma", "We fitted {y}."))


def test_a_class_and_its_wording_are_enough_for_formulas_and_reports(gamma_family):
    frame = trial()
    family = sm.families.Gamma(sm.families.links.Log())
    expected = smf.glm("sbp ~ smokes + age", frame, family=family).fit(tol=1e-12).params
    y, x, ratio = frame.sbp, frame[["smokes", "age"]], f"{np.exp(expected['smokes']):.3f}"

    report = report_on(rows_of(frame), "sbp", x=["smokes"], adjust=["age"], model="gammalog")

    assert corrreg.reg_beta(y, x, "gammalog").rows[0] == pytest.approx(list(expected[1:]))
    assert f"the ratio of means of sbp was {ratio}" in corrreg.reg_explain(y, x, "gammalog")
    assert f"adjusted ratio of means {ratio}" in report.findings[0]
    assert report.sheet.title == "Gamma"
    assert "Standard errors" not in [field.value for row in report.sheet.form for field in row]
    assert xlsx_of(report)[:2] == render_docx(report.paper)[:2] == b"PK"


def test_a_kind_with_no_family_is_never_fitted_by_least_squares(gamma_kind):
    with pytest.raises(KeyError, match="gammalog"):
        corrreg.reg_beta([2, 4, 9], [1, 2, 3], "gammalog")
