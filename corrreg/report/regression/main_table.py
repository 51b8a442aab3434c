"""The table that papers print: the outcome by group, with the crude and the adjusted estimates."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from corrreg.analysis.effects import Effect, TermEffects
from corrreg.analysis.regression import RegressionAnalysis
from corrreg.document.blocks import Row, Table
from corrreg.document.entries import Entry, PValue
from corrreg.i18n import _
from corrreg.report.naming import names
from corrreg.report.regression.group_results import group_results, groups_of
from corrreg.text.effects import EffectWriter, effect_label
from corrreg.text.figures import joined
from corrreg.text.names import value_label


class _Line(NamedTuple):
    """A row of the table. `results` has a group's own, by the titles of their columns."""

    label: str
    crude: Entry = None
    estimate: Entry = None
    p: Entry = None
    results: Mapping[str, Entry] = {}
    is_indented: bool = False


def main_table(analysis: RegressionAnalysis) -> Table:
    writer, has_crude = EffectWriter(analysis.fit), bool(analysis.crude)
    lines = [line for term in analysis.terms for line in _lines(analysis, term, writer)]
    own = list(dict.fromkeys(title for line in lines for title in line.results))
    name = _(writer.wording.name)
    titles = [f"{name[0].upper()}{name[1:]} ({_('95% CI')})"]
    if has_crude:
        titles = [_("Crude (95% CI)"), _("Adjusted (95% CI)")]
    rows = []
    for line in lines:
        estimates = [line.crude, line.estimate] if has_crude else [line.estimate]
        entries = [*map(line.results.get, own), *estimates, line.p]
        rows.append(Row(line.label, entries, line.is_indented))
    note = joined(*_notes(analysis))
    return Table(writer.title, [_("Predictor"), *own, *titles, "p"], rows, note)


def _lines(
    analysis: RegressionAnalysis, term: TermEffects, writer: EffectWriter
) -> Iterator[_Line]:
    """A term has one p: beside its estimate if it has only one, and otherwise beside its name."""
    p = None if math.isnan(term.p) else PValue(term.p)
    joint_p, single_p = (None, p) if term.is_single else (p, None)

    def figures(effect: Effect) -> tuple[Entry, Entry, Entry]:
        crude = analysis.crude.get(effect)
        return crude and writer.interval(crude), writer.interval(effect.estimate), single_p

    by_level: dict[float | None, tuple[Entry, Entry, Entry]] = {}
    if term.x.has_groups and not term.by and term.effects:
        by_level = {effect.value: figures(effect) for effect in term.effects}
        by_level[term.x.compared[0]] = _("reference"), _("reference"), None
    for x in (x for x in term.predictors if x.has_groups):
        yield _Line(x.name, p=None if term.by else joint_p)
        columns = group_results(analysis.fit, groups_of(x)).columns
        for i, value in enumerate(x.compared):
            results = {title: column[i] for title, column in columns.items()}
            entries = by_level.get(value, (None, None, None))
            yield _Line(value_label(x, value), *entries, results, is_indented=True)
    if term.by or not term.x.has_groups:
        if not term.is_single:
            difference = term.difference and writer.interval(term.difference)
            yield _Line(" × ".join(x.name for x in term.predictors), None, difference, joint_p)
        for effect in (*term.effects, *term.converse):
            yield _Line(effect_label(effect), *figures(effect), is_indented=not term.is_single)


def _notes(analysis: RegressionAnalysis) -> Iterator[str]:
    terms = analysis.terms
    yield f"n = {_.count(analysis.fit.n)}."
    if analysis.crude:
        yield _("A crude estimate takes its predictor alone, on the same rows.")
    if analysis.crude and len(terms) > 1:
        yield _("Each estimate is adjusted for the other predictors.")
    if analysis.adjusted_for:
        yield _("Adjusted for: {names}.", names=names(analysis.adjusted_for, 30))
    if any(not term.is_single and not term.by for term in terms):
        yield _("The p beside a name tests all of its rows together.")
    if any(term.x.is_curve for term in terms):
        yield _("A curve has no one slope, so its quartiles or median are compared.")
    if any(term.by for term in terms):
        yield _("The row of a product gives the interaction and its p.")
    if analysis.subjects and analysis.arms:
        yield _("The groups' own results count rows, not subjects.")
