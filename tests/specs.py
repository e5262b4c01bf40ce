"""Shorthand for the specs that tests run."""

import numpy as np

import valuescope
from valuescope.runs.launch import build
from valuescope.runs.spec import parse


def spec(environment, approximator, algorithm, seed=0, **stop):
    """Each part is a kind, or a kind and a dict of its settings."""
    parts = {"environment": environment, "approximator": approximator, "algorithm": algorithm}
    written = {
        name: {"kind": part} if isinstance(part, str) else {"kind": part[0], **part[1]}
        for name, part in parts.items()
    }
    return {**written, "seed": seed, "stop": stop or None}


def run(*parts, **options):
    return valuescope.run(spec(*parts, **options))


def start(*parts, **options):
    """A run at step 0."""
    return build(parse(spec(*parts, **options)))


def advance(learning, **goal):
    while not (learning.outcome or learning.reached(goal)):
        learning.advance(goal)
    return learning


def corridor(rewards, gamma, **settings):
    """One action, which leads through a state for each reward and then ends the episode."""
    n = len(rewards)
    tables = {
        "transitions": np.eye(n + 1, k=1)[:, None, :].tolist(),
        "rewards": [[reward] for reward in [*rewards, 0]],
        "start": np.eye(n + 1)[0].tolist(),
        "terminal": [False] * n + [True],
    }
    return ("finite", {**tables, "gamma": gamma, **settings})


def random_problem(rng, states=5, actions=2, ends=True, **settings):
    """A dense problem. If it `ends`, its last state is terminal."""
    tables = {
        "transitions": rng.dirichlet(np.ones(states), (states, actions)).tolist(),
        "rewards": rng.normal(size=(states, actions)).tolist(),
        "terminal": [False] * (states - 1) + [ends],
    }
    return ("finite", {**tables, "gamma": 0.9, **settings})


def trajectory(learning, steps):
    """Each step's (S, A, R, S′, terminated, over), read from the world as the run takes it."""
    world, taken = learning.world, []
    for _ in range(steps):
        advance(learning, steps=world.steps + 1)
        row = (world.t - 1) % len(world.actions)
        taken.append(
            (
                world.states[row].copy(),
                int(world.actions[row]),
                world.reward,
                world.state.copy(),
                world.terminated,
                world.over,
            )
        )
    return taken
