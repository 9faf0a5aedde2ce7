"""Every variant starts from plain FCM's answer, so as not to miss what plain FCM finds."""

from dataclasses import replace

from fcmlib._fit import Problem, Samples, checks
from fcmlib._fit.iteration import NEARLY_SETTLED, iterate
from fcmlib._fit.model import M
from fcmlib._fit.options import AUTO_M, Options
from fcmlib._fit.search import search
from fcmlib.cmeans import CMeans

TRIAL_PASSES = 8


def plain_fcm(problem: Problem, rows: Samples) -> CMeans:
    """Fit plain FCM, with its defaults, to some rows of the pool."""
    checks.check_memory(len(problem.samples), rows.n_clusters, checks.TABLES_IN_A_STEP)
    options = Options(n_init=problem.options.n_init, tol=NEARLY_SETTLED)
    plain = replace(problem.on(rows), fuzzifiers=AUTO_M, options=options)
    return search(CMeans.starts, plain).model


def shortlist(models: list[M], pool: Samples) -> list[M]:
    """On a large table, give each start a few passes, and let only the best go on."""
    if len(models) < 2 or not pool.is_large:
        return models
    trials = [iterate(model, pool, TRIAL_PASSES, 1e-3) for model in models]
    return [min(trials, key=lambda run: run.objectives[-1]).model]


def fuzzifiers_from(pilot: CMeans, problem: Problem) -> list[float]:
    """Skip the values of m that were too high for plain FCM, unless the caller chose one."""
    return [m for m in problem.fuzzifiers if m <= pilot.m] or [problem.fuzzifiers[-1]]
