"""The coordinates that a fit works in, so that the caller's origin and scale cannot matter."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcmlib.formulas import Array

# A coordinate is cut off here, so that its square stays finite.
FARTHEST = 1e140


@dataclass(frozen=True, eq=False)
class Units:
    origin: Array
    scale: float

    @classmethod
    def of(cls, some_rows: NDArray[Any]) -> "Units":
        # Medians, unlike means and ranges, are not carried away by a few wild values.
        rows = some_rows.astype(float)
        origin = np.sort(rows, axis=0)[len(rows) // 2]
        offsets = np.abs(rows / 2 - origin / 2).max(axis=1)
        typical = np.sort(offsets[offsets > 0])[: (np.count_nonzero(offsets) + 1) // 2]
        # A power of two rescales without rounding.
        return cls(origin, float(np.ldexp(1.0, np.frexp(typical.max(initial=0))[1])))

    def convert(self, points: Array) -> None:
        """Bring points into these coordinates, in place."""
        with np.errstate(over="ignore"):
            points -= self.origin
            points *= 1 / self.scale
        points.clip(-FARTHEST, FARTHEST, out=points)

    def inward(self, points: NDArray[Any]) -> Array:
        points = points.astype(float)
        self.convert(points)
        return points

    def outward(self, centers: Array) -> Array:
        if np.abs(centers).max() > 1e-12 * FARTHEST:
            raise ValueError(
                "Some values are so far from the rest that their squared distances overflow. "
                "If they stand for missing values, drop those rows, or use noise_clustering."
            )
        return centers * self.scale + self.origin


def typical_rows(X: NDArray[Any], weights: Array | None, most: int = 1024) -> NDArray[Any]:
    """Return evenly spaced rows from among those that have any weight."""
    counted = range(len(X)) if weights is None else np.flatnonzero(weights)
    return X[counted[:: len(counted) // most + 1]]
