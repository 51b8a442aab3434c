"""The problems of the exercises: the chapter's two, and one for each of the slides' topics."""

from collections.abc import Sequence
from dataclasses import dataclass

from corrreg.i18n import N_, _
from corrreg.teaching.lessons.methods import FIT, KENDALL, PEARSON, REGRESSION, SPEARMAN
from corrreg.teaching.lessons.samples import PairedData, read_pairs
from corrreg.teaching.lessons.steps import Method


@dataclass(frozen=True)
class Problem:
    """An exercise, untranslated. `name` prefixes its cells' names; `remark` ends its solution."""

    name: str
    method: Method
    topic: str
    story: str
    variables: tuple[str, str]
    values: tuple[Sequence[float], Sequence[float]]
    remark: str

    def data(self) -> PairedData:
        x_name, y_name = map(_, self.variables)
        return PairedData(x_name, y_name, *self.values)


PROBLEMS = (
    Problem(
        "chol",
        REGRESSION,
        N_("Cholesterol"),
        N_(
            "Fourteen patients took part in a study of coronary heart disease. Find the line "
            "that predicts their cholesterol from their weight, and see how well it fits."
        ),
        (N_("Weight (kg)"), N_("Cholesterol (mg/dl)")),
        read_pairs("cholesterol"),
        N_(
            "The line is of little use for prediction. The patient with a cholesterol of 135 lies "
            "far below it, and the patient of 131 kg makes it flatter."
        ),
    ),
    Problem(
        "dose",
        REGRESSION,
        N_("Dose"),
        N_(
            "Ten patients were given a new anaesthetic. Find the line that predicts the time to "
            "respond from the dose. Then look at the data: does any value seem odd?"
        ),
        (N_("Dose (µg/kg)"), N_("Time to respond (s)")),
        read_pairs("dose"),
        N_(
            "The dose of 9 is far from the rest. It may be a mistyped 1.9 or 0.9, or it may be "
            "real. Report such a value, and never drop or change it without saying so."
        ),
    ),
    Problem(
        "pearson",
        PEARSON,
        N_("Pearson"),
        N_(
            "Eight students took a test, and later an exam. How strongly are the two scores "
            "correlated? Find r from the deviations, and b from r. The data are made up."
        ),
        (N_("Test (points)"), N_("Exam (points)")),
        ((8, 10, 11, 13, 14, 16, 17, 15), (20, 26, 21, 30, 27, 31, 38, 31)),
        N_("r has no units. b is in points of the exam for each point of the test."),
    ),
    Problem(
        "spearman",
        SPEARMAN,
        N_("Spearman"),
        N_(
            "Six patients said how far they walk in a day, and scored their pain. Rank both "
            "columns. Do the two orders agree? The data are made up."
        ),
        (N_("Walking (km)"), N_("Pain (points)")),
        ((1.5, 4, 0.5, 9, 2.5, 6), (62, 41, 55, 20, 70, 33)),
        N_("Only the order counts: with 90 km in place of 9, rs would be the same."),
    ),
    Problem(
        "kendall",
        KENDALL,
        N_("Kendall"),
        N_(
            "Two examiners scored the same five essays. Do they put them in the same order? "
            "The data are made up."
        ),
        (N_("First examiner"), N_("Second examiner")),
        ((14, 9, 18, 11, 16), (15, 10, 17, 8, 12)),
        N_("Row A counts the pairs (A, B) to (A, E). Counting each pair once gives the same τ."),
    ),
    Problem(
        "fit",
        FIT,
        N_("Goodness of fit"),
        N_(
            "Eight children were weighed. How well does the line predict their weight from their "
            "age? Find SST, SSE and SSR, and from them R² and S. The data are made up."
        ),
        (N_("Age (years)"), N_("Weight (kg)")),
        ((2, 3, 4, 5, 7, 8, 9, 10), (13, 12, 17, 20, 19, 23, 27, 29)),
        N_("SSE and SSR add up to SST. R² has no units, and S has the units of y."),
    ),
)
