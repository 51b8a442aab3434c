"""What the two lessons on ranks have in common."""

from corrreg.i18n import _
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.interpretation import strength_sentence
from corrreg.teaching.lessons.samples import students
from corrreg.teaching.lessons.sentences import choose, say
from corrreg.teaching.lessons.steps import WorkingColumn
from corrreg.teaching.lessons.template import Result, Template

VALUES = tuple(WorkingColumn(v, v, f"INDEX(values_{v},{{row}})") for v in "xy")


def start_with_ranks(
    book: FormulaBook, result: Result, symbol: str, has_ties: str, warning: str
) -> Template:
    """Write the first sheet, which shows the `warning` while the condition `has_ties` holds."""
    story = _(
        "Four students, A to D, were ranked in maths (x) and in music (y), with 1 for the "
        "best. Do the two orders agree? Your own data may be ranks or measurements."
    )
    lesson = Template(book, students(), story, is_ranked=True)
    untied = _(
        "✓ Nothing is tied, so the short formula is exact. To see the effect of ties, make two "
        "values of x equal."
    )
    verdict = choose((has_ties, say(book, warning)), otherwise=untied)
    lesson.summarize([result], verdict, [strength_sentence(book, symbol, f"result_{result.key}")])
    return lesson


def ranking_rule() -> str:
    return (
        _("a is the rank of x, and b is the rank of y. The smallest has rank 1.")
        + " "
        + _("Equal values are tied, and share the average of their ranks: 2 and 3 become 2.5.")
    )
