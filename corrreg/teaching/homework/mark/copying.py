"""Find answers that are wrong for the student's own data, but right for a classmate's."""

from collections.abc import Mapping, Sequence

import numpy as np

from corrreg.teaching.homework.key import Key, Student, Variant
from corrreg.teaching.homework.mark.rule import Mark, mark_answers, unranked_columns
from corrreg.teaching.homework.topics import RANK_TOPICS, STEPS
from corrreg.teaching.homework.working import average_ranks

_SHARE = 0.75  # of the wrong answers must match, so that one error in copying does not hide it
_ROUGHLY = 0.05
_MOST_TRIED = 4


class Classmates:
    """The right answers and ranks of a whole class."""

    def __init__(self, key: Key) -> None:
        self._topic, self._variants = key.topic, key.variants
        steps = key.variants[0].answers
        self._answers = {s: np.array([v.answers[s] for v in key.variants]) for s in steps}
        self._by_ranks = {
            (*average_ranks(variant.x), *average_ranks(variant.y)): variant.student
            for variant in key.variants
        }

    def matching(
        self, own: Variant, marks: Mapping[str, Mark], rows: Sequence[Sequence[float]]
    ) -> list[Student]:
        """Return the classmates whose data fit these wrong answers, or these `rows` of ranks."""
        source = self._by_ranks.get(tuple(row[at] for at in (2, 3) for row in rows))
        is_flawless = all(mark.reason == "right" for mark in marks.values())
        if source and source.id != own.student.id and not is_flawless:
            return [source]
        # A rank coefficient takes few values, so an honest slip often gives a classmate's.
        if self._topic in RANK_TOPICS and not unranked_columns(own, rows):
            return []
        given = {s: mark.answer for s, mark in marks.items() if isinstance(mark.answer, float)}
        wrong = [step for step in given if marks[step].reason != "right"]
        sums = [marks[step].reason == "right" for step in given if STEPS[self._topic][step].summed]
        is_unexplained = any(marks[step].reason in ("wrong", "unranked") for step in wrong)
        if not is_unexplained or 2 * sum(sums) > len(sums):
            return []
        with np.errstate(all="ignore"):
            ratios = np.array([given[step] / self._answers[step] for step in wrong])
            gaps = np.minimum(abs(ratios - 1), abs(2 * ratios - 1))  # Kendall's may be halved.
        needed, found = max(2, _SHARE * len(wrong)), []
        (near,) = (np.count_nonzero(gaps < _ROUGHLY, axis=0) >= needed).nonzero()
        for index in sorted(near, key=lambda index: np.median(gaps[:, index]))[:_MOST_TRIED]:
            as_theirs = mark_answers(self._topic, self._variants[index], given)
            if sum(as_theirs[step].reason == "right" for step in wrong) >= needed:
                found.append(self._variants[index].student)
        return found
