"""What one kind of analysis has to say, before it is arranged as a sheet or as a paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from corrreg.analysis.base import Analysis
from corrreg.analysis.predictors import Predictor
from corrreg.document.blocks import Block, Figure, Table


@dataclass(frozen=True)
class Content:
    """The sheet and the paper share the `tables` and `figures`, so their figures cannot differ."""

    analysis: Analysis
    title: str
    subtitle: str
    findings: Sequence[str]
    """The sentences that answer the question. The account of the rows is added to them."""
    remarks: Sequence[str]
    """Further sentences, the most useful first. The findings take those that they have room for."""
    cautions: Sequence[str]
    results: Sequence[str]
    """The sentences of a paper's Results."""
    methods: Sequence[str]
    tables: Sequence[Table]
    figures: Sequence[Figure]
    """The first of them stands under the findings."""
    summary: Sequence[Block] = ()
    """What the sheet shows before the tables, such as the equation of a line."""
    details: Sequence[Block] = ()
    checks: Sequence[Block] = ()
    arms: Predictor | None = None
    """The groups, if the rows are to be accounted for by group."""
