"""The fast pass, in NumPy and compiled, is a replacement for the textbook step."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fcmlib import formulas, fuzzy_cmeans, kmeans
from fcmlib._fast import blocks, samples
from fcmlib.teaching.datasets import blobs


@pytest.mark.parametrize("m", [1.0625, 1.3, 1.5, 2, 3])
@pytest.mark.parametrize("p, c", [(1, 3), (3, 8), (4, 1), (42, 5)])
def test_many_blocks_equal_the_formulas(either_pass, m, p, c):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(4 * samples.BLOCK_ENTRIES // (c + p) + 7, p))
    weights, V = rng.random(len(X)), X[:c]  # each centre starts on a sample
    result = fuzzy_cmeans(X, c, m=m, init=V, max_iter=2, tol=0, sample_weight=weights)
    for _ in range(2):
        V = formulas.centers(X, formulas.memberships(X, V, m), m, weights)
    U = formulas.memberships(X, V, m)
    assert_allclose(result.centers, V, atol=1e-10)
    assert_allclose(result.memberships, U, atol=1e-10)
    assert_allclose(result.objective, weights @ (U**m * formulas.squared_distances(X, V)).sum(1))


@pytest.mark.parametrize("cluster", [fuzzy_cmeans, kmeans])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_a_whole_fit_equals_the_textbook_one(either_pass, cluster, offset, monkeypatch):
    X = blobs([[0, 0], [4, 1], [offset, 6]], 60)[0]
    textbook = cluster(X, 3)
    monkeypatch.setattr(samples, "LARGE", 0)
    fast = cluster(X, 3)
    assert_allclose(fast.memberships, textbook.memberships, atol=1e-9)
    assert_allclose(fast.objective, textbook.objective, rtol=1e-6)


@pytest.mark.parametrize("p, spread", [(2, 3), (16, 1), (64, 0.6)])
def test_results_agree_with_and_without_the_extra(p, spread, monkeypatch):
    pytest.importorskip("numba")
    X = blobs(spread * np.random.default_rng(1).normal(size=(5, p)), 4000)[0]
    without = fuzzy_cmeans(X, 5)
    monkeypatch.setattr(blocks, "REPAYS_COMPILING", 0)
    compiled = fuzzy_cmeans(X, 5)
    assert compiled.m in blocks.SQUARINGS
    assert_allclose(compiled.centers, without.centers, rtol=0, atol=1e-10)
    assert_allclose(compiled.memberships, without.memberships, rtol=0, atol=1e-10)


def test_compiling_waits_until_the_work_repays_it_and_needs_numba(monkeypatch):
    table = samples.Samples(np.zeros((1000, 3)), None, 10)
    monkeypatch.setattr(blocks, "_memberships_found", 0)
    monkeypatch.setattr(blocks, "REPAYS_COMPILING", (blocks.TYPICAL_PASSES + 2.5) * 10_000)
    monkeypatch.setattr(blocks, "_has_numba", lambda: True)
    assert [blocks._compiling_pays(table, 2) for _ in range(4)] == [False, False, True, True]
    assert not blocks._compiling_pays(table, 1.7)
    monkeypatch.setattr(blocks, "_has_numba", lambda: False)
    assert not blocks._compiling_pays(table, 2)


def test_a_numba_that_does_not_import_leaves_the_numpy_pass():
    script = """import sys; sys.modules["numba"] = None
from fcmlib import fuzzy_cmeans
from fcmlib._fast import blocks
blocks.REPAYS_COMPILING = 0
print(fuzzy_cmeans([0, 1] * 25_000, 2).centers.ravel())"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[0. 1.]"
