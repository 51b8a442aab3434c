from functools import partial
from pathlib import Path

import pytest

from corrreg.data.table.facts import Block
from corrreg.hosts import buttons
from corrreg.hosts.buttons.program import address, block_at
from corrreg.hosts.calc.menu import Calc
from corrreg.hosts.help_sheet import help_workbook
from corrreg.i18n import LANGUAGES, in_language
from tests.support.ooxml import assert_valid

reply_to = partial(buttons.reply_to, Calc())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_is_a_valid_workbook(language):
    with in_language(language):
        assert_valid(help_workbook())


def test_errors_become_one_message_in_the_users_language(monkeypatch):
    monkeypatch.setattr(buttons, "remembered_language", lambda: "pl")
    monkeypatch.setattr(buttons, "help_workbook", lambda: 1 / 0)
    assert "ZeroDivisionError: division by zero" in reply_to("press", ["help", ""])[0]
    assert "raport" in reply_to("reply", [reply_to("press", ["refresh", ""])[1], None])[0]


def test_a_reply_to_a_python_that_has_been_replaced_says_to_press_again():
    assert reply_to("reply", ["0123", "Sheet1"]) == [
        "Python stopped before corrreg had finished. Press the button again."
    ]


@pytest.mark.parametrize("event", ["reply", "failure"])
def test_a_temporary_workbook_goes_whether_or_not_it_could_be_opened(event):
    _, ticket, request, path = reply_to("press", ["help", ""])
    assert request == "open_copy" and Path(path).is_file()
    (message,) = reply_to(event, [ticket, "no room"])
    assert not Path(path).parent.exists()
    assert ("no room" in message) == (event == "failure")


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("$B$4:$AA$9", Block(4, 2, 9, 27)),
        ("$C$7", Block(7, 3, 7, 3)),
        ("$B:$C", Block(1, 2, 1_048_576, 3)),
        ("$2:$5", Block(2, 1, 5, 16_384)),
    ],
)
def test_every_kind_of_address_is_a_block(text, block):
    assert block_at(text) == block_at(address(block)) == block
