"""A student's feedback: one small web page, which any phone opens. It names nobody else."""

from collections.abc import Iterator
from html import escape

from corrreg.i18n import N_, _, clipped
from corrreg.render.xlsx import theme
from corrreg.teaching.homework.key import Key, Variant
from corrreg.teaching.homework.mark.results import StudentResult
from corrreg.teaching.homework.mark.rule import UNJUDGED, Mark
from corrreg.teaching.homework.topics import RULE, DropDown, asked, title

_STATUSES = {
    "missing": N_("No workbook of yours was found. If you handed one in, tell your lecturer."),
    "blank": N_("The answer cells of your workbook are empty."),
    "review": N_("Your lecturer has yet to confirm your score."),
    "overridden": N_("Your lecturer set this score."),
}
_GROUPS = {
    "wrong": N_("What went wrong"),
    "follows": N_("Answers that follow from it"),
    "right": N_("What you got right"),
}
_UNORDERED = {
    "pairs": N_("Number of pairs"),
    "concordant": N_("Concordant pairs"),
    "discordant": N_("Discordant pairs"),
}
_STYLE = f"""
body {{ font: 16px/1.4 Calibri, Carlito, sans-serif; color: #{theme.INK}; max-width: 38em;
  margin: 1em auto; padding: 0 1em; overflow-wrap: anywhere }}
h1 {{ font-size: 1.5em; color: #{theme.NAVY}; margin-bottom: 0 }}
h2 {{ font-size: 1.1em; color: #{theme.NAVY}; margin: 1em 0 .3em }}
section {{ margin: .25em 0; padding: .3em .7em; break-inside: avoid;
  print-color-adjust: exact }}
section p {{ margin: 0 }}
.score {{ font-size: 1.25em; font-weight: bold; color: #{theme.NAVY} }}
.reason {{ font-weight: bold }}
.comment {{ border-left: 4px solid #{theme.NAVY}; padding-left: .6em; white-space: pre-line }}
.hint {{ color: #{theme.GREY} }}
.right {{ background: #{theme.PALE_GREEN} }}
.follows {{ background: #{theme.PALE_YELLOW} }}
.wrong {{ background: #{theme.PALE_ORANGE} }}
"""


def feedback_page(key: Key, result: StudentResult) -> bytes:
    """Return the page. A student with no marks may still hand in, so theirs shows no answers."""
    variant = result.variant
    lines = [
        f'<!doctype html>\n<html lang="{_.language}">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tag("title", title(key.topic)),
        f"<style>{_STYLE}</style>",
        _tag("h1", title(key.topic)),
        _tag("p", str(variant.student)),
        *_summary(result, len(key.steps)),
    ]
    for group, heading in _GROUPS.items():
        marks = [entry for entry in result.marks.items() if _group(entry[1]) == group]
        lines += [_tag("h2", _(heading))] if marks else []
        lines += [_section(key.topic, variant, *entry) for entry in marks]
    if result.marks:
        lines.append(_tag("p", _(RULE), "hint"))
    return "\n".join([*lines, "</html>\n"]).encode()


def _summary(result: StudentResult, most: int) -> Iterator[str]:
    if result.score is not None:
        score = _("Score: {score} out of {most}", score=_.number(result.score, 4), most=most)
        yield _tag("p", score, "score")
    if result.override.comment:
        yield _tag("p", result.override.comment, "comment")
    notes = [note.for_student for note in result.notes if result.status != "overridden"]
    for text in filter(None, dict.fromkeys([*notes, _STATUSES.get(result.status)])):
        yield _tag("p", _(text))
    if result.earned is not None and result.earned != result.score:
        yield _tag("p", _("The marks below add up to {score}.", score=_.number(result.earned, 4)))


def _group(mark: Mark) -> str:
    if mark.is_carried or mark.reason == "from_impossible":
        return "follows"
    return "right" if mark.reason == "right" else "wrong"


def _section(topic: str, variant: Variant, key: str, mark: Mark) -> str:
    step, right, group = asked(topic, key), mark.right_answer(key, variant), _group(mark)
    if isinstance(step, DropDown):
        answer, worked = (step.words(option) for option in (mark.answer, right))
    else:
        digits = 12 if step.exact else 5
        answer, worked = (
            _.number(figure, digits) if isinstance(figure, float) else figure or ""
            for figure in (mark.answer, right)
        )
        worked = worked if mark.divisor > 1 else f"{step.symbolic} = {worked}"
    sign = "?" if mark.reason in UNJUDGED else {"right": "✓", "follows": "→", "wrong": "✗"}[group]
    heading = f"{sign} {_(_UNORDERED.get(key, step.label) if mark.divisor > 1 else step.label)}"
    if key == "prediction":
        heading += f" (x = {_.number(variant.new_x or 0, 12)})"
    lines = [_tag("p", f"{heading}: {clipped(answer)}" if answer else heading)]
    if group != "right":
        lines.append(_tag("p", mark.explain(), "reason"))
        lines.append(_tag("p", f"{_('Right answer')}: {worked}"))
    if group == "wrong" and mark.divisor == 1 and mark.reason != "impossible":
        lines.append(_tag("p", _(step.hint), "hint"))
    return f'<section class="{group}">{"".join(lines)}</section>'


def _tag(name: str, text: str, look: str = "") -> str:
    opening = f'{name} class="{look}"' if look else name
    return f"<{opening}>{escape(text, quote=False)}</{name}>"
