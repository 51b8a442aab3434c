"""The order of an ordinal variable's levels, where their numbers or their words show it."""

import re
from collections.abc import Sequence

from corrreg.data.cells.levels import has_leading_number, level_order
from corrreg.data.cells.vocabulary import UNITS, VOCABULARY, spells


def known_order(levels: Sequence[str]) -> tuple[str, ...] | None:
    """The levels from lowest to highest, or None."""
    for labels in (list(levels), _without_shared_words(levels)):
        steps = _steps(labels)
        if steps and len(set(steps)) == len(levels):
            return tuple(level for _, level in sorted(zip(steps, levels, strict=True)))
    return None


def _steps(labels: list[str]) -> list[int] | None:
    """Each label's rank by its leading number, or else on the first scale that has them all."""
    if all(map(has_leading_number, labels)):
        endings = {re.sub(r".*\d\W*", "", label).casefold() for label in labels}
        if len({ending.removesuffix("s") for ending in endings if ending in UNITS}) > 1:
            return None  # The numbers of `2 days` and `1 month` do not put them in order.
        return list(map(sorted(labels, key=level_order).index, labels))
    for scale in VOCABULARY["scales"]:
        steps = [[i for i, step in enumerate(scale) if spells(step, label)] for label in labels]
        if all(steps):
            return [found[0] for found in steps]
    return None


def _without_shared_words(levels: Sequence[str]) -> list[str]:
    """The levels without the words that are in all of them: `grade 2` becomes `2`."""
    words = [re.split(r"[\s_]+", level.casefold()) for level in levels]
    return [" ".join(w for w in each if not all(w in other for other in words)) for each in words]
