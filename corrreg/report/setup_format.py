"""The setup's stored format: the records that are hidden beside its cells, and its own words."""

from collections.abc import Sequence
from typing import TypeAlias, TypedDict

from corrreg.analysis.setup import Anchor, Role
from corrreg.i18n import _
from corrreg.stats.models.notation import Model
from corrreg.stats.models.terms import Term, merged
from corrreg.text.wording import kind_names

FORMAT = 3
MARK = "corrreg setup "
DASH = "—"
COLUMN_ENTRIES = ("role", "type", "level", "missing")
"""The inputs after a column's name, from left to right. Any other row has one input."""

Words: TypeAlias = dict[str, dict[str, str]]
"""For each entry with a fixed list of values, the word that the sheet shows for each."""


class SetupRecord(TypedDict):
    """What Refresh needs besides the rows, stored as JSON before the title.

    It holds the setup's own words, so that a later release may word or translate them otherwise.
    `anchors` recognise the rows that the user chose. The proposals of a question that was not
    answered are all made anew. `rows` counts the rows that have a record of their own, which gives
    for each entry the text that was written, and its reason if it was only proposed.
    """

    format: int
    words: Words
    rows: int
    is_answered: bool
    declined: list[Role]
    anchors: dict[str, Anchor]


def labels() -> dict[str, str]:
    return {
        "kind": _("Model"),
        "order": _("Order of levels"),
        "repeats": _("A subject's rows"),
        "fills": _("Baseline values"),
        "errors": _("Standard errors"),
        "terms": _("Extra terms"),
        "by": _("Subgroups"),
        "method": _("Correlation"),
        "is_agreement": _("Agreement"),
        "heading_row": _("Heading row"),
        "keep": _("Rows to keep"),
        "drop": _("Rows to leave out"),
        "is_visible_only": _("Filtered rows"),
    }


def words(*, has_outcome: bool = True) -> Words:
    return {
        "role": {
            "outcome": _.sense("role", "outcome"),
            "predictor": _.sense("role", "predictor"),
            "adjust": _.sense("role", "adjust for"),
            "describe": _.sense("role", "describe only"),
            "screened": _.sense("role", "on its own") if has_outcome else _("correlate"),
            "event": _.sense("role", "event"),
            "subject": _.sense("role", "subject"),
            "exposure": _.sense("role", "exposure time"),
            "frequency": _.sense("role", "frequency"),
            "unused": _.sense("role", "not used"),
        },
        "type": {
            "number": _.sense("role", "number"),
            "category": _.sense("role", "category"),
            "duration": _.sense("role", "duration"),
        },
        "kind": kind_names(),
        "repeats": {"random": _("mixed model"), "cluster": _("clustered errors")},
        "fills": {"yes": _("fill in later visits"), "no": _("leave the gaps")},
        "errors": {"robust": _.sense("errors", "robust"), "classic": _.sense("errors", "classic")},
        "method": {
            "pearson": _.sense("setup", "Pearson"),
            "spearman": _.sense("setup", "Spearman"),
            "kendall": _.sense("setup", "Kendall"),
        },
        "is_agreement": {"no": _.sense("setup", "no"), "yes": _.sense("setup", "yes")},
        "heading_row": {"0": _("no headings")},
        "is_visible_only": {"no": _("all rows"), "yes": _("visible rows only")},
    }


def extra_terms(terms: Sequence[Term]) -> str:
    """In the notation, those of the terms that the columns' roles and types do not imply."""
    logged = {factor.name for term in terms for factor in term.factors if factor.is_logged}
    extra = [
        term
        for term in terms
        if term.is_interaction or term.factors[0].degree > 1 or term.factors[0].name in logged
    ]
    return str(Model(terms=merged(extra))) if extra else ""
