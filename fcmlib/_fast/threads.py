"""Sharing work among the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

MOST_THREADS = 8
# BLAS's thread count is global, so fits take turns to lower and restore it.
_TURN = Lock()


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@cache
def _pool() -> ThreadPoolExecutor:
    """Keep the threads: a new one spends a short pass on the core of the one that made it."""
    return ThreadPoolExecutor(MOST_THREADS - 1, "fcmlib")


# A fork takes a turn too. Otherwise the child inherits a lowered count, and a lock for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_TURN.acquire, after_in_parent=_TURN.release)
    os.register_at_fork(after_in_child=_TURN.release)
    os.register_at_fork(after_in_child=_pool.cache_clear)


def on_every_core(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Return ``work(item)`` for every item, in order."""
    if len(items) < 4:
        return [work(item) for item in items]
    results: list[Any] = [None] * len(items)
    unclaimed = iter(range(len(items)))

    def work_through() -> None:
        for index in unclaimed:
            results[index] = work(items[index])

    with _TURN:
        # Take the threads that BLAS may use, and so obey OMP_NUM_THREADS and threadpoolctl.
        allowed = [library.num_threads for library in _blas().lib_controllers]
        n_threads = min(min(allowed, default=os.cpu_count() or 1), len(items) // 2, MOST_THREADS)
        try:
            _let_blas_use([1] * len(allowed))
            helpers = [_pool().submit(work_through) for _ in range(n_threads - 1)]
            work_through()
            for helper in helpers:
                helper.result()
            _let_blas_use(allowed)
        except BaseException:  # not `finally`: Ctrl-C can land in the restoring itself
            _let_blas_use(allowed)
            list(unclaimed)  # leave the helpers nothing more to do
            _pool.cache_clear()
            raise
    return results


def _let_blas_use(counts: list[int]) -> None:
    for library, count in zip(_blas().lib_controllers, counts, strict=True):
        library.set_num_threads(count)
