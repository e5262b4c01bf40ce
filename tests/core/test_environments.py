import gymnasium
import numpy as np
import pytest
from scipy.integrate import solve_ivp

from specs import random_problem, run, start, trajectory
from valuescope.environments.maze import LAYOUTS
from valuescope.environments.sampling import steps_from


@pytest.mark.parametrize(
    ("kind", "name"), [("mountain_car", "MountainCar-v0"), ("cart_pole", "CartPole-v1")]
)
def test_whole_episodes_follow_gymnasium(kind, name):
    theirs, fresh, endings = gymnasium.make(name).unwrapped, True, 0
    for state, action, reward, ours, terminated, over in trajectory(
        start(kind, "tiles", "sarsa"), 4000
    ):
        if fresh:
            theirs.reset()
            theirs.state = state
        _, their_reward, their_end, *_ = theirs.step(action)
        expected = np.array(theirs.state)
        if kind == "mountain_car":
            expected[0] = min(expected[0], 0.5)  # their car overshoots the goal
        assert ours == pytest.approx(expected, abs=1e-9)
        assert (reward, terminated) == (their_reward, their_end)
        fresh, endings = over, endings + terminated
    assert endings >= 3


@pytest.mark.parametrize(
    "problem",
    [
        ("random_walk", {"states": 7, "jump": 3}),
        ("random_walk", {"states": 3, "jump": 5}),
        ("chain_walk", {"states": 5}),
        "baird",
        "spiral",
        random_problem(np.random.default_rng(0)),
    ],
    ids=lambda problem: str(problem)[:40],
)
def test_samples_follow_the_model(problem):
    learning, n = start(problem, "table", "td"), 20_000
    model = learning.environment.model()
    for (s, a), reward in np.ndenumerate(model.rewards):
        if model.even[s]:
            steps = steps_from(learning.world, np.full((n, 1), s + 1.0), np.full(n, a, np.uint32))
            arrivals = steps.next_states[~steps.terminated, 0].astype(int) - 1
            shares = np.bincount(arrivals, minlength=len(model.start)) / n
            assert shares == pytest.approx(
                model.transitions[a].toarray()[s], abs=0.016
            )  # 4.5 standard errors
            assert steps.rewards.mean() == pytest.approx(reward, abs=0.016)


def test_a_target_is_its_function_plus_noise():
    steps = trajectory(start(("target", {"noise": 0.5}), "tiles", "td"), 2000)
    noise = [reward - np.sin(2 * np.pi * state[0]) for state, _, reward, *_ in steps]
    assert (np.mean(noise), np.std(noise)) == pytest.approx((0, 0.5), abs=0.04)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_rules_of_the_maze(layout):
    settings = {"layout": layout, "features": ["food", "ghost", "wall"]}
    learning = start(("maze", settings), "polynomial", "sarsa")
    walls, before = np.array(learning.problem["scenery"]["walls"]), None
    for _ in range(1500):
        ((_, _, reward, state, terminated, over),) = trajectory(learning, 1)
        now = learning.snapshot()["agent"]["scene"]
        around = np.add(now["player"], [(-1, 0), (0, 1), (1, 0), (0, -1)])
        assert state[8:].tolist() == walls[*around.T].tolist()
        assert (reward == -10) == (now["player"] in now["ghosts"])
        assert terminated == (reward == -10 or not now["food"])
        if before and not terminated:
            moves = np.abs(np.subtract(now["ghosts"], before["ghosts"])).sum(axis=1)
            assert (moves == 1).all()
            assert len(before["food"]) - len(now["food"]) == (reward == 1)
        before = None if over else now


def test_maze_features_decide_survival_and_carry_to_another_maze():
    def late_return(result):
        return result["curves"]["episode_return"]["y"][-100:].mean()

    blind = run(("maze", {"features": ["food"]}), "polynomial", "sarsa", episodes=1000)
    sighted = run("maze", "polynomial", "sarsa", episodes=1000)
    assert late_return(sighted) > late_return(blind) + 10
    trained = ("polynomial", {"initial_weights": sighted["weights"].tolist()})
    carried, untrained = (
        run(("maze", {"layout": "ladder"}), features, ("sarsa", {"alpha": 0}), episodes=100)
        for features in (trained, "polynomial")
    )
    assert late_return(carried) > late_return(untrained) + 10


def one_step_each(environment, states, action):
    learning = start(environment, "aggregation", "td")
    return steps_from(learning.world, states, np.full(len(states), action, np.uint32))


@pytest.mark.parametrize("action", range(3))
def test_the_pendulum_follows_its_differential_equation(action):
    def rates(_, state):
        theta, omega = state
        push = 9.8 * np.sin(theta) - 0.1 * omega**2 * np.sin(2 * theta) / 2
        push -= 0.1 * np.cos(theta) * 50 * (action - 1)
        return omega, push / (2 / 3 - 0.1 * np.cos(theta) ** 2)

    states = np.random.default_rng(0).uniform([-1.5, -5], [1.5, 5], (20, 2))
    data = one_step_each(("pendulum", {"noise": 0}), states, action)
    ends = np.array(
        [solve_ivp(rates, (0, 0.1), s, rtol=1e-10, atol=1e-10).y[:, -1] for s in states]
    )
    assert data.next_states == pytest.approx(ends, abs=1e-4)  # fourth order, in steps of 0.025 s
    assert data.rewards.tolist() == (-1.0 * (np.abs(ends[:, 0]) > np.pi / 2)).tolist()


@pytest.mark.parametrize("action", range(2))
def test_the_car_on_the_hill_follows_the_shape_of_its_hill(action):
    def height(p):
        return np.where(p < 0, p**2 + p, p / np.sqrt(1 + 5 * p**2))

    states = np.random.default_rng(0).uniform([-1, -3], [1, 3], (200, 2))
    (p, s), h = states.T, 1e-5
    for _ in range(100):
        slope = (height(p + h) - height(p - h)) / (2 * h)
        bend = (height(p + h) - 2 * height(p) + height(p - h)) / h**2
        push = (8 * action - 4 - 9.81 * slope - s**2 * slope * bend) / (1 + slope**2)
        p, s = p + 0.001 * s, s + 0.001 * push
    data = one_step_each("car_on_hill", states, action)
    assert data.next_states == pytest.approx(
        np.column_stack([p, s]), abs=1e-4
    )  # finite differences
    assert data.rewards.tolist() == np.where((p < -1) | (np.abs(s) > 3), -1, 1.0 * (p > 1)).tolist()
    assert data.terminated.tolist() == (data.rewards != 0).tolist()
