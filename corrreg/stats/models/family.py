"""What every family of models has to supply. The families themselves are in `families/`."""

from abc import abstractmethod
from typing import Literal, NamedTuple, Protocol, get_args

from corrreg.stats.models.covariance import Covariance
from corrreg.stats.variables import Vector

Measure = Literal[
    "mean difference",
    "geometric mean ratio",
    "odds ratio",
    "cumulative odds ratio",
    "rate ratio",
    "risk ratio",
    "hazard ratio",
]
Result = Literal["constant", "r2", "s", "predictions", "prediction intervals", "means", "residuals"]
RESULTS: tuple[Result, ...] = get_args(Result)
Summary = dict[str, float | None]


class Check(NamedTuple):
    """A check of one assumption. A figure is None if it does not apply, and NaN if undefined.

    `blames` has the flagged cases without which a check that warns would pass.
    """

    statistic: float | None
    p: float | None = None
    warns: bool = False
    blames: tuple[int, ...] = ()


class Family(Protocol):
    """A family is a subclass of `Fit`. Nothing has a default, so mypy refuses one with a gap."""

    measure: Measure
    """What a coefficient is, or is the logarithm of."""
    ratio_headings: tuple[str, ...]
    """The headings of a coefficient's ratio and its limits in a table, if it has them."""
    event: str | None
    """The value that counts as the event, if there is one."""
    limiting_events: int | None
    """The number of events, if that limits how many coefficients the data can bear."""
    lacks: tuple[Result, ...]
    """The results that it does not define."""
    limitation: str
    """The message that says what it lacks, and why."""

    @abstractmethod
    def read_outcome(self) -> Vector | None:
        """Raise if y does not suit the family, and give any values to fit by least squares."""

    @abstractmethod
    def solve(self) -> None:
        """Go on from the basis's least-squares `solution` to the family's own, and its `change`."""

    @property
    @abstractmethod
    def covariance(self) -> Covariance: ...

    @property
    @abstractmethod
    def aic(self) -> float: ...

    @abstractmethod
    def checks(self) -> dict[str, Check]:
        """A check of each of its own assumptions, by name. `diagnose` adds the general ones."""

    @abstractmethod
    def summary(self) -> Summary:
        """The figures that sum the fit up, by their labels. None is an empty cell."""
