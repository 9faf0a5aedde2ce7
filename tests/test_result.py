"""A fit is a model: it places new samples by its own method's rule."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris

import fcmlib

IRIS = load_iris(as_frame=True).data
NEW = np.random.default_rng(0).uniform(IRIS.min(), IRIS.max() + 2, (40, 4))


def mahalanobis(fit):
    pairs = zip(fit.centers, fit.details["norm_matrices"], strict=True)
    return np.hstack([cdist(NEW, [v], "mahalanobis", VI=A) ** 2 for v, A in pairs])


# What putting a new sample in each cluster costs, from the documented results alone.
COSTS = {
    fcmlib.fuzzy_cmeans: lambda fit, D2: D2,
    fcmlib.loops.fuzzy_cmeans: lambda fit, D2: D2,
    fcmlib.pfcm: lambda fit, D2: D2,
    fcmlib.size_aware_cmeans: lambda fit, D2: D2 * fit.details["sizes"] ** (1 - fit.m),
    fcmlib.gustafson_kessel: lambda fit, D2: mahalanobis(fit),
    fcmlib.noise_clustering: lambda fit, D2: np.c_[D2, [fit.details["noise_distance"] ** 2] * 40],
}


@pytest.mark.parametrize("method", [*COSTS, fcmlib.kmeans])
def test_predicting_the_fitted_rows_repeats_the_fit_even_after_pickling(method):
    fit = pickle.loads(pickle.dumps(method(IRIS, 3)))
    assert_allclose(fit.predict_memberships(IRIS), fit.memberships, atol=1e-12)
    assert_array_equal(fit.predict(IRIS), fit.labels)
    assert_array_equal(fit.predict(IRIS[7:8]), fit.labels[7:8])


@pytest.mark.parametrize("method", COSTS)
def test_new_rows_get_the_methods_own_memberships(method):
    fit = method(IRIS, 3)
    D2 = cdist(NEW, fit.centers, "sqeuclidean")
    shares = COSTS[method](fit, D2) ** (-1 / (fit.m - 1))
    expected = (shares / shares.sum(axis=1, keepdims=True))[:, :3]
    assert_allclose(fit.predict_memberships(NEW), expected, atol=1e-9)
    noise = D2.min(axis=1) > fit.details.get("noise_distance", np.inf) ** 2
    assert noise.any() == ("noise_distance" in fit.details)
    assert_array_equal(fit.predict(NEW), np.where(noise, -1, expected.argmax(axis=1)))


def test_columns_are_matched_by_name_and_counted():
    fit = fcmlib.fuzzy_cmeans(IRIS, 3)
    assert_array_equal(fit.predict(IRIS.iloc[:, ::-1].assign(site="a")), fit.labels)
    with pytest.raises(ValueError, match="petal width"):
        fit.predict(IRIS.iloc[:, :3])
    with pytest.raises(ValueError, match=r"as \[sample\]"):
        fit.predict([5, 3, 1, 0])


def test_a_pickled_fit_holds_no_copy_of_the_data():
    X = np.random.default_rng(0).normal(size=(5000, 2))
    assert len(pickle.dumps(fcmlib.fuzzy_cmeans(X, 2).rule)) < 2000
