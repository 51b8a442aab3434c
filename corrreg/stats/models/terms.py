"""What a model is made of: its kind, and terms that are products of factors."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from corrreg.errors import OutOfRange, Unreadable

MAX_TERMS = 200
MAX_DEGREE = 10

Response = Literal["numeric", "binary", "count", "ordered", "survival"]

_ANYWHERE = ("cluster", "frequency")


@dataclass(frozen=True)
class Kind:
    """What the word before a model's colon stands for.

    `response` says how y is read. `special_terms` are the functions besides `ln` and `category`
    that the kind accepts. Excel's trendline kinds all share the family of least squares, and the
    last fields tell them apart. Every other kind has a family of its own.
    """

    name: str
    response: Response
    special_terms: tuple[str, ...]
    is_least_squares: bool = False
    has_constant: bool = True
    degree: int = 1
    logs_x: bool = False
    logs_y: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it is a line with a constant, through the values as they are."""
        is_transformed = self.is_short_form or self.logs_y
        return self.is_least_squares and self.has_constant and not is_transformed

    @property
    def is_short_form(self) -> bool:
        """Whether it transforms x, and so takes one column of numbers."""
        return self.degree > 1 or self.logs_x


_LINEAR = Kind("linear", "numeric", (*_ANYWHERE, "random"), is_least_squares=True)
KINDS = {
    kind.name: kind
    for kind in (
        _LINEAR,
        replace(_LINEAR, name="origin", special_terms=_ANYWHERE, has_constant=False),
        *(replace(_LINEAR, name=f"poly{n}", degree=n) for n in range(2, MAX_DEGREE + 1)),
        replace(_LINEAR, name="log", logs_x=True),
        replace(_LINEAR, name="exp", logs_y=True),
        replace(_LINEAR, name="power", logs_x=True, logs_y=True),
        Kind("logistic", "binary", _ANYWHERE),
        Kind("firth", "binary", ("frequency",)),
        Kind("poisson", "count", (*_ANYWHERE, "exposure")),
        Kind("ordinal", "ordered", _ANYWHERE),
        Kind("cox", "survival", (*_ANYWHERE, "event")),
    )
}


class Factor(NamedTuple):
    """A column in a term: its powers up to `degree`, its logarithm, or its levels."""

    name: str
    degree: int = 1
    is_logged: bool = False
    is_category: bool = False
    reference: str | None = None

    @property
    def label(self) -> str:
        if self.is_logged:
            return f"ln({self.name})"
        return self.name if self.degree == 1 else f"{self.name}^{self.degree}"


class Term(NamedTuple):
    """One factor, or the interaction of two. The constant has none."""

    factors: tuple[Factor, ...] = ()

    @property
    def name(self) -> str:
        return " × ".join(factor.label for factor in self.factors) or "constant"

    @property
    def is_interaction(self) -> bool:
        return len(self.factors) > 1

    @property
    def bases(self) -> frozenset[tuple[str, bool]]:
        """Each column's name and whether it is logged. Terms with the same bases are merged."""
        return frozenset((factor.name, factor.is_logged) for factor in self.factors)


def merged(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The terms, each once, in R's order: main effects as first mentioned, then interactions.

    An interaction brings its main effects, and a column that is a category anywhere is one
    throughout.
    """
    terms = list(terms)
    categories = _categories([factor for term in terms for factor in term.factors])
    found: dict[frozenset[tuple[str, bool]], Term] = {}
    for term in terms:
        factors = [categories.get(factor.name, factor) for factor in term.factors]
        for group in *([factor] for factor in factors), factors:
            bases = Term(tuple(group)).bases
            found[bases] = _highest_powers([*found.get(bases, Term()).factors, *group])
        check_term_count(len(found))
    return tuple(sorted(found.values(), key=lambda term: len(term.factors)))


def check_term_count(count: int) -> None:
    if count > MAX_TERMS:
        raise OutOfRange("The model passes the limit of 200 terms.")


def needs_numbers(factor: Factor) -> Unreadable:
    return Unreadable(
        "{term} needs numbers, but {name} is a category.", term=factor.label, name=factor.name
    )


def _categories(factors: list[Factor]) -> dict[str, Factor]:
    """The factor that stands for each column which is a category anywhere, by its name."""
    categories = {
        f.name: f for f in sorted(factors, key=lambda f: bool(f.reference)) if f.is_category
    }
    for factor in factors:
        if category := categories.get(factor.name):
            if factor.is_logged or factor.degree > 1:
                raise needs_numbers(factor)
            if factor.reference not in (None, category.reference):
                raise Unreadable(
                    "The model compares {name} with two different levels. Choose one.",
                    name=factor.name,
                )
    return categories


def _highest_powers(factors: Iterable[Factor]) -> Term:
    highest: dict[tuple[str, bool], Factor] = {}
    for factor in factors:
        base = factor.name, factor.is_logged
        highest[base] = max(highest.get(base, factor), factor, key=lambda f: f.degree)
    return Term(tuple(highest.values()))
