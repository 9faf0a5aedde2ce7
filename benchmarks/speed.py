"""Time fcmlib beside its peers, in one run on an otherwise idle machine (chapter 14).

    python benchmarks/speed.py [PEER_PYTHON]

The fuzzy-c-means package needs NumPy 1, so it runs in an environment of its own:
PEER_PYTHON is that environment's interpreter. Without it, its column stays empty.
"compiled" is fcmlib with its `fast` extra, once the pass has been loaded, and "fcmlib" is without.
"""

import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

PEERS = ["scikit-fuzzy", "fuzzy-c-means"]
SHAPES = [(262_144, 3, 8), (200_000, 16, 10), (50_000, 128, 32)]


def seconds(work: Callable[[], Any], repeats: int) -> float:
    """Return the best of several runs, the one least disturbed by anything else."""
    times = []
    for _ in range(repeats):
        time.sleep(0.2)  # let the last run's BLAS and OpenMP threads go to sleep
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def use_compiled_pass(always: bool) -> None:
    from fcmlib._fast import blocks

    blocks.REPAYS_COMPILING = 0 if always else np.inf


def one_pass(name: str, n: int, p: int, c: int, m: float) -> float:
    """Time a long fit and a short one; their difference leaves out the cost of setting up."""
    X = np.random.default_rng(0).normal(size=(n, p))
    extra = 40 if name not in PEERS else 4
    short, long = (seconds(partial(fit, name, X, c, m, k), 7) for k in (1, 1 + extra))
    return (long - short) / extra


def fit(name: str, X: np.ndarray, c: int, m: float, passes: int) -> None:
    # Each import is local because the two environments hold different packages.
    if name in ("fcmlib", "compiled"):
        from fcmlib import fuzzy_cmeans

        use_compiled_pass(name == "compiled")
        made = fuzzy_cmeans(X, c, m=m, init=X[:c] / 2, max_iter=passes, tol=0).n_iter
    elif name == "k-means":
        from sklearn.cluster import KMeans

        made = KMeans(c, init=X[:c] / 2, max_iter=passes, tol=0).fit(X).n_iter_
    elif name == "scikit-fuzzy":
        from skfuzzy import cmeans

        made = cmeans(X.T, c, m, error=0, maxiter=passes, seed=0)[5]
    else:
        from fcmeans import FCM

        # It does not report its passes. Stopping early would only flatter it.
        FCM(n_clusters=c, m=m, max_iter=passes, error=1e-9, random_state=0).fit(X)
        made = passes
    assert made == passes, f"{name} made {made} passes, not {passes}"


def compare_passes(peer_python: str | None) -> None:
    print("One pass, in passes of k-means")
    print("n, p, c | k-means ms | m | fcmlib | compiled | scikit-fuzzy | fuzzy-c-means")
    for shape in SHAPES:
        unit = one_pass("k-means", *shape, 1)
        for m in (2.0, 1.5, 1.25, 1.7):
            times = [one_pass(name, *shape, m) for name in ("fcmlib", "compiled")]
            if m == 2:
                times.append(one_pass("scikit-fuzzy", *shape, m))
            if m == 2 and peer_python:
                command = [peer_python, __file__, "--peer", *map(str, shape), str(m)]
                times.append(float(subprocess.check_output(command)))
            ratios = " | ".join(f"{each / unit:.2f}" for each in times)
            print(f"{shape} | {1000 * unit:.1f} | {m} | {ratios}", flush=True)


def compare_fits() -> None:
    from sklearn.cluster import KMeans

    from fcmlib import fuzzy_cmeans
    from fcmlib.teaching.datasets import blobs

    print("A default fit to blobs, against k-means with five starts, and a fit of one pass")
    print("n, p, c | k-means s | fcmlib | compiled | m | set-up: fcmlib ms | k-means ms")
    for n, p, c in SHAPES:
        rng = np.random.default_rng(0)
        X = rng.permutation(blobs(rng.normal(0, 12 / p**0.5, (c, p)), n // c)[0])
        unit, times = seconds(partial(KMeans(c, n_init=5, random_state=0).fit, X), 3), []
        for compiled in (False, True):
            use_compiled_pass(compiled)
            times.append(f"{seconds(partial(fuzzy_cmeans, X, c), 3) / unit:.2f}")
        times.append(str(fuzzy_cmeans(X, c).m))
        for name in ("fcmlib", "k-means"):
            times.append(f"{1000 * seconds(partial(fit, name, X, c, 2, 1), 5):.0f}")
        print(f"{n, p, c} | {unit:.2f} |", " | ".join(times), flush=True)


def compare_variants() -> None:
    import fcmlib
    from fcmlib.teaching.datasets import blobs

    names = ["noise_clustering", "pfcm", "size_aware_cmeans", "gustafson_kessel"]
    print("10,000 x 5, in fits of fuzzy_cmeans")
    print("blobs | c | fuzzy_cmeans s |", " | ".join(names))
    use_compiled_pass(False)
    for n_blobs in (1, 4, 40):
        X = blobs(np.random.default_rng(1).normal(0, 5, (n_blobs, 5)), 10_000 // n_blobs)[0]
        for c in (4, 40):
            unit = seconds(partial(fcmlib.fuzzy_cmeans, X, c), 2)
            times = [seconds(partial(getattr(fcmlib, name), X, c), 1) for name in names]
            ratios = " | ".join(f"{each / unit:.1f}" for each in times)
            print(f"{n_blobs} | {c} | {unit:.2f} | {ratios}", flush=True)


def compare_imports() -> None:
    def in_a_new_process(code: str) -> float:
        script = f"import time; t = time.perf_counter(); {code}; print(time.perf_counter() - t)"
        return min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(9))

    unit = in_a_new_process("import numpy")
    for code in ["import fcmlib", "import fcmlib; fcmlib.fuzzy_cmeans([1, 2, 9, 10], 2)"]:
        print(f"{code}: {in_a_new_process(code) / unit:.1f} times import numpy")


def compare_segmenting() -> None:
    from skfuzzy import cmeans
    from skimage import data

    from fcmlib import segment

    use_compiled_pass(False)
    print("image | m | fcmlib ms | scikit-fuzzy (times as long) | its passes | its J over ours")
    m = 2.0
    for name, c in [("camera", 4), ("astronaut", 8)]:
        image = getattr(data, name)()
        ours = partial(segment, image, c)
        our_time, pixels = seconds(ours, 9), image.reshape(512 * 512, -1).T.astype(float)
        start = time.perf_counter()
        # It has no defaults; these are the settings of its documentation's example.
        *_, history, passes, _ = cmeans(pixels, c, m, error=0.005, maxiter=1000, seed=0)
        ratio, fit_ratio = (
            (time.perf_counter() - start) / our_time,
            history[-1] / ours().objective,
        )
        print(f"{name} | {m} | {1000 * our_time:.0f} | {ratio:.0f} | {passes} | {fit_ratio:.4f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # many of the timed tables are pure noise
    if sys.argv[1:2] == ["--peer"]:
        n, p, c = map(int, sys.argv[2:5])
        print(one_pass("fuzzy-c-means", n, p, c, float(sys.argv[5])))
    else:
        compare_passes(sys.argv[1] if len(sys.argv) > 1 else None)
        compare_fits()
        compare_variants()
        compare_imports()
        compare_segmenting()
