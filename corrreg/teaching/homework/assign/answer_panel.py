"""A handout's answers, one to a row, so that all of them fit on a screen beside the data."""

from openpyxl.worksheet.datavalidation import DataValidation

from corrreg.i18n import _
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.panel import Place
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.render.xlsx.text import text_width
from corrreg.teaching.homework.key import Caption, Key
from corrreg.teaching.homework.topics import COEFFICIENTS, QUESTIONS, RULE, STEPS, DropDown, asked
from corrreg.teaching.lessons.conditional_formats import colour_by_mark
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import ANSWER, LABEL, WORKING, LessonPanel
from corrreg.teaching.lessons.sentences import choose, joined, say
from corrreg.teaching.lessons.verdicts import how_to_ask, judge_option, judge_step
from corrreg.text.strength import DECIMALS, STRENGTHS, scale

_TITLE = theme.TABLE_CELL.but(size=10).one_line()
_SYMBOLS = _TITLE.but(align="right", indent=1)
_GIVEN = theme.TABLE_CELL.but(align="right", bold=True).one_line()
_NOTE = theme.NOTE.but(size=9, align="left")
_VERDICT = theme.BODY.but(size=10, fill=theme.PALE_BLUE, align="left", indent=1)
_OPTION = ANSWER.but(align="left")
_ANSWER_WIDTH, _TICK_WIDTH = 13, 3
_WIDEST_TITLE, _WIDEST_SYMBOLS, _NARROWEST_SYMBOLS = 42, 48, 28


def answer_widths(key: Key) -> list[float]:
    """Return the widths of the titles, the symbols, the answers and, for practice, the ticks."""
    captions = [Caption.of(key.topic, step) for step in (*STEPS[key.topic], *QUESTIONS)]
    title = max(text_width(caption.title, _TITLE) for caption in captions) + 1
    symbols = max(text_width(c.label, _SYMBOLS) for c in captions if c.label != c.title) + 3
    symbols = min(max(symbols, _NARROWEST_SYMBOLS), _WIDEST_SYMBOLS)
    return [min(title, _WIDEST_TITLE), symbols, _ANSWER_WIDTH] + [_TICK_WIDTH] * key.practice


def write_answers(panel: LessonPanel, key: Key) -> None:
    """Write the panel in the key's words. The cells `code` and `new_x` get stand-in values."""
    book = panel.book
    panel.sheet.put(1, panel.column, _("Your answers"), theme.SUBHEADING.but(size=12), span=2)
    # Marking looks for the answers under the code.
    code = book.mark("code", Place(panel.sheet, 1, panel.column + 2))
    panel.sheet.put(code.row, code.column, "code", theme.NOTE.but(align="right"))
    how_to_answer = _(
        "Type a number or a formula in each yellow cell. Round only what does not come out "
        "exactly, and keep at least three significant digits."
    )
    panel.line([how_to_answer], _NOTE, spans=[3])
    if key.practice:
        colour_by_mark(panel.line([_judge_answers(book, key)], _VERDICT, spans=[3], rows=2)[0])
    for step, (title, label, _rows) in key.captions[_.language].items():
        if step == "prediction":
            given = _("Predict y at"), Styled("x =", _SYMBOLS), Styled(0, _GIVEN)
            book.name("new_x", book.mark("answer_new_x", panel.line(given, _TITLE)[-1]))
        if options := key.options[_.language].get(step):
            answer = panel.line([title, Styled(None, _OPTION)], _TITLE, spans=[1, 2])[-1]
            offered = f'"{",".join(options.values())}"'
            rule = DataValidation("list", offered, allow_blank=True, sqref=answer.address())
            rule.showErrorMessage = not key.practice  # Practice allows "?".
            panel.sheet.worksheet.add_data_validation(rule)
        else:
            answer = panel.line([title, Styled(label, _SYMBOLS), Styled(None, ANSWER)], _TITLE)[-1]
        book.name(f"answer_{step}", answer)
        if key.practice:
            tick = Place(panel.sheet, answer.row, code.column + 1)
            sign = f"LEFT({{verdict_{step}}},1)"
            shown = Formula(f'IF(OR({sign}="✓",{sign}="✗"),{sign},"")')
            panel.sheet.put(tick.row, tick.column, shown, theme.BODY.but(align="center"))
            colour_by_mark(tick)
    notes = [scale()] if "strength" in key.steps else []
    if key.topic == "kendall":
        notes += [_("You may count each pair once, which halves N, P and Q. Then τ = (P − Q) / N.")]
    if not key.practice:
        own = _("These data are yours alone. Do not change them, or the code above.")
        notes += [f"{own} {_(RULE)}"]
    for note in notes:
        panel.line([note], _NOTE, spans=[3])


def write_right_answers(panel: LessonPanel, key: Key) -> None:
    """Add the prediction and the right options to a practice workbook's solution."""
    book = panel.book
    if "prediction" in key.steps:
        panel.step(STEPS[key.topic]["prediction"])
    for name, options in key.options[_.language].items():
        r = f"{{{COEFFICIENTS[key.topic]}}}"
        if name == "strength":
            size = f"ROUND(ABS({r}),{DECIMALS})"
            right = choose(*((f"{size}>={least}", options[w]) for least, w in reversed(STRENGTHS)))
        else:
            rising, falling, *_wrong = options.values()
            right = choose((f"{r}<0", falling), otherwise=rising)
        panel.text(_(QUESTIONS[name].label), LABEL)
        book.mark(name, panel.text(right, WORKING))


def _judge_answers(book: FormulaBook, key: Key) -> Formula:
    """Give each answer a `verdict_<step>`, and return that on the last one which is not right."""
    cases = []
    if "prediction" in key.steps:
        book.helper_cell("TRUE", "right_new_x")
    for step in key.steps:
        question = asked(key.topic, step)
        if isinstance(question, DropDown):
            right = Formula(f"{{{step}}}")
            shown = say(book, _("The answer is {answer}."), answer=right)
            verdict = judge_option(book, f"{{answer_{step}}}", right, _(question.hint), shown)
        else:
            verdict = judge_step(book, question)
        words = book.helper_cell(verdict.text, f"verdict_{step}")
        labelled = joined(Formula(words), f" ({_(question.label)})")
        cases.append((f'AND({words}<>"",LEFT({words},1)<>"✓")', labelled))
    return choose(*reversed(cases), otherwise=how_to_ask())
