"""Users' own problems: Gymnasium environments, Python objects and files of transitions."""

import pickle
import sys

import gymnasium
import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.neighbors import KNeighborsRegressor

import valuescope
from specs import run, spec, start, trajectory
from valuescope import SpecError
from valuescope.runs.datasets import read_file


class Countdown(gymnasium.Env):
    """States 5, 6, 7. Action 1 stays, and action 2 moves on. Each step costs 1."""

    observation_space = gymnasium.spaces.Discrete(3, start=5)
    action_space = gymnasium.spaces.Discrete(2, start=1)

    def __init__(self, patience=100):
        self.patience = patience

    def reset(self, *, seed=None, options=None):
        self.state, self.t = 5, 0
        return self.state, {}

    def step(self, action):
        self.state, self.t = self.state + (action == 2), self.t + 1
        return self.state, -1, self.state == 7, self.t == self.patience, {}


def own(environment, approximator, algorithm, **stop):
    written = spec("chain_walk", "table", algorithm, **stop)
    given = {"environment": environment, "approximator": approximator}
    return valuescope.run(
        written | {k: {"kind": v} if isinstance(v, str) else v for k, v in given.items()}
    )


@pytest.mark.parametrize(
    "algorithm", [("q_learning", {"alpha": 0.5, "epsilon": 0.5}), "lspi"], ids=str
)
def test_a_users_environment_keeps_its_own_numbering(algorithm):
    result = own({"kind": "python", "env": Countdown(), "gamma": 1}, "table", algorithm)
    answers = result.query([5, 6])
    assert answers["action_values"] == pytest.approx(np.array([[-3, -2], [-2, -1]]), abs=1e-3)
    assert answers["action_names"] == ["2", "2"]
    with pytest.raises(SpecError, match="from 5 to 7"):
        result.query([1])


def test_truncation_bootstraps_and_termination_does_not():
    method = ("td", {"alpha": 0.5, "policy": [1, 0]})
    table = {"kind": "table", "initial_weights": -10}
    cut = own({"kind": "python", "env": Countdown(1), "gamma": 1}, table, method, episodes=2)
    assert (cut["steps"], cut["values"][0]) == (2, -11)
    ended = own(
        {"kind": "python", "env": Countdown(), "gamma": 1},
        table,
        ("td", {"alpha": 0.5, "policy": [0, 1]}),
        episodes=1,
    )
    assert ended["values"][1] == -5.5


def test_a_registered_environment_steps_as_gymnasium_does():
    learning = start(("gymnasium", {"id": "MountainCar-v0"}), "tiles", "td")
    steps, env = trajectory(learning, 201), gymnasium.make("MountainCar-v0").unwrapped
    for state, action, reward, next_state, *_ in steps:
        env.state = state
        assert (*next_state, reward) == pytest.approx((*env.step(action)[0], -1), abs=1e-6)
    assert [t for t, step in enumerate(steps) if step[5]] == [199]
    assert not any(step[4] for step in steps)


def test_unbounded_states_get_stated_ranges():
    environment = start("gymnasium", "tiles", "sarsa").spec.environment
    assert environment.low[0] == pytest.approx(-4.8)
    assert 2 < environment.high[3] < 10
    assert environment.max_steps == 500
    given = start(("gymnasium", {"low": [-1] * 4, "high": [1] * 4}), "tiles", "sarsa")
    assert given.problem["dimensions"][3] == {"name": "state_3", "low": -1, "high": 1}


def test_frozen_lake_is_solved_from_random_play():
    lake = ("gymnasium", {"id": "FrozenLake-v1"})
    result = run(lake, "table", ("fitted_q", {"data": {"steps": 60_000}}), iterations=1)
    assert result.query([14])["values"] == pytest.approx([1 / 3], abs=0.15)  # about 100 tries each


def test_divergence_in_gymnasium_is_replayed_exactly():
    parts = ("gymnasium", "tiles", ("sarsa", {"alpha": 0.3}))
    result = run(*parts, steps=10**6)
    assert result["status"] == "diverged"
    assert run(*parts, steps=result["steps"])["weights"].tolist() == result["weights"].tolist()


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("this:CartPole-v1", "not in Gymnasium's registry"),
        ("cartpole-v1", "`CartPole-v1`"),
        ("Pendulum-v1", "actions must be Discrete"),
        ("Blackjack-v1", "Discrete or a Box"),
        ("LunarLander-v3", "cannot make it here"),
    ],
)
def test_an_id_that_cannot_run_is_refused_and_imports_nothing(name, advice):
    with pytest.raises(SpecError, match=r"^environment\.id") as caught:
        start(("gymnasium", {"id": name}), "tiles", "sarsa")
    assert advice in caught.value.message
    assert "this" not in sys.modules


@pytest.mark.parametrize("algorithm", ["sarsa", "lspi", "fitted_q"])
def test_a_users_features_learn_as_the_same_built_in_ones(algorithm):
    method = (algorithm, {"alpha": 0.1}) if algorithm == "sarsa" else algorithm
    stop = {"steps": 2000} if algorithm == "sarsa" else {"iterations": 5}
    ours = run(("chain_walk", {"states": 4}), "table", method, **stop)
    theirs = own({"kind": "chain_walk", "states": 4}, lambda s: np.eye(4)[s - 1], method, **stop)
    assert theirs["weights"] == pytest.approx(ours["weights"])


