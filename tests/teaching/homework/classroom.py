"""Students who work by hand, in plain Python that shares nothing with the product."""

import csv
import json
import math
from functools import cache
from itertools import islice, permutations
from random import Random
from statistics import linear_regression
from types import SimpleNamespace

from openpyxl import load_workbook
from typer.testing import CliRunner

from corrreg.cli.commands.homework import commands
from corrreg.teaching.homework import marking
from corrreg.teaching.homework.assign import assignment
from corrreg.teaching.homework.assign.own_data import read_own_data
from corrreg.teaching.homework.assign.stories import invent
from corrreg.teaching.homework.key import Student


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def around(values, mean):
    return [value - mean for value in values]


def squared_gaps(a, b):
    return sum((p - q) ** 2 for p, q in zip(a, b, strict=True))


def ranks(values):
    return [sorted(values).index(value) + (values.count(value) + 1) / 2 for value in values]


def fitted(v):
    slope, intercept = linear_regression(v.x, v.y)
    return [intercept + slope * x for x in v.x]


def ordered_pairs(v, sign):
    pairs = permutations(zip(v.x, v.y, strict=True), 2)
    return sum(sign * (a - c) * (b - d) > 0 for (a, b), (c, d) in pairs)


SUMS = {"n": lambda v: len(v.x), "sum_x": lambda v: sum(v.x), "sum_y": lambda v: sum(v.y)}
BY_HAND = {
    "regression": SUMS
    | {
        "sum_xy": lambda v: dot(v.x, v.y),
        "numerator": lambda v: v.n * v.sum_xy - v.sum_x * v.sum_y,
        "sum_x2": lambda v: dot(v.x, v.x),
        "denominator": lambda v: v.n * v.sum_x2 - v.sum_x**2,
        "slope": lambda v: v.numerator / v.denominator,
        "mean_y": lambda v: v.sum_y / v.n,
        "mean_x": lambda v: v.sum_x / v.n,
        "intercept": lambda v: v.mean_y - v.slope * v.mean_x,
        "sum_y2": lambda v: dot(v.y, v.y),
        "spread_y": lambda v: v.n * v.sum_y2 - v.sum_y**2,
        "r2": lambda v: v.numerator**2 / (v.denominator * v.spread_y),
        "r": lambda v: math.copysign(math.sqrt(abs(v.r2)), v.slope),
    },
    "pearson": SUMS
    | {
        "mean_x": lambda v: v.sum_x / v.n,
        "mean_y": lambda v: v.sum_y / v.n,
        "sum_dxdy": lambda v: dot(around(v.x, v.mean_x), around(v.y, v.mean_y)),
        "covariance": lambda v: v.sum_dxdy / v.n,
        "sum_dx2": lambda v: dot(*[around(v.x, v.mean_x)] * 2),
        "sd_x": lambda v: math.sqrt(v.sum_dx2 / v.n),
        "sum_dy2": lambda v: dot(*[around(v.y, v.mean_y)] * 2),
        "sd_y": lambda v: math.sqrt(v.sum_dy2 / v.n),
        "r": lambda v: v.covariance / (v.sd_x * v.sd_y),
        "slope": lambda v: v.r * v.sd_y / v.sd_x,
    },
    "spearman": {
        "n": SUMS["n"],
        "sum_d2": lambda v: squared_gaps(ranks(v.x), ranks(v.y)),
        "denominator": lambda v: v.n * (v.n**2 - 1),
        "rs": lambda v: 1 - 6 * v.sum_d2 / v.denominator,
    },
    "kendall": {
        "n": SUMS["n"],
        "pairs": lambda v: v.n * (v.n - 1),
        "concordant": lambda v: ordered_pairs(v, 1),
        "discordant": lambda v: ordered_pairs(v, -1),
        "difference": lambda v: v.concordant - v.discordant,
        "tau": lambda v: v.difference / v.pairs,
    },
    "fit": {
        "n": SUMS["n"],
        "sum_y": SUMS["sum_y"],
        "mean_y": lambda v: v.sum_y / v.n,
        "sum_total": lambda v: dot(*[around(v.y, v.mean_y)] * 2),
        "sum_error": lambda v: squared_gaps(v.y, fitted(v)),
        "sum_explained": lambda v: dot(*[around(fitted(v), v.mean_y)] * 2),
        "r2": lambda v: v.sum_explained / v.sum_total,
        "s": lambda v: math.sqrt(v.sum_error / (v.n - 2)),
    },
}
ROUNDABLE = {"slope", "intercept", "r2", "r", "mean_x", "mean_y", "covariance", "sd_x", "sd_y"}
ROUNDABLE |= {"sum_dxdy", "sum_dx2", "sum_dy2", "rs", "tau"}
ROUNDABLE |= {"sum_total", "sum_error", "sum_explained", "s"}


