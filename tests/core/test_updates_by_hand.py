"""Single updates, worked by hand. Each is a mistake that is easy to make."""

import numpy as np
import pytest

from specs import advance, corridor, run, start, trajectory
from valuescope.environments.sampling import steps_from


def constant_feature(states, weight=0):
    return ("matrix", {"rows": [[1]] * states, "initial_weights": weight})


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("td", {}),
        ("td", {"n": 3}),
        *(("td", {"lambda": 0.5, "trace": t}) for t in ("accumulating", "true_online", "forward")),
        ("gradient_mc", {}),
        ("residual_gradient", {}),
        ("tdc", {}),
    ],
)
def test_nothing_is_bootstrapped_from_the_end(kind, settings):
    result = run(
        corridor([1], 1), constant_feature(2, 5), (kind, {"alpha": 0.5, **settings}), steps=1
    )
    assert result["weights"] == pytest.approx([3])


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("sarsa", {}),
        ("sarsa", {"n": 3}),
        *(("sarsa", {"lambda": 0.5, "trace": t}) for t in ("replacing", "true_online", "forward")),
        ("q_learning", {}),
        ("mc_control", {}),
    ],
)
def test_a_time_limit_is_not_the_end(kind, settings):
    one_cell = ("aggregation", {"groups": 1, "initial_weights": -10})
    result = run(
        ("mountain_car", {"max_steps": 1}), one_cell, (kind, {"alpha": 0.5, **settings}), steps=1
    )
    assert sorted(result["weights"]) == pytest.approx([-10.5, -10, -10])
    assert result["episodes"] == 1


@pytest.mark.parametrize("kind", ["sarsa", "q_learning", "mc_control"])
def test_ties_are_broken_at_random(kind):
    learning = start("mountain_car", "tiles", (kind, {"alpha": 0, "epsilon": 0}), steps=3000)
    counts = np.bincount([action for _, action, *_ in trajectory(learning, 3000)])
    assert counts == pytest.approx([1000] * 3, abs=100)  # nearly four standard deviations


def test_epsilon_is_the_chance_of_a_random_action():
    prefers_reverse = ("aggregation", {"groups": 1, "initial_weights": [1, 0, 0]})
    learning = start(
        "mountain_car", prefers_reverse, ("sarsa", {"alpha": 0, "epsilon": 0.3}), steps=3000
    )
    counts = np.bincount([action for _, action, *_ in trajectory(learning, 3000)])
    assert counts == pytest.approx([2400, 300, 300], abs=80)  # standard deviations of 22 and 16


def test_alpha_is_not_divided_among_the_tilings():
    tiles, problem = ("tiles", {"tilings": 8}), corridor([1], 1)
    values = [
        run(problem, tiles, ("td", {"alpha": 0.5 / 8}), episodes=n)["values"][0] for n in (1, 2, 3)
    ]
    assert values == pytest.approx([0.5, 0.75, 0.875])
    assert run(problem, tiles, ("td", {"alpha": 0.5}), episodes=1000)["status"] == "diverged"


@pytest.mark.parametrize("trace", ["accumulating", "replacing", "true_online", "forward"])
def test_traces_end_with_their_episode(trace):
    """A loops and is cut off. B ends with reward 1, none of which may reach A."""
    tables = {
        "transitions": [[[1, 0, 0]], [[0, 0, 1]], [[0, 0, 1]]],
        "rewards": [[0], [1], [0]],
        "terminal": [False, False, True],
    }
    problem = ("finite", {**tables, "gamma": 0.9, "max_steps": 1})
    learning = start(
        problem, "table", ("td", {"alpha": 0.1, "lambda": 0.8, "trace": trace}), steps=99
    )
    learning.world.state[0] = 1
    while learning.world.reward == 0:
        advance(learning, steps=learning.world.steps + 1)
    assert learning.world.episodes > 1
    assert learning.snapshot()["weights"] == pytest.approx([0, 0.1, 0])


def test_true_online_is_more_than_a_dutch_trace():
    method = ("td", {"alpha": 0.5, "lambda": 0.5, "trace": "true_online"})
    assert run(corridor([1, 1], 1), constant_feature(3), method, episodes=1)[
        "weights"
    ] == pytest.approx([0.875])


def test_an_episode_shorter_than_n_is_learnt_whole():
    result = run(corridor([0, 0, 1], 0.9), "table", ("td", {"alpha": 0.5, "n": 8}), episodes=1)
    assert result["weights"] == pytest.approx([0.405, 0.45, 0.5, 0])


def test_the_importance_ratio_weights_bairds_update():
    seen = {}
    for seed in range(40):
        learning = start("baird", "matrix", ("td", {"alpha": 0.01}), seed=seed)
        learning.world.state[0] = 1
        ((_, action, *_),) = trajectory(learning, 1)
        seen[learning.environment.actions[action]] = learning.snapshot()["weights"]
    assert seen["solid"] == pytest.approx([2.2432, 1, 1, 1, 1, 1, 10, 1.6216])
    assert seen["dashed"] == pytest.approx([1, 1, 1, 1, 1, 1, 10, 1])


@pytest.mark.parametrize(
    ("schedule", "weight"),
    [
        ("constant", 1 - 0.5**3),
        ("inverse", 1 - (1 - 1 / 2) * (1 - 1 / 4) * (1 - 1 / 6)),
        ("inverse_square", 1 - (1 - 1 / 2) * (1 - 1 / 8) * (1 - 1 / 18)),
    ],
)
def test_schedules(schedule, weight):
    result = run(
        corridor([1], 1), "table", ("td", {"alpha": 0.5, "schedule": schedule}), episodes=3
    )
    assert result["weights"][0] == pytest.approx(weight)


def test_first_visit_skips_later_returns():
    """One state pays 1 three times and is cut off, so the returns are 3, 2 and 1."""
    loop = ("finite", {"transitions": [[[1]]], "rewards": [[1]], "gamma": 1, "max_steps": 3})
    every, first = (
        run(loop, "table", ("gradient_mc", {"alpha": 0.5, "visits": visits}), episodes=1)["weights"]
        for visits in ("every", "first")
    )
    assert every == pytest.approx([1.375])
    assert first == pytest.approx([1.5])


@pytest.mark.parametrize(
    ("kind", "state", "action", "expected"),
    [
        ("mountain_car", [-0.5, 0], 2, [-0.49917684, 0.00082316]),
        ("mountain_car", [-1.19, -0.05], 0, [-1.2, 0]),
        ("cart_pole", [0, 0, 0.1, 1], 1, [0, 0.19365352, 0.12, 0.74032194]),
    ],
)
def test_one_step_of_physics(kind, state, action, expected):
    world = start(kind, "tiles", "sarsa").world
    step = steps_from(world, np.array([state], float), np.array([action], np.uint32))
    assert step.next_states[0] == pytest.approx(
        expected, abs=1e-7
    )  # the expected values are float32