def test_a_users_mistake_comes_back_as_itself():
    def features(state):
        return [1 / (state != 20)]

    with pytest.raises(ZeroDivisionError):
        own("random_walk", features, "td")
    with pytest.raises(SpecError, match="must return 1 finite numbers"):
        own("random_walk", lambda state: [1] * state, "td")


@pytest.mark.parametrize("regather", [False, True])
def test_a_users_regressor_learns_as_the_same_built_in_one(regather):
    method = ("fitted_q", {"data": {"uniform": 60}, "regather": regather})
    scaled = KNeighborsRegressor(3, metric="seuclidean", metric_params={"V": [np.pi**2, 12**2]})
    pendulum = {"kind": "pendulum", "max_steps": 20}
    ours, theirs = (
        own(pendulum, kind, method, iterations=2)
        for kind in ({"kind": "neighbors", "k": 3}, scaled)
    )
    assert theirs["values"] == pytest.approx(ours["values"])
    assert theirs["metrics"] == pytest.approx(ours["metrics"])


def test_the_seed_settles_a_users_random_regressor():
    first, second = (own("target", ExtraTreesRegressor(3), "fitted_q") for _ in range(2))
    assert pickle.loads(pickle.dumps(first))["values"].tolist() == second["values"].tolist()


@pytest.mark.parametrize(
    ("environment", "approximator", "algorithm"),
    [
        ("cart_pole", "polynomial", "lspi"),
        (("random_walk", {"max_steps": 30}), "tiles", "lsmc"),
        (("gymnasium", {"id": "FrozenLake-v1"}), "table", "lstdq"),
        ("mountain_car", "neighbors", "fitted_q"),
    ],
    ids=str,
)
def test_a_runs_data_teaches_the_same_from_a_file(tmp_path, environment, approximator, algorithm):
    first = run(environment, approximator, (algorithm, {"data": {"steps": 2000}}), iterations=3)
    first.save_transitions(tmp_path / "data.csv")
    again = run(
        environment,
        approximator,
        (algorithm, {"data": {"dataset": tmp_path / "data.csv"}}),
        iterations=3,
    )
    assert again["values"].tolist() == first["values"].tolist()
    assert again["metrics"] == first["metrics"]


def test_an_incremental_run_replays_its_own_steps(tmp_path, monkeypatch):
    monkeypatch.setattr("valuescope.runs.incremental._TAPED_STEPS", 70)
    parts = (("cart_pole", {"max_steps": 15}), "tiles", "sarsa")
    run(*parts, steps=200).save_transitions(tmp_path / "data.csv")
    saved, taken = read_file(tmp_path / "data.csv"), trajectory(start(*parts), 200)
    states, actions, _, next_states, terminated, over = map(np.array, zip(*taken, strict=True))
    assert (saved.states.tolist(), saved.next_states.tolist()) == (
        states.tolist(),
        next_states.tolist(),
    )
    assert (saved.actions.tolist(), saved.terminated.tolist()) == (
        actions.tolist(),
        terminated.tolist(),
    )
    assert saved.ends.tolist() == [*over[:-1], True]


def on_file(tmp_path, rows, algorithm="fitted_q", **parts):
    file = tmp_path / "data.csv"
    file.write_text("\n".join(["episode,state,action,reward,next_state,done", *rows]))
    method = {"kind": algorithm, "data": {"dataset": file}}
    return valuescope.run({"approximator": {"kind": "table"}, "algorithm": method, **parts})


def test_no_return_joins_two_episodes(tmp_path):
    rows = ["a,0,go,1,1,0", "a,1,go,2,9,1", "b,2,go,4,0,0"]
    result = on_file(tmp_path, rows, "lsmc", environment={"kind": "dataset", "gamma": 0.5})
    # The second episode is cut off in state 0, and so goes on to that state's value.
    assert result.query([0, 1, 2])["values"] == pytest.approx([2, 2, 5], abs=1e-4)


def test_a_dataset_needs_no_environment(tmp_path):
    result = on_file(tmp_path, ["1,1,stay,0,1,0", "1,1,leave,1,2,1"])
    assert result.query([1])["action_names"] == ["leave"]
    assert "greedy_return" not in result["metrics"]


@pytest.mark.parametrize("labels", [("left", "RIGHT"), ("0", "1"), ("1", "2"), ("-1", "+1")])
def test_a_files_actions_are_matched_to_the_environments(tmp_path, labels):
    rows = [f"1,1,{labels[0]},0,1,0", f"1,1,{labels[1]},1,2,1"]
    result = on_file(tmp_path, rows, environment={"kind": "chain_walk"})
    assert result.query([1])["action_names"] == ["right"]


@pytest.mark.parametrize(
    ("rows", "environment", "advice"),
    [
        (["1,1,0,0,2,0", "1,2,1,0,51,0"], "chain_walk", "row 3, column `next_state`: .* 1 to 50"),
        (["1,1,up,0,2,0", "1,2,down,0,3,0"], "chain_walk", "`left`, `right`"),
        (["1,1,0,0,2,0"], "chain_walk", "no row takes action `right`"),
        (["1,1,0,0,2,0"], "mountain_car", "have 1 numbers, and this environment's have 2"),
    ],
)
def test_a_file_that_does_not_fit_its_environment_says_why(tmp_path, rows, environment, advice):
    with pytest.raises(SpecError, match=rf"^algorithm\.data\.dataset: .*{advice}"):
        on_file(tmp_path, rows, environment={"kind": environment})
