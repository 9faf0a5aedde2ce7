"""Self-checks for the assignment on segmenting an unevenly lit photograph."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fcmlib import formulas
from fcmlib.formulas import Array
from fcmlib.teaching.checks.advice import M_IS_TWO, ON_CENTER, U_NOT_POWERED, ZERO_DISTANCE
from fcmlib.teaching.checks.cases import Case, verify

IMAGE = np.array([[10, 30, 60, 90], [40, 200, 120, 250]], dtype=np.uint8)
EIGHT_BITS = (
    "These numbers passed as floats, but not as 8-bit pixels, whose arithmetic wraps round or "
    "is cut off. Convert them to floats first."
)


def _check_membership_maps(answer: Callable[..., Any]) -> None:
    def table(pixels: Any, centers: Any, m: float = 4) -> Array:
        return formulas.memberships(pixels.reshape(-1, 1), centers.reshape(-1, 1), m)

    centers, on_pixels = np.array([20, 100, 220], dtype=np.uint8), np.array([30.0, 200])
    U, shape = table(IMAGE, centers), (2, 4, 3)
    mistakes = {
        "That is the table of pixels. Reshape it to the image's shape, with classes last.": U,
        "The classes are on the first axis, and should be on the last.": U.T.reshape(3, 2, 4),
        "The pixels are out of place. Roll them up as you unrolled them.": U.T.reshape(shape),
        "Height and width are swapped.": U.reshape(4, 2, 3),
        M_IS_TWO: table(IMAGE, centers, 2).reshape(shape),
    }
    clues = {
        "The image and the centres must each become a table with one column: reshape(-1, 1).": (
            "Error.*(dimension|broadcast|indices|n x p)"
        )
    }
    floats = {"image": IMAGE.astype(float), "centers": centers.astype(float), "m": 4}
    verify(
        answer,
        Case(floats, U.reshape(shape), mistakes, clues=clues),
        Case({"image": IMAGE, "centers": centers, "m": 4}, U.reshape(shape), advice=EIGHT_BITS),
        Case(
            {"image": IMAGE, "centers": on_pixels, "m": 4},
            table(IMAGE, on_pixels).reshape(2, 4, 2),
            advice=ON_CENTER,
            clues=ZERO_DISTANCE,
        ),
        allow_libraries=True,
    )


def _check_doubtful_band(answer: Callable[..., Any]) -> None:
    mistakes = {
        "The ends are swapped. Return the darker first.": (160, 20),
        "Membership does not fall in a straight line. Start from the membership update.": (36, 144),
        "The exponent is upside down. Undo a power 2/(m-1) with a power (m-1)/2.": (
            51.139,
            128.861,
        ),
        "The distances are not squared: the exponent in the update is 2/(m-1).": (2.76923, 177.231),
        "Your power is 1/m. The update's exponent is 2/(m-1), so undo it with (m-1)/2.": (
            74.558,
            105.442,
        ),
        M_IS_TWO: (60, 120),
    }
    shifted = "Here dark is not 0. Are both ends measured from the centres?"
    verify(
        answer,
        Case({"dark": 0, "light": 180, "m": 4, "level": 0.8}, (20, 160), mistakes),
        Case({"dark": 10, "light": 50, "m": 2, "level": 0.9}, (20, 40), advice=shifted),
    )


def _check_local_center(answer: Callable[..., Any]) -> None:
    image = np.array([[20, 40, 200, 80]], dtype=np.uint8)
    mistakes = {
        U_NOT_POWERED: [[28.2973, 44.9085, 75.7147, 87.4982]],
        M_IS_TWO: [[26.09, 35.7101, 59.535, 78.4089]],
        "That is the top of the fraction. Divide by the blurred weights.": [
            [21.7345, 20.4623, 21.0002, 28.523]
        ],
        "You divide by the weights themselves. Blur them too.": [
            [21.7345, 28.0689, 2625.0225, 55.709]
        ],
        "That is a plain blur, which the bright object leaks into. Use the weights.": [
            [36.7174, 75.1759, 115.2101, 112.8966]
        ],
    }
    arguments = {"image": image, "u": np.array([[1, 0.9, 0.2, 0.8]]), "m": 3, "sigma": 1}
    advice = "Multiply by the weights before you blur, and leave the filter's options alone."
    verify(answer, Case(arguments, [[25.2861, 32.9042, 53.8777, 75.4965]], mistakes, advice))


def _check_relight(answer: Callable[..., Any]) -> None:
    def background(image: Array, u: Array) -> Array:
        """a function that returns image * u / 2 + 30"""
        return image * u / 2 + 30

    def arguments(rounds: int, dtype: Any = float) -> dict[str, Any]:
        image: Array = np.array([[20, 90, 130, 240]], dtype=dtype)
        return {"image": image, "background": background, "rounds": rounds}

    once, twice = [[-19.3825, 15.485, 49.1862, 209.8515]], [[-19.7901, 15.0003, 37.8728, 209.9995]]
    first = {
        "You pass the membership in the light class. The dark one is class 0.": [
            [-10.6175, 59.515, 85.8138, 90.1485]
        ],
        "You have rounded the result. Return the last flat image unrounded.": np.round(once),
    }
    second = {
        "Every round segments the original. Segment the latest flat image.": once,
        "You subtract from the flat image. Subtract from the original.": [
            [-59.1726, -59.5147, -42.941, 179.851]
        ],
        "You pass the flat image to background. Pass it the original.": [
            [-0.51217, 52.2575, 76.4938, 209.9996]
        ],
        "You correct the corrected image. Step 3 starts from the original each time.": [
            [-39.8946, -22.2574, -4.32, 179.851]
        ],
    }
    clues = {
        "The memberships have shape (height, width, 2), so a class's map is [..., 0].": "broadcast"
    }
    rounding = (
        "Round the flat image with np.round. It has negative values, which uint8 cannot hold."
    )
    verify(
        answer,
        Case(arguments(1), once, first, clues=clues),
        Case(arguments(2), twice, second, rounding),
        Case(arguments(2, np.uint8), twice, advice=EIGHT_BITS),
        allow_libraries=True,
    )


def _check_object_areas(answer: Callable[..., Any]) -> None:
    u = np.array([[0.9, 0.8, 0.1, 0.7, 1], [0.2, 0.5, 0.3, 0.9, 0.4], [1, 0.1, 0.6, 0, 0]])
    mistakes = {
        "These are counts of pixels. Add up their memberships.": [3, 2],
        "Put the largest first.": [1.7, 2.6],
        "The specks are still there. Drop regions of fewer than min_pixels.": [2.6, 1.7, 1, 0.6],
        "A region of exactly min_pixels stays. Count its pixels, not its area.": [2.6],
        "Region 0 is everything that is not an object. Start from 1.": [2.6, 1.7, 1.6],
        "A membership of exactly 0.5 is not above 0.5.": [2.6, 2.2],
    }
    last = {"The last region is missing. range(1, count) stops before count.": [2.6, 1.7, 1]}
    verify(
        answer,
        Case({"u": u, "min_pixels": 2}, [2.6, 1.7], mistakes),
        Case({"u": u, "min_pixels": 1}, [2.6, 1.7, 1, 0.6], last),
        Case({"u": u / 4, "min_pixels": 2}, [], advice="With no objects, return an empty list."),
    )
