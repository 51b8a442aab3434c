"""The model notation: `logistic: age + category(arm, placebo) * sex + cluster(patient)`.

The text is only matched against patterns. Nothing in it is evaluated.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from corrreg.errors import Unreadable
from corrreg.stats.models.terms import KINDS, MAX_DEGREE, Factor, Kind, Term, merged

_BRACKETED = r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]"
_BARE = r"([^\[\s+*^(),;:][^+*^(),;:]*)"
_LEVEL = r"(?s)\[(.+?)\](?=\s*\))|((?:[^()]|\([^()]*\))+)"
_LISTED_LEVEL = r"(?s)\[(.+?)\](?=\s*[,;)])|((?:[^(),;]|\([^()]*\))+)"
_DEGREE = r"([0-9]{1,2})(?![0-9.,])"
_LONGEST_QUOTE = 40
_SPECIAL_TERMS = {
    "status": "event",
    "exposure": "exposure",
    "frequency": "frequency",
    "cluster": "cluster",
    "random": "random",
}
"""For each field of `Model` that names a column which is no predictor, its function."""


@dataclass(frozen=True)
class Model:
    """What to fit. With no terms, every column is a predictor. `str` gives the notation.

    `event` is the value that counts as the event: of y, or of the column `status` if there is one.
    `levels` is the order of an ordinal y. The other fields name columns.
    """

    kind: Kind = KINDS["linear"]
    terms: tuple[Term, ...] = ()
    event: str | None = None
    cluster: str | None = None
    random: str | None = None
    exposure: str | None = None
    frequency: str | None = None
    status: str | None = None
    levels: tuple[str, ...] = ()

    @property
    def subject(self) -> str | None:
        """The column whose rows are not independent."""
        return self.cluster or self.random

    @cached_property
    def special_columns(self) -> dict[str, str]:
        """The columns that it names and that are no predictors, keyed by their fields."""
        return {field: name for field in _SPECIAL_TERMS if (name := getattr(self, field))}

    @property
    def names(self) -> list[str]:
        """The columns in its terms, as first mentioned."""
        return list(dict.fromkeys(factor.name for term in self.terms for factor in term.factors))

    def expanded(self) -> "Model":
        """The same model without a short form: `poly2: age` becomes `age^2`."""
        kind = self.kind
        if not kind.is_short_form or not self.terms:
            return self
        term = Term((Factor(self.names[0], kind.degree, kind.logs_x),))
        return replace(self, kind=KINDS["exp" if kind.logs_y else "linear"], terms=(term,))

    def plus(self, *terms: Term) -> "Model":
        model = self.expanded()
        return replace(model, terms=merged([*model.terms, *terms]))

    def logged(self) -> "Model":
        """The same terms as a model of ln y."""
        return replace(self.expanded(), kind=KINDS["exp"])

    def with_logarithm(self, name: str) -> "Model":
        """The same model with the logarithm of that column wherever it has the column."""
        model, logged = self.expanded(), Factor(name, is_logged=True)
        terms = (
            Term(tuple(logged if f.name == name else f for f in t.factors)) for t in model.terms
        )
        return replace(model, terms=merged(terms))

    def validate(self) -> None:
        """Raise if the kind and the special terms do not go together."""
        kind = self.kind
        for field in self.special_columns:
            if (function := _SPECIAL_TERMS[field]) not in kind.special_terms:
                takers = (k for k in KINDS.values() if function in k.special_terms)
                raise Unreadable(
                    "The {model} model cannot have {function}(). These kinds can: {kinds}.",
                    model=kind.name,
                    function=function,
                    kinds=", ".join(k.name for k in takers if not k.is_short_form),
                )
        if self.cluster and self.random:
            raise Unreadable("A model can have cluster() or random(), but not both.")
        if "event" in kind.special_terms and not self.status:
            raise Unreadable(
                "The {model} model needs the column that says whether each time ended in the "
                "event, as in {model}: event(status) + age.",
                model=kind.name,
            )

    def __str__(self) -> str:
        parts = [" * ".join(map(_factor_text, term.factors)) for term in _shortest(self.terms)]
        event = [] if self.event is None else [_level_text(self.event)]
        for field, name in self.special_columns.items():
            if field == "status":
                parts.insert(0, f"event({', '.join([name_text(name), *event])})")
                event = []
            else:
                parts.append(f"{field}({name_text(name)})")
        listed = [f"[{text}]" if re.search(r"[][(),;]", text) else text for text in self.levels]
        kind = self.kind.name + (f"({', '.join(event + listed)})" if event or listed else "")
        if not parts:
            return kind
        return ("" if kind == "linear" else f"{kind}: ") + " + ".join(parts)


@lru_cache(maxsize=64)
def parse_model(text: str | None) -> Model:
    """The model that `kind`, `terms` or `kind: terms` describes. No text means `linear`."""
    reader = _Reader(text or "")
    model = _read_kind(reader)
    terms: list[Term] = []
    while reader.rest:
        if terms or model.special_columns:
            reader.expect("+")
        field = next((f for f, name in _SPECIAL_TERMS.items() if reader.takes_function(name)), None)
        if field:
            model = _read_special_term(reader, model, field)
        else:
            terms.append(_read_term(reader))
    return replace(model, terms=merged(terms))


def name_text(name: str) -> str:
    """A heading as the notation needs it, in brackets if it could be taken for something else."""
    if re.fullmatch(_BARE, name) and name.lower() not in KINDS:
        return name
    if not re.fullmatch(_BRACKETED, f"[{name}]"):
        # Names match whatever their punctuation, so brackets that do not pair up can go.
        name = re.sub(r"[][]", "", name)
    return f"[{name}]"


class _Reader:
    """The `rest` of the text. The spaces after what has been read are always skipped."""

    def __init__(self, text: str) -> None:
        self.rest = text.strip()

    def take(self, pattern: str) -> str | None:
        """Pass over the pattern if it comes next, and give what its group holds."""
        if not (match := re.match(pattern, self.rest)):
            return None
        self.rest = self.rest[match.end() :].lstrip()
        return "".join(match.groups("")).strip()

    def need(self, pattern: str) -> str:
        mistake = self.mistake()
        if found := self.take(pattern):
            return found
        raise mistake

    def takes(self, signs: str) -> bool:
        return bool(self.take(f"([{re.escape(signs)}])"))

    def expect(self, sign: str) -> None:
        self.need(f"({re.escape(sign)})")

    def takes_function(self, name: str) -> bool:
        return bool(self.take(rf"(?i)({name})\s*\("))

    def mistake(self) -> Unreadable:
        if not self.rest:
            return Unreadable("The model ends too early: a name or a closing bracket is missing.")
        return Unreadable(
            "The model cannot be read from '{text}' on. Join terms with +, write an interaction "
            "with *, and put a heading that holds + * ^ ( ) , ; or : in [square brackets].",
            text=self.rest[:_LONGEST_QUOTE],
        )


def _read_kind(reader: _Reader) -> Model:
    text, word = reader.rest, (reader.take(r"(\w+)") or "").lower()
    kind = KINDS.get(word)
    if kind and kind.response in ("binary", "count", "ordered") and reader.takes("("):
        if kind.response == "ordered":
            levels = [reader.need(_LISTED_LEVEL)]
            while reader.takes(",;"):
                levels.append(reader.need(_LISTED_LEVEL))
            model = Model(kind, levels=tuple(levels))
        else:
            model = Model(kind, event=reader.need(_LEVEL))
        reader.expect(")")
        if reader.rest:
            reader.expect(":")
        return model
    has_colon = reader.takes(":")
    if kind and (has_colon or not reader.rest):
        return Model(kind)
    if has_colon:
        raise Unreadable(
            "'{given}' before the colon is not a kind of model. The kinds are linear, origin, exp, "
            "logistic, firth, poisson, ordinal, cox, log, power and poly2 to poly10. An "
            "interaction is written with *.",
            given=word[:_LONGEST_QUOTE],
        )
    reader.rest = text
    return Model()


def _read_special_term(reader: _Reader, model: Model, field: str) -> Model:
    """The model with the column that is named after the term's opening parenthesis."""
    if field in model.special_columns:
        raise Unreadable("A model can have only one {function}().", function=_SPECIAL_TERMS[field])
    found: dict[str, Any] = {field: _read_name(reader)}
    if field == "status" and reader.takes(",;"):
        found["event"] = reader.need(_LEVEL)
    reader.expect(")")
    return replace(model, **found)