def by_hand(topic, x, y, rounding=float, *, new_x=None, **slips):
    """Each step in turn from the figures written before it. A slip replaces a step."""
    figures = {}
    for step, rule in BY_HAND[topic].items():
        figure = slips.get(step, rule)(SimpleNamespace(x=x, y=y, **figures))
        figures[step] = rounding(figure) if step in ROUNDABLE else float(figure)
    if new_x is not None:
        figures["prediction"] = rounding(figures["intercept"] + figures["slope"] * new_x)
    return figures


def options(topic, figures):
    """The place in each drop-down list of the option that these figures lead to."""
    if topic == "fit":
        return {}
    r = next(figures[step] for step in ("r", "rs", "tau") if step in figures)
    strength = sum(round(abs(r), 2) >= least for least in (0.1, 0.4, 0.7, 0.9))
    meaning = {"meaning": int(r < 0)} if topic == "regression" else {}
    return {"direction": int(r < 0), "strength": strength} | meaning


def two_decimals(figure):
    return round(figure, 2)


def three_digits(figure):
    return float(f"{figure:.3g}")


class Workbook:
    """A student's file, opened by the names that it defines."""

    def __init__(self, path):
        self.book = load_workbook(path)
        self.sheet = self.book.worksheets[0]
        self.x, self.y = ([row[0].value for row in self.at(f"data_{v}")] for v in "xy")
        self.new_x = self.at("new_x").value if "new_x" in self.book.defined_names else None

    def offered(self, question):
        address = self.at(f"answer_{question}").coordinate
        (rule,) = (r for r in self.sheet.data_validations.dataValidation if address in r.sqref)
        return rule.formula1.strip('"').split(",")

    def worked(self, topic="regression", rounding=float, data=None, **slips):
        """Every answer, from the sheet's data or from other `data`."""
        figures = by_hand(topic, *data or (self.x, self.y), rounding, new_x=self.new_x, **slips)
        return figures | {q: self.offered(q)[at] for q, at in options(topic, figures).items()}

    def solve(self, topic="regression", **how):
        return self.fill(self.worked(topic, **how))

    def at(self, name):
        ((title, address),) = self.book.defined_names[name].destinations
        return self.book[title][address.replace("$", "")]

    def fill(self, answers):
        for step, answer in answers.items():
            self.at(f"answer_{step}").value = answer
        return self

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        self.book.save(path)
        return path


@cache
def samples(topic, count=12):
    return [(draw.x, draw.y) for draw in islice(invent(topic, Random(5)), count)]


def sample_class(size, language="en"):
    return [Student(f"{i:05}", f"Sample Student{i}", language) for i in range(1, size + 1)]


def hand_out(folder, students, topic="regression", **options):
    """Assign, and return each student's workbook."""
    language = options.pop("language", "en")
    if "data" in options:
        columns = options.pop("x", None), options.pop("y", None)
        options["data"] = read_own_data(options["data"], *columns)
    assignment.hand_out(students, topic, language, folder, **{"seed": 1} | options)
    return [folder / "students" / variant["file"] for variant in read_variants(folder)]


_ISSUED = {}


def issue_once(folder, recipe, issue):
    """Fill the folder as `issue` does, which is called only the first time for each recipe."""
    if recipe not in _ISSUED:
        issue()
        files = (path for path in folder.rglob("*") if path.is_file())
        _ISSUED[recipe] = {path.relative_to(folder): path.read_bytes() for path in files}
    for name, content in _ISSUED[recipe].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / "students" / variant["file"] for variant in read_variants(folder)]


def run_command(*args):
    """What `corrreg` prints, without starting a process."""
    arguments = [*map(str, args)]
    return CliRunner().invoke(commands, arguments, catch_exceptions=False).output


def take_in(source, key, folder, **options):
    """Mark, and return what the lecturer is told."""
    return " ".join(marking.mark(source, key, folder, **options))


def to_review(folder):
    """The gradebook's notes, as rows of the student, their status, the note and the file."""
    _headings, *rows = load_workbook(folder / "gradebook.xlsx").worksheets[1].values
    return [row for row in rows if row[2]]


def read_grades(folder):
    with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def outcomes(folder):
    return [(row["score"], row["status"]) for row in read_grades(folder)]


def read_variants(folder):
    return json.loads((folder / "key.json").read_bytes())["variants"]
