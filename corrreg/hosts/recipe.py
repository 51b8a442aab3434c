"""What a report's sheet records besides its setup, so that Refresh can make it again."""

from dataclasses import dataclass
from typing import Literal

from corrreg.errors import UserError
from corrreg.i18n import LANGUAGES


@dataclass(frozen=True)
class Recipe:
    """The report's language, and a `digest` of its sheet as it was delivered.

    Formats 1 and 2 did not record which rows already stood below the data. Their `extent` says
    whether rows added directly below count ("grows") or none do ("fixed"). Format 1 has no digest
    and no setup. It has the `outcome`, cut to 100 characters, or None for correlations only.
    """

    language: str
    digest: str | None = None
    extent: Literal["grows", "fixed"] | None = None
    outcome: str | None = None

    def to_formula(self) -> str:
        """The record in format 3, as the formula of a defined name, without its equals sign."""
        return f'"3;{self.language};{self.digest}"'

    @classmethod
    def from_formula(cls, formula: str) -> "Recipe":
        match formula.removeprefix("=")[1:-1].replace('""', '"').split(";", 3):
            case ["1", language, "grows" | "fixed" as extent, outcome] if language in LANGUAGES:
                return cls(language, None, extent, outcome or None)
            case ["2", language, "grows" | "fixed" as extent, digest] if language in LANGUAGES:
                return cls(language, digest, extent)
            case ["3", language, digest] if language in LANGUAGES:
                return cls(language, digest)
        raise UserError(
            "This version of corrreg cannot refresh this report. "
            "Update corrreg, or make a new report."
        )
