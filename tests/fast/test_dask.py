import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose

from fcmlib import fuzzy_cmeans, kmeans
from fcmlib.teaching.datasets import blobs

X, TRUTH = blobs([[0, 0, 0], [9, 9, 0], [400, 0, 9]], [15_000, 15_000, 20])


@pytest.mark.slow
def test_a_local_cluster_gives_the_in_memory_answer():
    weights = np.random.default_rng(0).random(len(X))
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster):
        lazy = fuzzy_cmeans(da.from_array(X, chunks=(11_000, 2)), 3, sample_weight=weights)
        assert isinstance(lazy.memberships, da.Array)
        assert isinstance(lazy.labels, da.Array)
        memberships, labels = da.compute(lazy.memberships, lazy.labels)
    eager = fuzzy_cmeans(X, 3, sample_weight=weights)
    assert_allclose(lazy.centers, eager.centers, atol=1e-5)
    assert_allclose(lazy.objective, eager.objective)
    assert_allclose(memberships, eager.memberships, atol=1e-5)
    assert np.array_equal(labels, TRUTH)


@pytest.mark.parametrize("cluster", [fuzzy_cmeans, kmeans])
def test_every_pass_is_the_same_whatever_the_chunks(cluster):
    vector, options = X[::30, 0].astype("float32"), {"init": [0, 5], "max_iter": 4, "tol": 0}
    lazy = cluster(da.from_array(vector, chunks=((1, 0, 700, 300),)), 2, **options)
    assert_allclose(lazy.history, cluster(vector, 2, **options).history, rtol=1e-12)


def test_a_missing_value_is_reported_at_its_row_in_the_whole_array():
    holed = X.copy()
    holed[25_000, 1] = np.nan
    with pytest.raises(ValueError, match="row 25000, column 1"):
        fuzzy_cmeans(da.from_array(holed, chunks=10_000), 3)
