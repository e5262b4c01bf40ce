"""How an approximator turns weights into values. A spec says all that is needed."""

from collections.abc import Callable
from itertools import pairwise
from typing import cast

import numpy as np
from scipy.special import expit
from typing_extensions import TypedDict

from valuescope import limits
from valuescope.approximators.approximation import Approximation
from valuescope.approximators.network import Network
from valuescope.native import Matrix
from valuescope.runs.snapshot import ByState, Row, Rows
from valuescope.runs.spec import Spec
from valuescope.settings import require, require_within

_MOST_UNITS = 256
_MOST_NUMBERS = 1_000_000
_PROFILE_POINTS = 1001
_UNIT_POINTS, _OUTPUT_POINTS = 16, 32
_ACTIVATIONS: dict[str, Callable[[Matrix], Matrix]] = {
    "relu": lambda sums: np.maximum(sums, 0),
    "sigmoid": expit,
    "tanh": np.tanh,
}


class Layer(TypedDict):
    """`responses` has each unit's output over the drawn states, to three decimals.

    Continuous states are thinned evenly: to 16–31 along an axis, or to 32–63 for the outputs.
    `weights[i][j]` joins unit i of the layer before to unit j of this one.
    """

    responses: list[ByState]
    weights: Rows


class Profile(TypedDict):
    """`values[k]` has the value of every state when the weight is `weights[k]`, to 7 digits."""

    weights: Row
    values: Rows


def thinned(by_state: ByState, stride: int) -> ByState:
    """The middle one of every `stride` points along each axis."""
    return by_state[(slice(stride // 2, None, stride),) * by_state.ndim].copy()


def _built(spec: Spec) -> Approximation:
    outputs = spec.algorithm.outputs(spec.environment)
    return Approximation(spec.approximator, spec.environment, outputs, spec.seed)


def layers(spec: Spec) -> list[Layer]:
    """A network at its `initial_weights`, from its inputs to its outputs."""
    require(isinstance(spec.approximator, Network), "approximator.kind", "it must be `network`")
    settings, network = cast("Network", spec.approximator), _built(spec)
    widths = [network.size.features, *settings.hidden, network.outputs]
    require_within(sum(widths), _MOST_UNITS, "approximator.hidden", "units")
    numbers = sum(widths) * spec.environment.drawn_states
    require_within(numbers, _MOST_NUMBERS, "approximator.hidden", "responses")

    h, w = network.drawn.matrix(widths[0]).toarray(), network.weights()
    described = [(h, np.zeros((0, widths[0])))]
    for k, (inputs, units) in enumerate(pairwise(widths)):
        own, w = np.split(w, [(1 + inputs) * units])
        biases, weights = own[:units], own[units:].reshape(inputs, units)
        h = biases + h @ weights
        if k < len(settings.hidden):
            h = _ACTIVATIONS[settings.activation or "relu"](h)
        described.append((h, weights))
    environment = spec.environment

    def layer(h: Matrix, weights: Matrix, points: int) -> Layer:
        stride = 1 if environment.space.states else len(environment.grid()[0]) // points or 1
        responses = [thinned(environment.on_grid(unit), stride) for unit in h.round(3).T]
        return Layer(responses=responses, weights=weights)

    *hidden, last = described
    return [*(layer(*one, _UNIT_POINTS) for one in hidden), layer(*last, _OUTPUT_POINTS)]


def profile(spec: Spec, weight: int, span: tuple[float, float]) -> Profile:
    """The values as one weight crosses a span, with the others at their `initial_weights`."""
    numbers = _PROFILE_POINTS * spec.environment.drawn_states
    require_within(numbers, _MOST_NUMBERS, "environment", "values")
    function = _built(spec)
    count = len(function.f.w)
    require(weight < count, "weight", f"there are {count}, counted from 0")
    require_within(_PROFILE_POINTS * count, _MOST_NUMBERS, "approximator", "weights in all")
    weights, values = np.linspace(*span, _PROFILE_POINTS), []
    for w in weights:
        function.f.w[weight] = w
        values.append(function.evaluate(function.drawn).max(axis=1))
    require(np.abs(values).max() <= limits.MAGNITUDE, "span", "the values pass 10¹⁵ within it")
    return Profile(weights=weights.astype(np.float32), values=np.array(values, np.float32))
