"""The marking rule, on many samples of every topic, as each format of key asks them."""

import math
from random import Random
from types import SimpleNamespace

import pytest

from corrreg.teaching.homework.key import Variant
from corrreg.teaching.homework.mark.rule import mark_answers
from corrreg.teaching.homework.mistakes import MISTAKES
from tests.teaching.homework.classroom import (
    BY_HAND,
    around,
    by_hand,
    dot,
    fitted,
    options,
    ordered_pairs,
    ranks,
    sample_class,
    samples,
    squared_gaps,
    three_digits,
    two_decimals,
)

SAMPLES = 20
LISTS = {
    "direction": ["positive", "negative"],
    "strength": ["negligible", "weak", "moderate", "strong", "very strong"],
    "meaning": ["y_rises", "y_falls"],
}
RESULTS = {"slope", "intercept", "r2", "r", "rs", "tau", "s", "prediction", *LISTS}
SUMS = {
    "regression": ["sum_x", "sum_y", "sum_xy", "sum_x2", "sum_y2"],
    "pearson": ["sum_x", "sum_y", "sum_dxdy", "sum_dx2", "sum_dy2"],
    "spearman": ["sum_d2"],
    "kendall": ["concordant", "discordant"],
    "fit": ["sum_y", "sum_total", "sum_error", "sum_explained"],
}


class Task:
    """One sample. A key of format 1 asks for no prediction, and has no drop-down lists."""

    def __init__(self, topic, x, y, version=3):
        self.topic, self.x, self.y, self.version = topic, x, y, version
        self.new_x = min(x) + 2.5 if topic == "regression" and version > 1 else None
        self.right = self.worked(float)
        figures = {step: a for step, a in self.right.items() if step not in LISTS}
        choices = {step: a for step, a in self.right.items() if step in LISTS}
        self.variant = Variant(*sample_class(1), "", "", x, y, figures, self.new_x, choices)
        self.most = len(self.right)
        self.ranks = list(zip(x, y, ranks(x), ranks(y), strict=True))

    def worked(self, rounding=three_digits, data=None, **slips):
        found = by_hand(self.topic, *data or (self.x, self.y), rounding, new_x=self.new_x, **slips)
        chosen = options(self.topic, found) if self.version > 1 else {}
        return found | {question: LISTS[question][at] for question, at in chosen.items()}

    def with_errors(self, **errors):
        """Worked through, after adding an error to each of these steps."""
        rules = BY_HAND[self.topic]
        slips = {s: lambda v, s=s: rules[s](v) + errors[s] for s in errors}
        return self.worked(float, **slips)

    def marks(self, answers, table=None):
        """The ranks in the table are right, unless another `table` is given."""
        cells = dict.fromkeys(self.right) | answers
        return mark_answers(self.topic, self.variant, cells, self.ranks if table is None else table)

    def score(self, answers, table=None):
        return sum(mark.points for mark in self.marks(answers, table).values())

    def reasons(self, answers):
        return {mark.reason for mark in self.marks(answers).values()}


@pytest.fixture(params=[1, 3], ids=["format 1", "formats 2 and 3"])
def tasks(request):
    return lambda topic: [Task(topic, x, y, request.param) for x, y in samples(topic, SAMPLES)]


def is_possible(answers):
    return all(abs(answers.get(s, 0)) <= 1 for s in ("r", "rs", "tau")) and (
        0 <= answers.get("r2", 0) <= 1
    )


@pytest.mark.parametrize("topic", BY_HAND)
@pytest.mark.parametrize("rounding", [float, two_decimals, three_digits])
def test_flawless_work_loses_nothing_to_rounding_at_every_step(tasks, topic, rounding):
    for task in tasks(topic):
        answers = task.worked(rounding)
        with_commas = {step: str(answer).replace(".", ",") for step, answer in answers.items()}

        assert task.reasons(answers) == task.reasons(with_commas) == {"right"}


