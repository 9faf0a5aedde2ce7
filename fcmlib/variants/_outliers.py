"""Telling outliers from small clusters, for the start and the noise distance (chapter 11).

Plain FCM finds small clusters, but it also spends centres on outliers. So a small cluster is set
aside, and the rest fitted again, if another cluster holds two groups and needs its centre more.
"""

import numpy as np
from numpy.typing import NDArray

from fcmlib._fit import Problem, Samples
from fcmlib.cmeans import CMeans
from fcmlib.formulas import Array, squared_distances
from fcmlib.variants._pilot import plain_fcm

# A radius holds this part of the samples, so the rest may be outliers.
BULK = 0.75
# The noise distance, in radii.
REACH = 2.5
# Discarding a member of a compact group costs as much as placing it four deviations off.
DISCARDING = 4**2
# A group this many noise distances away is likely a code such as -9999, and costs a quarter.
REMOTE = 25
# A group below this part of another cluster is outliers, even if that cluster is one Gaussian.
SMALLEST_GROUP = 0.02
# The variance between the two halves of one Gaussian, over that within them.
GAUSSIAN_HALVES = 2 / (np.pi - 2)


def without_outliers(problem: Problem, plain: CMeans) -> tuple[CMeans, float]:
    """Return plain FCM's fit when no centre is spent on outliers, and the noise distance."""
    X, weights, c = problem.pool.points, problem.pool.weights, problem.pool.n_clusters
    spare = (1 - BULK) * weights.sum()
    while True:
        labels = squared_distances(X, plain.centers).argmin(axis=1)
        used = np.unique(labels)
        clusters = [(X[labels == k], weights[labels == k]) for k in used]
        aside = np.isin(labels, used[_outlier_clusters(clusters, plain.centers[used])])
        spare -= weights[aside].sum()
        if not aside.any() or spare < 0 or (~aside).sum() < c:
            break
        X, weights = X[~aside], weights[~aside]
        plain = plain_fcm(problem, Samples(X, weights, c))
    radius = max(_radius(_distances(*each), each[1]) for each in clusters)
    # Where the clusters have no width, noise begins halfway to the nearest other sample.
    others = squared_distances(problem.pool.points, plain.centers) ** 0.5
    return plain, REACH * radius or np.sort(others, axis=0)[1:].min(initial=2e140) / 2


def _outlier_clusters(clusters: list[tuple[Array, Array]], V: Array) -> NDArray[np.bool_]:
    """Mark the clusters that cost least to discard, if splitting another would gain more."""
    distances = [_distances(*each) for each in clusters]
    weights = np.concatenate([w for _, w in clusters])
    reach = REACH * _quantile(np.concatenate(distances), weights, BULK)
    cores = [(X[d <= reach], w[d <= reach]) for (X, w), d in zip(clusters, distances, strict=True)]
    sizes, compact = (np.array([w.sum() for _, w in each]) for each in (clusters, cores))
    # One sample alone is no compact group, and scattered samples cost little.
    remote = np.linalg.norm(V - V[sizes.argmax()], axis=1) > REMOTE * reach
    costs = sizes + DISCARDING / np.where(remote, 4, 1) * np.maximum(compact - weights.min(), 0)
    costs[compact > sizes.mean() / 2] = np.inf
    if costs.min() == np.inf:
        return np.zeros(len(costs), dtype=bool)
    gain = max(_gain_of_splitting(*core) for k, core in enumerate(cores) if k != costs.argmin())
    return (costs < gain) & (costs <= 3 * costs.min())


def _gain_of_splitting(X: Array, weights: Array) -> float:
    """Cut a cluster across one of its longest axes. How much better is that than for a Gaussian?"""
    if len(X) < 2:
        return 0
    total = weights.sum()
    offsets = X - weights @ X / total
    _, lengths, axes = np.linalg.svd(offsets * weights[:, None] ** 0.5, full_matrices=False)
    ratios = [GAUSSIAN_HALVES + DISCARDING * SMALLEST_GROUP]
    for along in axes[lengths >= lengths[0] / 2][:3] @ offsets.T:
        order = along.argsort()
        below, sums = weights[order].cumsum()[:-1], (weights * along)[order].cumsum()[:-1]
        between = (sums**2 * total / np.maximum(below * (total - below), 1e-300)).max()
        ratios.append(between / max(weights @ along**2 - between, between / 100, 1e-300))
    return float(total * (max(ratios) - GAUSSIAN_HALVES))


def _distances(X: Array, weights: Array) -> Array:
    """Measure from the median, which outliers cannot drag as they do a centre."""
    return np.linalg.norm(X - _quantile(X, weights, 0.5), axis=1)


def _radius(distances: Array, weights: Array) -> float:
    # Far outliers may be nearest to a small cluster, and must not count towards its bulk.
    near = distances <= 4 * _quantile(distances, weights, 0.5)
    return float(_quantile(distances[near], weights[near], BULK))


def _quantile(values: Array, weights: Array, part: float) -> Array:
    return np.quantile(values, part, axis=0, weights=weights, method="inverted_cdf")
