"""The marking rule, applied to one student's answers.

1. Each right answer earns one mark. A blank step behind a right result earns half.
2. Count the slips in the working. A known mistake made throughout is one, and so is each missing
   sum or column of ranks behind a wrong figure.
3. An answer carried from wrong figures earns one mark after one slip, and half after two.
4. After three it earns nothing, nor does a blank step or the strength of a wrong coefficient.
5. An impossible figure earns nothing, and nothing is carried from it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from corrreg.i18n import N_, _
from corrreg.teaching.homework import topics
from corrreg.teaching.homework.key import Variant
from corrreg.teaching.homework.mark.answers import read_answers
from corrreg.teaching.homework.mark.tracing import trace
from corrreg.teaching.homework.mistakes import MISTAKES
from corrreg.teaching.homework.topics import COEFFICIENTS, RESULTS, STEPS, right_options
from corrreg.teaching.homework.working import average_ranks, inputs
from corrreg.teaching.lessons.tolerances import is_close

REASONS = MISTAKES | {
    "right": N_("Right"),
    "follows": N_("Right method"),
    "implied": N_("Not shown, but the result is right: half a mark"),
    "wrong": N_("Wrong answer"),
    "unranked": N_("Wrong answer, and the ranks in the table are missing or wrong"),
    "guessed": N_("The right word, but the working does not support it"),
    "impossible": N_("Impossible figure"),
    "from_impossible": N_("Follows from an impossible figure"),
    "error": N_("The formula gives an error"),
    "blank": N_("No answer"),
    "text": N_("Could not be read"),
    "uncalculated": N_("The formula was never calculated"),
    "lost": N_("The answer cell was not found"),
}
UNJUDGED = ("text", "uncalculated", "lost")
_CARRIED = {
    1: N_("{reason}. Carried forward after one slip: full mark."),
    0.5: N_("{reason}. Carried forward after two slips: half a mark."),
    0: N_("{reason}. Nothing is carried forward after three slips."),
}
_SIGNS = {"positive": 1.0, "negative": -1.0}
_ROUNDING = 1e-9
_Answers = Mapping[str, float | str]


@dataclass(frozen=True)
class Mark:
    """One answer's mark. `answer` is a number if it reads as one. `reason` is a key of `REASONS`.

    `limit` says, untranslated, why a figure is impossible. `divisor` is what the student's form of
    the method divides the step by: 2 for unordered pairs, and n for centred sums.
    """

    answer: float | str | None
    reason: str
    points: float = 0
    is_carried: bool = False
    limit: str = ""
    divisor: int = 1

    def explain(self) -> str:
        reason = _(REASONS[self.reason])
        if self.is_carried:
            return _(_CARRIED[self.points], reason=reason)
        return f"{reason}. {_(self.limit)}" if self.limit else reason

    def right_answer(self, step: str, variant: Variant) -> float | str:
        """Return the name of the right option, or the right figure in the student's form."""
        return variant.choices.get(step) or variant.answers[step] / self.divisor


def total_points(marks: Mapping[str, Mark]) -> float:
    return sum(mark.points for mark in marks.values())


def mark_answers(
    topic: str, variant: Variant, cells: Mapping[str, object], ranks: Sequence[Sequence[float]] = ()
) -> dict[str, Mark]:
    """Return each step's mark. `ranks` has the x, y and two ranks in each row of the table."""
    unranked = unranked_columns(variant, ranks) if topic in topics.RANK_TOPICS else set()
    with np.errstate(all="ignore"):
        answers, unread = read_answers(topic, variant, cells)
        forms = _forms_of_the_method(topic, variant, answers)
        marks = max(
            (_apply(topic, variant, answers, by, unranked) for by in forms), key=total_points
        )
    marks |= {key: Mark(*entry) for key, entry in unread.items()}
    implied = {key for key in RESULTS & answers.keys() if marks[key].reason == "right"}
    if any(mark.is_carried and not mark.points for mark in marks.values()):
        implied.clear()  # After three slips, a right result may be luck.
    for key in filter(implied.__contains__, reversed(variant.answers)):
        implied.update(inputs(topic, STEPS[topic][key].formula))
        if marks[key].reason == "blank" and key not in RESULTS:
            marks[key] = Mark(None, "implied", 0.5)
    return {key: marks[key] for key in (*variant.answers, *variant.choices)}


def unranked_columns(variant: Variant, rows: Sequence[Sequence[float]]) -> set[str]:
    """Return the columns in which at most half the ranks are within 1, counted from either end."""
    written, n = {(x, y): ranks for x, y, *ranks in rows}, len(variant.x)
    a, b = np.array(
        [written.get(row, [np.nan] * 2) for row in zip(variant.x, variant.y, strict=True)]
    ).T
    columns = {"a": (a, average_ranks(variant.x)), "b": (b, average_ranks(variant.y))}
    return {
        name
        for name, (ranks, right) in columns.items()
        if all(2 * np.sum(abs(ranks - way) <= 1) <= n for way in (right, n + 1 - right))
    }


