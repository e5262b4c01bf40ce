"""How good each iteration of a batch method is."""

import math

import numpy as np

from valuescope.algorithms.backups import Backups, one_step
from valuescope.algorithms.batch import Fit
from valuescope.algorithms.fitted_q import FittedQ
from valuescope.analysis.optimal import best_actions
from valuescope.approximators.approximation import Approximation, greatest
from valuescope.approximators.features import FeatureTable
from valuescope.environments.base import Environment
from valuescope.environments.sampling import steps_from
from valuescope.native import Matrix, Vector
from valuescope.native.random import Purpose, stream
from valuescope.runs.reference import Exact
from valuescope.runs.snapshot import Fitted
from valuescope.runs.spec import Spec
from valuescope.work import Work

_SHOWN = 600


def _taken(q: Matrix, backups: Backups) -> Vector:
    return q[np.arange(len(q)), backups.actions]


class ShownSamples:
    """A few of the samples of a regression, evenly spread, with their features found once."""

    def __init__(self, backups: Backups, q: Approximation) -> None:
        self.backups = backups
        self._rows = slice(None, None, math.ceil(len(backups.rewards) / _SHOWN))
        self._some = backups[self._rows]
        self._states = np.ascontiguousarray(self._some.states)
        self._table: FeatureTable = q.tabulate(self._states)

    def describe(self, q: Approximation, fit: Fit) -> Fitted:
        return Fitted(
            states=self._states,
            actions=self._some.actions.astype(int),
            targets=fit.targets[self._rows].copy(),
            fitted=_taken(q.evaluate(self._table), self._some),
        )

    def error(self, fitted: Fitted) -> float:
        squares = np.square(fitted["targets"] - fitted["fitted"])
        return math.sqrt(squares @ self._some.weights / self._some.weights.sum())


def finite_bellman_error(backups: Backups, q: Matrix) -> dict[str, float]:
    """The mean δ², split into the square of δ's mean in each (s, a) and its variance about it."""
    s, s_next = (states[:, 0].astype(int) - 1 for states in (backups.states, backups.next_states))
    delta = backups.targets(q[s_next]) - q[s, backups.actions]
    pairs, shares = s * q.shape[1] + backups.actions, backups.weights / backups.weights.sum()
    means = np.bincount(pairs, shares * delta)[pairs] / np.bincount(pairs, shares)[pairs]
    bias, variance = float(shares @ means**2), float(shares @ (delta - means) ** 2)
    return {"loss": bias + variance, "bias_squared": bias, "variance": variance}


def sampled_bellman_error(
    fit: Fit, q: Approximation, environment: Environment, seed: int
) -> Work[dict[str, float]]:
    """Where no (s, a) comes twice, the variance needs a second step from each."""
    backups = fit.backups
    delta = fit.targets - _taken((yield from q.at_slowly(backups.states)), backups)
    loss = float(np.mean(delta**2))
    if not environment.placeable:
        return {"loss": loss}
    world = environment.world(stream(seed, Purpose.TESTS))
    again = one_step(steps_from(world, backups.states, backups.actions), environment.gamma)
    targets = again.targets((yield from q.at_slowly(again.next_states)))
    variance = float(np.mean((targets - fit.targets) ** 2) / 2)
    return {"loss": loss, "bias_squared": loss - variance, "variance": variance}


class ExactErrors:
    """Distances from the exact answer. For fitted Q they include the bound on the sup error:

    ‖Qₖ − Q*‖ ≤ γᵏ ‖Q₀ − Q*‖ + (1 + γ + … + γᵏ⁻¹) maxⱼ ‖Qⱼ − TQⱼ₋₁‖.
    """

    def __init__(self, spec: Spec, exact: Exact, first: Matrix) -> None:
        self._exact, self._gamma = exact, spec.environment.gamma
        self._model = spec.environment.model()
        self._bounded = isinstance(spec.algorithm, FittedQ)
        self._even, self._last = exact.even(), first
        self._contraction = 0.0 if exact.q is None else self._sup(first - exact.q)
        self._terms = self._worst_fit = 0.0

    def _sup(self, difference: Matrix) -> float:
        return float(np.abs(difference[self._even > 0]).max())

    def at(self, q: Matrix) -> dict[str, float]:
        exact, errors = self._exact, {}
        if exact.values is None:
            return {}
        squares = np.square(greatest(q) - exact.values)
        if exact.mu is not None:
            errors["value_error"] = math.sqrt(exact.mu @ squares)
        errors["rms_error"] = math.sqrt(self._even @ squares)
        if exact.q is not None:
            errors["sup_error"] = self._sup(q - exact.q)
            if q.shape[1] > 1:
                right = best_actions(exact.q)[np.arange(len(q)), q.argmax(axis=1)]
                errors["policy_errors"] = float(np.sum(~right))
        return errors

    def after_iteration(self, q: Matrix) -> dict[str, float]:
        if not (self._bounded and self._model and self._exact.q is not None):
            return self.at(q)
        backed_up = self._model.action_values(greatest(self._last), self._gamma)
        self._worst_fit, self._last = max(self._worst_fit, self._sup(q - backed_up)), q
        self._contraction *= self._gamma
        self._terms = 1 + self._gamma * self._terms
        bound = self._contraction + self._terms * self._worst_fit
        return self.at(q) | {"contraction": self._contraction, "bound": bound}
