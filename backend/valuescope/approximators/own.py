"""A user's own feature function or scikit-learn regressor, given as a Python object."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, Self

import numpy as np
from pydantic import PrivateAttr

from valuescope.approximators.approximation import Approximation, Bulk
from valuescope.approximators.base import Approximator, Size
from valuescope.approximators.features import Encoder, Features, emit
from valuescope.approximators.function import ValueFunction
from valuescope.approximators.regression import Regression, Regressor, Samples
from valuescope.environments.base import Environment
from valuescope.environments.space import Space
from valuescope.environments.world import copy_state
from valuescope.native import Matrix, Struct, Vector, kernel
from valuescope.native.callbacks import Callback, call_python, callback
from valuescope.settings import Object, require
from valuescope.work import Work, in_background


class Question(Struct):
    state: Vector
    answer: Vector
    ask: Callback


def _question(function: Callable[[Vector], Vector], dimensions: int, length: int) -> Question:
    state, answer = np.zeros(dimensions), np.zeros(length)
    ask = callback(lambda _: np.copyto(answer, function(state)))
    return Question(state=state, answer=answer, ask=ask)


@kernel
def encode(question: Question, state: Vector, x: Features) -> None:
    copy_state(state, question.state)
    call_python(question.ask, 0)
    for i in range(len(question.answer)):
        if question.answer[i]:
            emit(x, i, question.answer[i])


@kernel
def forward(question: Question, f: ValueFunction, x: Features) -> None:
    copy_state(x.value[x.start : x.stop], question.state)
    call_python(question.ask, 0)
    copy_state(question.answer, f.q)


class OwnFeatures(Approximator):
    """Linear in what `function(state)` returns. A state is an array, or an integer if numbered."""

    kind: Literal["python_features"] = "python_features"
    function: Object

    _size: Size = PrivateAttr()

    def _features(self, space: Space, length: int | None, state: Vector) -> Vector:
        given = space.to_user(state)
        x = np.asarray(self.function(int(given[0]) if space.states else given), float).ravel()
        if not (len(x) and len(x) == (length or len(x)) and np.isfinite(x).all()):
            wanted = f"{length or 'some'} finite numbers"
            require(False, "function", f"it must return {wanted}, but at {given} it returned {x}")
        return x

    def completed(self, environment: Environment) -> Self:
        require(callable(self.function), "function", "give a Python function of the state")
        space, states = environment.space, environment.drawn()
        length = len(self._features(space, None, states[0]))
        some = np.array(
            [self._features(space, length, s) for s in states[:: 1 + len(states) // 100]]
        )
        done = self.model_copy()
        done._size = Size(length, length, max(1e-6, float(np.square(some).sum(axis=1).max())))
        return done

    def size(self, space: Space) -> Size:
        return self._size

    def encoder(self, space: Space, rng: np.random.Generator) -> Encoder:
        length = self._size.features
        return encode.bind(
            _question(partial(self._features, space, length), space.dimensions, length)
        )


def _predict(models: dict[int, Any], space: Space, outputs: int, states: Matrix) -> Matrix:
    out = np.zeros((len(states), outputs))
    for a, model in models.items():
        out[:, a] = np.ravel(model.predict(space.to_user(states)))
    return out


class OwnRegressor(Regressor):
    """Any scikit-learn regressor. Each fit uses a fresh clone of it for each action."""

    kind: Literal["python_regressor"] = "python_regressor"
    regressor: Object

    slow_to_score = True

    def completed(self, environment: Environment) -> Self:
        usable = all(hasattr(self.regressor, name) for name in ("fit", "predict", "get_params"))
        wanted = "give a scikit-learn regressor object, such as `Ridge()`"
        require(usable and not isinstance(self.regressor, type), "regressor", wanted)
        return self

    def regression(
        self, q: Approximation, samples: Samples, rng: np.random.Generator
    ) -> Regression:
        return _Refitting(q, samples, self.regressor, rng)


class _Refitting(Regression):
    def __init__(
        self, q: Approximation, samples: Samples, regressor: Any, rng: np.random.Generator
    ):
        super().__init__(q, samples)
        self._regressor, self._rng = regressor, rng

    def _clone(self) -> Any:
        """Where the user left a random state open, the run's seed decides it."""
        from sklearn.base import clone

        model = clone(self._regressor)
        unset = [
            k for k, v in model.get_params().items() if k.endswith("random_state") and v is None
        ]
        return model.set_params(**{key: int(self._rng.integers(2**32)) for key in unset})

    def fit(self, targets: Vector) -> Work[None]:
        X = self.q.space.to_user(self.samples.states)
        groups = self.samples.by_action(self.q.outputs)
        models = {a: self._clone() for a, rows in enumerate(groups) if rows.stop > rows.start}
        yield from in_background(
            *(partial(model.fit, X[groups[a]], targets[groups[a]]) for a, model in models.items())
        )
        space, outputs = self.q.space, self.q.outputs
        predict = partial(_predict, models, space, outputs)
        question = _question(lambda state: predict(state[None])[0], space.dimensions, outputs)
        self.q = self.q.predicting(forward.bind(question), Bulk(predict, 100_000))
