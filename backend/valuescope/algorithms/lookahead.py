"""How far TD and Sarsa look ahead: one step, n steps, or a λ-weighted mix of them all."""

import math
from typing import ClassVar, Literal, Self

from pydantic import Field

from valuescope.algorithms.agent import Agent
from valuescope.algorithms.incremental import Backup, Incremental
from valuescope.algorithms.lambda_return import lambda_return
from valuescope.algorithms.n_step import NStep, n_step
from valuescope.algorithms.td_lambda import Traced, td_lambda, true_online
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.base import Approximator
from valuescope.environments.base import Environment
from valuescope.native import Call
from valuescope.native.kernels import Kernel
from valuescope.settings import require

Trace = Literal["accumulating", "replacing", "true_online", "forward"]


class Lookahead(Incremental):
    n: int = Field(1, ge=1, le=10_000)
    """How many rewards a target sums before it bootstraps."""
    lam: float = Field(0.0, ge=0, le=1, alias="lambda")
    """λ: the target mixes all n-step returns, each weighted λ times the one before."""
    trace: Trace | None = None
    """How λ is applied. `forward` computes the λ-return itself, when the episode ends."""

    one_step: ClassVar[Kernel[[Agent]]]

    @property
    def backup(self) -> Backup:
        if not self.lam:
            return Backup(self.n)
        return Backup(
            math.inf, self.lam, "replacing" if self.trace == "replacing" else "semi_gradient"
        )

    @property
    def keeps_episodes(self) -> bool:
        return self.trace == "forward"

    def default_trace(self, approximator: Approximator) -> Trace:
        return "accumulating"

    def completed(self, environment: Environment, approximator: Approximator) -> Self:
        require(
            self.n == 1 or not (self.lam or self.trace),
            "n",
            "give `n`, or `lambda` and `trace`, not both",
        )
        trace = self.trace or (self.default_trace(approximator) if self.lam else None)
        instead = "use `accumulating` or `forward`"
        require(
            trace != "replacing" or approximator.binary,
            "trace",
            f"`replacing` needs features that are 0 or 1: {instead}",
        )
        require(
            trace != "true_online" or approximator.linear,
            "trace",
            f"`true_online` needs linear features: {instead}",
        )
        return super().completed(environment, approximator).with_defaults(trace=trace)

    def learner(self, agent: Agent, approximation: Approximation) -> Call[[]]:
        if self.trace is None:
            return (
                n_step.bind(NStep(agent=agent, n=self.n))
                if self.n > 1
                else self.one_step.bind(agent)
            )
        method = Traced(agent=agent, lam=self.lam, replacing=self.trace == "replacing")
        rule = {"forward": lambda_return, "true_online": true_online}.get(self.trace, td_lambda)
        return rule.bind(method)
