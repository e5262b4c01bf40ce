"""Every method with every approximator, at lecture size and ten times that.

The problems and sizes are none of the defaults, and none that a scene or another benchmark uses.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from valuescope.algorithms.batch import Batch
from valuescope.runs.catalog import catalog
from valuescope.runs.spec import parse
from valuescope.settings import SpecError

TRACED = {"lambda": 0.7}
VARIANTS: dict[str, list[dict[str, Any]]] = {
    "td": [{}, {"n": 5}, TRACED],
    "sarsa": [{}, {"n": 5}, TRACED],
}
GROWTH = ("weights", "states", "experience", "seeds")
_ITERATIONS = 6


@dataclass(frozen=True)
class Size:
    weights: int = 64
    """For each action, roughly."""
    states: int = 700
    experience: int = 6_000
    """Samples for a batch method. An incremental one takes 30 times as many steps."""
    seeds: int = 1


def _approximator(kind: str, dimensions: int, weights: int) -> dict[str, Any]:
    side = round(weights ** (1 / dimensions))
    settings: dict[str, dict[str, Any]] = {
        "aggregation": {"groups": side},
        "coarse": {"features": weights},
        "tiles": {"tilings": 6, "tiles": round((weights / 2) ** (1 / dimensions))},
        "rbf": {"per_dimension": side},
        "polynomial": {"degree": side - 1},
        "fourier": {"order": side - 1},
        "wavelet": {"levels": round(math.log2(side))},
        "spline": {"intervals": side - 3},
        "random_fourier": {"features": weights},
        "network": {"hidden": [round(3 * math.sqrt(weights))] * 2},
        "random_forest": {"trees": weights // 12},
        "extra_trees": {"trees": weights // 12},
        "boosting": {"trees": weights // 12},
        "neighbors": {"k": weights // 10},
    }
    return {"kind": kind, **settings.get(kind, {})}


@dataclass(frozen=True)
class Case:
    algorithm: dict[str, Any]
    approximator: str
    grown: str | None = None
    """What is ten times its lecture size."""

    @property
    def name(self) -> str:
        method = " ".join(str(v) if k == "kind" else f"{k}={v}" for k, v in self.algorithm.items())
        return f"{method}, {self.approximator}" + (f", {self.grown} ×10" if self.grown else "")

    @property
    def size(self) -> Size:
        lecture = Size()
        grown = {self.grown: 10 * getattr(lecture, self.grown)} if self.grown else {}
        return replace(lecture, **grown)

    @property
    def is_finite(self) -> bool:
        """State values are learnt on a walk and tables on a chain. The rest drive the car."""
        return self.algorithm["kind"] in _PREDICTORS or self.approximator == "table"

    @property
    def spec(self) -> dict[str, Any]:
        return self._spec_at(self.size)

    @property
    def miniature(self) -> dict[str, Any]:
        return self._spec_at(Size(weights=25, states=200, experience=200))

    def _spec_at(self, size: Size) -> dict[str, Any]:
        kind = self.algorithm["kind"]
        environment: dict[str, Any] = {"kind": "mountain_car", "gamma": 0.97, "max_steps": 700}
        if kind in _PREDICTORS:
            environment = {"kind": "random_walk", "states": size.states, "jump": 90}
        elif self.is_finite:
            environment = {"kind": "chain_walk", "states": size.states // 10, "max_steps": 70}
        is_batch = catalog()["algorithms"][kind]["family"] == "batch"
        data = {"data": {"steps": size.experience}} if is_batch else {}
        return {
            "environment": environment,
            "approximator": _approximator(self.approximator, 2 - self.is_finite, size.weights),
            "algorithm": self.algorithm | data,
            "stop": {"iterations": _ITERATIONS} if is_batch else {"steps": 30 * size.experience},
        }

    def should_cost(self, iterations: int) -> float:
        """Seconds, at rough prices: 1 ns to use a weight, and a twentieth of that in a product."""
        spec, samples = parse(self.spec), self.size.experience
        space, method, approximator = spec.environment.space, spec.algorithm, spec.approximator
        outputs, active = method.outputs(spec.environment), approximator.size(space).active
        n = approximator.weight_count(space, outputs)
        encode = 0 if space.states else 10 + 3 * active
        use = {
            "linear": active,
            "nonlinear": 50 + n / 10,
            "regressor": 15 * math.log2(samples) * getattr(approximator, "trees", 1),
        }[approximator.family]
        solve = min(n**3 / 30, 300 * n * active**2) * approximator.linear
        look = encode + use * outputs
        drawn = spec.environment.drawn_states * look
        exact = (space.states or 0) * (20_000 + active**2 / 10) + solve * bool(space.states)
        if isinstance(method, Batch):
            fit = 200_000 * use if approximator.family == "nonlinear" else samples * active**2 / 20
            trials = 0 if space.states else 20 * 700 * (30 + look)
            each = samples * use * (outputs + 1) + fit + solve + trials + drawn
            learning = samples * (100 + 2 * encode) + max(1, iterations) * each
        else:
            updates = 2 + 2 * ("lambda" in self.algorithm or method.kind == "tdc")
            curve = 1100 * drawn * bool(space.states)
            learning = 30 * samples * (30 + look + use * updates) + curve
        return (self.size.seeds * (4e6 + learning + drawn) + exact) / 1e9


_PREDICTORS = ("gradient_mc", "td", "residual_gradient", "tdc", "lsmc", "lstd")


def cases() -> Iterator[Case]:
    """Those that can run. Growing what a case does not have would only repeat it."""
    listed = catalog()
    for kind in listed["algorithms"]:
        for variant in VARIANTS.get(kind, [{}]):
            for approximator in listed["approximators"]:
                lecture = Case({"kind": kind, **variant}, approximator)
                for case in [lecture, *(replace(lecture, grown=grown) for grown in GROWTH)]:
                    is_new = case.grown in (None, "seeds") or case.spec != lecture.spec
                    try:
                        if is_new and parse(case.spec):
                            yield case
                    except SpecError:
                        continue