def _forms_of_the_method(topic: str, variant: Variant, answers: _Answers) -> list[dict[str, int]]:
    """Return the divisors to try, if some figure is right in another book's form of the method."""
    by = 2 if topic == "kendall" else len(variant.x)
    every = {key: by for key in topics.DIVISIBLE.get(topic, ()) if key in answers}
    right = variant.answers
    some = {key: by for key in every if is_close(float(answers[key]), right[key] / by, exact=False)}
    return [some, every, {}] if some else [{}]


def _apply(
    topic: str, variant: Variant, answers: _Answers, divisors: Mapping[str, int], unranked: set[str]
) -> dict[str, Mark]:
    """Apply the rule to the answers, in one form of the method."""
    typed = {key: answer for key, answer in answers.items() if isinstance(answer, float)}
    follows, mistakes = trace(topic, variant, typed, divisors)
    follows |= _options_that_follow(topic, variant, answers)
    limits = {key: _limit(key, typed[key] * divisors.get(key, 1), len(variant.x)) for key in typed}
    # A known mistake costs one mark, at its first step or at a step that it made impossible.
    charged = {mistake for key, mistake in mistakes.items() if limits[key]}
    slips: dict[str, set[object]] = defaultdict(set)  # every slip in a step or behind it
    missing: dict[str, set[str]] = defaultdict(set)  # the blank sums and ranks that a step needs
    # The `counted` slips decide what a `carried` answer earns. A `spoilt` step is an impossible
    # figure or follows from one.
    counted, spoilt, carried, reasons = set[object](), set[str](), set[str](), {}
    for key in (*variant.answers, *variant.choices):
        step, mistake = STEPS[topic].get(key), mistakes.get(key)
        sources = follows.get(key, inputs(topic, step.formula) if step else ())
        slips[key] = {slip for source in sources for slip in slips[source]}
        missing[key] = {gap for s in sources if s not in answers for gap in missing[s]}
        # A known mistake in a sum shows that the ranks were worked out somewhere.
        if step and step.summed and (not mistake or mistake[0] == "overrounded"):
            missing[key] |= unranked if key in answers else {key, *unranked}
        if spoilt.intersection(sources) or (limits.get(key) and (slips[key] or key not in follows)):
            spoilt.add(key)
        elif key in answers:
            counted |= slips[key]
        if key in follows:
            reasons[key] = (
                "from_impossible" if key in spoilt else "follows" if slips[key] else "right"
            )
        elif key in answers:
            reasons[key] = "unranked" if missing[key] & unranked else "wrong"
            slips[key] |= {mistake or key, *missing[key]}
        if key not in spoilt and (reasons.get(key) == "follows" or mistake in charged):
            carried.add(key)
        # A wrong result or option counts as a slip only if a later answer is built on it.
        if key in carried or (step and key not in RESULTS):
            counted |= slips[key]
        charged.update([mistake] if mistake else [])

    share, marks = {1: 1, 2: 0.5}.get(len(counted), 0), {}
    for key, reason in reasons.items():
        limit = limits.get(key, "") if key in spoilt else ""
        reason = mistakes[key][0] if key in mistakes else "impossible" if limit else reason
        points = share if key in carried else int(reason == "right")
        marks[key] = Mark(answers[key], reason, points, key in carried, limit, divisors.get(key, 1))
    if reasons.get("strength") == "right":
        # After three slips, even the right word for the strength can only be a guess.
        coefficient = COEFFICIENTS[topic]
        if len(slips[coefficient] | (set() if coefficient in typed else missing[coefficient])) >= 3:
            marks["strength"] = Mark(answers["strength"], "guessed")
    return marks


def _options_that_follow(topic: str, variant: Variant, answers: _Answers) -> dict[str, list[str]]:
    """Return the answer that each chosen option fits, if any. A right option needs none."""
    follows: dict[str, list[str]] = {}
    for question in variant.choices.keys() & answers.keys():
        key = COEFFICIENTS[topic]
        bases = [key] if question == "strength" else ["slope", key, "direction"]
        figures = [(list[str](), variant.answers[key])]
        figures += [
            ([k], float(_SIGNS.get(str(answers[k]), answers[k])))
            for k in bases
            if k in answers and k != question
        ]
        for basis, figure in figures:
            if answers[question] in right_options(topic, figure)[question]:
                follows.setdefault(question, basis)
    return follows


def _limit(step: str, figure: float, n: int) -> str:
    """Return the limit that a figure breaks, untranslated, or "" if it is possible."""
    pairs = n * (n - 1)
    match step:
        case "r" | "rs" | "tau" if abs(figure) > 1 + _ROUNDING:
            return N_("A correlation coefficient lies between −1 and 1.")
        case "r2" if not 0 <= figure <= 1 + _ROUNDING:
            return N_("R² is a share, so it lies between 0 and 1.")
        case "sd_x" | "sd_y" | "s" if figure < 0:
            return N_("A standard deviation is never negative.")
        case _ if figure < 0 and step.endswith(("2", "_total", "_error", "_explained")):
            return N_("A sum of squares is never negative.")
        case "concordant" | "discordant" if not 0 <= figure <= pairs:
            return N_("A count of pairs lies between 0 and the number of all pairs, N.")
    return ""
