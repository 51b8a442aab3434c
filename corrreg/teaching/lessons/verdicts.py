"""The instant feedback on a student's answers, as formulas."""

from collections.abc import Sequence

from corrreg.i18n import _
from corrreg.render.xlsx.sheet import Formula
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.sentences import NOTHING, choose, result_text, say
from corrreg.teaching.lessons.steps import Step, link
from corrreg.teaching.lessons.tolerances import close_formula, overrounded_formula


def how_to_ask() -> str:
    """How to ask for help. ? and ?? would not do: Calc autocompletes the one into the other."""
    return _("Each answer is checked at once. Type ? for a hint, or ! for the answer.")


def judge(
    book: FormulaBook, answer: str, right: str, *cases: tuple[str, str], hint: str
) -> Formula:
    """The feedback on a numeric answer: that of the first case that holds, or else the hint."""
    shown = say(book, _("The answer is {answer}."), answer=result_text(book, right))
    too_short = _("This is rounded too much. Keep more digits.")
    too_large = _("This is 1000 times too large. Check the decimal mark.")
    return choose(
        (f"ISERROR({answer})", "✗ " + _("Your formula gives an error.")),
        (f'TRIM({answer})=""', NOTHING),
        (f'LEFT(TRIM({answer}),1)="?"', hint),
        (f'TRIM({answer})="!"', shown),
        (f"ISTEXT({answer})", "✗ " + _("This is text, not a number. Check the decimal mark.")),
        *cases,
        (book.helper_cell(overrounded_formula(answer, right)), "✗ " + too_short),
        # Where the point is the decimal mark, −0,852 is taken for −852.
        (close_formula(f"{answer}/1000", right), "✗ " + too_large),
        otherwise=_not_yet(hint),
    )


def judge_option(
    book: FormulaBook, answer: str, right: Formula, hint: str, shown: Formula | str, why: str = ""
) -> Formula:
    """The feedback on a choice. `shown` gives the answer away, and `why` follows a right one."""
    typed = book.helper_cell(f'IFERROR(TRIM({answer}),"#")')
    return choose(
        (f'{typed}=""', NOTHING),
        (f'LEFT({typed},1)="?"', hint),
        (f'{typed}="!"', shown),
        (f"{typed}={right.text}", "✓ " + _("Right.") + why),
        otherwise=_not_yet(hint),
    )


def _not_yet(hint: str) -> str:
    return "✗ " + _("Not yet.") + " " + hint


def judge_step(book: FormulaBook, step: Step) -> Formula:
    """The feedback on the cell `answer_<step>`. Call it for the steps in their order."""
    answer, right = f"{{answer_{step.key}}}", f"{{{step.key}}}"
    is_right, near_misses = close_formula(answer, right, exact=step.exact), []
    if step.needs:
        # Work the step from the student's earlier answers, even if they are rounded or wrong.
        own = book.helper_cell(f'IFERROR({link(step.formula, _student_value)},"")')
        follows = book.helper_cell(close_formula(answer, own, exact=step.exact))
        earlier = ",".join(f"{{right_{key}}}" for key in step.needs)
        is_right = f"OR({is_right},AND({follows},{earlier}))"
        words = _("The method is right, but an earlier figure is wrong.")
        near_misses.append((follows, "✗ " + words))
    book.helper_cell(f"AND(ISNUMBER({answer}),{is_right})", f"right_{step.key}")
    accepted = (f"{{right_{step.key}}}", "✓ " + _("Right."))
    if step.is_share:
        words = _("This is the percentage. Divide it by 100, or type % after it.")
        near_misses.append((close_formula(f"{answer}/100", right), "✗ " + words))
    cases = (*_halved_form(step), accepted, *near_misses)
    return judge(book, answer, right, *cases, hint=_(step.hint))


def _halved_form(step: Step) -> list[tuple[str, str]]:
    """The cases of a student who counts each of Kendall's pairs once, which halves every count."""
    answer, right = f"{{answer_{step.key}}}", f"{{{step.key}}}"
    if step.key == "tau":
        is_off = ",".join(close_formula(f"{answer}*{factor}", right) for factor in (2, 0.5))
        words = _("If each pair is counted once, τ = 2·(P − Q) / (n·(n − 1)).")
        return [(f"AND({right}<>0,OR({is_off}))", "✗ " + _("Check the factor of 2.") + " " + words)]
    if step.key not in ("pairs", "concordant", "discordant", "difference"):
        return []
    cases = [(f"AND({right}<>0,2*{answer}={right})", "✓ " + _("Right, counting each pair once."))]
    if step.key in ("discordant", "difference"):
        p, q = "{answer_concordant}/{concordant}", f"{answer}/{right}"
        is_mixed = f"IFERROR(AND({p}+{q}=1.5,{p}*{q}=0.5),FALSE)"  # one is halved, and one is not
        cases.insert(0, (is_mixed, "✗ " + _("Count as you did for P: each pair once, or twice.")))
    return cases


def judge_row(entries: Sequence[tuple[str, str, str]], *, exact: bool) -> Formula:
    """✗ and the first wrong symbol among the (symbol, answer, right) entries, or ✓ if all pass."""
    wrong = [
        (f"NOT(OR(ISBLANK({answer}),{close_formula(answer, right, exact=exact)}))", f"✗ {symbol}")
        for symbol, answer, right in entries
    ]
    answers = ",".join(answer for _symbol, answer, _right in entries)
    return choose(*wrong, (f"COUNT({answers})={len(entries)}", "✓"))


def _student_value(key: str, part: str) -> str:
    """A student's figure for an earlier step, or the right one if they have skipped it."""
    if part:
        return f"{{{key}:{part}}}"
    return f"IF(ISNUMBER({{answer_{key}}}),{{answer_{key}}},{{{key}}})"
