"""Rows and columns that should have no say, in every method."""

import dask.array as da
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import adjusted_rand_score

import fcmlib
from fcmlib.teaching.datasets import blobs

X, TRUTH = blobs([[0, 0], [4, 9], [9, 1]], 40)
VARIANTS = [fcmlib.gustafson_kessel, fcmlib.noise_clustering, fcmlib.pfcm, fcmlib.size_aware_cmeans]
every_method = pytest.mark.parametrize("method", [fcmlib.fuzzy_cmeans, fcmlib.kmeans, *VARIANTS])


@every_method
@pytest.mark.parametrize("value, count", [(-9999, 20_000), (1e30, 200), (1e200, 1), (-1.7e308, 1)])
def test_rows_without_weight_change_nothing_but_get_memberships(method, value, count):
    padded = np.vstack([np.full((count, 2), value), X])
    result, clean = method(padded, 3, sample_weight=np.arange(len(padded)) >= count), method(X, 3)
    assert result.m == clean.m
    assert_array_equal(result.history, clean.history)
    assert_array_equal(result.centers, clean.centers)
    assert_allclose(result.memberships[count:], clean.memberships, atol=1e-12)
    assert np.isfinite(result.memberships).all()


def test_chunks_without_weight_change_nothing():
    padded = da.from_array(np.vstack([np.full((90, 2), 1e200), X]), chunks=60)
    result = fcmlib.fuzzy_cmeans(padded, 3, sample_weight=np.arange(210) >= 90)
    assert_allclose(result.centers, fcmlib.fuzzy_cmeans(X, 3).centers, atol=1e-5)
    assert_array_equal(result.labels[90:].compute(), TRUTH)


def test_a_cluster_of_rows_without_weight_is_empty():
    with pytest.warns(fcmlib.ClusteringWarning, match="Cluster 1 is empty"):
        fcmlib.kmeans([0, 1, 2, 50], 2, init=[0, 50], sample_weight=[1, 1, 1, 0])


@pytest.mark.parametrize("constant", [1.7e18, -3e300, 0.1])
@pytest.mark.parametrize(
    "labels_of",
    [
        *(lambda X, f=f: f(X, 3).labels for f in [fcmlib.fuzzy_cmeans, *VARIANTS]),
        lambda X: fcmlib.loops.fuzzy_cmeans(X, 3).labels,
        lambda X: fcmlib.fcm(X, 3, [2, 100, np.nan, 0])[1].argmax(axis=0),
        lambda X: fcmlib.FuzzyCMeans(3).fit(X).predict(X),
        lambda X: fcmlib.recognize(X, X[9:], TRUTH[9:]).labels,
    ],
)
def test_a_constant_column_changes_nothing(labels_of, constant):
    assert adjusted_rand_score(TRUTH, labels_of(np.c_[X, np.full(len(X), constant)])) == 1


def test_a_value_too_far_to_square_is_refused():
    with pytest.raises(ValueError, match=r"overflow.*noise_clustering"):
        fcmlib.fuzzy_cmeans(np.r_[X, [[-1.7e308, 0]]], 3)


@pytest.mark.parametrize(
    "use",
    [
        lambda masked: fcmlib.FuzzyCMeans(3).fit(masked),
        lambda masked: fcmlib.FuzzyCMeans(3).fit(X).predict(masked),
        lambda masked: fcmlib.fuzzy_cmeans(X, 3).predict(masked),
        lambda masked: fcmlib.fuzzy_cmeans(da.from_array(masked, 50, asarray=False), 3),
    ],
)
def test_a_masked_value_is_a_missing_one(use):
    with pytest.raises(ValueError, match=r"missing.*row 70, column 1"):
        use(np.ma.masked_equal(X, X[70, 1]))


@every_method
def test_an_unknown_option_is_named_without_naming_the_machinery(method):
    with pytest.raises(TypeError, match=r"^There is no option 'n_inits'.*'n_init'"):
        method(X, 3, n_inits=2)


@pytest.mark.parametrize(
    "method", [fcmlib.fuzzy_cmeans, fcmlib.pfcm, fcmlib.fcm, fcmlib.loops.fuzzy_cmeans]
)
def test_a_result_that_cannot_fit_in_memory_is_refused_with_its_size(method):
    # More than any address space holds, so that no system can promise it.
    with pytest.raises(MemoryError, match=r"200,000.0 GB"):
        method(np.zeros(5_000_000, dtype=np.uint8), 5_000_000)


def test_so_is_a_segmentation():
    with pytest.raises(MemoryError, match=r"200,000.0 GB"):
        fcmlib.segment(np.zeros((2000, 2500), dtype=np.uint8), 5_000_000)
