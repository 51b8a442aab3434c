"""A handout's answers, one to a row, so that all of them fit on a screen beside the data."""

from openpyxl.worksheet.datavalidation import DataValidation

from corrreg.i18n import Translator
from corrreg.render.xlsx import theme
from corrreg.render.xlsx.panel import Place
from corrreg.render.xlsx.sheet import Formula, Styled
from corrreg.render.xlsx.text import text_width
from corrreg.teaching.homework import topics
from corrreg.teaching.homework.key import Caption, Variant
from corrreg.teaching.homework.topics import COEFFICIENTS, QUESTIONS, STEPS
from corrreg.teaching.lessons.conditional_formats import colour_by_mark
from corrreg.teaching.lessons.formula_book import FormulaBook
from corrreg.teaching.lessons.lesson_panel import ANSWER, LABEL, WORKING, LessonPanel
from corrreg.teaching.lessons.methods import METHODS
from corrreg.teaching.lessons.sentences import choose, joined, say
from corrreg.teaching.lessons.steps import Step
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


class AnswerPanel:
    """Writes the panel. `captions` and `options` are the words that marking will look for."""

    @staticmethod
    def widths(topic: str, _: Translator, *, checked: bool) -> list[float]:
        steps = METHODS[topic].steps
        titles = [_(step.label) for step in steps] + [_title(name, _) for name in QUESTIONS]
        title = max(text_width(text, _TITLE) for text in titles) + 1
        symbols = max(text_width(f"{step.symbolic} =", _SYMBOLS) for step in steps) + 3
        symbols = min(max(symbols, _NARROWEST_SYMBOLS), _WIDEST_SYMBOLS)
        return [min(title, _WIDEST_TITLE), symbols, _ANSWER_WIDTH] + [_TICK_WIDTH] * checked

    def __init__(
        self, book: FormulaBook, panel: LessonPanel, topic: str, variant: Variant, *, checked: bool
    ) -> None:
        _ = book.translator
        self._book, self._panel, self._topic, self._variant = book, panel, topic, variant
        self._checked, self._verdicts = checked, dict[str, Formula]()
        self.captions: dict[str, Caption] = {}
        self.options = {
            name: {option: _(text) for option, text in QUESTIONS[name].options.items()}
            for name in variant.choices
        }
        # Marking looks for the answers under the code.
        self.code = Place(panel.sheet, 1, panel.column + 2)
        panel.sheet.put(1, panel.column, _("Your answers"), theme.SUBHEADING.but(size=12), span=2)
        panel.sheet.put(1, self.code.column, variant.code, theme.NOTE.but(align="right"))
        self._note(
            _(
                "Type a number or a formula in each yellow cell. Round only what does not come out "
                "exactly, and keep at least three significant digits."
            )
        )
        verdict_row = panel.row
        panel.gap(2 * checked)
        for key in variant.answers:
            self._ask_for_figure(STEPS[topic][key])
        for name in variant.choices:
            self._ask_for_option(name)
        if variant.choices:
            self._note(scale(_))
        if topic == "kendall":
            self._note(
                _("You may count each pair once, which halves N, P and Q. Then τ = (P − Q) / N.")
            )
        if not checked:
            own = _("These data are yours alone. Do not change them, or the code above.")
            self._note(f"{own} {_(topics.RULE)}")
        else:
            end, panel.row = panel.row, verdict_row
            colour_by_mark(panel.line([self._last_verdict()], _VERDICT, spans=[3], rows=2)[0])
            panel.row = end

    def write_solution(self, panel: LessonPanel) -> None:
        """Add the prediction and the right options to a practice workbook's solution."""
        _ = self._book.translator
        if self._variant.new_x is not None:
            panel.step(STEPS[self._topic]["prediction"])
        for name in self._variant.choices:
            panel.text(_(QUESTIONS[name].label), LABEL)
            self._book.mark(name, panel.text(self._right_option(name), WORKING))

    def _note(self, text: str) -> None:
        self._panel.line([text], _NOTE, spans=[3])

    def _ask_for_figure(self, step: Step) -> None:
        book, _ = self._book, self._book.translator
        if step.key == "prediction":
            given = _("Predict y at"), Styled("x =", _SYMBOLS), Styled(self._variant.new_x, _GIVEN)
            book.name("new_x", self._panel.line(given, _TITLE)[-1])
        caption = Caption(_(step.label), f"{step.symbolic} =", 0)
        entries = caption.title, Styled(caption.label, _SYMBOLS), Styled(None, ANSWER)
        answer = self._answer(step.key, caption, self._panel.line(entries, _TITLE)[-1])
        if self._checked:
            if step.key == "prediction":
                book.mark("answer_new_x", book.place("new_x"))
                book.helper_cell("TRUE", "right_new_x")
            verdict = judge_step(book, step)
            if step.key in topics.DIVISIBLE["kendall"]:
                is_halved = f"IFERROR(2*{{answer_{step.key}}}={{{step.key}}},FALSE)"
                words = "✓ " + _("Right, counting each pair once.")
                verdict = choose((is_halved, words), otherwise=verdict)
            self._check(step.key, answer, verdict)

    def _ask_for_option(self, name: str) -> None:
        _, question = self._book.translator, QUESTIONS[name]
        title = _title(name, _)
        place = self._panel.line([title, Styled(None, _OPTION)], _TITLE, spans=[1, 2])[-1]
        answer = self._answer(name, Caption(title, title, 0), place)
        rule = DataValidation("list", formula1=f'"{",".join(self.options[name].values())}"')
        rule.allow_blank, rule.showErrorMessage = True, not self._checked  # Practice allows "?".
        rule.add(answer.address())
        self._panel.sheet.worksheet.add_data_validation(rule)
        if self._checked:
            book, right = self._book, Formula(f"{{{name}}}")
            shown = say(book, _("The answer is {answer}."), answer=right)
            verdict = judge_option(book, f"{{answer_{name}}}", right, _(question.hint), shown)
            self._check(name, answer, verdict)

    def _answer(self, key: str, caption: Caption, place: Place) -> Place:
        self.captions[key] = caption
        self._book.name(f"answer_{key}", place)
        return place

    def _check(self, key: str, answer: Place, verdict: Formula) -> None:
        """Put a tick or a cross beside the answer, and keep its words for `_last_verdict`."""
        words = self._book.helper_cell(verdict.text, f"verdict_{key}")
        self._verdicts[key] = Formula(words)
        tick = Place(answer.sheet, answer.row, self._panel.column + 3)
        sign = f'IF(OR(LEFT({words},1)="✓",LEFT({words},1)="✗"),LEFT({words},1),"")'
        tick.sheet.put(tick.row, tick.column, Formula(sign), theme.BODY.but(align="center"))
        colour_by_mark(tick)

    def _last_verdict(self) -> Formula:
        """Return the verdict on the last answer that is not yet right: the one being worked on."""
        _ = self._book.translator
        cases = [
            (
                f'AND({words.text}<>"",LEFT({words.text},1)<>"✓")',
                joined(words, f" ({_(topics.asked(self._topic, key).label)})"),
            )
            for key, words in reversed(self._verdicts.items())
        ]
        return choose(*cases, otherwise=how_to_ask(self._book))

    def _right_option(self, name: str) -> Formula:
        options, r = self.options[name], f"{{{COEFFICIENTS[self._topic]}}}"
        if name == "strength":
            shown = f"ROUND(ABS({r}),{DECIMALS})"
            return choose(*((f"{shown}>={least}", options[w]) for least, w in reversed(STRENGTHS)))
        falling, rising = (
            options[topics.right_options(self._topic, sign)[name][0]] for sign in (-1, 1)
        )
        return choose((f"{r}<0", falling), otherwise=rising)


def _title(question: str, _: Translator) -> str:
    return _("{question} (choose)", question=_(QUESTIONS[question].label))
