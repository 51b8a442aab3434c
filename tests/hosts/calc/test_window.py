"""Calc on a screen, where dialogs really open and an error at start-up would block it."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np

from tests.hosts.in_both import place_in_setup, text_in
from tests.hosts.lecturer import teach_a_week
from tests.support.calc import Book, running_calc
from tests.support.calc_extension import click
from tests.support.data import run_corrreg, textbook_rows


class Person:
    """Presses a button, and types into each window that opens. A window is known by its title."""

    def __init__(self, calc, environment):
        self.calc, self.environment = calc, environment

    @property
    def book(self):
        return Book(self.calc.desktop.CurrentComponent)

    def press(self, button, *answers):
        with ThreadPoolExecutor() as hands:
            pressed = hands.submit(click, self.calc, self.book, button)
            try:
                self.answer(answers)
                pressed.result(timeout=60)
            except BaseException:
                self.calc.kill()  # Or a window that is still open would wait forever.
                raise

    def answer(self, answers):
        for title, text, *keys in answers:
            self.focus(title)
            if text:
                self.xdotool("key", "ctrl+a", "type", "--delay", "5", str(text))
            # The next window may have the same title, so this one is given time to close.
            self.xdotool("sleep", "0.5", "key", "--delay", "200", *keys, "sleep", "1")

    def focus(self, title):
        """xdotool fails if any window closes while it searches, so it may have to look again."""
        command = "search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync"
        for _ in range(5):
            with suppress(subprocess.CalledProcessError):
                return self.xdotool(*command, "sleep", "1")
        raise AssertionError(f"no window {title} took the focus")

    def xdotool(self, *command):
        subprocess.run(["xdotool", *command], env=self.environment, check=True, timeout=60)


class Lecturer(Person):
    def open_worksheet(self, file):
        book = self.calc.open(file, hidden=False, FilterOptions="44,34,76")
        self.calc.desktop.setActiveFrame(book.document.CurrentController.Frame)

    def hand_out(self, topic, folder):
        self.press(f"handout/{topic}", ("^Where", folder, "Return"), ("^corrreg$", "", "Return"))

    def mark(self, *files):
        titles = "^Choose key", "^Submissions", "^Choose a fresh"
        picks = [(title, file, "Return") for title, file in zip(titles, files, strict=True) if file]
        self.press("mark", *picks, ("^corrreg$", "", "Return"))
        (gradebook,) = (d for d in self.calc.desktop.Components if d.URL.endswith("gradebook.xlsx"))
        self.calc.desktop.setActiveFrame(gradebook.CurrentController.Frame)

    def override(self, student, score):
        row = self.book.rows("Overrides!B1:B20").index([student]) + 1
        self.book.type(f"Overrides!E{row}", score)


def roles(book, *names):
    cells = book.values()["Report"]
    return [cells[place_in_setup(cells, name)] for name in names]


def test_one_dialog_takes_every_role_and_the_word_document_opens(on_screen, tmp_path):
    rng = np.random.default_rng(2)
    columns = rng.exponential(9, 40), *rng.integers(0, 2, (2, 40)), *rng.normal(50, 9, (2, 40))
    names = ["stime", "status", "arm", "age", "weight"]
    with running_calc(env=on_screen) as calc, calc.open(hidden=False) as book:
        calc.desktop.setActiveFrame(book.document.CurrentController.Frame)
        book.type("A1", [names, *np.transpose(columns).round(1).tolist()])
        person = Person(calc, on_screen)

        # The outcome goes from the last column to the first. Typing finds a column in a list.
        keys = ["Home", "Down", "Tab", "a", "r", "space", "Tab", "a", "g", "space", "Return"]
        person.press("report", ("^corrreg$", "", *keys))
        assert roles(book, *names) == ["outcome", "event", "predictor", "adjust for", "not used"]

        person.press("word", ("^Save the Word", paper := tmp_path / "paper.docx", "Return"))
        (opened,) = (each for each in calc.desktop.Components if paper.as_uri() == each.URL)
        opened.close(True)
        assert "Cox" in text_in(paper)


def test_the_question_is_answered_or_cancelled_and_uninstalling_leaves_calc_whole(on_screen):
    with running_calc(env=on_screen) as calc, calc.open(hidden=False) as book:
        calc.desktop.setActiveFrame(book.document.CurrentController.Frame)
        book.type("A1", textbook_rows("anxiety"))
        for keys, sheets in (["Escape"], ["Sheet1"]), (["Up", "Return"], ["Sheet1", "Report"]):
            Person(calc, on_screen).press("report", ("^corrreg$", "", *keys))
            assert book.sheet_names == sheets
        assert roles(book, "study_minutes", "anxiety") == ["outcome", "predictor"]

    assert run_corrreg("uninstall", "calc", env=on_screen).returncode == 0

    with running_calc(env=on_screen) as calc, calc.open(hidden=False) as book:
        book.type("A1", "=REG_A({3;5},{1;2})")
        assert book.value("A1").code == "#NAME?"


def test_refresh_takes_a_choice_that_is_still_being_typed_and_refuses_a_wrong_one(on_screen):
    with running_calc(env=on_screen) as calc, calc.open(hidden=False) as book:
        calc.desktop.setActiveFrame(book.document.CurrentController.Frame)
        person = Person(calc, on_screen)
        book.type("A1", textbook_rows("anxiety"))
        person.press("report", ("^corrreg$", "", "Return"))
        terms = "Report!" + place_in_setup(book.values()["Report"], "Extra terms")

        for typed, dialogs in ("ln(study_minutes)", []), ("weight", [("^corrreg$", "", "Return")]):
            book.document.CurrentController.select(book.range(terms))
            person.focus("Calc$")
            person.xdotool("type", typed)
            person.xdotool("sleep", "1")
            person.press("refresh", *dialogs)

            assert (book.sheet_names, book.value(terms)) == (["Sheet1", "Report"], typed)
            assert "ln(study_minutes)" in str(book.rows("Report!A1:A200"))


def test_a_week_of_homework_goes_from_moodle_and_back(on_screen, tmp_path):
    (tmp_path / "class").mkdir()
    with running_calc(env=on_screen) as calc:
        teach_a_week(Lecturer(calc, on_screen), tmp_path / "class")
