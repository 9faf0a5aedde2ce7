"""``fcm`` as MATLAB's users know it (chapter 5)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fcmlib import formulas
from fcmlib._fit import checks, diagnosis, progress, starts
from fcmlib._fit.options import Seed
from fcmlib.formulas import Array

DEFAULT_OPTIONS = (2, 100, 1e-5, 1)


def fcm(
    data: ArrayLike,
    cluster_n: int,
    options: ArrayLike | None = None,
    *,
    U0: ArrayLike | None = None,
    random_state: Seed = 0,
) -> tuple[Array, Array, Array]:
    """Run fuzzy c-means with the arguments, results and printing of MATLAB's ``fcm``.

    Like MATLAB's, it makes one run from a random partition and does not sort the clusters.
    Unlike it, it warns if clusters coincide. For your own work, prefer `fuzzy_cmeans`.

    Parameters
    ----------
    data : (n, p) array
        One sample a row.
    cluster_n : int
        The number of clusters, c.
    options : up to four numbers
        ``[exponent 2, iterations 100, minimum improvement 1e-5, display 1]``. NaN, or a short
        vector, means the default. From the second iteration on, the run stops when J changes
        by less than the minimum improvement. The *default* improvement is
        ``1e-5 * min(1, J)``: MATLAB's whenever J is 1 or more, and safe in small units.
    U0 : (c, n) array, optional
        The starting memberships, in place of random ones.
    random_state : int, Generator or None
        Seeds the random start.

    Returns
    -------
    center : (c, p) array
    U : (c, n) array
        One sample a *column*, unlike the rest of the library.
    obj_fcn : array
        For each iteration, J at the old memberships and the new centres.

    Examples
    --------
    >>> center, U, obj_fcn = fcm([0, 1, 9, 10], 2, [2, 100, 1e-5, 0])
    >>> np.sort(center.ravel()).round(1), U.shape
    (array([0.5, 9.5]), (2, 4))
    """
    m, max_iter, improvement, display = _read_options(options)
    X, U = starts.classical_start(data, cluster_n, U0, random_state, cluster_axis=0, name="data")
    origin = np.median(X, axis=0)
    X = X - origin  # sums of huge numbers would round away the differences between them

    V, obj_fcn = np.zeros((cluster_n, X.shape[1])), []
    for t in progress.iterations(max_iter, False if display else "auto"):
        V = _update_centers(X, U, m, V)
        D2 = formulas.squared_distances(X, V)
        obj_fcn.append((U**m * D2).sum())  # before the memberships change, as in MATLAB
        U = formulas.memberships_from_distances(D2, m)
        if display:
            print(f"Iteration count = {t + 1}, obj. fcn = {obj_fcn[-1]:f}")
        if stopped := _has_settled(obj_fcn, improvement):
            break

    # Every run begins with its centres close together, so judge only one that has come to rest.
    if stopped or _has_settled(obj_fcn, 1e-5 * obj_fcn[-1]):
        cure = "Lower the exponent or the minimum improvement, or use fuzzy_cmeans."
        diagnosis.warn_if_coincident(U, m, U.argmax(axis=1), cure=cure)
    return V + origin, U.T, np.array(obj_fcn)


def _update_centers(X: Array, U: Array, m: float, V: Array) -> Array:
    # Scaling a column of U changes no centre, and keeps u^m from underflowing at extreme m.
    with np.errstate(invalid="ignore"):
        moved = formulas.centers(X, U / U.max(axis=0), m)
    return np.where(np.isnan(moved), V, moved)  # a centre with no members stays


def _has_settled(obj_fcn: list[float], improvement: float | None) -> bool:
    change = abs(obj_fcn[-1] - obj_fcn[-2]) if len(obj_fcn) > 1 else np.inf
    if improvement is None:
        return change <= DEFAULT_OPTIONS[2] * min(1, obj_fcn[-1])
    return change < improvement


def _read_options(options: Any) -> tuple[float, int, float | None, bool]:
    """Return the four options, with None for the default minimum improvement."""
    usage = "options must be up to four numbers: [exponent, iterations, improvement, display]"
    try:
        given = np.asarray([] if options is None else options, dtype=float).ravel()
    except (TypeError, ValueError) as error:
        raise ValueError(f"{usage}; got {options!r}.") from error
    if len(given) > 4:
        raise ValueError(f"{usage}; got {len(given)}.")
    given = np.pad(given, (0, 4 - len(given)), constant_values=np.nan)
    m, iterations, improvement, display = np.where(np.isnan(given), DEFAULT_OPTIONS, given).tolist()
    return (
        checks.fuzzifier(m),
        checks.count(int(iterations) if iterations.is_integer() else iterations, "iterations"),
        None if np.isnan(given[2]) else checks.non_negative(improvement, "minimum improvement"),
        bool(display),
    )
