"""How a least-squares fit changes when each cluster is left out, without fitting again.

With orthonormal regressors Q and residuals e, the change for cluster g is
d = (I − QgᵀQg)⁻¹ Qgᵀ eg, which is also Qgᵀ (I − Qg Qgᵀ)⁻¹ eg.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corrreg.stats.ranks import run_lengths
from corrreg.stats.variables import ROWS_IN_CACHE, Integers, Matrix, Variable, Vector, blocks

_SINGULAR = 1e-10


class Clusters(NamedTuple):
    """The cases, cluster by cluster; how many each cluster has; and each case's cluster."""

    cases: Integers
    sizes: Integers
    codes: Integers

    def totals(self, rows: Matrix) -> Matrix:
        """Each row's sum within each cluster."""
        return np.array([np.bincount(self.codes, row) for row in rows])


class RobustCovariance(NamedTuple):
    """The covariance of the effects, and the directions that rest on one cluster alone.

    `cases` has a case from that cluster for each such direction.
    """

    covariance: Matrix
    undetermined: Matrix
    cases: list[int]


def group(cluster: Variable) -> Clusters:
    order = cluster.values.argsort()
    ordered, codes = cluster.values[order], np.empty(order.size, np.intp)
    sizes = run_lengths(ordered[1:] != ordered[:-1])
    codes[order] = np.arange(sizes.size).repeat(sizes)
    return Clusters(order, sizes, codes)


def jackknife(basis: Matrix, residuals: Vector, clusters: Clusters | None) -> RobustCovariance:
    """The sum of d·dᵀ, which is CR3. With no clusters each case is its own, and it is HC3."""
    count = len(basis)
    covariance, undetermined, essential = np.zeros((count, count)), np.empty((0, count)), []
    for cases in _batches(residuals.size, clusters):
        q, e = basis[:, cases], residuals[cases]
        if not clusters:
            q, e = q[:, None], e[None]
        leverages = np.einsum("kmg,kmg->g", q, q)
        # Leverages sum to the number of columns, so few clusters can reach 1.
        heavy = (leverages > 1 - _SINGULAR).nonzero()[0].tolist()
        for g in heavy:
            change, lost = _by_pseudo_inverse(q[:, :, g], e[:, g])
            covariance += np.outer(change, change)
            undetermined = np.vstack([undetermined, lost])
            essential += [int(np.arange(residuals.size)[cases].flat[g])] * len(lost)
        if heavy:
            q, e, leverages = (np.delete(part, heavy, axis=-1) for part in (q, e, leverages))
        changes = _changes(q, e, leverages)
        covariance += changes.dot(changes.T)
    return RobustCovariance(covariance, undetermined, essential)


def _batches(n: int, clusters: Clusters | None) -> Iterator[Integers | slice]:
    """Batches of equally large clusters, as their cases, with a column for each cluster."""
    if clusters is None:
        yield from blocks(n)
        return
    starts = clusters.sizes.cumsum() - clusters.sizes
    for size in np.bincount(clusters.sizes).nonzero()[0].tolist():
        alike = starts[clusters.sizes == size]
        for part in blocks(alike.size, max(1, 2 * ROWS_IN_CACHE // size)):
            yield clusters.cases[np.arange(size)[:, None] + alike[part]]


def _changes(q: Matrix, e: Matrix, leverages: Vector) -> Matrix:
    """d for each cluster, by the smaller of the two systems. Clusters run along the last axis."""
    count, size, _ = q.shape
    if size == 1:
        return np.asarray(q[:, 0] * (e[0] / (1 - leverages)))
    rows, errors = np.ascontiguousarray(q.T), e.T[:, :, None]
    columns = np.ascontiguousarray(rows.swapaxes(1, 2))
    if size < count:
        changes = columns @ np.linalg.solve(np.identity(size) - rows @ columns, errors)
    else:
        changes = np.linalg.solve(np.identity(count) - columns @ rows, columns @ errors)
    return np.asarray(changes[:, :, 0].T, np.float64)


def _by_pseudo_inverse(q: Matrix, e: Vector) -> tuple[Vector, Matrix]:
    """One cluster's d, and the directions that nothing determines without that cluster."""
    directions, singular_values, _ = np.linalg.svd(q, full_matrices=False)
    left = 1 - singular_values**2
    kept = directions[:, left > _SINGULAR]
    return kept @ ((q @ e) @ kept / left[left > _SINGULAR]), directions.T[left <= _SINGULAR]
