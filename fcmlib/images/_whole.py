"""Fitting a method whose memberships depend on the other pixels, so that no pool can stand in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from fcmlib._fit import Fuzzifier, Model, Problem, Samples, fitting
from fcmlib._fit.iteration import NEARLY_SETTLED
from fcmlib._fit.model import M
from fcmlib._fit.options import Options
from fcmlib._fit.search import search
from fcmlib.cmeans import CMeans
from fcmlib.formulas import Array
from fcmlib.result import Clustering


@dataclass(frozen=True)
class WholeImage(Model):
    def all_memberships(self, samples: Samples) -> Array:
        return self.memberships(samples.points)


def fit_whole(
    start: Callable[[Samples, Array, float], M],
    X: Array,
    guide: Array,
    n_clusters: int,
    *,
    m: Fuzzifier = "auto",
    **given: Any,
) -> tuple[Clustering, M]:
    """Iterate on `X`, from the centres that plain FCM's restarts find in the cleaner `guide`."""
    options = Options.checked(given)
    if not options.centers_given:
        quick = replace(options, tol=NEARLY_SETTLED, max_iter=Options.max_iter)
        pilot = Problem.of(guide, n_clusters, "auto", quick)
        first = fitting.sort_clusters(search(CMeans.starts, pilot), pilot)
        if m == "auto":
            fitting.warn_if_noise(first, pilot)
        options = replace(options, init=pilot.units.outward(first.model.centers))
    problem = Problem.of(X, n_clusters, m, options)
    problem, (V,) = problem.on(problem.samples), problem.initial_centers
    run = search(lambda _: ([start(problem.samples, V, m)] for m in problem.fuzzifiers), problem)
    fitting.warn_of_faults(run, problem)
    return fitting.form_result(run, problem), run.model
