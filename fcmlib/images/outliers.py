"""Finding the hot or dead pixels that would take a class from the picture (chapter 7).

Distance is squared in J, so twenty pixels far from the rest can outweigh a whole tissue. But a
small, bright class may be just what is wanted. Far pixels are left out of the fit only if they
are few, if they are specks with no soft edge, and if the rest has a use for another class.
"""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcmlib import formulas
from fcmlib._fit import diagnosis
from fcmlib.cmeans import kmeans
from fcmlib.formulas import Array
from fcmlib.images.pixels import Pixels, histogram

Places = NDArray[np.intp]

# A pixel is far when it lies outside the picture's range by this part of the range's width.
FAR = 0.5
# The range leaves out this share of the pixels at each end, so no more than this can be far.
FEW = 0.05
# A class of far pixels that are no specks is reported if it holds less than this share.
TINY = 0.02
# A speck stands this many times higher above its window than the window above its surroundings.
SHARP = 8
# Ranges and trial fits need no more pixels than this, chosen at random.
ENOUGH_PIXELS = 2**14
# Fill values near the largest float would overflow when squared.
LARGEST = np.float64(1e150)


@dataclass(frozen=True)
class FarPixels:
    """A few pixels far from the rest: their places, their values, and their windows' medians."""

    places: Places
    values: Array
    medians: Array
    are_specks: bool

    def mended(self, image: NDArray[Any]) -> NDArray[Any]:
        mended = image.copy()
        mended[*self.places.T] = self.medians
        return mended

    def classify_by_value(self, U: Array, labels: NDArray[Any], V: Array, m: float) -> None:
        """Give these pixels the memberships and labels of their own values."""
        U[*self.places.T] = formulas.memberships(self.values, V, m)
        # From far away the memberships round to 1 / c. Leaving out |x|^2 keeps the nearest centre.
        x, v = self.values - V[0], V - V[0]
        labels[*self.places.T] = ((v**2).sum(axis=1) - 2 * x @ v.T).argmin(axis=1)

    def warn(self, labels: NDArray[Any]) -> None:
        found = (
            f"{len(self.places)} far outside the range of the other pixels, "
            f"the first at {tuple(self.places[0].tolist())}"
        )
        if self.are_specks:
            diagnosis.warn(
                f"Hot or dead pixels could take a tiny class of their own ({found}), so they "
                "had no say in the centres. To leave them unlabelled too, pass mask=. If they are "
                "real, give them a centre with init=."
            )
            return
        taken = np.bincount(labels[*self.places.T]).argmax()
        if (size := np.count_nonzero(labels == taken)) <= TINY * np.count_nonzero(labels >= 0):
            diagnosis.warn(
                f"Class {taken} is tiny, with {size} pixels ({found}). If they are a fault in the "
                "image, leave them out with mask=."
            )


def find(pixels: Pixels, n_clusters: int) -> FarPixels | None:
    """Return the far specks, or else a far patch, if they compete with the picture for a class."""
    inside = np.ones(pixels.shape, dtype=bool) if pixels.mask is None else pixels.mask
    n_pixels = np.count_nonzero(inside)
    some = _some_places(inside)
    low, usual, high = np.quantile(_at(pixels, some), [FEW, 0.5, 1 - FEW], axis=0)
    reach = FAR * (high - low).max()
    beyond = (pixels.image < low - reach) | (pixels.image > high + reach)
    suspect = inside & beyond.any(axis=-1)
    if n_clusters == 1 or not suspect.any():
        return None
    places = np.argwhere(suspect)
    values, medians = _at(pixels, places), _medians(pixels, inside, places, 1, usual)

    # Whatever is wide enough to survive a median filter belongs to the picture's range.
    whole = np.minimum(low, medians.min(axis=0)), np.maximum(high, medians.max(axis=0))
    excess = _excess(values, *whole)
    chosen = excess > FAR * (whole[1] - whole[0]).max()
    are_specks = chosen.any() and _are_sharp(pixels, inside, places[chosen], medians[chosen], usual)
    if not are_specks:
        excess = _excess(values, low, high)
        chosen = _past_a_gap(excess, reach)
    if not chosen.any():
        return None

    rest = inside.copy()
    rest[*places[chosen].T] = False
    if (excess[chosen] ** 2).sum() / n_pixels < _worth_of_last_class(pixels, rest, n_clusters) / 4:
        return None
    return FarPixels(places[chosen], values[chosen], medians[chosen], bool(are_specks))