def _read_term(reader: _Reader) -> Term:
    factors = [_read_factor(reader)]
    while reader.takes("*"):
        if len(factors) == 2:
            raise Unreadable("An interaction can have only two factors.")
        factors.append(_read_factor(reader))
    return Term(tuple(factors))


def _read_factor(reader: _Reader) -> Factor:
    if reader.takes_function("ln"):
        factor = Factor(_read_name(reader), is_logged=True)
    elif reader.takes_function("category"):
        name = _read_name(reader)
        reference = reader.need(_LEVEL) if reader.takes(",;") else None
        factor = Factor(name, is_category=True, reference=reference)
    else:
        return Factor(_read_name(reader), _read_degree(reader))
    if not reader.takes(")") or reader.takes("^"):
        raise _nested() if reader.rest else reader.mistake()
    return factor


def _read_degree(reader: _Reader) -> int:
    degree = int(reader.take(_DEGREE) or 0) if reader.takes("^") else 1
    if not 1 <= degree <= MAX_DEGREE:
        raise Unreadable("A power in a model must be a whole number from 1 to 10.")
    return degree


def _read_name(reader: _Reader) -> str:
    if (function := reader.take(rf"{_BARE}\(")) is not None:
        if function.lower() in ("ln", "category", *_SPECIAL_TERMS.values()):
            raise _nested()
        raise Unreadable(
            "The model has no function '{given}', only ln, category, cluster, random, event, "
            "exposure and frequency. Put a heading that holds parentheses in square brackets, "
            "as in [Weight (kg)].",
            given=function[:_LONGEST_QUOTE],
        )
    is_bare = not reader.rest.startswith("[")
    name = reader.need(f"{_BRACKETED}|{_BARE}")
    if is_bare and name.lower() in KINDS:
        raise Unreadable(
            "{name} is a kind of model, so it goes first, with a colon after it. "
            "If it is a heading, write [{name}].",
            name=name,
        )
    return name


def _nested() -> Unreadable:
    return Unreadable(
        "A function in a model takes one column, and cannot hold another function or have a "
        "power. Only ln() and category() can be part of an interaction."
    )


def _shortest(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """The terms without the main effects that interactions imply, if that keeps their order."""
    interactions = tuple(term for term in terms if term.is_interaction)
    implied = {Term((factor,)) for term in interactions for factor in term.factors}
    alone = tuple(term for term in terms if term not in implied and not term.is_interaction)
    orders = alone + interactions, interactions + alone
    return next((order for order in orders if merged(order) == terms), terms)


def _factor_text(factor: Factor) -> str:
    name = name_text(factor.name)
    if factor.reference is not None:
        return f"category({name}, {_level_text(factor.reference)})"
    return f"category({name})" if factor.is_category else factor._replace(name=name).label


def _level_text(level: str) -> str:
    return f"[{level}]" if re.search(r"[][()]", level) else level
