"""What must hold on any data, tried on seeded random problems."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import ortho_group

from fcmlib import formulas, fuzzy_cmeans, kmeans, loops
from fcmlib.teaching.datasets import blobs


@pytest.fixture(params=range(12))
def problem(request):
    rng = np.random.default_rng(request.param)
    c, p = int(rng.integers(2, 6)), int(rng.integers(1, 6))
    X, _ = blobs(rng.normal(0, 4, (c, p)), rng.integers(8, 30, c), seed=request.param)
    return X, c, float(rng.choice([1.2, 1.7, 2, 2.5])), rng


def by_first_sample(result):
    return result.memberships[:, np.argsort(result.memberships[0])]


def test_the_result_is_consistent(problem):
    X, c, m, _ = problem
    result = fuzzy_cmeans(X, c, m=m)
    assert result.memberships.min() >= 0
    assert_allclose(result.memberships.sum(axis=1), 1)
    assert_allclose(result.memberships, formulas.memberships(X, result.centers, m), atol=1e-9)
    assert_allclose(result.centers, formulas.centers(X, result.memberships, m), atol=1e-4)
    assert_allclose(result.objective, formulas.objective(X, result.memberships, result.centers, m))
    assert np.array_equal(result.labels, result.memberships.argmax(axis=1))
    assert np.all(np.diff(result.centers[:, 0]) > 0)


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_the_objective_never_rises(problem, init):
    X, c, m, _ = problem
    history = fuzzy_cmeans(X, c, m=m, init=init, n_init=1).history
    assert np.all(np.diff(history) <= 1e-12 * history[0])


@pytest.mark.parametrize("cluster", [fuzzy_cmeans, kmeans])
def test_weights_equal_repeated_rows(problem, cluster):
    X, c, _, rng = problem
    weights = rng.integers(0, 4, len(X))
    weighted = cluster(X, c, sample_weight=weights)
    repeated = cluster(np.repeat(X, weights, axis=0), c)
    assert_allclose(weighted.centers, repeated.centers, atol=1e-5)
    assert_allclose(weighted.objective, repeated.objective)


def test_shifting_scaling_and_rotating_change_nothing(problem):
    X, c, m, rng = problem
    scale, rotation = 10.0 ** rng.integers(-100, 100), ortho_group.rvs(X.shape[1], random_state=rng)
    moved = fuzzy_cmeans((X @ rotation + rng.normal(0, 1e6, X.shape[1])) * scale, c, m=m)
    plain = fuzzy_cmeans(X, c, m=m)
    assert_allclose(by_first_sample(moved), by_first_sample(plain), atol=1e-4)
    assert_allclose(moved.objective / scale**2, plain.objective, rtol=1e-6)


def test_reordering_changes_nothing(problem):
    X, c, m, rng = problem
    order = rng.permutation(len(X))
    shuffled, plain = fuzzy_cmeans(X[order], c, m=m), fuzzy_cmeans(X, c, m=m)
    assert_allclose(shuffled.memberships, plain.memberships[order], atol=1e-9)


def test_loops_equal_the_vectorized_formulas(problem):
    X, c, m, rng = problem
    V = np.vstack([X[0], rng.normal(0, 4, (c - 1, X.shape[1]))])  # one centre on a sample
    U = loops.memberships(X, V, m)
    assert_allclose(U, formulas.memberships(X, V, m))
    assert_allclose(loops.centers(X, U, m), formulas.centers(X, U, m))
    assert_allclose(loops.objective(X, U, V, m), formulas.objective(X, U, V, m))


def test_a_small_table_runs_the_formulas(monkeypatch):
    """With a wrong exponent in `formulas`, the result must be wrong too."""
    X, right = blobs([[0, 0], [4, 0]], 50)[0], formulas.centers
    expected = fuzzy_cmeans(X, 2, m=2).centers
    monkeypatch.setattr(formulas, "centers", lambda X, U, m, w: right(X, U, 1, w))
    assert np.abs(fuzzy_cmeans(X, 2, m=2).centers - expected).max() > 0.1


def test_a_gap_goes_through_the_formulas():
    U = formulas.memberships([[np.nan, 1], [1, 1]], [[0, 0], [3, 3]], 2)
    assert_allclose(U, [[np.nan, np.nan], [0.8, 0.2]])


def test_leaps_end_where_plain_iterations_do(problem):
    X, c, m, rng = problem
    first = X[rng.choice(len(X), c, replace=False)] + 0.1
    leaping = fuzzy_cmeans(X, c, m=m, init=first, tol=1e-9)
    plain = fuzzy_cmeans(X, c, m=m, init=first, tol=0, max_iter=1000)
    assert plain.n_iter == 1000
    assert_allclose(leaping.centers, plain.centers, atol=1e-6)