def _some_places(inside: NDArray[np.bool_]) -> Places:
    flat = np.flatnonzero(inside)
    some = np.random.default_rng(0).choice(flat, min(len(flat), ENOUGH_PIXELS), replace=False)
    return np.transpose(np.unravel_index(some, inside.shape))


def _at(pixels: Pixels, places: Places) -> Array:
    return pixels.image[*places.T].astype(float).clip(-LARGEST, LARGEST)


def _excess(values: Array, low: Array, high: Array) -> Array:
    return np.maximum(values - high, low - values).max(axis=1)


def _within(inside: NDArray[np.bool_], places: Places) -> NDArray[np.bool_]:
    within = np.asarray(((places >= 0) & (places < inside.shape)).all(axis=1))
    within[within] = inside[*places[within].T]
    return within


def _medians(
    pixels: Pixels, inside: NDArray[np.bool_], places: Places, radius: int, outside: Array
) -> Array:
    """Return the median of the window about each place, in the plane or in a volume."""
    steps = list(product(range(-radius, radius + 1), repeat=inside.ndim))
    medians = []
    for block in np.array_split(places, len(places) // ENOUGH_PIXELS + 1):
        near = (block[:, None] + steps).reshape(-1, inside.ndim)
        windows, within = np.tile(outside, (len(near), 1)), _within(inside, near)
        windows[within] = _at(pixels, near[within])
        medians.append(np.median(windows.reshape(len(block), len(steps), -1), axis=1))
    return np.concatenate(medians)


def _are_sharp(
    pixels: Pixels, inside: NDArray[np.bool_], places: Places, medians: Array, outside: Array
) -> bool:
    """Whether most places are specks. A lens spreads a star over its neighbours, but no fault."""
    height = np.abs(_at(pixels, places) - medians).max(axis=1)
    halo = np.abs(medians - _medians(pixels, inside, places, 2, outside)).max(axis=1)
    return bool(np.mean(height > SHARP * halo) > 0.5)


def _past_a_gap(excess: Array, reach: float) -> NDArray[np.bool_]:
    """Say which pixels lie twice as far out as all others, if they are most of the far ones."""
    ranked = np.append(reach, np.sort(excess))
    gaps = np.flatnonzero(ranked[1:] > 2 * ranked[:-1])
    gaps = gaps[gaps < len(excess) / 2]
    return excess > (ranked[gaps[0]] if gaps.size else np.inf)


def _worth_of_last_class(pixels: Pixels, rest: NDArray[np.bool_], n_clusters: int) -> float:
    """Return by how much the last class lowers k-means' mean squared error on the `rest`.

    If that class would only divide noise or smooth shading, far pixels are welcome to it, and
    the answer is inf.
    """
    here = _some_places(rest)
    there = here + np.eye(rest.ndim, dtype=int)[np.arange(len(here)) % rest.ndim]
    paired = _within(rest, there)
    places = np.vstack([here[paired], there[paired]])
    X = _at(pixels, places)
    if len(X) == 0 or len(histogram(X)[0]) < n_clusters:
        return np.inf
    spots = np.column_stack([np.ones(len(X)), places / rest.shape])
    quadratic = (spots[:, :, None] * spots[:, None]).reshape(len(X), -1)
    unshaded = X - quadratic @ np.linalg.lstsq(quadratic, X)[0]
    fewer, full = (kmeans(X, c, n_init=3) for c in (n_clusters - 1, n_clusters))
    picture = _neighbours_share(unshaded) and _neighbours_share(X - fewer.centers[fewer.labels])
    # Dividing an even spread in two leaves a quarter of its error. Distinct groups leave less.
    if picture or full.objective < fewer.objective / 5:
        return (fewer.objective - full.objective) / len(X)
    return np.inf


def _neighbours_share(residuals: Array) -> bool:
    """Whether the first half of the rows is correlated with the second, as noise would not be."""
    own, neighbours = np.split(residuals, 2)
    chance = max(0.05, 4 / np.sqrt(len(own)))
    return bool((own * neighbours).sum() > chance * (own**2).sum())