@pytest.mark.parametrize("topic", ["regression", "pearson", "fit"])
@pytest.mark.parametrize(
    ("start", "step", "scale"),
    [(1990, 1, 0.01), (0.5, 0.013, 1), (12000, 310, 0.001), (-5, 0.7, 250)],
)
def test_flawless_work_on_data_of_any_size_loses_nothing(topic, start, step, scale):
    random = Random(7)
    for _sample in range(10):
        at = random.sample(range(30), 7)
        x = [round(start + step * i, 3) for i in at]
        y = [float(f"{scale * random.gauss(60 + i, 7):.4g}") for i in at]
        task = Task(topic, x, y)

        assert task.reasons(task.worked()) == task.reasons(task.worked(float)) == {"right"}


@pytest.mark.parametrize("topic", ["regression", "pearson"])
def test_both_words_are_right_near_a_boundary_of_strength(topic):
    # statistics.correlation gives 0.697.
    task = Task(topic, [*range(1, 11)], [3, 1, 2, 8, 4, 9, 5, 6, 10, 7], 2)
    scores = {w: task.score(task.worked() | {"strength": w}) for w in LISTS["strength"]}

    assert round(task.right["r"], 3) == 0.697
    assert [word for word in scores if scores[word] == task.most] == ["moderate", "strong"]


