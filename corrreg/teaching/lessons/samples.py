"""The data of the textbooks."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from corrreg.i18n import N_, _
from corrreg.render.xlsx.charts import Axis

SOURCES = N_(
    "Sources: the Bulgarian textbook chapter “Regression analysis. Linear regression”, and "
    "Agnieszka Rossa's lecture “Analysis of correlation and regression”."
)


@dataclass(frozen=True)
class PairedData:
    """Pairs of values, and the names of the two variables in the reader's language."""

    x_name: str
    y_name: str
    x: Sequence[float]
    y: Sequence[float]

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return Axis(self.x_name), Axis(self.y_name)


def read_rows(name: str) -> list[list[str]]:
    """The rows of one of the data files, without its headings."""
    text = (files("corrreg.teaching") / "textbook" / f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.reader(text.splitlines()))[1:]


def read_pairs(name: str) -> tuple[list[float], list[float]]:
    """The last two columns of a file, as x and y."""
    rows = read_rows(name)
    return [float(row[-2]) for row in rows], [float(row[-1]) for row in rows]


def anxiety() -> PairedData:
    return PairedData(_("Study time (min)"), _("Anxiety (points)"), *read_pairs("anxiety"))


def students() -> PairedData:
    return PairedData(_("Rank in maths"), _("Rank in music"), *read_pairs("ranks"))
