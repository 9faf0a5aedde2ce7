"""What a clustering returns, and the warning it raises when the answer needs a second look."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fcmlib.formulas import Array


class ClusteringWarning(UserWarning):
    """The fit ran out of iterations, or its clusters coincide, are empty or may be noise.

    Examples
    --------
    >>> import warnings
    >>> from fcmlib import fuzzy_cmeans
    >>> with warnings.catch_warnings(action="ignore", category=ClusteringWarning):
    ...     fuzzy_cmeans([0, 1, 4, 9], 2, max_iter=1).converged
    False
    """


@dataclass(frozen=True, eq=False)
class Clustering:
    """The result of `fuzzy_cmeans`, `kmeans` and the variants.

    Attributes
    ----------
    centers : (c, p) array
        One centre a row, in the data's units.
    memberships : (n, c) array
        One sample a row. A row sums to 1, except in `noise_clustering`.
    labels : (n,) array
        The cluster of each sample's largest membership; -1 where a method calls it noise.
    objective : float
        J at the returned centres and memberships.
    history : (n_iter,) array
        J after each pass's membership update. The last entry is `objective`.
    converged : bool
        Whether the centres came to rest before `max_iter`.
    m : float
        The fuzzifier used; 1 for k-means.
    details : dict
        What a method finds besides; its own documentation lists the keys.

    Examples
    --------
    >>> from fcmlib import fuzzy_cmeans
    >>> result = fuzzy_cmeans([0, 1, 9, 10], 2)
    >>> result.labels, round(result.objective, 2)
    (array([0, 0, 1, 1]), 1.0)
    """

    centers: Array
    memberships: Array = field(repr=False)
    labels: NDArray[np.intp] = field(repr=False)
    objective: float
    history: Array = field(repr=False)
    converged: bool
    m: float
    details: Mapping[str, Any] = field(default_factory=dict, repr=False)
    rule: Callable[..., Any] | None = field(default=None, repr=False)

    @property
    def n_iter(self) -> int:
        """The number of passes over the data in the run returned."""
        return len(self.history)

    def predict_memberships(self, X: ArrayLike) -> Array:
        """Return the memberships of new samples, by the rule of the method that was fitted.

        Nothing moves. If both tables are DataFrames, their columns are matched by name.

        Examples
        --------
        >>> from fcmlib import fuzzy_cmeans
        >>> fuzzy_cmeans([0, 1, 9, 10], 2).predict_memberships([2, 5]).round(2)
        array([[0.96, 0.04],
               [0.5 , 0.5 ]])
        """
        return self._apply_rule(X)[0]

    def predict(self, X: ArrayLike) -> NDArray[np.intp]:
        """Return the labels of new samples, with -1 where the method calls one noise.

        Examples
        --------
        >>> from fcmlib import noise_clustering
        >>> noise_clustering([1, 2, 3, 9, 10, 11], 2).predict([2, 9, 50])
        array([ 0,  1, -1])
        """
        return self._apply_rule(X)[1]

    def _apply_rule(self, X: ArrayLike) -> tuple[Array, NDArray[np.intp]]:
        if self.rule is None:
            raise ValueError("This result holds no membership rule. Fit the data again.")
        return self.rule(X)
