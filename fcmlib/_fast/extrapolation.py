"""Fewer passes: SQUAREM (Varadhan and Roland 2008) extrapolates along the last two moves."""

from dataclasses import replace
from typing import Any

import numpy as np

# Extrapolate only once the shift is below this. By then the local minimum is chosen.
CREEP = 0.02
LONGEST_STRIDE = 32.0


def extrapolate(first: Any, second: Any, third: Any) -> Any:
    """Return where three successive models are heading, if their moves shrink geometrically."""
    a, b, c = first.parameters, second.parameters, third.parameters
    moves = {name: b[name] - a[name] for name in a}
    bends = {name: c[name] - b[name] - moves[name] for name in a}
    stride = np.clip(_length(moves) / max(_length(bends), 1e-300), 1, LONGEST_STRIDE)
    return replace(
        first, **{name: a[name] + 2 * stride * moves[name] + stride**2 * bends[name] for name in a}
    )


def _length(arrays: dict[str, Any]) -> float:
    return float(sum((each**2).sum() for each in arrays.values())) ** 0.5
