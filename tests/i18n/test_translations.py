import re
from ast import literal_eval
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from string import Formatter

import pytest

from corrreg import DataError, reg_explain
from corrreg.i18n import LANGUAGES, _, clipped, in_language, read_catalogue
from corrreg.i18n.update import source_messages
from tests.support.data import ROOT

messages = cache(source_messages)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_every_message_is_translated_with_its_placeholders(language):
    catalogue = {(m.context, *forms(m.id)): m for m in read_catalogue(language) if m.id}
    source = {(m.context, *forms(m.id)) for m in messages() if m.id}

    assert source == catalogue.keys(), "Run python -m corrreg.i18n.update"
    for message in catalogue.values():
        for translation in forms(message.string):
            assert translation, message.id
            assert placeholders(translation) - {"n"} == placeholders(forms(message.id)[-1]) - {"n"}


def test_every_plural_in_the_source_is_found_as_one():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "corrreg").rglob("*.py"))
    literals = re.findall(r'\.plural\(\s*((?:".*?"\s*)+)', source)
    singulars = {literal_eval(f"({literal})") for literal in literals}

    assert singulars == {m.id[0] for m in messages() if m.pluralizable}


def test_polish_has_three_plurals():
    message = "{n} more row stands out.", "{n} more rows stand out."
    with in_language("pl"):
        nouns = [_.plural(*message, n).split()[-1] for n in (1, 2, 5, 12, 22)]

    assert nouns == ["wiersz.", "wiersze.", "wierszy.", "wierszy.", "wiersze."]


def test_numbers_are_written_as_each_language_writes_them():
    assert _.fixed(-12345.678, 1) == "−12,345.7"
    with in_language("bg"):
        assert _.fixed(-12345.678, 1) == "−12\N{NO-BREAK SPACE}345,7"
    with in_language("pl"):
        assert [_.number(v) for v in (0.012345, 1200, 1e-7)] == ["0,0123", "1200", "1,00E−07"]


def test_a_language_holds_only_inside_its_block_and_its_thread():
    with in_language("bg"):
        with pytest.raises(DataError):
            reg_explain([1, 2], [1, 1], language="pl")
        with ThreadPoolExecutor() as pool:
            elsewhere = pool.submit(reg_explain, [2, 4, 9], [1, 2, 3]).result()
        assert _("Report") == "Отчет"

    assert elsewhere.startswith("The fitted equation")
    assert _("Report") == "Report"


def test_text_is_clipped_as_excel_counts_it():
    assert clipped("😀😀😀", 6) == "😀😀😀"
    assert clipped("😀😀😀", 4) == "😀…"
