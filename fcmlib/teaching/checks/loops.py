"""Self-checks for the assignment on FCM in loops, for a table with gaps."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fcmlib import formulas, fuzzy_cmeans
from fcmlib._fast.blocks import relative_move
from fcmlib.formulas import Array
from fcmlib.teaching.checks.advice import (
    INTEGERS,
    NOT_SQUARED,
    SQUARED_TWICE,
    center_mistakes,
    membership_mistakes,
    on_center_cases,
)
from fcmlib.teaching.checks.cases import Case, verify

GAP = np.nan
FIND_GAPS = {"Skip each gap. Find it with np.isnan, since NaN does not equal even itself.": "NaN"}


def _check_gap_distances(answer: Callable[..., Any]) -> None:
    X, V = np.array([[0.0, 0], [4, 5], [1, 3]]), np.array([[1.0, 1], [4, 1]])
    D2 = formulas.squared_distances(X, V)
    holed = np.array([[GAP, 3], [2, GAP], [GAP, GAP]])
    as_zero = formulas.squared_distances(np.nan_to_num(holed), V)
    mistakes = {
        "You treat a gap as a measurement of 0. Leave that feature out of the sum.": as_zero,
        "A gap ends your loop over the features. Use continue, not break.": [
            [0, 0],
            [1, 4],
            [0, 0],
        ],
    }
    last_only = "Only the last feature counts. Add to the total with +=."
    verify(
        answer,
        Case({"X": X, "V": V}, D2, {NOT_SQUARED: D2**0.5, last_only: [[1, 1], [16, 16], [4, 4]]}),
        Case({"X": holed, "V": V}, [[4, 4], [1, 4], [0, 0]], mistakes, clues=FIND_GAPS),
    )


def _check_memberships(answer: Callable[..., Any]) -> None:
    D2, zeros = np.array([[1.0, 8], [9, 4], [2, 3]]), np.array([[4.0, 0, 1], [1, 4, 4], [0, 0, 9]])
    verify(
        answer,
        Case(
            {"D2": D2, "m": 4},
            formulas.memberships_from_distances(D2, 4),
            membership_mistakes(D2, 4),
            "Compare your code with the formula, brackets included.",
        ),
        *on_center_cases(zeros),
    )


def _check_gap_centers(answer: Callable[..., Any]) -> None:
    X = np.array([[0.0, 2, 1], [4, 6, 1], [8, 3, 5], [9, 0, 7]])
    U = np.array([[0.9, 0.1], [0.5, 0.5], [0.2, 0.8], [0, 1]])
    holed, halves = np.array([[2, GAP], [GAP, 6], [4, 10]]), np.full((3, 2), 0.5)
    mistakes = {
        "A gap pulls the centre towards 0. Leave its weight out of the bottom of the fraction "
        "too: each feature needs its own total.": formulas.centers(np.nan_to_num(holed), halves, 3),
        "You drop a whole sample for one gap. Its other features still count.": [[4, 10]] * 2,
    }
    verify(
        answer,
        Case({"X": X, "U": U, "m": 3}, formulas.centers(X, U, 3), center_mistakes(X, U, 3)),
        Case({"X": holed, "U": halves, "m": 3}, [[3, 8]] * 2, mistakes, clues=FIND_GAPS),
    )


def _distances_by_library(X: Array, V: Array) -> Array:
    measured = zip(X, ~np.isnan(X), strict=True)
    return np.vstack([formulas.squared_distances(x[None, has], V[:, has]) for x, has in measured])


def _centers_by_library(X: Array, U: Array, m: float) -> Array:
    measured = zip(X.T, ~np.isnan(X.T), strict=True)
    return np.hstack([formulas.centers(x[has, None], U[has], m) for x, has in measured])


def _check_fit(answer: Callable[..., Any]) -> None:
    X = np.array([[0.0, 0], [1, 2], [3, 1], [6, 5], [8, 4], [9, 7]])
    trail = [np.array([[2.0, 0], [4, 1]])]
    trail += [fuzzy_cmeans(X, 2, m=3, init=trail[0], tol=0, max_iter=t).centers for t in (1, 2, 3)]
    U = [formulas.memberships(X, V, 3) for V in trail]

    def history(memberships: int, centers: int, m: float = 3) -> list[float]:
        return [formulas.objective(X, U[t + memberships], trail[t + centers], m) for t in range(3)]

    holed = np.where(X == 4, GAP, X)
    first_U = formulas.memberships_from_distances(_distances_by_library(holed, trail[0]), 3)
    moved = _centers_by_library(holed, first_U, 3)
    first_J = np.sum(first_U**3 * _distances_by_library(holed, moved))
    three = {"X": X, "V": trail[0], "m": 3, "tol": 1e-9, "max_iter": 3}
    returns = "Return V, U and the history, after no more than max_iter iterations."
    at_once = "You stop at once. Is the test the right way round, and are the old centres kept?"
    recorded = {
        at_once: history(0, 1)[:1],
        "J uses the distances to the old centres. Measure them again after step 2.": history(0, 0),
        "J uses the next iteration's memberships. Use those of step 1.": history(1, 1),
        "In J the weights are u, and should be u^m.": history(0, 1, m=1),
        SQUARED_TWICE: [
            np.sum(U[t] ** 3 * formulas.squared_distances(X, trail[t + 1]) ** 2) for t in range(3)
        ],
        "The centres never move on. Start each iteration from the new ones.": history(0, 1)[:1] * 3,
    }
    stopped = {
        "You never stop early. Stop once the longest move is less than tol.": 40,
        "The last iteration is not in the history. Record J before you test the move.": 6,
    }
    stale = "When you stop early you return the old centres. Return those of the last step 2."
    spoilt = {"A gap has reached J. Take its distances from gap_distances.": "Result 3.*NaN"}
    late = "U is one update ahead. Return the memberships from the last step 1."
    verify(
        answer,
        Case(
            three,
            history(0, 1),
            recorded,
            read=lambda fit: fit[2],
            note="These are histories.",
            clues={returns: "shape|kind of result"},
        ),
        Case(three, (trail[3], U[2], history(0, 1)), {late: (trail[3], U[3], history(0, 1))}),
        Case(
            three | {"tol": 0.01, "max_iter": 40},
            7,
            stopped,
            "Compare longest_move of the old and new centres with tol.",
            lambda fit: len(fit[2]),
            "These are numbers of iterations.",
        ),
        Case(
            three | {"tol": 100},
            (trail[1], U[0], history(0, 1)[:1]),
            {stale: (trail[0], U[0], history(0, 1)[:1])},
        ),
        Case(three | {"X": holed, "max_iter": 1}, (moved, first_U, [first_J]), clues=spoilt),
        stand_ins={
            "gap_distances": _distances_by_library,
            "memberships": lambda D2, m: formulas.memberships_from_distances(D2, m),
            "gap_centers": _centers_by_library,
            "longest_move": lambda V_old, V_new: relative_move(V_old, V_new, misfit=1),
        },
    )


def _check_fill_gaps(answer: Callable[..., Any]) -> None:
    arguments = {
        "X": np.array([[1, GAP], [GAP, 7], [3, 3]]),
        "U": np.array([[0.75, 0.25], [0.1, 0.9], [0.5, 0.5]]),
        "V": np.array([[0, 2], [5, 8]]),
    }
    mistakes = {
        "You replace the measured values too. Fill only the gaps.": [
            [1.25, 3.5],
            [4.5, 7.4],
            [2.5, 5],
        ],
        "You mix by u^2. Use the plain memberships, which add up to 1.": [
            [1, 1.625],
            [4.05, 7],
            [3, 3],
        ],
        "You take a mean weighted by u^2. Use the plain memberships.": [
            [1, 2.6],
            [4.93902, 7],
            [3, 3],
        ],
        "You use only the nearest centre. Mix all of them.": [[1, 2], [5, 7], [3, 3]],
        "The gaps are still there. Find them with np.isnan: NaN equals nothing.": arguments["X"],
        INTEGERS: [[1, 3], [4, 7], [3, 3]],
    }
    verify(answer, Case(arguments, [[1, 3.5], [4.5, 7], [3, 3]], mistakes))
