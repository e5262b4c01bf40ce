"""Running means and variances of curves, which take no more room as the seeds add up."""

from typing import Any, Self

import numpy as np
from pydantic import JsonValue
from scipy.special import stdtrit
from typing_extensions import TypedDict

from valuescope.native import Vector
from valuescope.runs.snapshot import Curve, Row
from valuescope.studies.members import Member

BAND = "95% confidence interval of the mean"
_MOST_LISTED = 100


class Band(TypedDict):
    x: Row
    mean: Row
    low: Row
    high: Row


class Estimate(TypedDict):
    mean: float
    low: float
    high: float


class Loss(TypedDict):
    """Runs that are not in the means: how many, the first 100 seeds, and the first one's reason."""

    count: int
    seeds: list[int]
    reason: str | None


class StudyResult(TypedDict):
    """`curves` are means over the `runs` that finished. `averages` are of each curve as a whole."""

    settings: dict[str, JsonValue]
    runs: int
    diverged: Loss
    failed: Loss
    curves: dict[str, Band]
    averages: dict[str, Estimate]


class _Moments:
    """By Welford's method. The first entry is the curve's average, and the rest are its points."""

    def __init__(self, x: Vector, mean: Vector, squares: Vector) -> None:
        self.x, self.mean, self.squares = x, mean, squares

    def add(self, curve: Curve, n: int) -> None:
        """Only the stretch that every run has reached is kept."""
        x, y = curve["x"], curve["y"]
        if len(x) < len(self.x):
            self.x, self.mean, self.squares = x, self.mean[: len(x) + 1], self.squares[: len(x) + 1]
        sample = np.empty(len(self.mean))
        sample[0] = (x[0] * y[0] + (x[1:] - x[:-1]) @ y[1:]) / x[-1] if len(x) else 0
        sample[1:] = y[: len(self.x)]
        gap = sample - self.mean
        self.mean = self.mean + gap / n
        self.squares = self.squares + gap * (sample - self.mean)

    def interval(self, n: int) -> tuple[Vector, Vector, Vector]:
        half = stdtrit(n - 1, 0.975) * np.sqrt(self.squares / (n * (n - 1))) if n > 1 else 0
        return self.mean, self.mean - half, self.mean + half


class Tally:
    """Members must come in the order of their seeds: the last digits depend on it."""

    def __init__(self) -> None:
        self.runs = 0
        self._lost = {
            status: Loss(count=0, seeds=[], reason=None) for status in ("diverged", "failed")
        }
        self._moments: dict[str, _Moments] = {}

    @property
    def done(self) -> int:
        return self.runs + sum(loss["count"] for loss in self._lost.values())

    def add(self, member: Member) -> None:
        status, reason = member.outcome
        if loss := self._lost.get(status):
            seeds = [*loss["seeds"], member.seed][:_MOST_LISTED]
            self._lost[status] = Loss(
                count=loss["count"] + 1, seeds=seeds, reason=loss["reason"] or reason
            )
            return
        self.runs += 1
        for name, curve in member.curves.items():
            if name not in self._moments:
                self._moments[name] = _Moments(curve["x"], *np.zeros((2, len(curve["x"]) + 1)))
            self._moments[name].add(curve, self.runs)

    def result(self, settings: dict[str, JsonValue], curves: bool) -> StudyResult:
        result = StudyResult(
            settings=settings,
            runs=self.runs,
            diverged=self._lost["diverged"],
            failed=self._lost["failed"],
            curves={},
            averages={},
        )
        for name, moments in self._moments.items():
            mean, low, high = moments.interval(self.runs)
            if len(moments.x):
                result["averages"][name] = Estimate(
                    mean=float(mean[0]), low=float(low[0]), high=float(high[0])
                )
            if curves:
                result["curves"][name] = Band(
                    x=moments.x, mean=mean[1:], low=low[1:], high=high[1:]
                )
        return result

    def saved(self) -> dict[str, Any]:
        moments = {name: dict(vars(m)) for name, m in self._moments.items()}
        return {"runs": self.runs, "lost": dict(self._lost), "moments": moments}

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> Self:
        tally = cls()
        tally.runs, tally._lost = saved["runs"], saved["lost"]
        for name, arrays in saved["moments"].items():
            tally._moments[name] = _Moments(**{k: np.array(v, float) for k, v in arrays.items()})
        return tally
