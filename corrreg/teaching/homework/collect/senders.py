"""Who handed a file in, judged by its path. Whose work it is depends on its content alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from corrreg.data.cells.vocabulary import words
from corrreg.teaching.homework.key import Student, Variant

_FROM_MOODLE = re.compile(r"(?:^|/)([^/]*?)_(\d+)_assignsubmission_")
_LONGEST_PHRASE = 10
_SHORTEST_ID = 4  # "homework (2).xlsx" is not from student 2.


class Sender(NamedTuple):
    """Who sent a file. There are several `ids` for namesakes, and none for a stranger."""

    name: str
    ids: list[str]
    participant: str = ""


class Senders:
    def __init__(self, variants: Sequence[Variant], paths: Iterable[str] = ()) -> None:
        """Each Moodle assignment numbers its students anew. `paths` show if it is the key's."""
        self._numbered = {v.student.participant: v.student for v in variants}
        numbers = {found[2] for path in paths if (found := _FROM_MOODLE.search(path))}
        self._are_numbers_known = not numbers.isdisjoint(self._numbered)
        self._called: defaultdict[tuple[str, ...], set[Student]] = defaultdict(set)
        for variant in variants:
            student = variant.student
            ids = [id_ for id_ in (student.id, student.participant) if len(id_) >= _SHORTEST_ID]
            for phrase in (student.name, PurePath(variant.file).stem, *ids):
                self._called[tuple(sorted(words(phrase)))].add(student)

    def of(self, path: str) -> Sender | None:
        """Return the sender by Moodle's folder, or else by the first part that names anyone."""
        if (found := _FROM_MOODLE.search(path)) and (sender := self._in_moodle(*found.groups())):
            return sender
        suspects: set[Student] = set()
        for part in path.split("/"):
            if named := self._named_in(words(part)):
                suspects = suspects & named if suspects else named
                if len(suspects) == 1:
                    return Sender(str(*suspects), [student.id for student in suspects])
                if not suspects:
                    break
        return None

    def _in_moodle(self, name: str, number: str) -> Sender | None:
        if student := self._numbered.get(number):
            return Sender(str(student), [student.id], number)
        named = self._named_in(words(name))
        if self._are_numbers_known:
            named = {student for student in named if not student.participant}
        elif not named:
            return None
        shown = str(*named) if len(named) == 1 else f"{name} ({number})"
        return Sender(shown, sorted(student.id for student in named), number)

    def _named_in(self, text: list[str]) -> set[Student]:
        """Return the students who fit the longest known phrase, narrowed by shorter ones."""
        named: set[Student] = set()
        for size in range(min(_LONGEST_PHRASE, len(text)), 0, -1):
            for start in range(len(text) - size + 1):
                fits = self._called.get(tuple(sorted(text[start : start + size])), set())
                named = (named & fits or named) if named else set(fits)
        return named
