"""Checks that there are enough clusters for clustered errors to be trusted."""

from collections.abc import Iterator

import numpy as np

from corrreg.stats.models.covariance import rests_on
from corrreg.stats.models.design import DesignColumn
from corrreg.stats.models.fit import Fit
from corrreg.stats.variables import Variable

FEWEST_CLUSTERS = 15
FEWEST_CLUSTERS_PER_GROUP = 8


def scarce_groups(fit: Fit) -> Iterator[tuple[Variable, float, int]]:
    """Each group that occurs in few clusters: its predictor, its value, and how many they are."""
    if clusters := fit.frame.clusters:
        for x in fit.predictors:
            values = np.unique(x.values).tolist() if x.has_groups else []
            for value in values if len(values) > 1 else []:
                count = np.count_nonzero(np.bincount(clusters.codes[x.values == value]))
                if count < FEWEST_CLUSTERS_PER_GROUP:
                    yield x, value, int(count)


def essential_clusters(fit: Fit) -> Iterator[tuple[str, DesignColumn]]:
    """Each cluster's name, with each column whose coefficient is undetermined without it."""
    if fit.cluster and (robust := fit.covariance.robust):
        rests = rests_on(fit.solution.r_inverse, robust.undetermined)
        for case in sorted(set(robust.cases)):
            for i in np.flatnonzero(rests[:, np.equal(robust.cases, case)].any(axis=1)):
                yield fit.cluster.text(case), fit.columns[fit.kept[i]]
