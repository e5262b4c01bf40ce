import gymnasium
import numpy as np
import pytest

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
