"""What one kind of analysis has to say, before it is arranged as a sheet or as a paper."""

from dataclasses import dataclass, field

from corrreg.analysis.base import Analysis
from corrreg.analysis.predictors import Predictor
from corrreg.document.blocks import Block, Figure, Table


@dataclass
class Content:
    """The sheet and the paper share the `tables` and `figures`, so their figures cannot differ."""

    analysis: Analysis
    title: str
    subtitle: str
    findings: list[str] = field(default_factory=list)
    """The sentences that answer the question. The account of the rows is added to them."""
    remarks: list[str] = field(default_factory=list)
    """Further sentences, the most useful first. The findings take those that they have room for."""
    cautions: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    """The sentences of a paper's Results."""
    methods: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    """The first of them stands under the findings."""
    summary: list[Block] = field(default_factory=list)
    """What the sheet shows before the tables, such as the equation of a line."""
    details: list[Block] = field(default_factory=list)
    checks: list[Block] = field(default_factory=list)
    arms: Predictor | None = None
    """The groups, if the rows are to be accounted for by group."""