@pytest.mark.parametrize("topic", BY_HAND)
def test_one_slip_in_one_sum_costs_one_mark_and_any_impossible_results(tasks, topic):
    random = Random(1)
    for task in tasks(topic):
        for step in SUMS[topic]:
            error = (
                2 if topic == "kendall" else random.choice([1, 10, 100 * ("2" in step[5:])]) or 7
            )
            error = (
                max(error, abs(task.right[step]) // 20) if topic in ("pearson", "fit") else error
            )
            answers = task.with_errors(**{step: min(error, 10) if topic == "spearman" else error})
            lost = {key for key, mark in task.marks(answers).items() if mark.points < 1}

            if is_possible(answers):
                assert lost == {step}
            else:
                assert lost <= {step, "r2", "r", "rs", "tau", "strength"} | (
                    {"slope"} if topic == "pearson" else set()
                )


def test_a_slip_large_enough_to_turn_the_line_round_still_costs_four_marks_at_most(tasks):
    for task in tasks("regression"):
        for step, error in ("sum_xy", -task.x[0] * task.y[0]), ("sum_x2", -(task.x[0] ** 2)):
            answers = task.with_errors(**{step: error})

            assert task.score(answers) >= task.most - (1 if is_possible(answers) else 4)


@pytest.mark.parametrize("topic", BY_HAND)
@pytest.mark.parametrize("counted_too", [0, 1], ids=["n right", "n + 1"])
def test_sums_that_take_in_the_row_of_sums_earn_half_and_are_named(tasks, topic, counted_too):
    doubled = {s: lambda v, s=s: 2 * BY_HAND[topic][s](v) for s in SUMS[topic]}
    for task in tasks(topic):
        answers = task.worked(n=lambda v: len(v.x) + counted_too, **doubled)
        marks = task.marks(answers, [])
        if topic in ("spearman", "kendall") and not is_possible(answers) and counted_too:
            continue

        # Twice a Σd² of 110 is also what opposite ranks give.
        assert marks[SUMS[topic][0]].reason == "total_row" or answers["sum_d2"] == 220
        assert task.score(answers, []) >= task.most / 2


@pytest.mark.parametrize("topic", ["regression", "pearson", "fit"])
def test_three_invented_sums_carry_nothing_forward(tasks, topic):
    random = Random(2)
    for task in tasks(topic):
        errors = {s: random.uniform(0.1, 0.3) * abs(task.right[s]) // 1 for s in SUMS[topic][-3:]}
        marks = task.marks(task.with_errors(**errors))

        assert not any(mark.points for mark in marks.values() if mark.reason != "right")
        if not any(
            marks[step].reason == "right" for step in RESULTS - LISTS.keys() if step in marks
        ):
            assert sum(mark.points for mark in marks.values()) <= task.most * 8 / 19


def test_a_guessed_slope_and_r_with_no_product_or_square_earn_8_at_most(tasks):
    random = Random(3)
    for task in tasks("regression"):
        slope = round(task.right["slope"] * random.choice([0.7, 0.8, 1.2, 1.4]), 2)
        r = round(task.right["r"] * random.uniform(0.7, 0.96), 2)
        answers = task.worked(slope=lambda v, b=slope: b, r2=lambda v, r=r: r**2)
        blank = dict.fromkeys([*SUMS["regression"][2:], "numerator", "denominator", "spread_y"])

        assert task.score(answers | blank) <= (8 if task.version > 1 else 5)


def test_a_lucky_result_among_guesses_earns_nothing_for_the_missing_working(tasks):
    for task in tasks("regression"):
        answers = task.worked(slope=lambda v: round(1.4 * v.numerator / v.denominator, 2))
        blank = dict.fromkeys([*SUMS["regression"][2:], "numerator", "denominator", "spread_y"])
        marks = task.marks(answers | blank)

        assert marks["r"].points == 1 and not any(marks[step].points for step in blank)


@pytest.mark.parametrize("topic", ["spearman", "kendall"])
@pytest.mark.parametrize("table", ["no ranks", "invented ranks"])
def test_a_guessed_count_without_ranks_earns_half_at_most(tasks, topic, table):
    for task in tasks(topic):
        rows = [] if table == "no ranks" else [(x, y, 5, 5) for x, y, _a, _b in task.ranks]
        for error in (-2, 2, 4, 14) if topic == "spearman" else (-2, 2):
            errors = (
                {"sum_d2": error}
                if topic == "spearman"
                else {"concordant": error, "discordant": -error}
            )
            answers = task.with_errors(**errors)
            lucky = {question: task.right[question] for question in LISTS.keys() & task.right}
            if task.reasons(answers) & MISTAKES.keys():
                continue

            assert task.score(answers, rows) <= task.most / 2
            assert task.score(answers | lucky, rows) <= task.most / 2


def test_a_carried_answer_earns_one_mark_then_half_then_nothing(tasks):
    for task in tasks("regression"):
        errors = {"sum_x2": 3001, "sum_y2": 2003, "mean_y": 4.3}
        sheets = [task.with_errors(**dict([*errors.items()][:count])) for count in (1, 2, 3)]

        assert [task.marks(sheet)["r2"].points for sheet in sheets] == [1, 0.5, 0]
        assert "after two slips" in task.marks(sheets[1])["r2"].explain()


def test_a_slip_that_nothing_follows_from_costs_only_its_own_mark():
    for x, y in samples("regression"):
        task = Task("regression", x, y)
        answers = task.with_errors(sum_x2=3001) | {"prediction": 1234.5, "meaning": "at_zero"}

        assert task.score(answers) == task.most - 3


@pytest.mark.parametrize(
    ("topic", "step", "figure", "carried"),
    [
        ("regression", "r2", 11.6, ["r"]),
        ("regression", "sum_x2", -100, ["denominator", "slope", "intercept"]),
        ("pearson", "r", 1.7, ["slope"]),
        ("kendall", "concordant", 500, ["difference", "tau"]),
        ("fit", "sum_total", -100, ["r2"]),
    ],
)
def test_an_impossible_figure_earns_nothing_and_nothing_is_carried_from_it(
    tasks, topic, step, figure, carried
):
    for task in tasks(topic):
        marks = task.marks(task.worked(**{step: lambda v: figure}))

        assert marks[step].limit and marks[step].limit in marks[step].explain()
        assert not any(marks[key].points for key in (step, *carried))


def test_an_option_follows_a_wrong_coefficient_but_not_an_impossible_one():
    task = Task("pearson", *samples("pearson")[0])
    direction = "positive" if task.right["r"] < 0 else "negative"

    def points(size, strength):
        chosen = {"direction": direction, "strength": strength}
        marks = task.marks(task.right | chosen | {"r": math.copysign(size, -task.right["r"])})
        return [marks[question].points for question in chosen]

    assert points(0.21, "weak") == [1, 1]
    assert points(3.4, "very strong") == points(0.55, "weak")[1:] * 2 == [0, 0]


@pytest.mark.parametrize("topic", BY_HAND)
def test_work_on_other_data_carries_nothing_forward(tasks, topic):
    random = Random(9)
    for task in tasks(topic):
        data = [random.sample(range(1, 100), 4) for _column in "xy"]
        table = list(zip(*data, *map(ranks, data), strict=True))
        marks = task.marks(task.worked(data=data), table)
        if any(marks[step].reason == "right" for step in SUMS[topic]):
            continue  # A small Σd² can be right by luck.

        assert sum(mark.points for mark in marks.values() if mark.reason != "right") == 0


@pytest.mark.parametrize("topic", BY_HAND)
@pytest.mark.parametrize("filler", [0.0, 1.0, 2.0, 0.5, 100.0, -1.0])
def test_a_sheet_of_one_figure_earns_only_what_happens_to_be_right(tasks, topic, filler):
    for task in tasks(topic)[:8]:
        marks = task.marks(dict.fromkeys(task.right, filler), [])

        assert not any(mark.points for mark in marks.values() if mark.reason != "right")


def over_n_minus_1(total):
    return lambda v: getattr(v, total) / (v.n - 1)


SAMPLE_SDS = {f"sd_{a}": lambda v, a=a: math.sqrt(over_n_minus_1(f"sum_d{a}2")(v)) for a in "xy"}
SQUARED_SUMS = {"sum_x2": lambda v: v.sum_x**2, "sum_y2": lambda v: v.sum_y**2}
RAW_SUMS = {
    "sum_dxdy": lambda v: dot(v.x, v.y),
    "sum_dx2": lambda v: dot(v.x, v.x),
    "sum_dy2": lambda v: dot(v.y, v.y),
}
MISCONCEPTIONS = [
    ("pearson", lambda t: t.worked(covariance=over_n_minus_1("sum_dxdy"), **SAMPLE_SDS)),
    ("pearson", lambda t: t.worked(**SAMPLE_SDS)),
    ("pearson", lambda t: t.worked(sd_x=lambda v: v.sum_dx2 / 10, sd_y=lambda v: v.sum_dy2 / 10)),
    ("pearson", lambda t: t.worked(data=(t.y, t.x))),
    ("regression", lambda t: t.worked(data=(t.y, t.x))),
    ("regression", lambda t: t.worked(**SQUARED_SUMS)),
    (
        "regression",
        lambda t: t.worked(mean_x=over_n_minus_1("sum_x"), mean_y=over_n_minus_1("sum_y")),
    ),
    ("regression", lambda t: t.worked(data=(t.x[:-1], t.y[:-1]))),
    ("pearson", lambda t: t.worked(data=(t.x[1:], t.y[1:]))),
    ("regression", lambda t: t.worked(data=(t.x, [t.y[0] + 3, *t.y[1:]]))),
    (
        "pearson",
        lambda t: t.worked(data=([max(t.x) + 9 if x == max(t.x) else x for x in t.x], t.y)),
    ),
    ("pearson", lambda t: t.worked(**RAW_SUMS)),
    (
        "regression",
        lambda t: t.right | {"slope": t.right["intercept"], "intercept": t.right["slope"]},
    ),
    ("fit", lambda t: t.worked(s=lambda v: math.sqrt(v.sum_error / v.n))),
    ("fit", lambda t: t.worked(r2=lambda v: v.sum_error / v.sum_total)),
    ("kendall", lambda t: t.worked(data=(t.x, [-y for y in t.y]))),
    ("spearman", lambda t: t.worked(data=(t.x, [-y for y in t.y]))),
]


@pytest.mark.parametrize(("topic", "work"), MISCONCEPTIONS)
def test_a_known_mistake_made_throughout_is_one_slip(tasks, topic, work):
    for task in tasks(topic)[:12]:
        if is_possible(answers := work(task)):
            assert task.score(answers) == task.most - 1, task.marks(answers)
            assert task.reasons(answers) & MISTAKES.keys() or answers["r2"] in (0.2, 0.3)


def test_rounding_too_far_is_one_slip(tasks):
    for task in tasks("regression"):
        rough = {step: round(task.right[step], 1) for step in ("r2", "r")}

        assert task.score(task.right | rough) >= task.most - 1


@pytest.mark.parametrize("topic", BY_HAND)
def test_guesses_are_seldom_taken_for_a_mistake(topic):
    random, named = Random(4), 0
    for x, y in samples(topic, SAMPLES):
        task = Task(topic, x, y, 1)
        guesses = {s: round(right * random.uniform(1.2, 1.9), 3) for s, right in task.right.items()}
        named += sum(mark.reason in MISTAKES for mark in task.marks(guesses).values())

    assert named <= 0.02 * SAMPLES * task.most


@pytest.mark.parametrize(
    "halved",
    [
        ["pairs", "concordant", "discordant", "difference"],
        ["concordant", "discordant", "difference"],  # N as the sheet's formula gives it
        ["pairs"],
    ],
)
def test_unordered_pairs_earn_full_marks(tasks, halved):
    for task in tasks("kendall"):
        answers = task.worked() | {step: task.right[step] / 2 for step in halved}

        assert task.reasons(answers) == {"right"}


@pytest.mark.parametrize("by", [1, 2], ids=["ordered", "unordered"])
def test_one_misjudged_pair_costs_one_mark(tasks, by):
    for task in tasks("kendall"):
        answers = task.worked(
            pairs=lambda v: 56 / by,
            concordant=lambda v: (ordered_pairs(v, 1) - 2) / by,
            discordant=lambda v: v.pairs - v.concordant,
        )

        assert task.score(answers) == task.most - 1


def test_centred_sums_in_place_of_the_textbooks_expressions_earn_full_marks(tasks):
    centred = {
        "numerator": lambda v: round(v.sum_xy - v.sum_x * v.sum_y / v.n, 2),
        "denominator": lambda v: round(v.sum_x2 - v.sum_x**2 / v.n, 2),
        "spread_y": lambda v: round(v.sum_y2 - v.sum_y**2 / v.n, 2),
    }
    for task in tasks("regression"):
        answers = task.worked(**centred)
        slipped = task.worked(sum_x2=lambda v: dot(v.x, v.x) + 100, **centred)

        assert task.reasons(answers) == {"right"}
        assert task.score(answers | {"spread_y": task.right["spread_y"]}) == task.most
        assert task.score(slipped) == task.most - 1


@pytest.mark.parametrize("decimals", [1, 2])
def test_a_table_of_rounded_fitted_values_loses_nothing(tasks, decimals):
    for task in tasks("fit"):
        line = [round(value, decimals) for value in fitted(SimpleNamespace(x=task.x, y=task.y))]
        from_table = {
            "sum_error": lambda v, line=line: squared_gaps(v.y, line),
            "sum_explained": lambda v, line=line: dot(*[around(line, v.mean_y)] * 2),
        }
        by_subtraction = from_table | {"sum_explained": lambda v: v.sum_total - v.sum_error}

        for way in (from_table, by_subtraction):
            assert task.reasons(task.worked(two_decimals, **way)) == {"right"}


@pytest.mark.parametrize(
    ("topic", "step", "corrected"),
    # From R's cor(x, y, method = "spearman") and "kendall".
    [("spearman", "rs", 0.694), ("kendall", "tau", 0.6343)],
)
def test_with_ties_the_short_formula_and_the_corrected_one_are_both_right(topic, step, corrected):
    task = Task(topic, [1, 1, 2, 2, 2, 3, 3, 3], [1, 2, 1, 2, 2, 2, 3, 3], 1)

    assert abs(task.right[step] - corrected) > 0.03
    assert task.reasons(task.worked()) == task.reasons(task.right | {step: corrected}) == {"right"}


@pytest.mark.parametrize("topic", BY_HAND)
def test_results_with_no_working_earn_half_if_right_and_nothing_if_wrong(tasks, topic):
    for task in tasks(topic):
        results = {step: answer for step, answer in task.worked().items() if step in RESULTS}

        assert task.most / 2 <= task.score(results, []) < task.most
        assert task.score({step: 0.123 for step in BY_HAND[topic] if step in RESULTS}) == 0


@pytest.mark.parametrize("sign", [1, -1], ids=["smallest first", "largest first"])
def test_a_large_slip_in_adding_up_right_ranks_is_carried_forward(tasks, sign):
    for task in tasks("spearman"):
        answers = task.worked(sum_d2=lambda v: (task.right["sum_d2"] + 151) % 330)  # noqa: B023
        a, b = (ranks([sign * value for value in column]) for column in (task.x, task.y))
        table = sorted(zip(task.x, task.y, a, b, strict=True))

        assert task.score(answers, table) == task.most - 1
