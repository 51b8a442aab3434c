"""Samples drawn from the lecturer's own table."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from corrreg.analysis.model_choice import as_measurement
from corrreg.analysis.proposals.candidates import measurements
from corrreg.data.cells.sample import complete_cases
from corrreg.data.table.layout import NotFound
from corrreg.data.table.selection import from_first_table
from corrreg.data.table.table import DataTable, read_table
from corrreg.errors import UserError
from corrreg.i18n import N_, _
from corrreg.teaching.homework.assign.samples import ROWS, Sample, Story
from corrreg.teaching.homework.topics import RANK_TOPICS
from corrreg.teaching.homework.working import average_ranks

_FEWEST_ROWS = 5
_DIGITS = 5  # significant digits: more are not worth typing into a calculator
_PATIENCE = 300  # draws in a row without a new sample, after which there are taken to be none
_TEXT = N_("These observations are a sample from your lecturer's data. Is y related to x?")


@dataclass(frozen=True)
class OwnData:
    """The complete rows of two columns, and how many rows were not complete."""

    file: str
    story: Story
    pairs: list[tuple[float, float]]
    left_out: int

    def describe(self, rows: int) -> list[str]:
        """Return the sentences that tell the lecturer what was read, for samples of this size."""
        names = {"x": self.story.x_name, "y": self.story.y_name}
        return [
            _("x is {x} and y is {y}; --x and --y choose others.", **names),
            _(
                "Rows in each sample: {rows} of {complete}. Rows left out for a gap or for text: "
                "{left_out}.",
                rows=rows,
                complete=len(self.pairs),
                left_out=self.left_out,
            ),
        ]

    def draw(self, topic: str, count: int, random: Random) -> list[Sample]:
        """Return different samples, of the largest size that gives each student one."""
        most, flaws = 0, Counter[str]()
        for rows in range(min(ROWS[topic], len(self.pairs)), _FEWEST_ROWS - 1, -1):
            if math.comb(len(self.pairs), rows) >= count or rows == _FEWEST_ROWS:
                samples = list(islice(self._samples(topic, rows, random, flaws), count))
                if len(samples) == count:
                    return samples
                most = max(most, len(samples))
        facts = {"file": self.file, "found": most, "needed": count}
        if math.comb(len(self.pairs), _FEWEST_ROWS) < 2 * count or not flaws:
            raise UserError(
                "{file} has too few complete rows to give each student a different sample "
                "({found} of {needed}). Add rows, or leave out --data.",
                **facts,
            )
        raise UserError(
            "{file} gives too few usable samples ({found} of {needed}). Most of the others could "
            "not be marked fairly for this reason: {flaw}. Choose other columns.",
            flaw=UserError(flaws.most_common(1)[0][0]),
            **facts,
        )

    def _samples(
        self, topic: str, rows: int, random: Random, flaws: Counter[str]
    ) -> Iterator[Sample]:
        """Yield new samples until they run out. `flaws` counts why others were thrown away."""
        is_ranked = topic in RANK_TOPICS
        columns = [average_ranks(v) if is_ranked else v for v in zip(*self.pairs, strict=True)]
        direction, seen, failures = float(np.cov(columns)[0, 1]), set(), 0
        while failures < _PATIENCE:
            failures += 1
            pairs = random.sample(self.pairs, min(len(self.pairs), 10 * rows))
            pairs = (_untied(pairs, rows) if is_ranked else pairs)[:rows]
            if (chosen := tuple(sorted(pairs))) not in seen:
                seen.add(chosen)
                sample = Sample(self.story, *map(list, zip(*pairs, strict=True)))
                if flaw := sample.flaw(topic, direction):
                    flaws[flaw] += 1
                else:
                    failures = 0
                    yield sample


def read_own_data(path: Path, x: str | None, y: str | None) -> OwnData:
    """Read the named columns, or else the first two that hold measurements."""
    return from_first_table(
        path, None, lambda cells: _from_table(path.name, read_table(cells), x, y)
    )


def _from_table(file: str, table: DataTable, x: str | None, y: str | None) -> OwnData:
    headed = {column.name.casefold(): column for column in table.columns if column.is_numeric}
    chosen = [table.find(name) if name else headed.get(role) for role, name in (("x", x), ("y", y))]
    spare = (column for column in measurements(table) if column not in chosen)
    first, second = (column or next(spare, None) for column in chosen)
    if not first or not second:
        raise NotFound(
            "--data needs two columns of measurements. Name them with --x and --y: {names}.",
            names=", ".join(column.name for column in table.columns[:40]),
        )
    if first is second:
        raise UserError("{name} cannot be both the outcome and a predictor.", name=first.name)
    complete = complete_cases([as_measurement(first), as_measurement(second)])
    xs, ys = (map(_hand_sized, variable.values.tolist()) for variable in complete.variables)
    pairs, story = list(zip(xs, ys, strict=True)), Story(_TEXT, first.name, second.name)
    return OwnData(file, story, pairs, int(table.is_case.sum()) - len(pairs))


def _hand_sized(value: float) -> float:
    return float(round(value) if abs(value) >= 10**_DIGITS else f"{value:.{_DIGITS}g}")


def _untied(pairs: list[tuple[float, float]], rows: int) -> list[tuple[float, float]]:
    """Return pairs with no ties, which suit the short formulas, or all pairs if too few do."""
    kept: dict[float, float] = {}
    for x, y in pairs:
        if y not in kept.values():
            kept.setdefault(x, y)
    return list(kept.items()) if len(kept) >= rows else pairs
