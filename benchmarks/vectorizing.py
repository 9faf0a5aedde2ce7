"""Time chapter 5's vectorized FCM as a ratio to the loops of chapter 4 and of `fcmlib.loops`.

Run ``python benchmarks/vectorizing.py``. The chapters' functions are read from their notebooks,
so the code that is timed is the code that is printed.
"""

import ast
import math
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any

import nbformat
import numpy as np
from threadpoolctl import threadpool_limits

from fcmlib import loops
from fcmlib._fit import starts
from fcmlib.teaching import datasets

BOOK = Path(__file__).parents[1] / "book"
CLUSTERS, ITERATIONS, REPEATS = 3, 10, 5


def chapter_function(notebook: str, name: str) -> Callable[..., Any]:
    """Define a notebook's undecorated functions, run nothing else, and return one of them."""
    cells = nbformat.read(BOOK / notebook, 4).cells
    tree = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    tree.body = [
        node for node in tree.body if isinstance(node, ast.FunctionDef) and not node.decorator_list
    ]
    namespace: dict[str, Any] = {"np": np, "math": math}
    exec(compile(tree, notebook, "exec"), namespace)
    return namespace[name]


def seconds(run: Callable[[], Any]) -> float:
    return min(timeit.repeat(run, timer=process_time, number=1, repeat=REPEATS))


def main() -> None:
    fcm_loops = chapter_function("04-loops.ipynb", "fcm_loops")
    fcm_vectorized = chapter_function("05-vectorizing.ipynb", "fcm_vectorized")
    settings = {"m": 2, "tol": 0, "max_iter": ITERATIONS}

    print(f"Two squares, c = {CLUSTERS}, {ITERATIONS} iterations, best CPU time of {REPEATS}")
    print("      n   vectorized   chapter 4 / vectorized   fcmlib.loops / vectorized")
    for draws in [1, 10, 50]:
        X = np.vstack([datasets.two_squares(seed) for seed in range(draws)])
        U0 = starts.random_partition(len(X), CLUSTERS, np.random.default_rng(1))
        vectorized = partial(fcm_vectorized, X, U0, **settings)
        chapter = partial(fcm_loops, X, U0, **settings)
        library = partial(loops.fuzzy_cmeans, X, CLUSTERS, U0=U0, **settings)
        np.testing.assert_allclose(vectorized()[2], chapter()[2])
        np.testing.assert_allclose(vectorized()[2], library().history)

        fast = seconds(vectorized)
        ratios = f"{seconds(chapter) / fast:24.0f} {seconds(library) / fast:27.0f}"
        print(f"{len(X):7} {1000 * fast:9.1f} ms {ratios}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
