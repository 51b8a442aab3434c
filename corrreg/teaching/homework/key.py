"""The lecturer's key: all that marking needs to know of the workbooks that were handed out.

Format 2 adds to format 1 the x to predict at, the drop-down questions, and each student's email
address and Moodle participant number. Format 3 adds the topic `fit`, and tied data for ranks.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from corrreg.errors import UserError
from corrreg.i18n import N_, _, in_language, language_code
from corrreg.teaching.homework.topics import QUESTIONS, STEPS
from corrreg.teaching.homework.working import Working

FORMAT_VERSION = 3
# Without vowels a code spells no word. Letters that look like digits are left out too.
CODE_LETTERS = "BCDFGHJKLMNPQRTVWXZ"
CODE = re.compile(rf"[{CODE_LETTERS}]{{4}}-[{CODE_LETTERS}]{{4}}")
_PARTICIPANT = re.compile(r"(?:participant|участник|uczestnik)\W?(\d+)", re.IGNORECASE)
_DAMAGED = N_("{path} is damaged, or is not the key.json that corrreg assign wrote.")


@dataclass(frozen=True)
class Student:
    """One person on the roster. `id` is unique in the class, and `name` may be empty.

    `participant` is the number by which one Moodle assignment knows the student.
    """

    id: str
    name: str
    language: str
    email: str = ""
    participant: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id


def participant_number(identifier: str) -> str:
    """Return the number in Moodle's "Participant 7101", or "" for any other identifier."""
    found = _PARTICIPANT.fullmatch(identifier)
    return found[1] if found else ""


class Caption(NamedTuple):
    """The words by which an answer cell is found. The label is to its left.

    `rows` is how far the title is above the label: 1 in format 1, and 0 in later formats.
    """

    title: str
    label: str
    rows: int = 1

    @classmethod
    def of(cls, topic: str, step: str) -> "Caption":
        """Return the words that a new workbook prints. A drop-down list has only a title."""
        if step in QUESTIONS:
            title = _("{question} (choose)", question=_(QUESTIONS[step].label))
            return cls(title, title, 0)
        return cls(_(STEPS[topic][step].label), f"{STEPS[topic][step].symbolic} =", 0)


@dataclass(frozen=True)
class Variant:
    """One student's task. `code` is printed in the workbook, and `file` is its name.

    `answers` has the right figure for each step, and `choices` the right option for each question.
    """

    student: Student
    code: str
    file: str
    x: list[float]
    y: list[float]
    answers: dict[str, float]
    new_x: float | None = None
    choices: dict[str, str] = field(default_factory=dict)

    def predicting_at(self, new_x: float) -> "Variant":
        """Return the same task, with the prediction asked for at this x."""
        prediction = Working.of("regression", self.x, self.y, new_x)["prediction"]
        return replace(self, answers=self.answers | {"prediction": prediction}, new_x=new_x)


@dataclass(frozen=True)
class Key:
    """One homework. `captions` and `options` hold its workbooks' wording, by language."""

    topic: str
    practice: bool
    language: str
    seed: int
    captions: dict[str, dict[str, Caption]]
    options: dict[str, dict[str, dict[str, str]]]
    variants: list[Variant]

    @classmethod
    def of(
        cls, topic: str, practice: bool, language: str, seed: int, variants: list[Variant]
    ) -> "Key":
        """Return the key of new workbooks, with the wording in each student's language."""
        key = cls(topic, practice, language, seed, {}, {}, variants)
        for spoken in dict.fromkeys(student.language for student in key.students):
            with in_language(spoken):
                key.captions[spoken] = {step: Caption.of(topic, step) for step in key.steps}
                key.options[spoken] = {
                    name: {option: _(text) for option, text in QUESTIONS[name].options.items()}
                    for name in variants[0].choices
                }
        return key

    @property
    def steps(self) -> list[str]:
        """The figures and questions that are asked, for one mark each."""
        return [*self.variants[0].answers, *self.variants[0].choices]

    @property
    def students(self) -> list[Student]:
        return [variant.student for variant in self.variants]

    @cached_property
    def codes(self) -> dict[str, str]:
        """Each workbook's code, by student's id."""
        return {variant.student.id: variant.code for variant in self.variants}

    def with_students(self, students: Iterable[Student]) -> "Key":
        pairs = zip(self.variants, students, strict=True)
        return replace(self, variants=[replace(variant, student=new) for variant, new in pairs])

    def to_bytes(self) -> bytes:
        content = {"format_version": FORMAT_VERSION} | asdict(self)
        return json.dumps(content, ensure_ascii=False, indent=1).encode() + b"\n"


@contextmanager
def stored_json(path: Path, newest: int, damaged: str) -> Iterator[Any]:
    """Yield a file's content. An error in taking it apart becomes the message `damaged`."""
    try:
        content = json.loads(path.read_bytes())
        if content["format_version"] > newest:
            raise UserError("{path} is from a later release. Update corrreg.", path=path)
        yield content
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(damaged, path=path) from error


def read_key(path: Path) -> Key:
    """Read a key of any format. It may have been edited, so each part is checked as it is read."""
    if not path.is_file():
        raise UserError("There is no file {path}.", path=path)
    with stored_json(path, FORMAT_VERSION, _DAMAGED) as content:
        topic, first = content["topic"], content["variants"][0]
        steps = [STEPS[topic][step].key for step in first["answers"]]
        questions = list(first.get("choices", ()))
        variants = [_variant(entry, steps, questions) for entry in content["variants"]]
        language = language_code(content["language"])
        key = Key(topic, content["practice"], language, content["seed"], {}, {}, variants)
        for spoken in dict.fromkeys(student.language for student in key.students):
            captions = content["captions"][spoken]
            key.captions[spoken] = {step: _caption(*captions[step]) for step in key.steps}
            key.options[spoken] = {
                name: {o: str(content["options"][spoken][name][o]) for o in QUESTIONS[name].options}
                for name in questions
            }
        return key


def _caption(title: object, label: object, rows: Any = 1) -> Caption:
    return Caption(str(title), str(label), int(rows))


def _variant(entry: Any, steps: list[str], questions: list[str]) -> Variant:
    x, y = zip(*zip(map(float, entry["x"]), map(float, entry["y"]), strict=True), strict=True)
    choices = {name: entry["choices"][name] for name in questions}
    if any(option not in QUESTIONS[name].options for name, option in choices.items()):
        raise ValueError(choices)
    return Variant(
        _student(entry["student"]),
        str(entry["code"]),
        PureWindowsPath(entry["file"]).name,
        list(x),
        list(y),
        {step: float(entry["answers"][step]) for step in steps},
        float(entry["new_x"]) if "prediction" in steps else None,
        choices,
    )


def _student(entry: Any) -> Student:
    """Format 1 has an email address or a participant number only where it served as the id."""
    id_ = str(entry["id"])
    return Student(
        id_,
        str(entry["name"]),
        language_code(entry["language"]),
        str(entry.get("email", id_ if "@" in id_[1:] else "")),
        str(entry.get("participant", participant_number(id_))),
    )
