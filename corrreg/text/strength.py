"""The one scale of words for the strength of a correlation."""

from corrreg.i18n import N_, _

DECIMALS = 2
STRENGTHS = (
    (0.0, N_("negligible")),
    (0.1, N_("weak")),
    (0.4, N_("moderate")),
    (0.7, N_("strong")),
    (0.9, N_("very strong")),
)
"""From which |r| each word holds. Translations agree with "association" and "correlation"."""


def strength(r: float) -> str:
    """Judged on the figure as displayed, so that 0.40 is never called weak."""
    shown = round(abs(r), DECIMALS)
    return _([word for least, word in STRENGTHS if shown >= least][-1])


def scale() -> str:
    steps = [
        _("{strength} from {least}", strength=_(word), least=_.number(least))
        for least, word in STRENGTHS[1:]
    ]
    return _("Scale of strength, ignoring the sign: {steps}.", steps=", ".join(steps))
